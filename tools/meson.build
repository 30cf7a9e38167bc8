starter_files = custom_target(
  input: files(
    'starter/README.md', 'starter/meson.build', 'starter/assets/basket.png', 'starter/assets/star.png',
    'starter/src/game.c', 'starter/src/game.h', 'starter/src/main.c', 'starter/tests/idle.lost.png',
    'starter/tests/idle.txt', 'starter/tests/playing.png', 'starter/tests/test_game.c',
  ),
  output: 'starter_files.c',
  command: [embed, '@OUTPUT@', 'starter_files', '@INPUT@'],
)

weft_command = executable(
  'weft',
  starter_files,
  disk_source,
  files(
    'compare.c', 'demo.c', 'main.c', 'new.c', 'options.c', 'outputs.c', 'pose.c', 'skeletons.c',
    'still.c', 'view/controls.c', 'view/panel.c', 'view/view.c', 'view/watch.c',
  ),
  include_directories: [embedded_includes, source_root],
  link_language: 'c', # HarfBuzz's wrap needs no C++ runtime
  dependencies: [demos_dep, sdl, stb],
  install: true,
  # The loader searches no other prefix by itself.
  install_rpath: get_option('prefix') == '/usr' ? '' : get_option('prefix') / get_option('libdir'),
)
meson.override_find_program('weft', weft_command)
