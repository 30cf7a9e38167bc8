#!/usr/bin/env bash
# The README's first program, built against the library as a user builds it.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
build=$(dirname "$weft")/..
read -ra flags <<<"$WEFT_TEST_CFLAGS"
flags+=("-I$source_root/"{engine,renderer,scene}/include)

the_first_program_is_short_and_runs_in_a_window() {
    # shellcheck disable=SC2016
    sed -n '/^```c$/,/^```$/{/^```$/q;/^```/d;p}' "$source_root/README.md" >hello.c
    (($(wc -l <hello.c) < 20))
    cc -std=c11 -Wall -Werror hello.c "${flags[@]}" "-L$build" -lweft -o hello
    cp "$source_root/demos/assets/hero.png" .
    LD_LIBRARY_PATH=$build ./hello 2>errors &
    local program=$!
    timeout 60 xdotool search --sync --name '^Hello$' >/dev/null
    sleep 1
    kill "$program"
    [[ ! -s errors ]]
}

every_public_header_compiles_alone_as_c_and_cpp() {
    for header in "$source_root"/*/include/weft/*.h; do
        echo "#include <weft/$(basename "$header")>" >one.c
        cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only one.c "${flags[@]}"
        c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ one.c "${flags[@]}"
    done
}

a_demo_runs_in_a_window() {
    "$weft" demo hello --frames 5
}

check the_first_program_is_short_and_runs_in_a_window
check every_public_header_compiles_alone_as_c_and_cpp
check a_demo_runs_in_a_window
