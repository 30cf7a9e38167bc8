engine_sources += files(
  'buttons.c', 'controls.c', 'core.c', 'devices.c', 'gamepads.c', 'input_queue.c', 'window.c',
)
