# What Windows and Linux share: one program, with the assets inside it.
# shellcheck shell=bash disable=SC2034,SC2154 # export.sh sources this
max_package_size=$((1500 * 1000 * 1000)) # bytes, since a program must stay under 2 GiB

# link_program TOOL_PREFIX OPTION...
link_program() {
    local prefix=$1
    shift
    (($(du --summarize --bytes "$stage/assets" | cut -f 1) <= max_package_size)) ||
        fail "$game/assets: the files are larger than the limit of 1.5 GB"
    if [[ -s $stage/signatures ]] && game_calls 'fopen|fopen64'; then
        say 'warning: fopen() does not find the assets inside the program; read them with weft_file_data_load()'
    fi
    # A test program lists its folder and writes there, so that cannot be inside it.
    [[ ! $is_tests ]] || mv "$stage/assets/tests" "$stage"
    (cd "$stage" && "$here/package.sh" >package.c &&
        "${prefix}gcc" -I"$root" -I"$root/engine/include" -c package.c -o "$work/weft_package.o")
    link=${link/ -o / weft_package.o -o } # before the archive that has an empty one
    LC_ALL=C link_game -Wl,--gc-sections "$@"
    sed -i '1,/^Linker script and memory map/d; /^LOAD /d' "$stage/link.map" # keeps what is in the program
    cp "$work/$linked" "$site"
    if [[ $game == "$here/gallery" ]]; then
        ninja -C "$library" "tools/weft$program_suffix" >&2 || fail 'the weft command does not build'
        cp "$library/tools/weft$program_suffix" "$site"
    fi
    [[ $is_debug ]] || "${prefix}strip" "$site"/*
    [[ ! $is_tests ]] || cp -R "$stage/tests" "$stage/assets" "$site"
}
