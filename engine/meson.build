engine_public = include_directories('include')
engine_includes = [engine_public, include_directories('.')]

engine_layer = static_library(
  'weft_engine',
  files(
    'array.c', 'codec.c', 'core.c', 'failure.c', 'file.c', 'heap.c', 'map.c', 'path.c', 'plane.c',
    'pool.c', 'process.c', 'sort.c', 'suggestion.c', 'window.c',
  ),
  include_directories: engine_includes,
  c_args: '-DWEFT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [sdl, stb, xxhash],
  kwargs: layer_options,
)

# Other people's code is held to their standards, not to our warnings or sanitizers.
stb_layer = static_library(
  'weft_stb',
  'stb.c',
  include_directories: engine_includes,
  c_args: cc.get_supported_arguments('-w', '-fno-sanitize=undefined'),
  dependencies: [stb, zlib],
  kwargs: layer_options,
)

install_subdir('include/weft', install_dir: get_option('includedir'))
