#!/usr/bin/env bash
# Which device a headless engine opens, where a hardware one is listed first.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
export SDL_VIDEO_EGL_DRIVER=$TWO_DEVICES
unset LIBGL_ALWAYS_SOFTWARE

# opens KIND COMMAND...
opens() {
    "${@:2}" >log.txt 2>&1
    [[ $(grep '^opened' log.txt | sort -u) == "opened the $1 device" ]] || { cat log.txt >&2 && false; }
}

tests_and_pictures_take_the_software_device_unless_asked() {
    echo '{"weft": 1, "size": [8, 8]}' >a.scene.json
    opens software "$weft" render a.scene.json -o a.png
    opens hardware "$weft" render a.scene.json -o a.png --hardware
    opens software "$weft" test .
    opens hardware "$weft" test . --hardware
    opens software "$weft" demo hello -o b.png
    opens hardware env SDL_HINT_EGL_DEVICE=0 "$weft" test .
    opens hardware env ONLY_HARDWARE=1 "$weft" test .
}

an_engine_for_a_test_takes_it_and_any_other_follows_the_variable() {
    opens software "$OPEN_ENGINE" test
    opens hardware "$OPEN_ENGINE"
    opens software env LIBGL_ALWAYS_SOFTWARE=1 "$OPEN_ENGINE"
}

check tests_and_pictures_take_the_software_device_unless_asked
check an_engine_for_a_test_takes_it_and_any_other_follows_the_variable
