foreach name : ['controls', 'focus', 'grids', 'layout', 'style']
  plain_tests += {'widgets_' + name: executable('test_' + name, 'test_@0@.c'.format(name),
                                                dependencies: [support, weft_dep])}
endforeach
plain_tests += {
  'widgets_refresh': executable('test_refresh', 'test_refresh.c', dependencies: [support, internals]),
}
random_sources += files('random_widgets.c')
random_kinds += 'widgets'
bench_sources += files('bench_widgets.c')
benches += 'widgets'
