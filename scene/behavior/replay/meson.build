scene_sources += files('recording_reader.c', 'recording_writer.c', 'replay.c')
