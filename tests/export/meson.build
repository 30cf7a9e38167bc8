# ./dev exports runs the tests here. The desktop's scores come from this build of the probe, and the
# other programs are built so that they get the project's warnings and lint.
executable('probe', 'probe_game/main.c', 'probe_game/demo_checks.c', dependencies: demos_dep)
executable('own_loop', 'own_loop_game/main.c', dependencies: weft_dep)
executable('desktop', 'desktop_game/main.c', dependencies: weft_dep)
executable('moving', 'moving_game/main.c', dependencies: weft_dep)
foreach name : ['web', 'desktop']
  executable(name + '_gallery', meson.project_source_root() / 'packaging/export/gallery' / name + '.c',
             dependencies: demos_dep)
endforeach
