project('mpg123', 'c', default_options: ['warning_level=0', 'werror=false'])
settings = configuration_data({
  'FRAME_INDEX': 1, 'INDEX_SIZE': 1000, 'GAPLESS': 1, 'IEEE_FLOAT': 1, 'OPT_GENERIC': 1,
  'REAL_IS_FLOAT': 1, 'RUNTIME_TABLES': 1, 'SIZEOF_OFF_T': 8, 'LFS_LARGEFILE_64': false,
})
foreach part : ['8BIT', 'DOWNSAMPLE', 'EQUALIZER', 'FEEDER', 'ICY', 'ID3V2', 'NTOM', 'STRING', 'WARNING']
  settings.set('NO_' + part, 1)
endforeach
foreach header : [
  'DIRENT', 'INTTYPES', 'LIMITS', 'STDINT', 'STDLIB', 'STRING', 'STRINGS', 'SYS_STAT', 'SYS_TYPES', 'UNISTD',
]
  settings.set('HAVE_@0@_H'.format(header), 1)
endforeach
settings.set('HAVE_STRERROR', 1)
configure_file(output: 'config.h', configuration: settings)

sources = ['src/compat/compat.c', 'src/compat/compat_str.c']
foreach name : [
  'dct64', 'format', 'frame', 'id3', 'index', 'layer1', 'layer2', 'layer3', 'lfs_wrap', 'libmpg123',
  'optimize', 'parse', 'readers', 'synth', 'synth_real', 'synth_s32', 'tabinit',
]
  sources += 'src/libmpg123/@0@.c'.format(name)
endforeach
includes = include_directories('src/include', is_system: true)
library = static_library('mpg123', sources, c_args: ['-w', '-Os', '-D_GNU_SOURCE'],
                         include_directories: [includes, include_directories('src')])
meson.override_dependency('libmpg123',
                          declare_dependency(link_with: library, include_directories: includes))
