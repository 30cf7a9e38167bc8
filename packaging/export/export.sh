#!/usr/bin/env bash
# Turns a game into an archive for players, as docs/shipping.md describes. Weft and its libraries are
# built once for each target. The game's own build files compile it against those, and this script then
# runs the link itself, since the options depend on what the game's objects and assets use.
#
# TARGET/target.sh sets `nm`, `program_suffix`, `system_libraries` and `runtime_notices`, and defines:
#   prepare_toolchain   may add to `cross_files`
#   assemble OPTION...  links with these options, and puts the game's files into $site
# shellcheck disable=SC2034,SC2154
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=${here%/packaging/export}

say() {
    echo "export: $*" >&2
}

fail() {
    say "$@"
    exit 1
}

refuse() {
    say "$@"
    echo 'usage: ./dev export web|windows|linux [GAME] -o OUT.zip [--program NAME] [--debug] [--tests]' >&2
    exit 2
}

read_arguments() {
    local words operands=()
    words=$(getopt -n export -o o: -l output:,program:,debug,tests -- "$@" 2>&1) || refuse "$(sed -n '1s/^export: //p' <<<"$words")"
    eval set -- "$words"
    output='' program='' is_debug='' is_tests=''
    while (($#)); do
        case $1 in
        -o | --output) output=$2 && shift ;;
        --program) program=$2 && shift ;;
        --debug) is_debug=yes ;;
        --tests) is_tests=yes ;;
        --) operands=("${@:2}") && break ;;
        esac
        shift
    done
    target=${operands[0]:-}
    [[ $target =~ ^(web|windows|linux)$ ]] || refuse 'the targets are web, windows and linux'
    ((${#operands[@]} <= 2)) || refuse 'name one game'
    [[ $output == *.zip && ! -d $output ]] || refuse 'name the archive with -o OUT.zip'
    output=$(realpath -m -- "$output")
    [[ -d ${output%/*}/ && -w ${output%/*}/ ]] || fail "$output: cannot write in that folder"
    game=${operands[1]-$here/gallery}
    [[ -d $game ]] || fail "$game: no such folder"
    game=$(realpath -- "$game")
    local sources=("$game"/*.c)
    [[ -f $game/meson.build || -f ${sources[0]} ]] || fail "$game: the folder has no meson.build and no C file"
    [[ ! $is_tests || -d $game/tests ]] || fail "$game: --tests needs a folder named tests"
}

# Copies the assets, without hidden files, and lists the first bytes of each in hexadecimal.
stage_assets() {
    local opus unmeasured
    mkdir "$stage/assets"
    [[ ! -d $game/assets ]] || tar -C "$game" --dereference --exclude='.*' -c assets | tar -C "$stage" -x ||
        fail "$game/assets: cannot read every file"
    [[ ! $is_tests ]] || tar -C "$game" --dereference --exclude='.*' -c tests | tar -C "$stage/assets" -x ||
        fail "$game/tests: cannot read every file"
    (cd "$stage" && find assets -type f -print0 |
        perl -0 -ne 'chomp; open F, "<", $_ or die; read F, $head, 36; print unpack("H*", $head), " $_\n"') \
        >"$stage/signatures"
    opus=$(sed -n 's/^4f676753.*4f70757348656164 //p' "$stage/signatures") # "OggS", and then "OpusHead"
    [[ ! $opus ]] || fail "$opus: an exported game cannot play Opus; convert it to Ogg Vorbis"
    unmeasured=$(sed -En 's/^664c6143.{35}0{9}\S* //p' "$stage/signatures") # "fLaC", with a length of 0
    [[ ! $unmeasured ]] || fail "$unmeasured: this FLAC file does not state its length; encode it again"
}

# configure BUILD_FOLDER SOURCE_FOLDER OPTION...
configure() {
    if [[ -f $1/build.ninja ]]; then
        ninja -C "$1" build.ninja
    else
        rm -rf "$1"
        meson setup "${cross_files[@]/#/--cross-file=}" -Doptimization=2 -Ddebug=false \
            -Ddefault_library=static -Db_staticpic=false "$@"
    fi >"$stage/log" 2>&1 && return
    sed -n '/ERROR/,$p' "$stage/log" | grep . >&2 || cat "$stage/log" >&2
    return 1
}

# describe NAME INCLUDE_FOLDERS LIBRARIES: writes a file for pkg-config. Both lists are in lines.
describe() {
    local next_word='" "'
    cat >"$stage/$1.pc" <<END
Name: $1
Description: $1 for $target
Version: $(meson introspect --projectinfo "$library" | jq -r .version)
Cflags: "-I${2//$'\n'/$next_word-I}"
Libs: "${3//$'\n'/$next_word}"
END
    # Meson would keep the old flags.
    cmp -s {"$stage","$cache"}/"$1.pc" || rm -rf "$cache/games"
    mv "$stage/$1.pc" "$cache"
}

build_weft() {
    local archives
    "$here/sources.sh" "$root/build/export/apt"
    prepare_toolchain
    say "building Weft for $target, which takes minutes the first time"
    configure "$library" "$root" --wrap-mode=forcefallback -Dtests=disabled ||
        fail "Weft cannot be configured for $target"
    mapfile -t archives < <(meson introspect --targets "$library" | jq -r '.[]
        | select(.type == "static library" and .build_by_default) | .filename[]' |
        sed "s|^.*/build/export/$target/weft/||" | grep -v -e '^tests/' -e cmocka)
    ninja -C "$library" "${archives[@]}" >&2 || fail "Weft does not build for $target"
    describe weft "$(printf '%s\n' "$root"/{engine,renderer,scene}/include)" \
        "$(printf '%s\n' "${archives[@]/#/$library/}" "${system_libraries[@]}" | grep -v '/libdemos\.a$')"
    describe weft-demos "$root/demos" "$library/demos/libdemos.a"
}

# Prints the file of the game's executable. Those that tests run are taken only if no other exists,
# and with --tests it is the other way round.
find_program() {
    meson introspect --targets --tests "$work" | jq -r --arg name "$program" --arg suffix "$program_suffix" \
        --arg tests "$is_tests" '
        [.tests[].cmd[]] as $tested
        | [.targets[] | select(.type == "executable" and .subproject == null
                               and (.filename[0] | endswith($suffix)))] as $all
        | if $name != "" then $all | map(select(.name == $name))
          else $all | map(select((.filename - $tested == []) == ($tests != ""))) | if . == [] then $all else . end end
        | if length == 1 then .[0].filename[0]
          else "export: choose the game with --program NAME; meson.build has these executables: "
               + ($all | map(.name) | join(", ")) + "\n" | halt_error(1) end'
}

# Sets `objects`, `link` to a command of the shell, and `linked` to the file that it writes. All three
# hold in $work.
compile_game() {
    local source=$game inputs
    if [[ ! -f $game/meson.build ]]; then
        source=$stage/source work=$cache/games/plain
        rm -rf "$work"
        cp -R "$here/plain_game" "$source"
        ln -s "$game" "$source/folder"
    fi
    configure "$work" "$source" --wrap-mode=nodownload ${is_debug:+-Ddebug=true} ||
        fail "$game/meson.build: Meson cannot configure it for $target"
    linked=$(find_program)
    linked=${linked#"$work"/}
    # Weft's own archives are the inputs with absolute paths.
    mapfile -t inputs < <(ninja -C "$work" -t query "$linked" | sed -En '/^  outputs:/q; s/^    (\|+ )?//p' | grep -v '^/')
    ninja -C "$work" "${inputs[@]}" >&2 || fail "$game does not compile"
    mapfile -t objects < <(printf '%s\n' "${inputs[@]}" | grep -E '\.(o|obj|a)$')
    link=$(ninja -C "$work" -t commands -s "$linked")
    (cd "$work" && "$nm" --undefined-only "${objects[@]}") >"$stage/symbols"
}

game_calls() {
    grep -qE " U ($1)\$" "$stage/symbols"
}

has_asset() {
    grep -qE "^($1)" "$stage/signatures"
}

# Prints the linker's options that leave out readers. One gets its files from the assets, or from bytes
# that the game or the demos mount.
omitted_readers() {
    game_calls 'weft_engine_mount|demo_start' && return
    has_asset '00010000|74727565|4f54544f|74746366|774f46' || # TrueType's tags, as in fonts.c
        echo -Wl,--wrap=weft_truetype_face_create,--wrap=weft_shape
    has_asset '(efbbbf|fffe|feff)?(20|09|0d|0a|00)*(3c|(20|09|0d|0a) )' || echo -Wl,--wrap=weft_xml_tree
    has_asset 62706c697374 || echo -Wl,--wrap=weft_binary_plist_tree
    has_asset '52494646.{8}57454250' || echo -Wl,--wrap=weft_webp_decode
    grep -rqF '"regexp"' "$stage/assets" || echo -Wl,--wrap=weft_world_match_pattern
}

# link_game OPTION...
link_game() {
    (cd "$work" && sh -c "$link \"\$@\"" sh -Wl,--print-map "$@") >"$stage/link.map" || fail "$game does not link"
}

# The archive is complete before it takes the place of an earlier one.
write_archive() {
    (cd "$site" && zip -q -9 -X -r ../site.zip .)
    partial=$(mktemp "$output.XXXXXX")
    { cp --preserve=mode "$stage/site.zip" "$partial" && mv "$partial" "$output"; } || fail "$output: cannot write it"
    say "wrote $output ($(($(stat -c %s "$output") / 1000)) KB)"
}

read_arguments "$@"
cache=$root/build/export/$target
library=$cache/weft stage=$cache/stage site=$cache/stage/site partial=''
work=$cache/games/$(sha256sum <<<"$game$is_debug" | cut -c 1-16)
cross_files=("$here/$target/cross.ini")
# shellcheck source=/dev/null
source "$here/$target/target.sh"

mkdir -p "$cache"
exec 9>"$root/build/export/lock"
flock --nonblock 9 || { say 'waiting for another export' && flock 9; }
rm -rf "$stage"
mkdir -p "$site"
trap 'rm -rf "$stage" "$partial"' EXIT

stage_assets
# The libraries of this system are of no use on the target.
export PKG_CONFIG_LIBDIR=$cache PKG_CONFIG_PATH=''
build_weft
say "compiling $game"
compile_game
say 'linking'
mapfile -t wraps < <(omitted_readers)
assemble "${wraps[@]}"
"$here/notices.sh" "$stage/link.map" "${runtime_notices[@]}" >"$site/licences.txt"
write_archive
