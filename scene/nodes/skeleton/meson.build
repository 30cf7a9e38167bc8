if get_option('skeletons').allowed()
  scene_sources += files(
    'bone_controls.c', 'casts.c', 'census.c', 'clipper.c', 'controls.c', 'describing.c',
    'drawing.c', 'hits.c', 'pose/bones.c', 'pose/ik.c', 'pose/mixing.c', 'pose/path.c',
    'pose/physics.c', 'pose/points.c', 'pose/puppet.c', 'pose/schedule.c', 'pose/showings.c',
    'pose/tracks.c', 'pose/transform.c', 'read/binary_animations.c', 'read/binary_setup.c',
    'read/binary_skins.c', 'read/binary_values.c', 'read/building.c', 'read/images.c',
    'read/json_animations.c', 'read/json_setup.c', 'read/json_skins.c', 'read/json_values.c',
    'read/linking.c', 'read/reading.c', 'read/timelines.c', 'read/weights.c', 'rig.c', 'skeleton.c',
  )
  # Never built: this only gives the linter a command for the file.
  static_library('no_skeletons', 'absent.c', include_directories: scene_includes,
                 dependencies: engine_libraries, build_by_default: false)
else
  scene_sources += files('absent.c')
endif
