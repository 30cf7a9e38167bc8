#!/usr/bin/env bash
# The first promise: what api.txt records never changes.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
api=$source_root/tests/promises/api.sh
record=$source_root/tests/promises/api.txt
"$api" print >"$scratch/now.txt"

nothing_released_has_changed() {
    "$api" breaks "$record" ../now.txt | diff /dev/null -
}

# ./dev api records it.
what_is_new_is_recorded() {
    diff "$record" ../now.txt
}

every_recorded_function_is_there_to_link() {
    nm -D --defined-only "$(dirname "$weft")/../libweft.so" | awk '{ print $3 }' >defined
    grep -ohP '^static inline .*?\Kweft_\w+(?=\()' "$source_root"/*/include/weft/*.h >>defined
    sed -nE 's/^function (\w+):.*/\1/p' "$record" | sort | comm -23 - <(sort defined) | diff /dev/null -
}

# after_edit HEADER SED-SCRIPT: the breaks that it would make.
after_edit() {
    rm -rf copy
    for folder in {engine,renderer,scene}/include tests/promises/samples; do
        mkdir -p "copy/$folder"
        cp -r "$source_root/$folder/." "copy/$folder"
    done
    sed -i "$2" copy/*/include/weft/"$1"
    "$api" print copy >edited.txt
    cmp -s "$record" edited.txt && return 1
    "$api" breaks "$record" edited.txt
}

each_kind_of_break_is_caught_and_growth_is_not() {
    after_edit node.h 's/weft_node node, int z/weft_node node, long z/' | grep 'function weft_node_set_z:'
    after_edit clip.h 's/bool invert;/bool invert, other;/' | grep 'inside the old size: field weft_clip_desc.other'
    after_edit screen.h 's/WEFT_FIT_FILL,/WEFT_FIT_NEW, &/' | grep 'constant WEFT_FIT_FILL:'
    after_edit geometry.h 's/float x, y;/float x, y, z;/' | grep 'fixed weft_vec2:'
    after_edit clip.h 's/^} weft_clip_desc/double more; &/' >found
    [[ ! -s found ]]
} >/dev/null

check nothing_released_has_changed
check what_is_new_is_recorded
check every_recorded_function_is_there_to_link
check each_kind_of_break_is_caught_and_growth_is_not
