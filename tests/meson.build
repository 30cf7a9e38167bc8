test_environment = {
  'CMOCKA_MESSAGE_OUTPUT': 'TAP',
  # Tests run side by side on small frames, where llvmpipe's own threads only add overhead.
  'LP_NUM_THREADS': '0',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  'WEFT_SOURCE_ROOT': meson.project_source_root(),
  'WEFT_COMMAND': weft_command.full_path(),
}
keep_loaded = shared_module('keep_loaded', 'support/keep_loaded.c',
                            override_options: ['b_sanitize=none'],
                            c_args: cc.get_supported_arguments('-fno-sanitize=all'))
if get_option('b_sanitize') != 'none'
  test_environment += {
    'LD_PRELOAD': keep_loaded.full_path(),
    # LeakSanitizer guesses the size of a loaded library's thread-local block from its address, and
    # crashes at exit when it guesses wrong.
    'ASAN_OPTIONS': 'verify_asan_link_order=0:intercept_tls_get_addr=0',
  }
endif

support = declare_dependency(
  link_with: static_library(
    'support',
    files('support/checks.c', 'support/drawing.c', 'support/files.c', 'support/system.c'),
    is_windows ? 'support/windows/posix.c' : [],
    c_args: '-DWEFT_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    include_directories: scene_includes,
    dependencies: cmocka,
  ),
  include_directories: [source_root, include_directories('support', is_windows ? 'support/windows' : [])],
  dependencies: [cmocka, is_windows ? cc.find_library('winpthread') : []], # for nanosleep()
  # Some tests replace functions of SDL, which is a static library there.
  link_args: is_windows ? '-Wl,--allow-multiple-definition' : [],
)

# Most tests link the library as a user does. These link its layers, to reach what it hides.
internals = declare_dependency(
  sources: program_resources,
  link_with: layers,
  include_directories: scene_includes,
  dependencies: [libraries, glad],
)
has_webp_option = '-DHAS_WEBP=@0@'.format(webp.found().to_int())
xvfb = [find_program('xvfb-run', required: false), '-a', '-s', '-screen 0 1280x1200x24 -noreset']

# Each folder adds its programs: to run once, on both GL and GLES, or also in a window.
plain_tests = {}
engine_tests = {}
window_tests = {}
# It may also add kinds of node to the random scene, and scenes to the benchmark.
random_kinds = []
random_sources = []
benches = []
bench_sources = []
# They mirror the source folders. scene/render comes after the kinds, since its law test takes them.
foreach folder : [
  'engine/base', 'engine/math', 'engine/geometry', 'engine/io', 'engine/platform', 'engine/audio',
  'renderer/gl', 'renderer/resources', 'renderer/queue', 'renderer/batch', 'renderer/debug',
  'scene/graph', 'scene/director',
  'scene/behavior/actions', 'scene/behavior/pointers', 'scene/behavior/replay',
  'scene/nodes/sheet', 'scene/nodes/sprite', 'scene/nodes/particles', 'scene/nodes/containers',
  'scene/nodes/shape', 'scene/nodes/skeleton', 'scene/nodes/text', 'scene/nodes/tilemap',
  'scene/nodes/widgets', 'scene/nodes/lighting', 'scene/nodes/immediate', 'scene/render', 'scene/file',
  'scene/devtools/debug_draw', 'scene/devtools/film', 'scene/devtools/inspector', 'scene/devtools/panel',
  'scene/devtools/render_tests',
  'demos/platformer', 'demos/swarm', 'demos/rpg', 'faults', 'fuzz',
]
  subdir(folder)
endforeach

# ./dev exports runs only this suite. Wine has no GLES.
if is_windows
  # These need setrlimit(), open_memstream(), libsndfile or a file that SDL holds open, or are long.
  left_out = ['faults_limits', 'faults_growth', 'ogg_flac_headers', 'mixing', 'swarm_playthrough',
              'rpg_draws']
  wine = find_program('wine', native: true)
  foreach name, program : plain_tests + engine_tests
    if name not in left_out
      test(name, wine, args: program, env: test_environment, suite: 'wine', timeout: 600)
    endif
  endforeach
  test('scenes', wine, args: [weft_command, 'test', meson.current_source_dir() / 'scenes', '--portable'],
       env: test_environment, suite: 'wine', timeout: 600)
  subdir_done()
endif

# Suites say which tests a second build can leave out: 'source' does not depend on the build, 'gles' repeats
# a test on GLES, 'long' is the whole of a test that also has a short form, and 'tools' drives the
# weft command's reports and windows.
foreach name, program : plain_tests + engine_tests
  test(name, program, env: test_environment, timeout: 600,
       suite: name in ['swarm_playthrough', 'rpg_draws'] ? 'long' : [])
endforeach
foreach name, program : engine_tests
  test(name + '_gles', program, env: test_environment + {'WEFT_TEST_GLES': '1'}, timeout: 600,
       suite: name in ['borrowed', 'commands', 'shaders', 'textures'] ? [] : 'gles')
endforeach
foreach name, program : xvfb[0].found() ? window_tests : {}
  test(name + '_window', xvfb[0], args: [xvfb[1], xvfb[2], xvfb[3], program], timeout: 600,
       env: test_environment + {'WEFT_TEST_WINDOW': '1'}, is_parallel: false,
       suite: name == 'law' ? 'long' : [])
endforeach
test('law_long', law, env: test_environment + {'WEFT_TEST_SEEDS': '1'}, suite: 'long', priority: 1,
     timeout: 600)
subdir('lint')
subdir('tools')
subdir('ffi')
subdir('scenes')
subdir('manual')
subdir('promises')
subdir('install')
if get_option('skeletons').allowed()
  subdir('export')
endif
