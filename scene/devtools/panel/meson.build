scene_sources += files(
  'frame_tab.c', 'input.c', 'keys.c', 'memory_tab.c', 'panel.c', 'properties.c', 'selection.c', 'tree.c',
)
