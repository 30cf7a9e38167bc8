scene_sources += files(
  'accessors.c', 'appearance.c', 'array_setters.c', 'change_log.c', 'child_walk.c', 'custom.c',
  'effects.c', 'lifetime.c', 'names.c', 'node_material.c', 'node_table.c', 'node_watch.c',
  'render_groups.c', 'storage.c', 'transform.c', 'tree.c', 'updates.c', 'world_transform.c',
)
