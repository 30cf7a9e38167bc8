#!/usr/bin/env bash
# weft test and weft compare.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

# Eight of our own scenes in ./scenes, with references from this driver.
copy_scenes() {
    mkdir scenes
    cp -r "$source_root/tests/scenes/"{assets,{animation,batch,blends,group,mesh,rect,shader,sprite}.scene.json} scenes
    "$weft" test scenes --update >/dev/null
}

edit() {
    jq "$2" "$1" >edited.json
    mv edited.json "$1"
}

# box FILE COLOR [MORE KEYS]
box() {
    echo "{\"weft\": 1, \"size\": [8, 8], ${3:-} \"nodes\": [{\"type\": \"rect\", \"position\": [2, 3], \"size\": [4, 2], \"color\": \"$2\"}]}" >"$1"
}

shuffled_order_gives_the_same_bytes() {
    copy_scenes
    # Two tests that would see each other's leftovers: a size, and a frame with no atlas.
    echo '{"weft": 1}' >scenes/unsized.scene.json
    "$weft" test scenes --update >/dev/null
    mkdir first
    mv scenes/*.png first
    for seed in 1 2 3; do
        "$weft" test scenes --update --shuffle "$seed" >"order$seed"
        for image in first/*; do cmp "$image" "scenes/${image#*/}"; done
        rm scenes/*.png
    done
    [[ $(cat order1) != "$(cat order2)" && $(sort order1) == "$(sort order2)" ]]
    "$weft" render scenes/animation.scene.json --time 0.25 -o alone.png
    cmp alone.png first/animation.png
    echo '{"weft": 1, "nodes": [{"type": "sprite", "frame": "letter0"}]}' >scenes/b.scene.json
    fails_with 1 "1 of 10 tests failed" "$weft" test scenes --update
    grep -q letter0 stdout.txt
}

# planted_fault_fails EDIT PIXEL: strictly, and with a tolerance.
planted_fault_fails() {
    copy_scenes
    edit scenes/animation.scene.json "$1"
    cp scenes/animation.png before.png
    for tolerance in 0 3; do
        fails_with 1 "1 of 8 tests failed" "$weft" test scenes --tolerance "$tolerance"
        grep -qF "the first, at $2" stdout.txt
        grep -q 'driver: llvmpipe' stdout.txt
    done
    cmp before.png scenes/animation.png
    "$weft" render scenes/animation.scene.json --time 0.25 -o now.png
    cmp now.png scenes/animation.actual.png
    "$weft" compare before.png now.png --tolerance 3 --diff diff.png >/dev/null || [[ $? == 1 ]]
    cmp diff.png scenes/animation.diff.png
}

a_sprite_moved_by_a_pixel_fails() {
    planted_fault_fails '.nodes[0].position[0] += 1' '(9, 13)'
}

a_dropped_glyph_fails() {
    planted_fault_fails 'del(.nodes[3].children[3])' '(30, 45)'
}

a_deleted_reference_fails() {
    copy_scenes
    mv scenes/animation.png before.png
    fails_with 1 "1 of 8 tests failed" "$weft" test scenes --failures out/deep
    grep -q 'reference is missing' stdout.txt
    grep -q 'driver: llvmpipe' stdout.txt
    cmp before.png out/deep/animation.actual.png
    [[ ! -e scenes/animation.png && ! -e out/deep/animation.diff.png ]]
}

a_failure_on_another_driver_says_so() {
    copy_scenes
    export GALLIUM_DRIVER=softpipe
    fails_with 1 "1 of 1 tests failed" "$weft" test scenes --only sprite
    grep -q '^ *driver: softpipe' stdout.txt
    grep -q 'the reference was made on another driver: llvmpipe' stdout.txt
    edit scenes/sprite.scene.json '.test.tolerance.portable = true'
    "$weft" test scenes --only sprite | grep -x '1 passed, 0 failed' >/dev/null
    [[ ! -e scenes/sprite.actual.png && ! -e scenes/sprite.diff.png ]]
}

failures_of_one_name_keep_their_folders() {
    mkdir -p scenes/{day,night}
    box scenes/day/a.scene.json '#ff0000'
    box scenes/night/a.scene.json '#0000ff'
    fails_with 1 "2 of 2 tests failed" "$weft" test scenes --failures out
    [[ $(find out -type f | sort | xargs) == 'out/day/a.actual.png out/night/a.actual.png' ]]
}

a_portable_update_adds_a_missing_tolerance_map() {
    box a.scene.json '#ff0000'
    "$weft" render a.scene.json -o whole.png
    convert whole.png -strip PNG32:a.png
    "$weft" test . --update | grep -x '1 passed, 0 failed, 0 updated' >/dev/null
    "$weft" test . --update --portable | grep -x '1 passed, 0 failed, 1 updated' >/dev/null
    cmp whole.png a.png
    "$weft" test . --update --portable | grep -x '1 passed, 0 failed, 0 updated' >/dev/null
}

a_large_frame_gets_a_tolerance_map_only_on_request() {
    box a.json '#ff0000'
    "$weft" render a.json --size 1281x720 -o plain.png
    "$weft" render a.json --size 1281x720 --portable -o mapped.png
    [[ $(grep -la 'tolerance map' ./*.png) == ./mapped.png ]]
}

no_tests_is_a_failure() {
    mkdir empty
    fails_with 1 "there are no tests" "$weft" test empty
    fails_with 1 "there are no tests" "$weft" test empty --update
    fails_with 2 "cannot read the folder" "$weft" test absent
    box empty/a.scene.json '#ff0000'
    fails_with 2 "give its folder and --only" "$weft" test empty/a.scene.json
    fails_with 1 'no test has "scene"' "$weft" test empty --only scene
}

a_file_states_its_tolerance_and_budget() {
    box a.scene.json '#ff0000'
    "$weft" test . --update | grep -x '1 passed, 0 failed, 1 updated' >/dev/null
    box a.scene.json '#fd0000' '"test": {"tolerance": {"channel": 2}},'
    "$weft" test . --update | grep -x '1 passed, 0 failed, 0 updated' >/dev/null
    box a.scene.json '#fc0000' '"test": {"tolerance": {"channel": 2, "pixels": 7}},'
    fails_with 1 failed "$weft" test .
    "$weft" test . --pixels 8 >/dev/null
    box a.scene.json '#ff0000' '"test": {"max_draws": 0},'
    fails_with 1 failed "$weft" test .
    grep -q 'over its budget of 0' stdout.txt
    box a.scene.json '#ff0000' '"test": {"max_uploaded_bytes": 95},'
    fails_with 1 failed "$weft" test .
    grep -q 'uploaded [0-9]* bytes, over its budget of 95' stdout.txt
    box a.scene.json '#ff0000' '"test": {"max_overdraw": 0.12, "max_texture_bytes": 9},'
    fails_with 1 failed "$weft" test .
    grep -q 'overdraw is 0.13, over its budget of 0.12' stdout.txt
    grep -q 'over their budget of 9' stdout.txt
    box a.scene.json '#ff0000' '"test": {"time": -1},'
    fails_with 1 failed "$weft" test .
    grep -q 'a.scene.json: test.time' stdout.txt
    box a.scene.json '#ff0000' '"test": {"max_draw": 1},'
    fails_with 0 max_draws "$weft" test .
}

each_test_checks_the_law() {
    # The number of a triangle within its draw is the one thing that batching does change.
    echo 'vec4 shade(vec2 uv, vec4 color) { return vec4(gl_PrimitiveID > 1, 0, 1, 1); }' >id.frag
    box a.scene.json '#ff0000'
    edit a.scene.json '.nodes[0].shader = "id.frag" | .nodes += .nodes'
    "$weft" render a.scene.json -o a.png
    fails_with 1 failed "$weft" test .
    grep -q 'law is broken: at the plain level, against full, 8 pixels' stdout.txt
    [[ -e a.actual.png && -e a.diff.png ]]
}

an_update_is_all_or_nothing() {
    box a.scene.json '#ff0000'
    "$weft" test . --update >/dev/null
    cp a.png before
    box a.scene.json '#00ff00'
    echo '{"weft": 1, "nodes": [' >b.scene.json
    fails_with 1 "no reference was updated" "$weft" test . --update
    rm b.scene.json
    fails_with 2 "cannot write" "$weft" test . --update --junit absent/out.xml
    cmp a.png before
    head -c 40 before >a.png
    fails_with 1 failed "$weft" test .
    grep -q 'not a readable image' stdout.txt
    "$weft" test . --update >/dev/null
    [[ $(ls -A -I '*.txt') == $'a.png\na.scene.json\nbefore' ]]
}

paths_and_encodings_make_no_difference() {
    mkdir -p 'мои тесты/a b'
    box plain.json '#ff0000'
    "$weft" render plain.json -o 'мои тесты/a b/图.PNG'
    { printf '\xef\xbb\xbf' && sed 's/, /,\r\n/g' plain.json; } >'мои тесты/a b/图.SCENE.JSON'
    "$weft" test 'мои тесты/' --tap | grep -x 'ok 1 - a b/图' >/dev/null
}

names_stay_text_in_tap_and_junit() {
    local name="<script>\"a\" &amp; 'b' # TODO"
    box "$name.scene.json" '#ff0000'
    box $'bad\xff\x01\nok 9.scene.json' '#ff0000'
    box good.scene.json '#ff0000'
    "$weft" render good.scene.json -o good.png
    fails_with 1 "2 of 3" "$weft" test . --tap --junit out.xml
    [[ $(grep -av '^# ' stdout.txt) == "1..3
not ok 1 - ${name/\#/_}
not ok 2 - bad???ok 9
ok 3 - good" ]]
    [[ $(xmllint --xpath 'string(//testcase[1]/@name)' out.xml) == "$name" ]]
    [[ $(xmllint --xpath 'string(//testcase[1]/failure)' out.xml) == *"$name.png: the ref"*driver:* ]]
    [[ $(xmllint --xpath 'concat(//@tests, //@failures, count(//failure))' out.xml) == 322 ]]
}

progress_shows_only_on_a_terminal() {
    copy_scenes
    # shellcheck disable=SC2016
    script -qec '"$weft" test scenes' terminal.txt </dev/null >/dev/null
    grep -qF '[7/8] 0 failed' terminal.txt
    [[ $("$weft" test scenes 2>&1) == '8 passed, 0 failed' ]]
}

compare_gives_a_verdict_and_a_status() {
    box a.json '#ff0000'
    box b.json '#fd0000'
    "$weft" render a.json -o a.png
    "$weft" render b.json -o b.png
    "$weft" render a.json --size 9x8 -o wide.png
    "$weft" compare a.png a.png | grep '^same' >/dev/null
    "$weft" compare a.png b.png --tolerance 2 | grep '^within tolerance' >/dev/null
    "$weft" compare a.png b.png --pixels 8 | grep '^within tolerance' >/dev/null
    "$weft" compare a.png b.png --diff diff.png >verdict || [[ $? == 1 ]]
    grep -qF 'different: 8 of 64 pixels wrong; a channel is off by up to 2; the first, at (2, 3)' verdict
    "$weft" compare a.png wide.png --pixels 99 >verdict || [[ $? == 1 ]]
    grep -qx 'different: 8 x 8 against 9 x 8' verdict
    cp diff.png before
    fails_with 2 a.json "$weft" compare a.png a.json --diff diff.png
    fails_with 2 "0 to 255" "$weft" compare a.png b.png --tolerance 256
    cmp diff.png before
}

check shuffled_order_gives_the_same_bytes
check a_sprite_moved_by_a_pixel_fails
check a_dropped_glyph_fails
check a_deleted_reference_fails
check a_failure_on_another_driver_says_so
check failures_of_one_name_keep_their_folders
check a_portable_update_adds_a_missing_tolerance_map
check a_large_frame_gets_a_tolerance_map_only_on_request
check no_tests_is_a_failure
check a_file_states_its_tolerance_and_budget
check each_test_checks_the_law
check an_update_is_all_or_nothing
check paths_and_encodings_make_no_difference
check names_stay_text_in_tap_and_junit
check progress_shows_only_on_a_terminal
check compare_gives_a_verdict_and_a_status
