scene_public = include_directories('include')
scene_includes = [renderer_includes, scene_public]

# From the bottom up. Each folder adds its sources and its libraries.
scene_sources = []
scene_libraries = []
foreach folder : [
  'graph', 'render', 'director',
  'behavior/actions', 'behavior/follow', 'behavior/pointers', 'behavior/replay',
  'nodes/properties',
  'nodes/sheet', 'nodes/sprite', 'nodes/mesh', 'nodes/containers', 'nodes/shape', 'nodes/text',
  'nodes/immediate', 'nodes/lighting', 'nodes/tilemap', 'nodes/particles', 'nodes/skeleton', 'nodes/widgets',
  'file',
  'devtools/debug_draw', 'devtools/film', 'devtools/inspector', 'devtools/live_reload', 'devtools/panel',
  'devtools/render_tests',
]
  subdir(folder)
endforeach

scene_layer = static_library(
  'weft_scene',
  scene_sources,
  include_directories: [scene_includes, embedded_includes],
  dependencies: [scene_libraries, jansson, libxml, stb],
  kwargs: layer_options,
)

install_subdir('include/weft', install_dir: get_option('includedir'))
