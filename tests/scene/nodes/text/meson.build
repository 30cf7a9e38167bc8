text_support = declare_dependency(
  link_with: static_library('text_support', 'text_support.c', dependencies: [support, weft_dep]),
  compile_args: '-DHAS_TRUETYPE=@0@'.format(has_truetype.to_int()),
  dependencies: [support, weft_dep],
)
foreach name : ['bmfont', 'flat_labels', 'labels', 'label_costs', 'label_scale', 'long_labels', 'rich_text']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: text_support)}
endforeach
foreach name : ['font_pages', 'label_failure', 'label_files', 'text_layout', 'truetype']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: text_support)}
endforeach

random_kinds += 'label'
random_sources += files('random_label.c')
benches += 'text'
bench_sources += files('bench_text.c')
