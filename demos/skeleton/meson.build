if get_option('skeletons').allowed()
  demo_sources += files('forest.c')
  demo_files += files('assets/treant.atlas', 'assets/treant.json', 'assets/treant.png')
  demo_names += 'forest'
endif
