# With a configuration that names no instruction set, libwebp uses none.
configure_file(output: 'config.h', configuration: {})
