scene_sources += files(
  'focus.c', 'keys.c', 'layout.c', 'paint.c', 'parts.c', 'pointing.c', 'settle.c',
  'text_field.c', 'widget_file.c', 'widgets.c',
)
features += 'interface'
