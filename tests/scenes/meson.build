# The references are llvmpipe's. A portable comparison lets other versions of it pass.
foreach name, api : {'scenes': [], 'scenes_gles': ['--gles']}
  test(
    name,
    weft_command,
    args: [
      'test', meson.current_source_dir(), '--tap', '--portable', api,
      '--failures', meson.current_build_dir() / name,
      '--report', meson.current_build_dir() / name + '.html',
    ],
    env: test_environment,
    protocol: 'tap',
    timeout: 600,
  )
endforeach
