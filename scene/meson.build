scene_public = include_directories('include')
scene_includes = [renderer_includes, scene_public, include_directories('.')]

scene_layer = static_library(
  'weft_scene',
  files(
    'camera.c', 'director.c', 'overlay.c', 'scene.c',
    'document/document.c', 'document/fields.c', 'document/plist.c', 'document/xml.c',
    'file/materials.c', 'file/mesh_file.c', 'file/node_types.c', 'file/nodes.c', 'file/preview.c',
    'file/scene_file.c', 'file/values.c',
    'mesh/mesh.c',
    'node/appearance.c', 'node/bulk.c', 'node/custom.c', 'node/life.c', 'node/names.c',
    'node/pose.c', 'node/spaces.c', 'node/store.c', 'node/tree.c', 'node/updates.c',
    'sheet/aseprite.c', 'sheet/clips.c', 'sheet/cocos.c', 'sheet/frames.c', 'sheet/json_sheet.c',
    'sheet/libgdx.c', 'sheet/pages.c', 'sheet/readers.c', 'sheet/sheet_data.c', 'sheet/sheets.c',
    'sheet/starling.c',
    'sprite/animation.c', 'sprite/batch.c', 'sprite/rect.c', 'sprite/sprite.c',
    'visit/arrivals.c', 'visit/crowd.c', 'visit/emit.c', 'visit/order.c', 'visit/parking.c',
    'visit/region.c', 'visit/review.c', 'visit/seats.c', 'visit/settle.c', 'visit/visit.c',
  ),
  include_directories: scene_includes,
  dependencies: [jansson, libplist, libxml, stb],
  kwargs: layer_options,
)

install_subdir('include/weft', install_dir: get_option('includedir'))
