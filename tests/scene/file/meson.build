plain_tests += {
  'prefabs': executable('test_prefabs', 'test_prefabs.c', dependencies: [support, weft_dep]),
  'scene_files': executable('test_scene_files', 'test_scene_files.c', dependencies: [support, weft_dep]),
}

# A locale with a decimal comma, built here so that the machine need not have one installed.
localedef = find_program('localedef', required: false)
if localedef.found()
  run_command(localedef, '-i', 'de_DE', '-f', 'UTF-8', meson.current_build_dir() / 'de_DE.UTF-8',
              check: false)
  test_environment += {'WEFT_TEST_LOCALES': meson.current_build_dir()}
endif
