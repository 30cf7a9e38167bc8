#!/usr/bin/env bash
# weft pose, and skeleton files in the other commands.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

figure() {
    cp "$source_root"/tests/scene/nodes/skeleton/scenes/assets/figure.{json,atlas,png} .
}

pose_prints_the_pose_at_a_time_with_y_up() {
    figure
    "$weft" pose figure.json --animation squash --time 0.25 --skin checked >pose.json
    jq -e '.bones[1] == [1, 0, 0, 1, 0, 9.5] and .drawOrder == [range(8)]
           and .slots[1].region == "checks" and .slots[1].vertices[0:2] == [-9, -8]
           and .skin == "checked" and .time == 0.25 and .shapes[0].type == "clipping"' pose.json >/dev/null
    "$weft" pose figure.json --animation wave --time 1.5 >late.json
    jq -e '.bones[2] == [1, 0, 0, 1, 5, 3]' late.json >/dev/null
    "$weft" pose figure.json --list | prints -x 'animation 1 squash'
}

bad_names_and_files_exit_with_2() {
    figure
    fails_with 2 'did you mean "wave"' "$weft" pose figure.json --animation wav
    fails_with 2 'no skin "x"' "$weft" render figure.json --skin checked,x -o a.png
    mv figure.atlas other.txt
    printf 'other.png\nunrelated\nbounds: 0, 0, 1, 1\n' >another.atlas
    fails_with 2 'no figure.atlas beside it' "$weft" render figure.json -o a.png
    "$weft" render figure.json --atlas other.txt -o a.png
    mv other.txt shared.atlas
    "$weft" render figure.json -o b.png
    "$weft" compare a.png b.png >/dev/null
    sed -i 's/4\.2\.00/4.3.01/' figure.json
    fails_with 2 '4.3.01, and Weft reads 3.3 to 4.2' "$weft" render figure.json -o a.png
}

render_shows_a_skeleton_file_in_its_first_skin() {
    figure
    "$weft" render figure.json -o bare.png
    "$weft" render figure.json --skin checked -o chosen.png
    "$weft" compare bare.png chosen.png >/dev/null
    "$weft" render figure.json --animation wave -o early.png
    "$weft" render figure.json --animation wave --time 0.5 -o late.png
    if "$weft" compare early.png late.png >/dev/null; then false; fi
}

explain_counts_what_is_left_after_hiding() {
    figure
    "$weft" explain figure.json --json --hide clipping >all.json
    jq -e '.skeletons == [{node: "figure.json", meshes: 7, vertices: 31, indices: 54}]' all.json >/dev/null
    "$weft" explain figure.json --hide regions,meshes | prints -E '^ +1 +6 +12  figure.json$'
}

# scene KEYS: the figure with these keys, as a.json.
scene() {
    jq -n "{weft: 1, size: [64, 64], background: \"#000000\",
            nodes: [{type: \"skeleton\", file: \"figure.json\", position: [32, 40]} + $1]}" >a.json
}

a_scene_file_gives_speed_skins_and_premultiplied_pages() {
    figure
    scene '{animation: "wave", speed: 2, skin: ["default", "checked"]}'
    "$weft" render a.json --time 0.25 -o fast.png
    scene '{animation: "wave", skin: "checked"}'
    "$weft" render a.json --time 0.25 -o early.png
    "$weft" render a.json --time 0.5 -o late.png
    "$weft" compare fast.png late.png >/dev/null
    if "$weft" compare fast.png early.png >/dev/null; then false; fi
    convert figure.png -channel A -evaluate divide 2 PNG32:figure.png
    "$weft" render a.json -o straight.png
    scene '{animation: "wave", skin: "checked", premultiplied: true}'
    "$weft" render a.json -o premultiplied.png
    if "$weft" compare straight.png premultiplied.png >/dev/null; then false; fi
    scene '{skin: [range(65) | "checked"]}'
    fails_with 2 'at most 64 skins' "$weft" render a.json -o a.png
}

check pose_prints_the_pose_at_a_time_with_y_up
check bad_names_and_files_exit_with_2
check render_shows_a_skeleton_file_in_its_first_skin
check explain_counts_what_is_left_after_hiding
check a_scene_file_gives_speed_skins_and_premultiplied_pages
