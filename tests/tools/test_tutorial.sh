#!/usr/bin/env bash
# Builds the game of docs/tutorial.md from its blocks of code, and plays it.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
build=$(dirname "$weft")/..
read -ra flags <<<"$WEFT_TEST_CFLAGS"
flags+=("-I$source_root/"{engine,renderer,scene}/include "-L$build" -lweft -lm)
export LD_LIBRARY_PATH=$build SDL_AUDIODRIVER=dummy

compile() {
    awk '/^## A test/ { file = "test_bricks.c" } /^```/ { inside = $0 == "```c"; next }
        inside { print >file }' file=bricks.c "$source_root/docs/tutorial.md"
    cc -std=c11 -Wall -Werror "$1.c" "${flags[@]}" -o "$1"
}

the_game_is_short_and_its_test_wins_it() {
    compile test_bricks
    (($(wc -l <bricks.c) <= 160))
    ./test_bricks
}

the_game_saves_a_best_score_from_a_window() {
    compile bricks
    WEFT_SAVE_FOLDER=$PWD ./bricks 2>errors &
    local program=$!
    timeout 60 xdotool search --sync --name '^Bricks$' windowfocus --sync
    xdotool keydown Left
    # With the paddle in the corner, the three balls are soon lost.
    timeout 200 bash -c 'until grep -qs best bricks.json; do sleep 0.5; done' || kill "$program"
    xdotool keyup Left
    kill "$program"
    diff /dev/null errors
}

check the_game_is_short_and_its_test_wins_it
check the_game_saves_a_best_score_from_a_window
