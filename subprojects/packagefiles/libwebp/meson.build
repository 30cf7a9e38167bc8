project('libwebp', 'c', default_options: ['warning_level=0', 'werror=false'])
# The decoder and the demuxer, in portable C.
sources = files('src/demux/anim_decode.c', 'src/demux/demux.c', 'src/utils/palette.c', 'src/utils/utils.c')
foreach name : ['alpha', 'buffer', 'frame', 'io', 'quant', 'tree', 'vp8', 'vp8l', 'webp']
  sources += files('src/dec' / name + '_dec.c')
endforeach
foreach name : [
  'alpha_processing', 'cpu', 'dec', 'dec_clip_tables', 'filters', 'lossless', 'rescaler', 'upsampling', 'yuv',
]
  sources += files('src/dsp' / name + '.c')
endforeach
foreach name : [
  'bit_reader', 'color_cache', 'filters', 'huffman', 'quant_levels_dec', 'random', 'rescaler', 'thread',
]
  sources += files('src/utils' / name + '_utils.c')
endforeach
subdir('src/webp')
library = static_library('webp', sources, c_args: ['-w', '-Os', '-DHAVE_CONFIG_H'])
meson.override_dependency('libwebpdemux', declare_dependency(
  link_with: library,
  include_directories: include_directories('src', is_system: true),
))
