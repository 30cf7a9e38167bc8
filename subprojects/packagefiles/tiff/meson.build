project('tiff', 'c', version: '4.7.0', default_options: ['warning_level=0', 'werror=false'])
settings = configuration_data({
  'LIBTIFF_VERSION': meson.project_version(), 'LIBTIFF_RELEASE_DATE': 20240911,
  'LIBTIFF_MAJOR_VERSION': 4, 'LIBTIFF_MINOR_VERSION': 7, 'LIBTIFF_MICRO_VERSION': 0,
  'LZW_SUPPORT': 1, 'PACKBITS_SUPPORT': 1, 'ZIP_SUPPORT': 1, 'DEFAULT_EXTRASAMPLE_AS_ALPHA': 1,
  'HAVE_FCNTL_H': 1, 'HAVE_IEEEFP': 1, 'HAVE_UNISTD_H': 1, 'HOST_BIG_ENDIAN': 0,
  'SIZEOF_SIZE_T': '__SIZEOF_SIZE_T__', 'TIFF_SSIZE_T': 'ptrdiff_t', 'TIFF_MAX_DIR_COUNT': 1048576,
  'STRIP_SIZE_DEFAULT': 8192, 'LIBJPEG_12_PATH': '', 'PACKAGE_BUGREPORT': '', 'PACKAGE_NAME': '',
  'PACKAGE_TARNAME': '', 'PACKAGE_URL': '',
})
foreach bits : ['8', '16', '32', '64']
  settings.set('TIFF_INT@0@_T'.format(bits), 'int@0@_t'.format(bits))
  settings.set('TIFF_UINT@0@_T'.format(bits), 'uint@0@_t'.format(bits))
endforeach
foreach name : ['tif_config.h', 'tiffconf.h', 'tiffvers.h']
  configure_file(input: 'libtiff' / name + '.cmake.in', output: name, configuration: settings,
                 format: 'cmake@')
endforeach

sources = []
foreach name : [
  'aux', 'close', 'codec', 'color', 'compress', 'dir', 'dirinfo', 'dirread', 'dirwrite', 'dumpmode',
  'error', 'extension', 'flush', 'getimage', 'hash_set', 'lzw', 'open', 'packbits', 'predict',
  'read', 'strip', 'swab', 'tile', 'unix', 'warning', 'write', 'zip',
]
  sources += 'libtiff/tif_@0@.c'.format(name)
endforeach
includes = include_directories('.', 'libtiff', is_system: true)
library = static_library('tiff', sources, c_args: ['-w', '-Os', '-D_GNU_SOURCE'],
                         include_directories: includes, dependencies: dependency('zlib'))
meson.override_dependency('libtiff-4',
                          declare_dependency(link_with: library, include_directories: includes))
