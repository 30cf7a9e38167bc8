scene_sources += files(
  'aseprite.c', 'clips.c', 'cocos.c', 'frames.c', 'grid.c', 'json_sheet.c', 'libgdx.c',
  'libgdx_sheet.c', 'nine_patch.c', 'pages.c', 'readers.c', 'sheet_data.c', 'sheets.c',
  'starling.c',
)
