add_languages('cpp', native: false)

workloads = declare_dependency(
  link_with: static_library('workloads', 'workload.c'),
  dependencies: libm,
)
scenes = declare_dependency(
  link_with: static_library(
    'scenes', 'scenes.c', 'scores.c', bench_sources,
    c_args: [
      '-DBENCHES=' + (benches.length() > 0 ? 'EACH(' + ') EACH('.join(benches) + ')' : ''),
      '-DWEFT_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    ],
    include_directories: source_root,
    dependencies: [demos_dep, workloads],
  ),
  dependencies: demos_dep,
)
contestants = {
  'weft': [['run_weft.c', 'weft_side.c'], [weft_dep], []],
  'scene': [['run_scene.c', 'weft_side.c'], [scenes], []],
  'floor': ['run_floor.c', [sdl, glad], [glad_layer]],
  'sdl': ['run_sdl.c', [sdl], []],
  'sfml': ['run_sfml.cpp', [dependency('sfml-graphics', include_type: 'system')], []],
  'allegro': ['run_allegro.c', [dependency('allegro-5', include_type: 'system')], []],
}
foreach name, parts : contestants
  executable('bench_' + name, 'runner.c', parts[0],
             dependencies: [workloads, parts[1]], link_with: parts[2])
endforeach

executable('bench', 'driver.c', dependencies: [scenes, workloads])
executable('bench_game', 'run_game.c', 'game_scenes.c', dependencies: [weft_dep, libm])
