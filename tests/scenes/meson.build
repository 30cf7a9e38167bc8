# The references are llvmpipe's. The tolerance lets other versions of it pass.
foreach name, api : {'scenes': [], 'scenes_gles': ['--gles']}
  test(
    name,
    weft_command,
    args: [
      'test', meson.current_source_dir(), '--tap', '--tolerance', '3', api,
      '--failures', meson.current_build_dir() / name,
      '--report', meson.current_build_dir() / name + '.html',
    ],
    env: test_environment + {'LIBGL_ALWAYS_SOFTWARE': '1'},
    protocol: 'tap',
    timeout: 600,
  )
endforeach
