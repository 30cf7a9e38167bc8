#!/usr/bin/env bash
# The films of weft render, as ImageMagick reads them.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
scene=$source_root/tests/scenes/particles.scene.json

a_gif_lasts_as_long_as_its_frames_and_ends_like_the_still() {
    "$weft" render "$scene" --time 0.5 --frames 59 -o film.gif
    "$weft" render "$scene" --time 0.5 --frames 59 -o last.png
    [[ $(identify -format '%T\n' film.gif | awk '{ sum += $1 } END { print NR, sum }') == '30 100' ]]
    convert film.gif -coalesce -delete 0--2 PNG32:shown.png
    # Of its thousands of colours, those of 97% of the pixels are close.
    "$weft" compare last.png shown.png --tolerance 12 --pixels 550 >&2
}

a_film_has_two_seconds_by_default_and_a_failure_keeps_the_old_one() {
    "$weft" render "$scene" -o film.gif
    [[ $(identify film.gif | wc -l) == 60 ]]
    cp film.gif before
    fails_with 2 'cannot write' "$weft" explain "$scene" --frames 4 -o film.gif --html /dev/full
    cmp film.gif before
}

check a_gif_lasts_as_long_as_its_frames_and_ends_like_the_still
check a_film_has_two_seconds_by_default_and_a_failure_keeps_the_old_one
