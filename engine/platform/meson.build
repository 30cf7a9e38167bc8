engine_sources += files(
  'buttons.c', 'clock.c', 'controls.c', 'core.c', 'devices.c', 'gamepads.c', 'input_queue.c',
  'pacing.c', 'text_input.c', 'window.c',
)
