if get_option('skeletons').allowed()
  foreach name : ['reference_poses']
    plain_tests += {'skeleton_' + name: executable('test_' + name, 'test_' + name + '.c',
                                                   dependencies: [support, weft_dep, jansson])}
  endforeach
endif
