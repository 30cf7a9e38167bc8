#!/usr/bin/env bash
# test_desktop.sh windows|linux: exports games, and plays them on the X server that it is given.
# shellcheck disable=SC2317 # check calls the tests
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
target=$1
export LC_ALL=C.UTF-8

if [[ $target == windows ]]; then
    export WINEPREFIX=$source_root/build/export/wine WINEARCH=win64 WINEDEBUG=-all
    export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
    # Wine's own processes would otherwise hold the first test's output open.
    mkdir -p "$WINEPREFIX"
    { wineserver --persistent=600 && wineboot --init; } </dev/null &>/dev/null
    launcher=(wine) suffix=.exe
else
    # The loader finds the system's display and GL libraries, and none that Weft is built from.
    mkdir unreachable
    for name in SDL2-2.0.so.0 SDL2_mixer-2.0.so.0 freetype.so.6 harfbuzz.so.0 fribidi.so.0 jansson.so.4 \
        plist-2.0.so.3 tiff.so.6 unibreak.so.1 xxhash.so.0 mpg123.so.0 sndfile.so.1 vorbisfile.so.3 weft.so.1; do
        echo 'not a library' >"unreachable/lib$name"
    done
    launcher=(env LD_LIBRARY_PATH="$PWD/unreachable") suffix=''
fi

# export_to FOLDER [GAME]
export_to() {
    "$source_root/dev" export "$target" "${@:2}" -o game.zip >export.log 2>&1 || { tail -30 export.log && false; }
    unzip -q -o game.zip -d "$1"
}

# run PROGRAM ARGUMENT...
run() {
    "${launcher[@]}" "$1$suffix" "${@:2}" | tr -d '\r'
}

# eventually COMMAND...
eventually() {
    local attempt
    for ((attempt = 0; attempt < 300; attempt++)); do
        "$@" 2>/dev/null && return
        sleep 0.2
    done
    false
}

find_window() {
    window=$(xdotool search --onlyvisible --name "^$1\$")
}

# is_background X Y: whether the starter shows nothing at that point.
is_background() {
    [[ $(import -window "$window" -crop "1x1+$1+$2" -depth 8 -format '%[hex:p{0,0}]' info:) == 1C2040 ]]
}

has_basket_at() {
    is_background 320 100 && ! is_background "$1" 325
}

the_starter_is_one_program_that_is_played_with_keys() {
    cp -R "$source_root/tools/starter" "Zoë's game"
    export_to 'игра 1' "Zoë's game"
    [[ $(ls 'игра 1') == "game$suffix"$'\n'licences.txt ]]
    grep -q '^libsdl2 (' 'игра 1/licences.txt'
    [[ ! $(sed -En '/^(libplist|libsdl2-mixer|libxml2|tiff) \(/p' 'игра 1/licences.txt') ]]
    "check_${target}_program" "игра 1/game$suffix"
    run 'игра 1/game' &
    local player=$!
    trap 'xdotool keyup Right key Escape' EXIT
    eventually find_window 'Falling stars'
    eventually has_basket_at 320
    xdotool windowfocus --sync "$window" keydown Right
    eventually eval 'xdotool key space && has_basket_at 605'
    xdotool keyup Right key Escape
    wait "$player"
}

the_starters_tests_pass_with_their_checkpoints() {
    cp -R "$source_root/tools/starter" source
    export_to . source --tests
    rm -r source
    run ./test_game --report report.html | prints -x '3 passed, 0 failed'
    sed -i 's/max_draws 1/max_draws 0/' tests/idle.txt
    { run ./test_game 2>/dev/null || true; } | prints 'checkpoint lost: the frame took 1 draws'
}

check_windows_program() {
    x86_64-w64-mingw32-objdump -p "$1" >headers.txt
    grep -q 'Subsystem.*Windows GUI' headers.txt
    local own='advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm'
    [[ ! $(grep 'DLL Name' headers.txt | sed -E "/ ($own)\.dll/Id") ]]
    x86_64-w64-mingw32-windres --input-format=coff --output-format=rc "$1" | prints -a RT_ICON
}

