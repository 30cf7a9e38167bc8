scene_sources += files(
  'atlas.c', 'bitmap_face.c', 'bmfont.c', 'bmfont_binary.c', 'bmfont_pages.c', 'bmfont_tags.c',
  'caret.c', 'characters.c', 'coverage.c', 'flatten.c', 'fonts.c', 'glyph_quads.c', 'label.c',
  'label_views.c', 'layout.c', 'long_label.c', 'markup.c', 'spans.c', 'stroke_face.c',
  'stroke_glyphs.c', 'text.c',
)
scene_sources += custom_target(
  input: meson.project_source_root() / 'shaders/distance_field.frag',
  output: 'text_shaders.c',
  command: [embed, '@OUTPUT@', 'weft_text_shaders', '@INPUT@'],
)
scene_libraries += [dependency('libunibreak', include_type: 'system'), xxhash]

truetype_libraries = []
has_truetype = true
foreach name : ['freetype2', 'harfbuzz', 'fribidi']
  truetype_libraries += dependency(name, required: get_option('truetype'), include_type: 'system')
  has_truetype = has_truetype and truetype_libraries[-1].found()
endforeach
if has_truetype
  scene_sources += files('color_glyphs.c', 'shaper.c', 'truetype_face.c')
  scene_libraries += truetype_libraries
else
  scene_sources += files('no_truetype.c')
endif
