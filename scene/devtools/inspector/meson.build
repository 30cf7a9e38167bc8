scene_sources += files(
  'advice.c', 'explanation.c', 'film.c', 'frame_dump.c', 'html.c', 'inspector.c', 'labels.c',
  'marks.c', 'tree_dump.c',
)
scene_sources += custom_target(
  input: files(
    'pages/page.css', 'pages/page.js', 'pages/frame.html', 'pages/frame.js', 'pages/report.html',
    'pages/report.js',
  ),
  output: 'page_files.c',
  command: [embed, '@OUTPUT@', 'weft_page_files', '@INPUT@'],
)
