scene_sources += files(
  'focus.c', 'keys.c', 'layout.c', 'paint.c', 'parts.c', 'pointing.c', 'settle.c', 'style.c',
  'text_field.c', 'watch.c', 'widgets.c',
)
