plain_tests += {'voices': executable('test_voices', 'test_voices.c',
                                     dependencies: [support, weft_dep])}
if mixer.found()
  plain_tests += {'mixing': executable('test_mixing', 'test_mixing.c',
                                       dependencies: [support, weft_dep])}
endif
