scene_sources += files(
  'document.c', 'fields.c', 'plist_binary.c', 'plist_size.c', 'plist_xml.c', 'spelling.c',
  'writing.c', 'xml.c',
)
