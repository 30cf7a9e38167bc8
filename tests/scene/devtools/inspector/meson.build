foreach name : ['inspector', 'frame_dump']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach

foreach name : ['explain', 'pages']
  test(name, files('test_' + name + '.sh'), env: test_environment, depends: weft_command,
       suite: 'tools', timeout: 600)
endforeach
if xvfb[0].found()
  dense_display = shared_module('dense_display', 'dense_display.c', dependencies: sdl,
                                override_options: ['b_sanitize=none'],
                                c_args: cc.get_supported_arguments('-fno-sanitize=all'))
  test(
    'view',
    xvfb[0],
    args: [xvfb[1], xvfb[2], xvfb[3], files('test_view.sh')],
    env: test_environment + {'DENSE_DISPLAY': dense_display.full_path()},
    depends: [weft_command, dense_display],
    suite: 'tools',
    timeout: 600,
  )
endif
