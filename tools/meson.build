weft_command = executable(
  'weft',
  files('demo.c', 'main.c', 'options.c', 'report.c', 'still.c'),
  dependencies: [demos_dep, jansson],
  install: true,
)
