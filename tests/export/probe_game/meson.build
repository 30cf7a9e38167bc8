project('probe', 'c', default_options: ['c_std=c11'])
executable('probe', 'main.c', 'demo_checks.c', dependencies: [dependency('weft-demos'), dependency('weft')])
