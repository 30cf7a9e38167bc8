mixer = dependency('SDL2_mixer', version: '>= 2.6', required: get_option('audio'),
                   include_type: 'system')
engine_sources += files('sounds.c', 'voices.c', 'wave.c', mixer.found() ? 'mixer.c' : 'no_mixer.c')
# Its header lies beside SDL's. Its own flags are left out, since they redefine _XOPEN_SOURCE.
engine_libraries += mixer.partial_dependency(link_args: true, links: true)
