project('libplist', 'c', default_options: ['warning_level=0', 'werror=false'])
includes = include_directories('include', is_system: true)
library = static_library(
  'plist',
  'libcnary/node.c', 'libcnary/node_list.c', 'src/base64.c', 'src/bplist.c', 'src/bytearray.c',
  'src/hashtable.c', 'src/jplist.c', 'src/jsmn.c', 'src/oplist.c', 'src/out-default.c',
  'src/out-limd.c', 'src/out-plutil.c', 'src/plist.c', 'src/ptrarray.c', 'src/time64.c', 'src/xplist.c',
  c_args: [
    '-w', '-Os', '-std=gnu11', '-D_GNU_SOURCE', '-DLIBPLIST_STATIC', '-DPACKAGE_VERSION=""',
    host_machine.system() == 'windows' ? [] : ['-DHAVE_MEMMEM', '-DHAVE_STRNDUP'],
  ],
  include_directories: [includes, include_directories('libcnary/include', 'src')],
)
meson.override_dependency('libplist-2.0', declare_dependency(
  link_with: library,
  compile_args: '-DLIBPLIST_STATIC',
  include_directories: includes,
))
