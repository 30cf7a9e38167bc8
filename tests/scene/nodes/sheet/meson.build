foreach name : ['sheets', 'corpus_sheets']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