check_linux_program() {
    [[ $(objdump -p "$1" | awk '$1 == "NEEDED" { print $2 }' | sort | xargs) == \
        'libc.so.6 libdl.so.2 libm.so.6 libpthread.so.0 librt.so.1' ]]
    local newest
    newest=$(objdump -T "$1" | grep -oP 'GLIBC_2\.\K\d+' | sort -n | tail -1)
    ((newest <= 17))
}

assets_of_any_name_are_inside_and_a_save_is_overwritten() {
    local odd="a \"b\" \$c %s 素材.txt"
    mkdir -p source/assets/уровни Сохранения
    cp "$source_root/tests/export/desktop_game/main.c" source
    printf first >source/assets/уровни/1.txt
    printf odd >"source/assets/$odd"
    : >source/assets/empty
    printf private >source/assets/.notes
    export_to . source
    rm -r source
    [[ $(run ./game уровни/1.txt "assets/$odd" empty .notes) == $'5 first\n3 odd\n0 \n0 missing\nrun 1' ]]
    [[ $(run ./game) == 'run 2' && $(run ./game) == 'run 3' ]]
    [[ $(ls -A Сохранения) == игра.json ]]
}

the_gallery_comes_with_a_weft_command_that_passes_the_reference_scenes() {
    export_to .
    run ./weft test "$source_root/tests/scenes" --portable --failures failed | prints ' 0 failed$'
    run ./weft new 'новая игра' >/dev/null
    diff -r 'новая игра' "$source_root/tools/starter"
    fails_with 2 'also reads it' run ./weft render 'новая игра/assets/star.png' -o './новая игра/assets/star.png'
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=played.raw "${launcher[@]}" "./gallery$suffix" &
    player=$!
    trap 'kill "$player"' EXIT
    eventually find_window gallery
    xdotool windowfocus --sync "$window"
    eventually eval 'xdotool key Return && find_window platformer'
    eventually grep -qaP '[^\x00]' played.raw
}

a_game_that_needs_a_library_of_this_system_is_refused() {
    mkdir source
    echo 'void *XOpenDisplay(char *); int main(void) { return !XOpenDisplay(0); }' >source/main.c
    echo 'void *XOpenDisplay(char *name) { return name; }' | gcc -shared -x c - -Wl,-soname,libX11.so.6 -o libX11.so
    echo "project('x', 'c')
        executable('x', 'main.c', link_args: '$PWD/libX11.so')" >source/meson.build
    fails_with 1 'needs libX11.so.6, which players may lack' "$source_root/dev" export linux source -o game.zip
    [[ ! -e game.zip ]]
}

the_c_tests_pass_under_wine() {
    local build=$source_root/build/export/windows/weft
    export PKG_CONFIG_LIBDIR=$source_root/build/export/windows
    meson configure "$build" -Dtests=enabled
    ninja -C "$build" build.ninja >/dev/null
    # While this runs, so does Wine's desktop, which would otherwise start in a test and hold its output open.
    wine start /min notepad </dev/null &>/dev/null
    eventually xdotool search --name Notepad >/dev/null
    meson test -C "$build" --suite wine --print-errorlogs | grep --line-buffered -av '^\[[0-9]*/[0-9]*\] '
}

check the_starter_is_one_program_that_is_played_with_keys
check the_starters_tests_pass_with_their_checkpoints
check assets_of_any_name_are_inside_and_a_save_is_overwritten
check the_gallery_comes_with_a_weft_command_that_passes_the_reference_scenes
if [[ $target == windows ]]; then
    check the_c_tests_pass_under_wine
    wineserver --kill
else
    check a_game_that_needs_a_library_of_this_system_is_refused
fi
