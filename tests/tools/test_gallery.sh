#!/usr/bin/env bash
# The gallery, in a window.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
export WEFT_SAVE_FOLDER=$scratch SDL_AUDIODRIVER=dummy

focus() {
    timeout 60 xdotool search --sync --onlyvisible --name "^$1\$" windowfocus --sync
}

# press TITLE KEY...: in the window of that title, once it has had time to draw.
press() {
    # A search fails if it meets the last window just as that closes.
    focus "$1" || focus "$1"
    sleep 1
    xdotool key --delay 200 "${@:2}"
}

games_start_from_the_gallery_and_lead_back_to_it() {
    "$weft" demo 2>errors &
    program=$!
    trap 'kill "$program" 2>/dev/null || true' EXIT
    press gallery Return
    press platformer F10
    press gallery Down Return
    press "$("$weft" demo --list | awk 'NR == 2 { print $1 }')" F10 # swarm, in a build with skeletons
    press gallery F10
    wait "$program"
    diff /dev/null errors
}

check games_start_from_the_gallery_and_lead_back_to_it
