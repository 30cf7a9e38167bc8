mixer = dependency('SDL2_mixer', version: '>= 2.6', required: get_option('audio'),
                   include_type: 'system')
engine_sources += files('sounds.c', 'voices.c', 'wave.c')
# Its header lies beside SDL's. Its own flags are left out, since they redefine _XOPEN_SOURCE.
engine_libraries += mixer.partial_dependency(link_args: true, links: true, includes: true)
if not mixer.found()
  engine_sources += files('no_mixer.c')
elif is_export
  engine_sources += files('compressed.c', 'mixer.c', 'ogg_flac_headers.c')
  engine_libraries += dependency('libmpg123')
else
  engine_sources += files('compressed.c', 'mixer.c', 'ogg_flac_sndfile.c')
  # These measure compressed sounds. They are linked by name alone, since libsndfile's static flags
  # name a library that Debian does not install with it.
  foreach name : ['sndfile', 'mpg123']
    engine_libraries += declare_dependency(
      dependencies: cc.find_library(name, has_headers: name + '.h'),
    )
  endforeach
  foreach name : ['ogg', 'vorbisfile']
    engine_libraries += dependency(name, include_type: 'system')
  endforeach
endif
