#!/usr/bin/env bash
# Swarm in a window of half its design size, played with real key presses on an X server of its own.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
export SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy WEFT_SAVE_FOLDER=$scratch

eventually() {
    for _ in {1..150}; do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo "# never true: $*; $(cat log.txt)" >&2
    return 1
}

find_window() {
    window=$(xdotool search --onlyvisible --pid "$program" 2>/dev/null)
}

# shows X Y RRGGBB
shows() {
    [[ $(import -silent -window "$window" -crop "1x1+$1+$2" -depth 8 txt:- | tail -1) == *"#$3 "* ]]
}

# Each screen is told by a pixel: of its first button, or of the empty bar of pearls.
titled() { shows 255 258 50DCFF; }
paused() { shows 255 142 50DCFF; }
playing() { shows 636 1 1A2E4C; }

it_is_started_swum_paused_and_quit() {
    "$weft" demo swarm --size 640x360 --record keys.replay 2>log.txt &
    program=$!
    trap 'kill "$program" 2>/dev/null || true; wait' EXIT
    eventually find_window
    xdotool mousemove --window "$window" 5 200 windowfocus --sync "$window"
    eventually titled
    xdotool key Return
    eventually playing
    xdotool keydown d sleep 1 key space keyup d key Escape
    eventually paused
    xdotool key Escape
    eventually playing
    xdotool key p
    eventually paused
    xdotool key Down Down Down Return
    eventually titled
    xdotool key Down Return
    wait "$program"
    trap - EXIT
    [[ ! -s log.txt ]]
    grep -q '^press d$' keys.replay
}

check it_is_started_swum_paused_and_quit
