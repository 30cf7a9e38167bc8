embed = executable('embed', 'embed.c', native: true)
embedded_includes = include_directories('.')

shader_files = custom_target(
  input: ['backdrop_blend.frag', 'blur.frag', 'color_matrix.frag', 'grade.frag', 'light.glsl', 'mask.frag',
          'placement.glsl', 'scatter.frag', 'scatter.vert', 'shadow_map.glsl', 'sprite.frag', 'triangles.frag',
          'triangles.vert', 'upscale.frag'],
  output: 'shader_files.c',
  command: [embed, '@OUTPUT@', 'weft_shader_files', '@INPUT@'],
)
