scene_sources += files('frame.c', 'replay.c', 'tape_reader.c', 'tape_writer.c')
features += 'replay'
