# shellcheck shell=bash
# What the tests that drive a window share. `start COMMAND...` sets $program and $window.
export SDL_VIDEODRIVER=x11 SDL_VIDEO_WINDOW_POS=0,0

eventually() {
    for _ in {1..300}; do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo "# never true: $*; the title is: $(xdotool getwindowname "$window"); $(cat log.txt)" >&2
    return 1
}

find_window() {
    window=$(xdotool search --onlyvisible --pid "$program" 2>/dev/null)
}

start() {
    window=
    "$@" 2>log.txt &
    program=$!
    trap 'kill "$program" 2>/dev/null || true; wait' EXIT
    eventually find_window
    xdotool mousemove --window "$window" 320 180 windowfocus --sync "$window"
}

# shows X Y RRGGBB
shows() {
    [[ $(import -silent -window "$window" -crop "1x1+$1+$2" -depth 8 txt:- | tail -1) == *"#$3 "* ]]
}
