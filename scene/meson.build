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

scene_layer = static_library(
  'weft_scene',
  page_files,
  files(
    'camera.c', 'director.c', 'overlay.c', 'scene.c',
    'document/document.c', 'document/fields.c', 'document/plist.c', 'document/xml.c',
    'file/materials.c', 'file/mesh_file.c', 'file/node_types.c', 'file/nodes.c', 'file/preview.c',
    'file/scene_file.c', 'file/values.c',
    'inspect/advice.c', 'inspect/explanation.c', 'inspect/film.c', 'inspect/frame_dump.c',
    'inspect/html.c', 'inspect/inspector.c', 'inspect/labels.c', 'inspect/marks.c',
    'inspect/tree_dump.c', 'inspect/writing.c',
    'mesh/mesh.c',
    'node/appearance.c', 'node/bulk.c', 'node/custom.c', 'node/life.c', 'node/names.c',
    'node/pose.c', 'node/spaces.c', 'node/store.c', 'node/tree.c', 'node/updates.c',
    'sheet/aseprite.c', 'sheet/clips.c', 'sheet/cocos.c', 'sheet/frames.c', 'sheet/json_sheet.c',
    'sheet/libgdx.c', 'sheet/pages.c', 'sheet/readers.c', 'sheet/sheet_data.c', 'sheet/sheets.c',
    'sheet/starling.c',
    'sprite/animation.c', 'sprite/batch.c', 'sprite/rect.c', 'sprite/sprite.c',
    'testing/checks.c', 'testing/compare.c', 'testing/discovery.c', 'testing/junit.c',
    'testing/reference.c', 'testing/suite.c', 'testing/terms.c',
    'visit/arrivals.c', 'visit/crowd.c', 'visit/emit.c', 'visit/order.c', 'visit/parking.c',
    'visit/region.c', 'visit/review.c', 'visit/seats.c', 'visit/settle.c', 'visit/visit.c',
  ),
  include_directories: [scene_includes, embedded_includes],
  dependencies: [jansson, libplist, libxml, stb],
  kwargs: layer_options,
)

install_subdir('include/weft', install_dir: get_option('includedir'))
