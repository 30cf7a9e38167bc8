# SDL2_mixer's own static flags name libraries that Debian does not install with it, so it is
# linked by name alone.
private_libraries = []
foreach library : engine_libraries + scene_libraries
  is_mixer = library.found() and library.name() == 'SDL2_mixer'
  private_libraries += is_mixer ? '-lSDL2_mixer' : library
endforeach

# Naming the libraries here, and not the target, keeps them private in a static-only build too.
import('pkgconfig').generate(
  name: 'weft',
  description: 'A 2D scene-graph renderer that batches by itself',
  libraries: ['-L${libdir}', '-lweft', libm],
  libraries_private: private_libraries,
)

if meson.can_run_host_binaries()
  custom_target(
    input: 'weft.1.in',
    output: 'weft.1',
    command: [find_program('manual.sh'), weft_command, '@INPUT@'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
    install_tag: 'man',
  )
endif
