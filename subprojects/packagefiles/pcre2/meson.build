project('pcre2', 'c', default_options: ['warning_level=0', 'werror=false'])
configure_file(input: 'src/config.h.generic', output: 'config.h', copy: true)
configure_file(input: 'src/pcre2.h.generic', output: 'pcre2.h', copy: true)
sources = [configure_file(input: 'src/pcre2_chartables.c.dist', output: 'pcre2_chartables.c', copy: true)]
foreach name : [
  'auto_possess', 'chkdint', 'compile', 'compile_class', 'context', 'error', 'extuni', 'find_bracket',
  'match', 'match_data', 'newline', 'ord2utf', 'pattern_info', 'script_run', 'string_utils', 'study',
  'substring', 'tables', 'ucd', 'valid_utf', 'xclass',
]
  sources += files('src/pcre2_' + name + '.c')
endforeach
library = static_library(
  'pcre2',
  sources,
  c_args: ['-w', '-Os', '-DHAVE_CONFIG_H', '-DPCRE2_CODE_UNIT_WIDTH=8', '-DPCRE2_STATIC'],
  include_directories: include_directories('src'),
)
meson.override_dependency('libpcre2-8', declare_dependency(
  link_with: library,
  compile_args: '-DPCRE2_STATIC',
  include_directories: include_directories('.', is_system: true),
))
