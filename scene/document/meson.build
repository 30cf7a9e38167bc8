scene_sources += files(
  'document.c', 'fields.c', 'plist.c', 'plist_size.c', 'xml.c',
)
