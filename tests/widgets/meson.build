foreach name : ['controls', 'focus', 'layout']
  plain_tests += {'widgets_' + name: executable('test_' + name, 'test_@0@.c'.format(name),
                                                dependencies: gestures)}
endforeach
random_sources += files('random_widgets.c')
random_kinds += 'widgets'
bench_sources += files('bench_widgets.c')
benches += 'widgets'
