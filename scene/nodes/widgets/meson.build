scene_sources += files(
  'focus.c', 'hud_menus.c', 'key_input.c', 'layout.c', 'paint.c', 'pointer_input.c', 'rearrange.c',
  'refresh.c', 'scrolling.c', 'style.c', 'text_field.c', 'tooltips.c', 'widgets.c',
)
