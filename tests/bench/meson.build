add_languages('cpp', native: false)

workloads = declare_dependency(
  link_with: static_library('workloads', 'workload.c'),
  dependencies: libm,
)
contestants = {
  'weft': ['run_weft.c', [weft_dep], []],
  'floor': ['run_floor.c', [sdl, glad], [glad_layer]],
  'sdl': ['run_sdl.c', [sdl], []],
  'sfml': ['run_sfml.cpp', [dependency('sfml-graphics', include_type: 'system')], []],
  'allegro': ['run_allegro.c', [dependency('allegro-5', include_type: 'system')], []],
}
foreach name, parts : contestants
  executable('bench_' + name, 'runner.c', parts[0],
             dependencies: [workloads, parts[1]], link_with: parts[2])
endforeach

executable('bench', 'driver.c', 'scores.c', dependencies: workloads)
