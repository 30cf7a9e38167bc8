embed = executable('embed', 'embed.c', native: true)
embedded_includes = include_directories('.')

shader_files = custom_target(
  input: ['blur.frag', 'color_matrix.frag', 'mask.frag', 'scatter.frag', 'scatter.vert',
          'sprite.frag', 'triangles.frag', 'triangles.vert'],
  output: 'shader_files.c',
  command: [embed, '@OUTPUT@', 'weft_shader_files', '@INPUT@'],
)
