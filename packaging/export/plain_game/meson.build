# Builds a game that has no meson.build. export.sh links `folder` to it.
project('game', 'c')
sources = run_command('find', 'folder/', '-maxdepth', '1', '-name', '*.c', check: true).stdout()
executable('game', sources.strip().split('\n'), dependencies: dependency('weft'))
