#!/usr/bin/env bash
# What weft new writes, and what it leaves alone. consumers.sh builds and plays the result.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

is_the_starter() {
    diff -r --exclude='*.actual.png' --exclude='*.diff.png' "$source_root/tools/starter" "$1" >&2
}

it_fills_a_new_or_an_existing_folder() {
    "$weft" new fresh >log.txt
    is_the_starter fresh
    mkdir -p mine/.git
    "$weft" new mine/ >log.txt
    rmdir mine/.git
    is_the_starter mine
}

any_name_stays_text() {
    # shellcheck disable=SC2016
    for name in 'my game' "Zoë's" '"игра" 遊戯' '$HOME `pwd` %s \n' -dash; do
        "$weft" new -- "$name" >log.txt
        is_the_starter "./$name"
        [[ $(bash -c "$(grep '^  cd ' log.txt) && pwd") == "$PWD/$name" ]]
    done
}

it_replaces_nothing_and_leaves_nothing_when_it_refuses() {
    mkdir -p late/tests linked
    echo mine >late/tests/test_game.c
    fails_with 2 'late/tests exists' "$weft" new late
    [[ $(find late -mindepth 1 | sort | xargs) == 'late/tests late/tests/test_game.c' ]]
    [[ $(<late/tests/test_game.c) == mine ]]

    ln -s ../elsewhere linked/meson.build
    fails_with 2 'linked/meson.build exists' "$weft" new linked
    [[ ! -e elsewhere && $(ls -A linked) == meson.build ]]
}

a_bad_folder_is_named() {
    echo mine >file
    fails_with 2 'file/README.md: cannot write it: Not a directory' "$weft" new file
    [[ $(<file) == mine ]]
    fails_with 2 'no/such: cannot make the folder' "$weft" new no/such
    fails_with 2 'cannot make the folder' "$weft" new ''
    fails_with 2 'usage: weft new DIR' "$weft" new
}

a_full_disk_leaves_nothing() {
    (
        trap '' XFSZ
        ulimit -f 2
        fails_with 2 'File too large' "$weft" new game
    )
    [[ ! -e game ]]
}

check it_fills_a_new_or_an_existing_folder
check any_name_stays_text
check it_replaces_nothing_and_leaves_nothing_when_it_refuses
check a_bad_folder_is_named
check a_full_disk_leaves_nothing
