project('gallery', 'c', default_options: ['c_std=c11'])
executable('gallery', host_machine.system() == 'emscripten' ? 'web.c' : 'desktop.c',
           dependencies: [dependency('weft-demos'), dependency('weft')])
