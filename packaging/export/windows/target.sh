# 64-bit Windows, by MinGW-w64.
# shellcheck shell=bash disable=SC2034,SC2154 # export.sh sources this
# shellcheck source=packaging/export/desktop.sh
source "$here/desktop.sh"

nm=x86_64-w64-mingw32-nm
program_suffix=.exe
system_libraries=(-lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm)
runtime_notices=("MinGW-w64's runtime" /usr/share/doc/mingw-w64-common/copyright)

prepare_toolchain() {
    :
}

compile_resources() {
    local icon=$game/icon.png
    [[ -f $icon ]] || icon=$here/windows/icon.png
    convert png:- -filter box -resize 256x256 -background none -gravity center -extent 256x256 \
        -define icon:auto-resize=256,48,32,16 ico:- <"$icon" >"$stage/icon.ico" ||
        fail "$icon: it is not a PNG image"
    cp "$root"/engine/platform/windows/program.{rc,manifest} "$stage"
    echo '1 ICON "icon.ico"' >>"$stage/program.rc"
    (cd "$stage" && x86_64-w64-mingw32-windres program.rc resources.o)
}

assemble() {
    compile_resources
    local subsystem=windows
    [[ ! $is_tests ]] || subsystem=console
    link_program x86_64-w64-mingw32- "-Wl,--subsystem,$subsystem" "$stage/resources.o" "$@"
}
