#!/usr/bin/env bash
# Both HTML pages in headless Chromium, worked by drive_pages.js.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
export hostile="</script><script>window.pwned=1</script><img src=x onerror=\"window.pwned=1\"><!--&amp;'"
export hostile_file="<script>window.pwned=1<img src=x onerror=\"window.pwned=1\">&amp;'"

# The page is moved away from all that it was made from.
drive() {
    mkdir alone
    { cat "$1" && echo '<script>' && sed 's|</|<\\/|g; s|<!|<\\!|g' "$source_root/tests/scene/devtools/inspector/drive_pages.js" &&
        echo '</script>'; } >alone/page.html
    local as_root=()
    ((EUID)) || as_root=(--no-sandbox)
    "${CHROMIUM:-chromium}" --headless "${as_root[@]}" --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir="$PWD/profile" --window-size=1280,800 --virtual-time-budget=60000 \
        --dump-dom "file://$PWD/alone/page.html" >dom.html 2>chromium.log
    grep -qF '<body>verdict: passed<' <(sed 's/<body[^>]*>/<body>/' dom.html) ||
        { grep -ho '>verdict: .*' dom.html chromium.log >&2 && false; }
}

the_frame_page_steps_through_the_draws() {
    cp "$source_root/tests/scenes/assets/tiles.png" "$hostile_file.png"
    jq -n '{weft: 1, size: [40, 40], nodes: [
        {type: "rect", name: env.hostile, size: [20, 10], color: "#ff0000"},
        {type: "rect", position: [10, 0], size: [20, 10], color: "#0000ff", blend: "screen"},
        {type: "sprite", image: (env.hostile_file + ".png"), position: [8, 28], batched: false}]}' >a.json
    "$weft" explain a.json --html frame.html >/dev/null
    drive frame.html
}

a_huge_frame_makes_a_page_of_bounded_size() {
    "$weft" demo bunnymark --count 120000 --size 64x64 --batching consecutive --html frame.html
    (($(stat -c %s frame.html) < 20 << 20))
    grep -q '"outline":null' frame.html
    grep -q 'no room for the rest' frame.html
    convert -size 2050x10 xc:red PNG32:wide.png
    "$weft" explain wide.png --html frame.html >/dev/null
    sed -n 's|^<script id="data"[^>]*>\(.*\)</script>$|\1|p' frame.html |
        jq -r '.textures[0].picture.url | sub(".*,"; "")' | base64 -di >thumbnail.png
    [[ $(identify -format %wx%h thumbnail.png) == 684x4 ]]
}

the_report_compares_with_a_slider_and_zoom() {
    echo '{"weft": 1, "size": [8, 8], "background": "#0000ff"}' | tee good.scene.json >"$hostile_file.scene.json"
    "$weft" test . --update >/dev/null
    cp good.scene.json new.scene.json
    jq '.background = "#00ff00" | .nodes = [{type: "rect", name: env.hostile, position: [4, 4], size: [4, 4]}]' \
        good.scene.json >"./$hostile_file.scene.json"
    fails_with 1 "2 of 3" "$weft" test . --report report.html
    drive report.html
}

check the_frame_page_steps_through_the_draws
check a_huge_frame_makes_a_page_of_bounded_size
check the_report_compares_with_a_slider_and_zoom
