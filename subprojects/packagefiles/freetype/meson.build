project('freetype', 'c', default_options: ['warning_level=0', 'werror=false'])
includes = include_directories('include', is_system: true)
library = static_library(
  'freetype',
  'src/base/ftbase.c', 'src/base/ftbbox.c', 'src/base/ftbitmap.c', 'src/base/ftdebug.c',
  'src/base/ftglyph.c', 'src/base/ftinit.c', 'src/base/ftmm.c', 'src/base/ftstroke.c',
  'src/base/ftsynth.c', 'src/base/ftsystem.c', 'src/autofit/autofit.c', 'src/cff/cff.c',
  'src/gzip/ftgzip.c', 'src/psaux/psaux.c', 'src/pshinter/pshinter.c', 'src/psnames/psnames.c',
  'src/sfnt/sfnt.c', 'src/smooth/smooth.c', 'src/truetype/truetype.c',
  c_args: [
    '-w', '-Os', '-DFT2_BUILD_LIBRARY', '-DFT_CONFIG_OPTION_SYSTEM_ZLIB',
    '-DFT_CONFIG_MODULES_H="weft_modules.h"',
  ],
  include_directories: includes,
  dependencies: dependency('zlib'),
)
meson.override_dependency('freetype2',
                          declare_dependency(link_with: library, include_directories: includes))
