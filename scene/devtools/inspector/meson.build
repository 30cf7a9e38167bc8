scene_sources += files(
  'advice.c', 'attribution.c', 'explanation.c', 'frame_dump.c', 'frame_page.c', 'html.c', 'inspector.c',
  'names.c', 'overlays.c', 'tree_dump.c',
)
scene_sources += custom_target(
  input: files(
    'pages/page.css', 'pages/page.js', 'pages/frame.html', 'pages/frame.js', 'pages/report.html',
    'pages/report.js',
  ),
  output: 'page_files.c',
  command: [embed, '@OUTPUT@', 'weft_page_files', '@INPUT@'],
)
