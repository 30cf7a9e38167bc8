test_environment = {
  'CMOCKA_MESSAGE_OUTPUT': 'TAP',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  'WEFT_SOURCE_ROOT': meson.project_source_root(),
  'WEFT_COMMAND': weft_command.full_path(),
}

support = declare_dependency(
  link_with: static_library(
    'support',
    files('support/checks.c', 'support/drawing.c', 'support/files.c'),
    c_args: '-DWEFT_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    include_directories: scene_includes,
    dependencies: cmocka,
  ),
  include_directories: include_directories('support'),
  dependencies: cmocka,
)

# Most tests link the library as a user does. These link its layers, to reach what it hides.
internals = declare_dependency(
  link_with: layers,
  include_directories: scene_includes,
  dependencies: [libraries, glad],
)
xvfb = [find_program('xvfb-run', required: false), '-a', '-s', '-screen 0 1280x1200x24']

subdir('scene')
