plain_tests += {'corpus_maps': executable('test_corpus_maps', 'test_corpus_maps.c',
                                          dependencies: [support, weft_dep])}
