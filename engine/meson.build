engine_public = include_directories('include')
engine_includes = [source_root, engine_public]

engine_sources = []
engine_libraries = [sdl, xxhash]
foreach folder : ['base', 'math', 'geometry', 'io', 'platform', 'audio']
  subdir(folder)
endforeach

engine_layer = static_library(
  'weft_engine',
  engine_sources,
  include_directories: engine_includes,
  c_args: '-DWEFT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [engine_libraries, stb],
  kwargs: layer_options,
)

# Other people's code is held to their standards, not to our warnings or sanitizers.
stb_layer = static_library(
  'weft_stb',
  'io/stb.c',
  include_directories: engine_includes,
  c_args: cc.get_supported_arguments('-w', '-fno-sanitize=undefined'),
  dependencies: [stb, zlib],
  kwargs: layer_options,
)

install_subdir('include/weft', install_dir: get_option('includedir'))
