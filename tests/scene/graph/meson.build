foreach name : ['child_walks', 'inheritance', 'nodes']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
