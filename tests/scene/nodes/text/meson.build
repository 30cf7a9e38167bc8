lettering = declare_dependency(
  link_with: static_library('lettering', 'lettering.c', dependencies: [support, weft_dep]),
  compile_args: '-DHAS_TRUETYPE=@0@'.format(raqm.found().to_int()),
  dependencies: [support, weft_dep],
)
foreach name : ['bmfont', 'labels', 'label_costs']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c', dependencies: lettering)}
endforeach
foreach name : ['label_files', 'text_layout', 'truetype']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c', dependencies: lettering)}
endforeach

random_kinds += 'label'
random_sources += files('random_label.c')
benches += 'text'
bench_sources += files('bench_text.c')
