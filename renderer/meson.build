renderer_public = include_directories('include')
renderer_includes = [engine_includes, renderer_public]

# One loader with a function table per context, for both APIs. It is generated when the build is
# configured, because glad lays out its own folders.
glad_folder = meson.current_build_dir() / 'glad'
if not import('fs').exists(glad_folder / 'src' / 'gl.c')
  run_command(
    find_program('glad'), '--quiet', '--reproducible', '--api', 'gl:core=3.3,gles2=3.0', '--merge',
    '--extensions', '', '--out-path', glad_folder, 'c', '--mx',
    check: true,
  )
endif
glad = declare_dependency(compile_args: ['-isystem', glad_folder / 'include'])

glad_layer = static_library(
  'weft_glad',
  # A subproject may not name a file in the build folder by its path.
  configure_file(output: 'glad.c', command: ['cat', glad_folder / 'src' / 'gl.c'], capture: true),
  c_args: '-w',
  dependencies: glad,
  kwargs: layer_options,
)

renderer_sources = []
# From the bottom up: each folder uses only those before it.
foreach folder : ['backend', 'gl', 'resources', 'queue', 'batch', 'debug', 'frame']
  subdir(folder)
endforeach

renderer_layer = static_library(
  'weft_renderer',
  shader_files,
  renderer_sources,
  include_directories: [renderer_includes, embedded_includes],
  dependencies: [glad, jansson, xxhash],
  kwargs: layer_options,
)

install_subdir('include/weft', install_dir: get_option('includedir'))
