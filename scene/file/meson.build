scene_sources += files(
  'container_keys.c', 'effect_keys.c', 'filter_keys.c', 'font_preview.c', 'label_keys.c',
  'lighting_keys.c', 'material_keys.c', 'mesh_keys.c', 'node_keys.c', 'particle_keys.c', 'prefabs.c',
  'preview.c', 'scene_file.c', 'settings.c', 'shape_keys.c', 'sprite_keys.c',
  'tilemap_keys.c', 'values.c', 'widget_keys.c',
)
if get_option('skeletons').allowed()
  scene_sources += files('skeleton_keys.c')
  # Never built: this only gives the linter a command for the file.
  static_library('no_skeleton_keys', 'no_skeleton_keys.c', include_directories: scene_includes,
                 dependencies: engine_libraries, build_by_default: false)
else
  scene_sources += files('no_skeleton_keys.c')
endif
