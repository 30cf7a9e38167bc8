scene_sources += files(
  'cocos.c', 'frames.c', 'image_sheet.c', 'json_sheet.c', 'libgdx.c', 'nine_patch.c', 'pages.c',
  'readers.c', 'sequences.c', 'sheet_data.c', 'sheets.c', 'starling.c', 'tags.c',
)
