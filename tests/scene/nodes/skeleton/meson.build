if get_option('skeletons').allowed()
  # On GL and GLES where there are pixels to check.
  foreach name, draws : {
    'bad_files': false, 'bones': false, 'drawing': true, 'forest': true, 'playing': false,
    'old_versions': false, 'posing': false, 'reference_poses': false,
  }
    program = executable('test_' + name, 'test_' + name + '.c', 'exports.c',
                         dependencies: [support, demos_dep, jansson])
    if draws
      engine_tests += {'skeleton_' + name: program}
    else
      plain_tests += {'skeleton_' + name: program}
    endif
  endforeach
  test('skeleton_command', find_program('test_command.sh'), env: test_environment,
       depends: weft_command, timeout: 600)

  test('skeleton_scenes', weft_command,
       args: ['test', meson.current_source_dir() / 'scenes', '--tap', '--portable',
              '--failures', meson.current_build_dir() / 'failures'],
       env: test_environment, protocol: 'tap', timeout: 600)

  random_sources += files('random_skeleton.c')
  random_kinds += 'skeleton'
  bench_sources += files('bench_skeleton.c')
  benches += 'skeleton'
endif
