scene_sources += files(
  'focus.c', 'hud_menus.c', 'key_input.c', 'layout.c', 'paint.c', 'pointer_input.c', 'refresh.c',
  'style.c', 'scrolling.c', 'text_field.c', 'widgets.c',
)
