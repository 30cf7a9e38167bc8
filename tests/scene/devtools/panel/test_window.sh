#!/usr/bin/env bash
# The panel over a game of 100,000 nodes, with a real mouse and keyboard. The window is 640 x 360.
# shellcheck source=tests/support/shell.sh disable=SC2317,SC2016
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
# shellcheck source=tests/support/window.sh
source "$WEFT_SOURCE_ROOT/tests/support/window.sh"
accent=FFC450 panel=1E2232 input=1A1E2E

printed() {
    grep -qx "$1" out.txt
}

click() {
    xdotool mousemove --window "$window" "$1" "$2" click 1
}

# edit Y TEXT: replaces what a property's field holds. Text input starts a frame after the focus.
edit() {
    eventually eval "click 560 $1 && shows 617 $1 $accent"
    sleep 0.5
    xdotool key End shift+Home BackSpace
    xdotool type --delay 30 "$2"
}

open_panel() {
    start "$CROWD" >out.txt
    eventually printed 'hero 100 100'
    xdotool key F8
    eventually shows 343 200 "$panel"
}

a_click_picks_and_a_field_moves_the_node() {
    open_panel
    click 120 120
    eventually shows 120 99 "$accent"
    eventually shows 600 350 "$input"
    edit 272 '200, 50'
    eventually printed 'hero 200 50'
    eventually shows 220 49 "$accent"
    xdotool key Return F8
    eventually shows 346 202 000080
    [[ $(grep press out.txt | sort -u) == 'press f8' ]]
}

a_search_finds_one_node_of_them_all() {
    open_panel
    click 480 69
    sleep 0.5
    xdotool type --delay 30 n12410
    xdotool key Return
    eventually eval 'click 450 98 && shows 82 247 $accent'
}

a_paused_game_takes_its_keys_in_the_next_step() {
    open_panel
    click 390 17
    eventually shows 408 17 "$accent"
    xdotool key a F1
    eventually eval '! shows 120 120 FF0000'
    [[ $(grep press out.txt) == 'press f8' ]]
    click 466 17
    eventually printed 'press a'
}

a_key_films_the_game_without_the_panel() {
    open_panel
    xdotool key F7 sleep 1 key F7
    eventually test -s capture.gif
    [[ $(convert 'capture.gif[0]' -format '%[hex:p{346,202}]' info:) == 000080* ]]
}

check a_click_picks_and_a_field_moves_the_node
check a_search_finds_one_node_of_them_all
check a_paused_game_takes_its_keys_in_the_next_step
check a_key_films_the_game_without_the_panel
