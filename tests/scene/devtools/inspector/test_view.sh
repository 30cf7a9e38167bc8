#!/usr/bin/env bash
# weft view, and the inspector's keys in a game's window, driven on an X server of their own.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
# shellcheck source=tests/support/window.sh
source "$WEFT_SOURCE_ROOT/tests/support/window.sh"

quit() {
    xdotool key q
    wait "$program"
    trap - EXIT
}

titled() {
    [[ $(xdotool getwindowname "$window") == *"$1"* ]]
}

# A rectangle of this colour from (100, 100) to (140, 140), and a sprite around (320, 180).
write_scene() {
    echo "{\"weft\": 1, \"background\": \"#000040\", \"nodes\": [
        {\"type\": \"rect\", \"position\": [100, 100], \"size\": [40, 40], \"color\": \"#$1\"},
        {\"type\": \"sprite\", \"image\": \"${2:-dot.png}\", \"position\": [320, 180]}]}" >draft
    mv draft a.json
}

paint() {
    convert -size 16x16 "xc:#$2" "PNG32:$1"
}

it_reloads_and_survives_a_broken_save() {
    paint dot.png FFFF00
    write_scene FF0000
    start "$weft" view a.json
    eventually shows 120 120 FF0000
    write_scene 00FF00
    eventually shows 120 120 00FF00
    paint dot.png 00FFFF
    eventually shows 320 180 00FFFF

    echo '{"weft": 1, "nodes": [' >a.json
    eventually titled '(broken)'
    eventually shows 638 325 961414
    shows 120 120 00FF00
    shows 320 180 00FFFF
    eventually grep -q 'a.json: line 2' log.txt

    write_scene FF00FF later.png
    eventually grep -q 'later.png: no such file' log.txt
    shows 120 120 00FF00
    paint later.png FFFFFF
    eventually shows 120 120 FF00FF
    shows 320 180 FFFFFF
    shows 638 325 000040
    titled '(reloaded)'
    quit
}

it_pans_zooms_and_keeps_the_view_over_a_reload() {
    paint dot.png FFFF00
    write_scene FF0000
    start "$weft" view a.json
    eventually shows 120 120 FF0000
    xdotool mousedown 1 sleep 0.2 mousemove_relative 50 20 sleep 0.2 mouseup 1
    eventually shows 188 158 FF0000
    shows 148 138 000040
    write_scene 00FF00
    eventually shows 188 158 00FF00
    xdotool key 0 Left
    eventually shows 134 101 00FF00
    xdotool key 0 equal
    eventually shows 334 194 FFFF00
    titled 200%
    xdotool key 0 mousemove --window "$window" 100 100 sleep 0.2 click --repeat 4 4
    eventually shows 178 178 00FF00
    shows 98 98 000040
    quit
}

it_pauses_steps_and_toggles() {
    cp "$source_root"/tests/scenes/assets/letters.* .
    echo '{"weft": 1, "nodes": [{"type": "rect", "size": [9, 9]}, {"type": "sprite", "atlas": "letters.json",
        "animation": "letter", "frame_seconds": 0.03, "anchor": [0, 0], "position": [100, 100], "scale": 10,
        "filter": "nearest"}]}' >a.json
    start "$weft" view a.json --html captured.html
    xdotool key space r
    eventually titled 'full, 1 draw, 100%, paused at 0.000 s'
    eventually shows 135 115 000000 # a W, until the second step makes it an E
    xdotool key period period
    eventually titled 'paused at 0.033 s'
    eventually shows 135 115 FFFFFF
    xdotool key l
    eventually titled 'consecutive, 2 draws'
    xdotool key l 2 F4
    eventually titled 'plain, 2 draws, 100%, paused at 0.033 s, wireframe, overdraw'
    eventually shows 135 115 401808
    xdotool key F12
    eventually test -s captured.html
    grep -q '"level":"plain"' captured.html
    quit
}

it_uses_the_pixels_of_a_dense_display() {
    paint dot.png FFFF00
    write_scene FF0000
    LD_PRELOAD="${LD_PRELOAD:-} $DENSE_DISPLAY" start "$weft" view a.json
    eventually shows 334 180 FFFF00
    shows 338 180 000040
    xdotool key Left # by 32 points
    eventually shows 398 180 FFFF00
    quit
}

it_refuses_a_bad_file_and_no_display() {
    fails_with 2 "absent.json: no such file" "$weft" view absent.json
    fails_with 2 "no display" env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER "$weft" view a.json
}

a_game_has_overlays_and_a_capture_on_keys() {
    start "$weft" demo breaks
    eventually shows 900 20 3A4466
    xdotool key F4
    eventually shows 900 20 000000
    xdotool key F12
    eventually test -s weft-frame.html
    grep -q '"node":"opted out"' weft-frame.html
    xdotool key F4
    eventually shows 900 20 3A4466
}

check it_reloads_and_survives_a_broken_save
check it_pans_zooms_and_keeps_the_view_over_a_reload
check it_pauses_steps_and_toggles
check it_uses_the_pixels_of_a_dense_display
check it_refuses_a_bad_file_and_no_display
check a_game_has_overlays_and_a_capture_on_keys
