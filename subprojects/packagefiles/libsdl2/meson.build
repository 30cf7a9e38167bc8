project('libsdl2', 'c', version: '2.32', default_options: ['warning_level=0', 'werror=false'])
system = host_machine.system()

# A folder stands for all of its C files. include/SDL_config.h chooses the drivers to match.
parts = [
  '.', 'atomic', 'audio', 'cpuinfo', 'events', 'file', 'joystick', 'render/SDL_render.c', 'stdlib',
  'thread', 'timer', 'video',
]
parts += {
  'emscripten': [
    'audio/emscripten', 'filesystem/emscripten', 'joystick/emscripten', 'loadso/dummy',
    'thread/generic', 'timer/unix', 'video/emscripten',
  ],
  'linux': [
    'audio/alsa', 'audio/disk', 'audio/dummy', 'audio/pulseaudio',
    'core/linux/SDL_evdev_capabilities.c', 'core/linux/SDL_sandbox.c', 'core/linux/SDL_threadprio.c',
    'core/unix', 'filesystem/unix', 'joystick/linux', 'joystick/steam', 'loadso/dlopen', 'misc',
    'misc/unix', 'thread/pthread', 'timer/unix', 'video/offscreen', 'video/x11',
  ],
  'windows': [
    'audio/disk', 'audio/dummy', 'audio/wasapi', 'audio/winmm', 'core/windows', 'filesystem/windows',
    'joystick/virtual', 'joystick/windows', 'loadso/windows', 'thread/generic/SDL_syscond.c',
    'thread/windows', 'timer/windows', 'video/windows',
  ],
}[system]
sources = run_command('sh', '-c', 'cd src; find "$@" -maxdepth 1 -name "*.c" -printf "src/%p\\n" | sort',
                      'sh', parts, check: true).stdout().split()

# Linux's display and sound libraries are loaded at run time. Only their headers come from this system.
host_headers = ['-idirafter/usr/include', '-idirafter/usr/include/x86_64-linux-gnu']
system_libraries = {
  'emscripten': [],
  'linux': ['-ldl', '-lpthread', '-lrt'],
  'windows': ['-lgdi32', '-limm32', '-lole32', '-loleaut32', '-lsetupapi', '-luuid', '-lversion', '-lwinmm'],
}[system]

includes = include_directories('include', is_system: true)
library = static_library(
  'SDL2',
  sources,
  c_args: [
    '-w', '-Os', '-std=gnu11', '-D_GNU_SOURCE',
    # The table through which a shared SDL can replace this one would link every function.
    '-DSDL_dynapi_h_', '-DSDL_DYNAMIC_API=0',
    system == 'linux' ? host_headers : [],
  ],
  include_directories: [includes, include_directories('src/video/khronos')],
)
meson.override_dependency('sdl2', declare_dependency(
  link_with: library,
  link_args: system_libraries,
  compile_args: '-DSDL_MAIN_HANDLED',
  include_directories: includes,
))
