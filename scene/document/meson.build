scene_sources += files(
  'document.c', 'fields.c', 'plist.c', 'xml.c',
)
