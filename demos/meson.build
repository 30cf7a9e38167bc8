# Each folder adds its sources, its assets, its libraries, and the NAME of each demo_NAME in it.
demo_names = []
demo_sources = files('breaks.c', 'bunnymark.c', 'demos.c', 'hello.c', 'kinds.c', 'sheet.c', 'world.c')
demo_files = files(
  'assets/bunny.png', 'assets/glow.png', 'assets/hero.png', 'assets/tree.png', 'assets/walker.png',
  'assets/wave.frag',
)
demo_libraries = [weft_dep]
subdir('platformer')
subdir('swarm')
subdir('rpg')
demo_names += ['hello', 'sheet', 'sheet_batch', 'bunnymark', 'breaks', 'kinds', 'world']
foreach folder : [
  'shape', 'text', 'tilemap', 'particles', 'skeleton', 'pane', 'look', 'actions', 'input', 'widgets',
  'collision', 'screen', 'gallery',
]
  subdir(folder)
endforeach

# An asset is mounted under its path from the nearest folder named assets.
demo_assets = custom_target(
  input: demo_files,
  output: 'demo_assets.c',
  command: [embed, '--assets', '@OUTPUT@', 'demo_assets', '@INPUT@'],
)
demo_list = configure_file(
  output: 'demo_list.h',
  configuration: {'DEMOS': 'EACH(' + ') EACH('.join(demo_names) + ')'},
)

demos_dep = declare_dependency(
  link_with: static_library(
    'demos',
    demo_assets,
    demo_list,
    demo_sources,
    include_directories: embedded_includes,
    dependencies: demo_libraries,
  ),
  include_directories: include_directories('.'),
  dependencies: demo_libraries,
)
