if get_option('skeletons').allowed()
  scene_sources += files(
    'cache.c', 'clipper.c', 'controls.c', 'data/skeleton_def.c', 'drawing.c', 'hit_test.c',
    'pose/bones.c', 'pose/ik.c', 'pose/instance.c', 'pose/mixing.c', 'pose/path.c',
    'pose/physics.c', 'pose/schedule.c', 'pose/slots.c', 'pose/tracks.c', 'pose/transform.c',
    'pose_json.c', 'read/atlas_binding.c', 'read/binary_animations.c', 'read/binary_setup.c',
    'read/binary_skins.c', 'read/binary_values.c', 'read/builder.c', 'read/find_atlas.c',
    'read/json_animations.c', 'read/json_setup.c', 'read/json_skins.c', 'read/json_values.c',
    'read/reader.c', 'read/timelines.c', 'read/weights.c', 'reload.c', 'skeleton_node.c',
  )
  # Not built by default: this gives the linter a command for the file.
  static_library('no_skeletons', 'no_skeletons.c', include_directories: scene_includes,
                 dependencies: engine_libraries, build_by_default: false)
else
  scene_sources += files('no_skeletons.c')
endif
