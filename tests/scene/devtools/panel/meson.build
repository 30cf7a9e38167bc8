engine_tests += {'panel': executable('test_panel', 'test_panel.c', dependencies: [support, internals])}
crowd = executable('crowd', 'crowd/main.c', dependencies: weft_dep)
if xvfb[0].found()
  test('panel_window', xvfb[0], args: [xvfb[1], xvfb[2], xvfb[3], files('test_window.sh')], suite: 'tools',
       env: test_environment + {'CROWD': crowd.full_path()}, depends: crowd, timeout: 600)
endif
benches += 'panel'
bench_sources += files('bench_panel.c')
