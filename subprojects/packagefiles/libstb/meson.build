project('libstb')
meson.override_dependency('stb', declare_dependency(
  include_directories: include_directories('.', is_system: true),
))
