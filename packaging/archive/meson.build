# What libweft.a holds. An archive ignores visibility, so a game with its own stb_image or glad
# would clash with Weft's. The layers are therefore linked into one object, whose hidden symbols are
# then made local. Where the tools cannot do that, the archive holds the layers as they are.
objcopy = find_program('objcopy', required: false)
archive_is_sealed = objcopy.found() and cc.get_linker_id() == 'ld.bfd' and not get_option('b_lto')
if archive_is_sealed
  merged = custom_target(
    input: layers,
    output: 'merged.o',
    command: [
      cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@', '-Wl,--force-group-allocation',
      '-Wl,--whole-archive', '@INPUT@', '-Wl,--no-whole-archive',
    ],
  )
  sealed = custom_target(
    input: merged,
    output: 'weft.o',
    command: [objcopy, '--localize-hidden', '@INPUT@', '@OUTPUT@'],
  )
  archive_contents = {'sources': sealed, 'link_language': 'c'}
else
  archive_contents = {'link_whole': layers}
endif
