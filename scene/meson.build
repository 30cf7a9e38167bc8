scene_public = include_directories('include')
scene_includes = [renderer_includes, scene_public, include_directories('.')]

page_files = custom_target(
  input: files(
    'inspect/pages/page.css', 'inspect/pages/page.js', 'inspect/pages/frame.html',
    'inspect/pages/frame.js', 'inspect/pages/report.html', 'inspect/pages/report.js',
  ),
  output: 'page_files.c',
  command: [embed, '@OUTPUT@', 'weft_page_files', '@INPUT@'],
)

scene_sources = files(
  'director.c', 'feature.c', 'overlay.c', 'pick.c', 'scene.c',
  'file/materials.c', 'file/mesh_file.c', 'file/node_types.c', 'file/nodes.c', 'file/preview.c',
  'file/scene_file.c', 'file/setting.c', 'file/values.c',
  'mesh/mesh.c',
  'node/appearance.c', 'node/bulk.c', 'node/custom.c', 'node/life.c', 'node/names.c',
  'node/panes.c', 'node/pose.c', 'node/rates.c', 'node/spaces.c', 'node/store.c', 'node/tree.c',
  'node/updates.c',
  'testing/checks.c', 'testing/compare.c', 'testing/discovery.c', 'testing/junit.c',
  'testing/reference.c', 'testing/suite.c', 'testing/terms.c',
  'visit/arrivals.c', 'visit/crowd.c', 'visit/emit.c', 'visit/order.c', 'visit/parking.c',
  'visit/region.c', 'visit/review.c', 'visit/seats.c', 'visit/settle.c', 'visit/visit.c',
  'visit/lists.c', 'visit/pursuit.c', 'visit/update.c', 'visit/y_sort.c',
)
scene_libraries = [jansson, libplist, libxml]

# Each folder adds its sources, its libraries and its feature.h, whose hooks run in this order: those
# that move nodes come before those that read where nodes are.
features = []
foreach folder : [
  'input', 'assets', 'actions', 'audio', 'saves', 'collision', 'stage', 'camera', 'screen', 'sheet',
  'sprite', 'document', 'inspect', 'text', 'widgets', 'polygon', 'shape', 'tilemap', 'particles',
  'skeleton', 'pane', 'debug',
]
  subdir(folder)
endforeach
feature_list = configure_file(
  output: 'feature_list.h',
  configuration: {'WEFT_FEATURES': features.length() > 0 ? 'EACH(' + ') EACH('.join(features) + ')' : ''},
)

scene_layer = static_library(
  'weft_scene',
  page_files,
  scene_sources,
  feature_list,
  include_directories: [scene_includes, embedded_includes],
  dependencies: [scene_libraries, stb],
  kwargs: layer_options,
)

install_subdir('include/weft', install_dir: get_option('includedir'))
