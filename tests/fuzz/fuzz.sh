#!/usr/bin/env bash
# usage: fuzz.sh [READER] [SECONDS]
# Fuzzes one reader, or each in turn, under the sanitizers. It stops at the first fault, and leaves
# the input in build/fuzz/faults. What it learns is kept in build/fuzz/learned for the next run.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD

readers=()
for folder in tests/fuzz/seeds/*; do readers+=("${folder##*/}"); done
if [[ ${1:-} == *[!0-9]* ]]; then
    if [[ " ${readers[*]} " != *" $1 "* ]]; then
        echo "fuzz: there is no reader \"$1\"; choose from: ${readers[*]}" >&2
        exit 2
    fi
    readers=("$1")
    shift
fi
seconds=${1:-300}

[[ -f build/fuzz/build.ninja ]] ||
    CC=clang meson setup build/fuzz -Dtests=enabled -Ddefault_library=static -Doptimization=1 \
        -Db_sanitize=address,undefined -Db_lundef=false \
        -Dc_args='-fsanitize=fuzzer-no-link,float-cast-overflow -fno-sanitize-recover=all'
ninja -C build/fuzz tests/fuzz/fuzzer

# Mesa takes the calls and draws nothing; in that mode its thread can crash on mapping a buffer.
export GALLIUM_NOOP=1 GALLIUM_THREAD=0 LIBGL_ALWAYS_SOFTWARE=1
export CMOCKA_TEST_ABORT=1 UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS=print_suppressions=0:suppressions=$root/tests/support/leaks.supp
cd build/fuzz
for reader in "${readers[@]}"; do
    mkdir -p faults "learned/$reader"
    case $reader in
    scene) cp "$root"/tests/scenes/*.scene.json learned/scene ;;
    map) cp "$root"/tests/scenes/assets/*.t[ms][xj] learned/map ;;
    font) cp "$root"/tests/scene/nodes/text/assets/*.{fnt,ttf} learned/font ;;
    image) cp "$root"/tests/scene/nodes/sheet/assets/* learned/image ;;
    spine_json) cp "$root"/tests/scene/nodes/skeleton/scenes/assets/*.json learned/spine_json ;;
    esac
    # rules.c looks for leaks as each engine closes.
    WEFT_FUZZ_READER=$reader tests/fuzz/fuzzer -max_total_time="$seconds" -max_len=8192 \
        -len_control=0 -timeout=20 -rss_limit_mb=3072 -detect_leaks=0 -print_final_stats=1 \
        -artifact_prefix="faults/$reader-" "learned/$reader" "$root/tests/fuzz/seeds/$reader"
done
