#!/usr/bin/env bash
# The weft command, with no display.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
unset DISPLAY WAYLAND_DISPLAY

write_scene() {
    cp "$source_root/demos/assets/hero.png" 'герой 1.PNG'
    cat >scene.json <<'END'
{"weft": 1, "size": [200, 100], "nodes": [
  {"type": "sprite", "name": "hero", "image": "герой 1.PNG", "position": [50, 50]},
  {"type": "rect", "name": "<\"shade\">", "size": [80, 80], "color": "#808080", "blend": "multiply"},
  {"type": "rect", "size": [9, 9], "position": [900, 0]}]}
END
}

png_size() {
    od -An -tu1 -j16 -N8 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }'
}

help_and_version_go_to_standard_output() {
    "$weft" --help | prints 'explain FILE'
    "$weft" render --help | prints -- --batching
    [[ $("$weft" --version) =~ ^weft\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

render_gives_the_same_file_at_every_level() {
    write_scene
    "$weft" render scene.json -o full.png
    [[ $(png_size full.png) == 200x100 ]]
    for level in plain consecutive; do
        "$weft" render scene.json -o "$level.png" --batching "$level"
        cmp full.png "$level.png"
    done
    "$weft" render scene.json -o small.png --size 30x20 --gles
    [[ $(png_size small.png) == 30x20 ]]
}

an_image_is_shown_at_its_natural_size() {
    "$weft" render "$source_root/demos/assets/walker.png" -o out.png
    [[ $(png_size out.png) == 128x192 ]]
}

stats_are_one_json_object() {
    write_scene
    [[ $("$weft" render scene.json --stats) == '{"draw_calls": 2, "commands": 2, "culled": 1, "vertices": 8, "indices": 12, "flushes": 0, "uploaded_bytes": 416}' ]]
    "$weft" render scene.json --stats --frames 2 | prints '"uploaded_bytes": 0}'
    "$weft" render scene.json --stats --frames 2 --disable reorder,retention | prints '"uploaded_bytes": 256}'
}

explain_gives_each_draw_a_reason_and_a_node() {
    write_scene
    "$weft" explain scene.json >text
    grep -qF '<"shade">: another blend' text
    "$weft" explain scene.json --json --batching plain >json
    grep -qF '"node": "<\"shade\">"' json
    grep -qF '"node": "rect#2"' json
    [[ $(grep -c '"reason": "plain"' json) -ge 2 ]]
}

bad_usage_and_bad_input_exit_with_2_and_keep_the_output() {
    write_scene
    echo precious >out.png
    fails_with 2 'no command "draw"' "$weft" draw
    fails_with 2 'needs -o' "$weft" render scene.json
    fails_with 2 'not "fast"' "$weft" render scene.json -o out.png --batching fast
    fails_with 2 'not "0x5"' "$weft" render scene.json -o out.png --size 0x5
    fails_with 2 'not "1,5"' "$weft" render scene.json -o out.png --time 1,5
    fails_with 2 'no option --count' "$weft" render scene.json -o out.png --count 1
    fails_with 2 'gone.json: no such file' "$weft" render gone.json -o out.png
    fails_with 2 'nowhere/out.png' "$weft" render scene.json -o nowhere/out.png
    fails_with 2 'no demo "nothing"' "$weft" demo nothing -o out.png
    fails_with 2 'no display' "$weft" demo hello
    [[ $(cat out.png) == precious && ! -s stdout.txt ]]
}

an_output_never_replaces_an_input() {
    write_scene
    cp scene.json before.json
    ln -s scene.json link.png
    fails_with 2 'also reads it' "$weft" render scene.json -o ./scene.json
    fails_with 2 'also reads it' "$weft" render '.\scene.json' -o link.png
    fails_with 2 'also reads it' "$weft" explain scene.json --html scene.json
    cmp scene.json before.json
    fails_with 2 'also reads it' "$weft" compare герой* герой* --diff герой*
}

saving_through_a_link_keeps_the_link() {
    echo old >real.png
    ln -s real.png link.png
    "$weft" demo hello -o link.png
    [[ -L link.png && $(png_size real.png) == 640x360 ]]
}

outputs_may_be_named_with_backslashes() {
    mkdir 'a b'
    "$weft" demo hello -o 'a b\c.png' --html 'a b\c.html' --record '.\a b\c.txt'
    [[ $(find . -type f | sort | tr '\n' ,) == './a b/c.html,./a b/c.png,./a b/c.txt,' ]]
    fails_with 2 'gone\c.txt: cannot write' "$weft" demo hello -o early.png --record 'gone\c.txt'
    [[ ! -e early.png ]]
}

every_demo_obeys_the_law() {
    for name in $("$weft" demo --list | cut -d ' ' -f 1); do
        "$weft" demo "$name" -o full.png --frames 3 --count 500 --size 320x200
        "$weft" demo "$name" -o plain.png --frames 3 --count 500 --size 320x200 --batching plain
        cmp full.png plain.png
    done
}

the_sheet_demo_is_one_draw_with_or_without_a_batch_node() {
    "$weft" demo sheet -o plain.png --stats | prints '"draw_calls": 1, "commands": 16,'
    "$weft" demo sheet-batch -o batch.png --stats | prints '"draw_calls": 1,.*"indices": 96,'
    [[ $(png_size plain.png) == 640x1136 ]]
    cmp plain.png batch.png
}

time_moves_a_demo_on() {
    "$weft" demo hello -o start.png
    "$weft" demo hello -o later.png --time 0.5
    "$weft" demo hello -o again.png --time 0.5
    cmp later.png again.png
    fails_with 1 '' sh -c 'cmp start.png later.png >&2'
}

check help_and_version_go_to_standard_output
check render_gives_the_same_file_at_every_level
check an_image_is_shown_at_its_natural_size
check stats_are_one_json_object
check explain_gives_each_draw_a_reason_and_a_node
check bad_usage_and_bad_input_exit_with_2_and_keep_the_output
check an_output_never_replaces_an_input
check saving_through_a_link_keeps_the_link
check outputs_may_be_named_with_backslashes
check every_demo_obeys_the_law
check the_sheet_demo_is_one_draw_with_or_without_a_batch_node
check time_moves_a_demo_on
