project('libxml2', 'c', default_options: ['warning_level=0', 'werror=false'])
configure_file(output: 'config.h', configuration: {
  'HAVE_CTYPE_H': 1, 'HAVE_ERRNO_H': 1, 'HAVE_FCNTL_H': 1, 'HAVE_LIMITS_H': 1, 'HAVE_STDINT_H': 1,
  'HAVE_STDLIB_H': 1, 'HAVE_SYS_STAT_H': 1, 'HAVE_UNISTD_H': 1, 'HAVE_VA_COPY': 1,
})
includes = include_directories('include', is_system: true)
library = static_library(
  'xml2',
  'SAX2.c', 'buf.c', 'chvalid.c', 'dict.c', 'encoding.c', 'entities.c', 'error.c', 'globals.c',
  'hash.c', 'list.c', 'parser.c', 'parserInternals.c', 'threads.c', 'tree.c', 'uri.c', 'valid.c',
  'xmlIO.c', 'xmlmemory.c', 'xmlsave.c', 'xmlstring.c', 'xmlwriter.c',
  c_args: ['-w', '-Os', '-D_GNU_SOURCE'],
  include_directories: includes,
)
meson.override_dependency('libxml-2.0',
                          declare_dependency(link_with: library, include_directories: includes))
