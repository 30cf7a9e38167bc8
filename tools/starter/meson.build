project('game', 'c', default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'])

# An installed Weft, or else subprojects/weft or subprojects/weft.wrap.
weft = dependency('weft')

# Weft seeks files beside the program, so the game starts from any folder.
assets = []
foreach name : ['basket.png', 'star.png']
  assets += import('fs').copyfile('assets' / name)
endforeach

# While you work on it, the game has the inspector's keys. On this machine it also reads assets/
# itself, and reloads each file as you save it.
options = configuration_data({'DEVELOPING': get_option('debug')})
if get_option('debug') and not meson.is_cross_build()
  options.set_quoted('LIVE_ASSETS', meson.current_source_dir() / 'assets')
endif
header = configure_file(output: 'options.h', configuration: options)

executable('game', 'src/main.c', 'src/game.c', header, c_args: ['-include', 'options.h'],
           dependencies: weft)

test_game = executable('test_game', 'tests/test_game.c', 'src/game.c',
                       include_directories: 'src', dependencies: weft)
results = meson.current_build_dir()
test('game', test_game, depends: assets, workdir: meson.current_source_dir(), args: [
  '--report', results / 'report.html', '--junit', results / 'report.xml', '--failures', results / 'failures',
])
