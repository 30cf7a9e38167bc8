#!/usr/bin/env bash
# Runs the manual's shell commands as they are written, against this build installed in a temporary
# folder. It needs a display.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

# Each block of shell is known by its page and its first line. Those below are not run here: the
# first three build Weft anew, and install/consumers.sh, render_tests/test_manual.sh and
# the tests of exports run the rest.
cat >"$scratch/known" <<'END'
README.md: ./dev demo    # a gallery with three games; with no display, a PNG
docs/installing.md: meson setup build/release -Dtests=disabled
docs/installing.md: ./dev package
docs/installing.md: cc game.c $(pkg-config --cflags --libs weft) -o game
docs/installing.md: cc game.c $(pkg-config --cflags weft) "$(pkg-config --variable=libdir weft)/libweft.a" \
docs/testing.md: weft new stars
docs/testing.md: sed -i 's/{12, 8}/{13, 8}/' src/game.c
docs/testing.md: build/test_game --update
docs/testing.md: meson test -C build --print-errorlogs
docs/testing.md: meson setup build
docs/testing.md: ./dev export web ../stars --tests -o tests.zip
docs/shipping.md: ./dev export web ../stars -o stars.zip
END

meson install -C "$WEFT_BUILD_ROOT" --no-rebuild --quiet --destdir "$scratch/installed" || exit
use_tree "$scratch/installed"
PATH=$(pkg-config --variable=prefix weft)/bin:$PATH
# A program needs this build's sanitizers to link with it.
sed -i "s/^Libs:.*/& $WEFT_TEST_CFLAGS/" "$PKG_CONFIG_PATH/weft.pc"
export XDG_DATA_HOME=$scratch SDL_AUDIODRIVER=dummy
unset WEFT_SAVE_FOLDER
# With this, SDL treats SIGTERM as a click on the window's close button.
export SDL_NO_SIGNAL_HANDLERS=0

# block PAGE TEXT: prints the first block of shell whose first line starts with the text.
block() {
    awk -v text="$2" -v page="$1" -v known="$scratch/known" '
        /^```/ { if (found) exit; first = $0 == "```sh"; next }
        first && index($0, text) == 1 { found = 1; print page ": " $0 >>known }
        { first = 0 }
        found' "$source_root/$1" | grep ''
}

# programs_with_windows GROUP: prints the ids of those in that process group.
programs_with_windows() {
    local program
    for program in $(xdotool search --onlyvisible --name . getwindowpid %@ || true); do
        [[ $(cut -d ' ' -f 5 "/proc/$program/stat" || true) != "$1" ]] || echo "$program"
    done 2>/dev/null
}

# follow WINDOWS: runs the commands on standard input. They must succeed, log no failure and open
# that many windows, each of which is closed after a moment.
follow() {
    cat >steps.sh
    # timeout leads a process group, which holds everything that the commands start.
    timeout 300 bash -e steps.sh >log.txt 2>&1 &
    local steps=$! program closed=()
    while kill -0 "$steps" 2>/dev/null; do
        for program in $(programs_with_windows "$steps"); do
            if [[ " ${closed[*]} " != *" $program "* ]]; then
                closed+=("$program")
                sleep 0.3
                kill "$program" 2>/dev/null || true
            fi
        done
        sleep 0.05
    done
    if ! wait "$steps" || grep -q '^weft: ' log.txt || ((${#closed[@]} != $1)); then
        { echo "${#closed[@]} windows opened" && tail -n 40 log.txt; } | sed 's/^/# /' >&2
        return 1
    fi
}

# copy PATH...: from the checkout to the same place here, so that no command can change the original.
copy() {
    (cd "$source_root" && cp -r --parents "$@" "$OLDPWD")
}

a_new_game_passes_its_test_before_anything_else_is_built() {
    block docs/installing.md 'weft new' | follow 1
    grep -q '^Ok: *1' log.txt
}

the_starters_readme_builds_plays_and_tests_it() {
    weft new . >/dev/null
    block tools/starter/README.md 'meson setup' | follow 1
    grep -q '^Ok: *1' log.txt
}

# The block's first line installs Weft as root.
the_readmes_first_program_builds_and_runs() {
    copy demos/assets/hero.png
    code_after 'This program opens a window' "$source_root/README.md" >hello.c
    block README.md './dev build' | tail -n +2 | follow 1
}

the_readmes_commands_render_explain_and_test() {
    copy demos tests
    block README.md 'weft render' | follow 0
    [[ -s out.png && -s frame.html ]]
}

the_tutorials_game_builds_and_runs() {
    awk '/^## A test/ { exit } /^```/ { inside = $0 == "```c"; next } inside' \
        "$source_root/docs/tutorial.md" >bricks.c
    block docs/tutorial.md 'cc bricks.c' | follow 1
}

a_scene_file_renders_with_its_statistics() {
    echo '{"weft": 1, "nodes": [{"type": "rect", "size": [8, 8]}]}' >level1.scene.json
    block docs/command.md 'weft render' | follow 0
    [[ -s out.png && $(jq .draw_calls log.txt) == 1 ]]
}

a_demo_is_recorded_and_replayed() {
    block docs/input.md 'weft demo input' | follow 2
    [[ -s run.txt && -s end.png ]]
}

the_platformer_plays_and_replays() {
    copy tests/demos/platformer/playthrough.txt
    block docs/platformer.md 'weft demo platformer' | follow 1
    block docs/platformer.md 'weft demo platformer --replay' | follow 1
}

# The block's first two lines make the checkout's recording and reference images anew.
the_swarms_victory_replays() {
    copy tests/demos/swarm/victory.replay
    block docs/swarm.md 'build/tests' | tail -n +3 | follow 1
}

a_headless_programs_sound_is_captured() {
    cp "$WEFT_BEEP" my-test
    block docs/sound.md 'SDL_AUDIODRIVER' | follow 0
    [[ $(tr -d '\0' <played.raw | wc -c) -gt 0 ]]
}

a_film_is_made() {
    copy tests
    block docs/inspector.md 'weft render' | follow 0
    [[ $(identify sparks.gif | wc -l) == 45 ]]
}

no_block_is_overlooked() {
    (cd "$source_root" && awk 'first { print FILENAME ": " $0 } { first = $0 == "```sh" }' \
        README.md docs/*.md tools/starter/README.md) | sort | diff <(sort "$scratch/known") -
}

check a_new_game_passes_its_test_before_anything_else_is_built
check the_starters_readme_builds_plays_and_tests_it
check the_readmes_first_program_builds_and_runs
check the_readmes_commands_render_explain_and_test
check the_tutorials_game_builds_and_runs
check a_scene_file_renders_with_its_statistics
check a_demo_is_recorded_and_replayed
check the_platformer_plays_and_replays
check the_swarms_victory_replays
check a_headless_programs_sound_is_captured
check a_film_is_made
check no_block_is_overlooked
