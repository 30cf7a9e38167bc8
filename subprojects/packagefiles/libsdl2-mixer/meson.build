project('libsdl2-mixer', 'c', version: '2.8', default_options: ['warning_level=0', 'werror=false'])
includes = include_directories('include', is_system: true)
library = static_library(
  'SDL2_mixer',
  'src/effect_position.c', 'src/effects_internal.c', 'src/mixer.c', 'src/music.c', 'src/utils.c',
  'src/codecs/load_aiff.c', 'src/codecs/load_voc.c', 'src/codecs/mp3utils.c',
  'src/codecs/music_drflac.c', 'src/codecs/music_mpg123.c', 'src/codecs/music_ogg_stb.c',
  'src/codecs/music_wav.c',
  c_args: [
    '-w', '-D_GNU_SOURCE', '-DMUSIC_WAV', '-DMUSIC_OGG', '-DOGG_USE_STB', '-DMUSIC_FLAC_DRFLAC',
    '-DMUSIC_MP3_MPG123',
  ],
  include_directories: [includes, include_directories('src', 'src/codecs')],
  dependencies: [dependency('sdl2'), dependency('libmpg123')],
)
meson.override_dependency('SDL2_mixer',
                          declare_dependency(link_with: library, include_directories: includes))
