scene_sources += files(
  'advice.c', 'explanation.c', 'film.c', 'frame_dump.c', 'html.c', 'inspector.c', 'labels.c',
  'marks.c', 'tree_dump.c',
)
