renderer_sources += files(
  'batcher.c', 'cached_list.c', 'disjoint_runs.c', 'fill.c', 'overlap.c', 'quad_buffers.c',
  'reorder.c', 'triple_buffer.c', 'upload.c',
)
