renderer_sources += files(
  'batcher.c', 'disjoint_runs.c', 'fill.c', 'overlap.c', 'quad_buffers.c', 'reorder.c', 'upload.c',
)
