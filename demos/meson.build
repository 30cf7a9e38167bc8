demo_assets = custom_target(
  input: files(
    'assets/bunny.png', 'assets/glow.png', 'assets/hero.png', 'assets/tree.png',
    'assets/walker.png', 'assets/wave.frag',
  ),
  output: 'demo_assets.c',
  command: [embed, '@OUTPUT@', 'demo_assets', '@INPUT@'],
)

demos_dep = declare_dependency(
  link_with: static_library(
    'demos',
    demo_assets,
    files('breaks.c', 'bunnymark.c', 'demos.c', 'hello.c', 'kinds.c', 'sheet.c', 'world.c'),
    include_directories: embedded_includes,
    dependencies: weft_dep,
  ),
  include_directories: include_directories('.'),
  dependencies: weft_dep,
)
