weft_command = executable(
  'weft',
  files(
    'compare.c', 'demo.c', 'main.c', 'options.c', 'pose.c', 'still.c', 'test.c',
    'view/controls.c', 'view/panel.c', 'view/view.c', 'view/watch.c',
  ),
  dependencies: [demos_dep, sdl, stb],
  install: true,
)
meson.override_find_program('weft', weft_command)
