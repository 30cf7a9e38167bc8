project('fribidi', 'c', default_options: ['warning_level=0', 'werror=false'])
flags = ['-DFRIBIDI_LIB_STATIC', '-DDONT_HAVE_FRIBIDI_CONFIG_H']
includes = include_directories('lib', is_system: true)
library = static_library(
  'fribidi',
  'lib/fribidi-bidi.c', 'lib/fribidi-bidi-types.c', 'lib/fribidi-brackets.c',
  'lib/fribidi-mirroring.c', 'lib/fribidi-run.c',
  c_args: [flags, '-w', '-Os', '-DHAVE_STRINGIZE', '-DHAVE_STDLIB_H', '-DHAVE_STRING_H'],
  include_directories: includes,
)
meson.override_dependency('fribidi', declare_dependency(
  link_with: library,
  compile_args: flags,
  include_directories: includes,
))
