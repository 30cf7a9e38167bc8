project('jansson', 'c', default_options: ['warning_level=0', 'werror=false'])
configure_file(
  input: 'src/jansson_config.h.in',
  output: 'jansson_config.h',
  configuration: {
    'json_inline': 'inline', 'json_have_long_long': 1, 'json_have_localeconv': 1,
    'json_have_atomic_builtins': 1, 'json_have_sync_builtins': 1,
  },
)
configure_file(
  output: 'jansson_private_config.h',
  configuration: {'HAVE_STDINT_H': 1, 'HAVE_ATOMIC_BUILTINS': 1},
)
includes = include_directories('.', 'src', is_system: true)
library = static_library(
  'jansson',
  'src/dump.c', 'src/error.c', 'src/hashtable.c', 'src/hashtable_seed.c', 'src/load.c',
  'src/memory.c', 'src/pack_unpack.c', 'src/strbuffer.c', 'src/strconv.c', 'src/utf.c', 'src/value.c',
  c_args: ['-w', '-DHAVE_CONFIG_H'],
  include_directories: includes,
)
meson.override_dependency('jansson',
                          declare_dependency(link_with: library, include_directories: includes))
