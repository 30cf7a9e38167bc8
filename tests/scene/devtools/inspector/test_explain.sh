#!/usr/bin/env bash
# weft explain: its causes, and that following its advice saves the draws.
# shellcheck source=tests/support/shell.sh disable=SC2317,SC2016
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

# pile COUNT KEYS: that many sprites on one spot, with the keys that jq makes of each one's number.
pile() {
    cp "$source_root"/tests/scenes/assets/* .
    jq -n "{weft: 1, size: [32, 32], nodes: [{type: \"group\", name: \"pile\", children: [range($1) |
        {type: \"sprite\", name: \"s\(.)\", image: \"ball.png\", position: [16, 16]} + ($2)]}]}" >a.json
}

# expect TEST [OPTION...]: the explanation of a.json passes jq's test.
expect() {
    "$weft" explain a.json --json "${@:2}" >explained.json
    jq -e "$1" explained.json >/dev/null || { cat explained.json >&2 && false; }
}

# follow EDIT: applies jq's edit to each sprite.
follow() {
    jq ".nodes[0].children[] |= ($1)" a.json >edited.json
    mv edited.json a.json
}

packing_the_named_images_leaves_one_draw() {
    pile 6 '{image: ["ball.png", "tiles.png"][. % 2]}'
    expect '.causes | length == 1 and (.[0] | .reason == "texture" and .draws == [2, 3, 4, 5, 6] and
        .nodes[0] == "pile/s1" and .images == ["ball.png", "tiles.png"])' --batching consecutive
    "$weft" explain a.json --batching consecutive -o before.png >text
    grep -q '^5 breaks, texture' text
    grep -q 'try: pack ball.png and tiles.png into one sheet; or use the whole of the full' text
    expect '.draws | length == 1'
    convert ball.png tiles.png +append PNG32:sheet.png
    follow '.rect = [if .image == "ball.png" then 0 else 16 end, 0, 16, 16] | .image = "sheet.png"'
    expect '(.draws | length == 1) and .causes == []' --batching consecutive -o after.png
    cmp before.png after.png
}

only_an_image_that_is_not_packed_ends_a_draw() {
    pile 20 '{image: "\(. % 10).png"}'
    for i in {0..9}; do cp ball.png "$i.png"; done
    expect '.draws | length == 1'
    follow 'if .name == "s19" then .wrap = "repeat" else . end'
    expect '.causes[0] | .reason == "texture" and .nodes == ["pile/s19"] and (.advice | test("wraps"))'
    expect '.causes[0].advice | startswith("pack 0.png, 1.png")' --batching consecutive
}

one_image_with_two_filters_is_not_told_to_pack() {
    pile 4 '{filter: ["linear", "nearest"][. % 2]}'
    expect '.causes[0].advice | startswith("use the whole of the full level")' --batching consecutive
    expect '.draws | length == 1'
}

no_advice_changes_the_order() {
    pile 8 '{blend: ["normal", "screen"][. % 2]}'
    expect '(.causes | map(.reason) == ["overlap", "blend"]) and all(.causes[].advice; startswith("nothing"))'
    local name
    for name in breaks rpg platformer layers clips lights text; do
        "$weft" demo "$name" --json | jq -e 'all(.causes[].advice; test("global_z|full level|pack ") | not)' >/dev/null
    done
}

a_draw_names_its_camera_its_layer_and_its_images() {
    cp "$source_root"/tests/scenes/assets/* .
    echo '{"weft": 1, "size": [64, 64], "cameras": [{"layers": [3], "viewport": [32, 0, 32, 32]}], "nodes": [
        {"type": "tilemap", "file": "map_square.tmx"},
        {"type": "layer", "name": "card", "size": [9, 9], "children": [{"type": "label", "text": "a"}]},
        {"type": "group", "layers": [3], "children": [{"type": "sprite", "image": "ball.png"}]}]}' >a.json
    expect '.draws | map([.camera, .layer, .camera_layers, .target, .textures]) == [
        ["main camera", null, [0], null, ["the tiles of map_square.tmx"]],
        ["main camera", "card", [0], "a layer node\u0027s image", ["the glyphs of labels"]],
        ["main camera", null, [0], null, ["a layer node\u0027s image"]],
        ["camera 1", null, [3], null, ["ball.png"]]]'
    "$weft" explain a.json | prints -F '[main camera, in the layer node card, into a layer'
}

shader_values_in_place_of_uniforms_leaves_one_draw() {
    pile 3 '{shader: "tint.frag", uniforms: {tint: ["#ff0000", "#00ff00", "#0000ff"][.]}}'
    expect '.causes[0] | .reason == "uniforms" and (.advice | test("shader values"))' -o before.png
    echo 'vec4 shade(vec2 uv, vec4 c) { return weft_values * texture(weft_texture, uv).a * c; }' >tint.frag
    follow '.shader_values = {"#ff0000": [1, 0, 0, 1], "#00ff00": [0, 1, 0, 1], "#0000ff": [0, 0, 1, 1]}[.uniforms.tint]
        | del(.uniforms)'
    expect '.draws | length == 1' -o after.png
    cmp before.png after.png
}

the_node_that_breaks_a_batch_is_named_and_not_its_neighbour() {
    pile 3 '{batched: (. != 1)}'
    expect '.causes[0] | .draws == [2, 3] and .nodes == ["pile/s1"]'
}

names_stay_text() {
    export name=$'</script>"&\'\e[2J'
    pile 2 '{name: env.name, image: ["ball.png", "<b>\"&.png"][.]}'
    cp tiles.png '<b>"&.png'
    expect '.draws[1].node == "pile/" + env.name and .causes[0].images[1] == "<b>\"&.png"' \
        --batching consecutive
    "$weft" explain a.json --batching consecutive --dump dump.txt >text
    "$weft" explain a.json --tree >tree
    [[ $(grep -lF "</script>\"&'?[2J" text tree dump.txt | wc -l) == 3 ]]
    [[ $(cat text tree dump.txt) != *$'\e'* ]]
}

two_runs_give_one_dump() {
    "$weft" demo kinds --frames 3 --dump first.txt
    "$weft" demo kinds --frames 3 --dump second.txt --gles --validate
    cmp first.txt second.txt
    grep -q '^    vertex 3 xy' first.txt
}

a_failure_leaves_the_outputs_as_they_were() {
    pile 1 '{}'
    echo old | tee a.html >a.png
    fails_with 2 "cannot write" "$weft" explain a.json -o a.png --html a.html --dump absent/a.txt
    jq '.nodes[0].scale = 1e30 | .nodes[0].children[0].scale = 1e30' a.json >huge.json
    fails_with 2 "node pile/s0: vertex 0 is not finite" \
        "$weft" explain huge.json --validate --batching plain -o a.png --html a.html
    [[ $(cat a.html a.png) == $'old\nold' ]]
    fails_with 2 "some of batches" "$weft" explain a.json --show wires
}

check packing_the_named_images_leaves_one_draw
check only_an_image_that_is_not_packed_ends_a_draw
check one_image_with_two_filters_is_not_told_to_pack
check no_advice_changes_the_order
check a_draw_names_its_camera_its_layer_and_its_images
check shader_values_in_place_of_uniforms_leaves_one_draw
check the_node_that_breaks_a_batch_is_named_and_not_its_neighbour
check names_stay_text
check two_runs_give_one_dump
check a_failure_leaves_the_outputs_as_they_were
