test('manual_pages', files('test_pages.sh'), env: test_environment, suite: 'source', timeout: 600)

# The commands use every feature, and one build is enough to check how they are written.
beep = executable('beep', 'beep.c', dependencies: weft_dep)
recipe_runner = static_library('recipe_runner', 'recipe_runner.c', dependencies: weft_dep)
if xvfb[0].found() and has_truetype and mixer.found() and get_option('skeletons').allowed()
  sanitizers = get_option('b_sanitize') == 'none' ? '' : '-fsanitize=' + get_option('b_sanitize')
  test(
    'shell_commands',
    xvfb[0],
    args: [xvfb[1], xvfb[2], xvfb[3], files('test_commands.sh')],
    env: test_environment + {
      'WEFT_BUILD_ROOT': meson.global_build_root(),
      'WEFT_BEEP': beep.full_path(),
      'WEFT_TEST_CFLAGS': sanitizers,
    },
    depends: [weft_command, beep],
    suite: 'source',
    timeout: 600,
    is_parallel: false,
  )
  test('recipes', files('test_recipes.sh'), depends: [weft_command, recipe_runner], suite: 'source', timeout: 600,
       env: test_environment + {
         'WEFT_BUILD_ROOT': meson.global_build_root(),
         'WEFT_RECIPE_RUNNER': recipe_runner.full_path(),
         'WEFT_TEST_CFLAGS': sanitizers,
       })
endif
