scene_sources += files(
  'frame.c', 'gestures.c', 'listeners.c', 'replay.c', 'roster.c', 'tape_reader.c', 'tape_writer.c',
)
features += ['replay', 'pointer']
