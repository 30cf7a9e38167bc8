scene_sources += files(
  'atlas.c', 'bitmap_face.c', 'bmfont.c', 'bmfont_binary.c', 'bmfont_tags.c', 'caret.c',
  'characters.c', 'coverage.c', 'fonts.c', 'glyph_quads.c', 'label.c', 'layout.c', 'stroke_face.c',
  'stroke_glyphs.c', 'text.c',
)
scene_sources += custom_target(
  input: meson.project_source_root() / 'shaders/distance_field.frag',
  output: 'text_shaders.c',
  command: [embed, '@OUTPUT@', 'weft_text_shaders', '@INPUT@'],
)
scene_libraries += dependency('libunibreak', include_type: 'system')

raqm = dependency('raqm', required: get_option('truetype'), include_type: 'system')
if raqm.found()
  scene_sources += files('shaper.c', 'truetype_face.c')
  scene_libraries += raqm
  # Raqm depends on these three, and Weft also calls them directly.
  foreach name : ['freetype2', 'harfbuzz', 'fribidi']
    scene_libraries += dependency(name, include_type: 'system')
  endforeach
else
  scene_sources += files('no_truetype.c')
endif
