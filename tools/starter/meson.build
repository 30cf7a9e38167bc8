project('game', 'c', default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'])

# An installed Weft, or else subprojects/weft or subprojects/weft.wrap.
weft = dependency('weft')

# Weft seeks files beside the program, so the game starts from any folder.
assets = []
foreach name : ['basket.png', 'star.png']
  assets += import('fs').copyfile('assets' / name)
endforeach

executable('game', 'src/main.c', 'src/game.c', dependencies: weft)

test_game = executable('test_game', 'tests/test_game.c', 'src/game.c',
                       include_directories: 'src', dependencies: weft)
test('game', test_game, depends: assets, workdir: meson.current_source_dir())
