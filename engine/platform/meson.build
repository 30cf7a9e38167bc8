engine_sources += files(
  'buttons.c', 'clock.c', 'controls.c', 'core.c', 'devices.c', 'gamepads.c', 'input_queue.c',
  'pacing.c', 'text_input.c',
)
web_sources = files('web/system.c', 'web/window.c')
if host_machine.system() == 'emscripten'
  engine_sources += web_sources
else
  engine_sources += files('software_device.c', 'system.c', 'window.c')
  # Never built: this only gives the linter a command for the files.
  static_library('web_platform', web_sources, include_directories: engine_includes,
                 dependencies: sdl, build_by_default: false)
endif

is_windows = host_machine.system() == 'windows'
disk_source = files(is_windows ? 'windows/disk.c' : 'posix/disk.c')
engine_sources += [disk_source, files(is_windows ? 'windows/c_locale.c' : 'posix/c_locale.c')]
program_resources = not is_windows ? [] : import('windows').compile_resources(
  'windows/program.rc',
  depend_files: 'windows/program.manifest',
  include_directories: include_directories('windows'),
)
