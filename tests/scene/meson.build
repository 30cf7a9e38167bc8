foreach name : ['animation', 'director', 'full_level', 'nodes', 'scene_files', 'sheets', 'sprites']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach

law = executable(
  'test_law', 'test_law.c', 'random_kinds.c', 'random_scene.c', 'random_stages.c',
  random_sources,
  c_args: '-DRANDOM_KINDS=' + (random_kinds.length() > 0 ? 'EACH(' + ') EACH('.join(random_kinds) + ')' : ''),
  dependencies: [support, weft_dep],
)
engine_tests += {
  'law': law,
  'corpus_sheets': executable('test_corpus_sheets', 'test_corpus_sheets.c',
                              dependencies: [support, weft_dep]),
}
recovery = executable('test_recovery', 'test_recovery.c', dependencies: [support, weft_dep, sdl])
engine_tests += {'recovery': recovery}
window_tests += {'law': law, 'recovery': recovery}

# A locale with a decimal comma, built here so that the machine need not have one installed.
localedef = find_program('localedef', required: false)
if localedef.found()
  run_command(localedef, '-i', 'de_DE', '-f', 'UTF-8', meson.current_build_dir() / 'de_DE.UTF-8',
              check: false)
  test_environment += {'WEFT_TEST_LOCALES': meson.current_build_dir()}
endif
