plain_tests += {'voices': executable('test_voices', 'test_voices.c',
                                     c_args: '-DHAS_AUDIO=@0@'.format(mixer.found().to_int()),
                                     dependencies: [support, weft_dep])}
if mixer.found()
  plain_tests += {'mixing': executable('test_mixing', 'test_mixing.c',
                                       dependencies: [support, weft_dep])}
  plain_tests += {'ogg_flac_headers': executable(
    'test_ogg_flac_headers', 'test_ogg_flac_headers.c',
    meson.project_source_root() / 'engine/audio/ogg_flac_headers.c',
    dependencies: [support, internals],
  )}
endif
