#!/usr/bin/env bash
# Builds the tests of the vector code for AArch64, where it takes its NEON form, and runs them in qemu.
set -euo pipefail
cd "$(dirname "$0")/../.."
packaging/export/sources.sh build/export/apt
out=build/export/neon
mkdir -p "$out"
compile() {
    aarch64-linux-gnu-gcc -std=c11 -O2 -ffp-contract=off -D_XOPEN_SOURCE=700 -I. -I{engine,renderer,scene}/include \
        -Itests/support -isystem subprojects/cmocka/include "$@"
}
compile -w -DHAVE_{INTTYPES,MALLOC,SIGNAL,STRINGS}_H -c subprojects/cmocka/src/cmocka.c -o "$out/cmocka.o"
compile -Wall -Wextra -Wconversion -Werror -MD -static tests/engine/math/test_simd.c "$out/cmocka.o" -lm \
    -o "$out/test_simd"
grep -q simd_neon.h "$out"/*.d
qemu-aarch64 "$out/test_simd"
