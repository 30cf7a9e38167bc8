# The quick checks. Those that build Weft anew are in consumers.sh, which ./dev consumers runs.
if get_option('default_library') == 'both'
  test('symbols', files('test_symbols.sh'), depends: [archive, weft],
       env: test_environment + {'WEFT_ARCHIVE_IS_SEALED': archive_is_sealed.to_string()})
endif

test('new', files('test_new.sh'), env: test_environment, depends: weft_command)

foreach name, present : optional_features
  if not present
    test('without_' + name, find_program('sh'), args: [
      '-c', 'echo "notice: $0 is off, so what needs it is not tested"; exit 77', name,
    ])
  endif
endforeach

# The game of `weft new`, built in place, so that it keeps up with the API.
starter = meson.project_source_root() / 'tools/starter'
starter_game = declare_dependency(
  link_with: static_library('starter_game', starter / 'src/game.c', dependencies: weft_dep),
  include_directories: include_directories('../../tools/starter/src'),
  dependencies: weft_dep,
)
executable('starter_window', starter / 'src/main.c', dependencies: starter_game)
starter_assets = []
foreach name : ['basket.png', 'star.png']
  starter_assets += import('fs').copyfile(starter / 'assets' / name)
endforeach
starter_test = executable('starter', starter / 'tests/test_game.c', dependencies: starter_game)
test('starter', starter_test, depends: starter_assets, workdir: starter, env: test_environment, timeout: 600)
test('portable', files('../scene/devtools/render_tests/test_portable.sh'), suite: 'source', timeout: 600,
     env: test_environment + {'STARTER_TEST': starter_test.full_path()},
     depends: [weft_command, starter_test, starter_assets])

# Built here too, so that it gets the project's warnings and lint.
executable('program', 'program.c', dependencies: weft_dep)
