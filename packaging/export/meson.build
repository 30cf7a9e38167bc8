# What an exported game links in place of the readers that it does not need.
static_library('omitted_readers', 'omitted_readers.c', include_directories: scene_includes,
               dependencies: engine_libraries, build_by_default: is_export)
