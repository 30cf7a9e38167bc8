#!/usr/bin/env bash
# Real keys and a real mouse in a demo's window, recorded and then replayed with no display.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
export SDL_VIDEODRIVER=x11

start() {
    "$weft" demo "$@" --record run.txt 2>log.txt &
    program=$!
    trap 'kill "$program" 2>/dev/null || true; wait' EXIT
    window=$(timeout 30 xdotool search --sync --onlyvisible --pid "$program")
    xdotool windowmove "$window" 0 0 mousemove 5 5 windowfocus --sync "$window" sleep 0.5
}

# Escape ends both demos.
finish_playing() {
    xdotool key Escape
    wait "$program"
    trap - EXIT
}

keys_and_drags_reach_the_game_and_replay_alike() {
    start input
    xdotool keydown Right sleep 0.3 keyup Right key space
    xdotool mousemove 400 130 mousedown 1 mousemove 350 100 mousemove 300 80 mouseup 1 mousemove 5 5
    finish_playing
    grep -qx "press arrow_right" run.txt
    "$weft" demo input --replay run.txt -o first.png
    "$weft" demo input --replay run.txt --batching plain -o second.png
    "$weft" compare first.png second.png
    [[ $(convert first.png -crop 1x1+300+110 -depth 8 txt:-) == *"#E45A50"* ]]
    "$weft" demo input --replay run.txt --record again.txt --tree >tree.txt
    cmp run.txt again.txt
}

# The menu is laid out for 640 x 360, so the click lands only if it is scaled.
typing_and_clicks_work_in_a_resized_window() {
    start widgets
    xdotool windowsize --sync "$window" 1280 720 sleep 0.5
    xdotool type "Wasd  x"
    xdotool key BackSpace BackSpace mousemove 860 460 click 5 click 1
    finish_playing
    printf 'weft-input 1\nsize 1280 720\ntext "Wasd "\nmove 430 230\nwheel 0 1\n' >script.txt
    printf 'press mouse_left\nrelease mouse_left\nstep 1/60\n' >>script.txt
    "$weft" demo widgets --replay run.txt -o played.png
    "$weft" demo widgets --replay script.txt -o scripted.png
    "$weft" demo widgets --size 1280x720 -o untouched.png
    "$weft" compare played.png scripted.png
    [[ $("$weft" compare played.png untouched.png || true) == different* ]]
}

a_bad_recording_leaves_no_output() {
    printf 'weft-input 1\npress spce\n' >bad.txt
    fails_with 2 'bad.txt:2: no control is named "spce" (did you mean "space"?)' \
        "$weft" demo input --replay bad.txt --record out.txt -o out.png
    [[ ! -e out.txt && ! -e out.png ]]
}

check keys_and_drags_reach_the_game_and_replay_alike
check typing_and_clicks_work_in_a_resized_window
check a_bad_recording_leaves_no_output
