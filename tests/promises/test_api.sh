#!/usr/bin/env bash
# The two promises: the API breaks only with an upgrade step, and released samples never change.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
api=$source_root/tests/promises/api.sh
record=$source_root/tests/promises/api.txt

# ./dev api brings the record up to date.
the_api_is_recorded_and_each_break_has_its_upgrade_step() {
    "$api" update | diff "$record" -
}

every_function_is_an_exported_symbol() {
    nm -D --defined-only "$(dirname "$weft")/../libweft.so" | awk '{ print $3 }' | sort >defined
    sed -nE 's/^function (\w+):.*/\1/p' "$record" | sort >declared
    [[ -s declared ]]
    comm -23 declared defined | diff /dev/null -
}

copy_the_api() {
    rm -rf copy
    mkdir copy
    (cd "$source_root" && cp -r --parents {engine,renderer,scene}/include tests/promises CHANGELOG.md "$OLDPWD/copy")
}

# is_refused HEADER SED-SCRIPT TEXT: the edit is a break, whose message has the text.
is_refused() {
    copy_the_api
    sed -i "$2" copy/*/include/weft/"$1"
    fails_with 1 "$3" "$api" update copy
}

each_kind_of_break_is_refused() {
    is_refused node.h 's/weft_node node, int z/weft_node node, long z/' 'function weft_node_set_z:'
    is_refused clip.h 's/bool invert;/bool other, invert;/' 'field weft_clip_desc.invert:'
    is_refused screen.h 's/WEFT_FIT_FILL,/WEFT_FIT_NEW, &/' 'constant WEFT_FIT_FILL:'
}

a_new_last_field_is_no_break() {
    copy_the_api
    sed -i 's/^} weft_clip_desc/double more; &/' copy/scene/include/weft/clip.h
    "$api" update copy | prints '^field weft_clip_desc.more:'
}

# shellcheck disable=SC2016
a_break_passes_only_with_a_step_in_the_newest_version() {
    local step='\n### Upgrading\n\n- Pass a `long` to `weft_node_set_z()`.\n\n'
    is_refused node.h 's/weft_node node, int z/weft_node node, long z/' weft_node_set_z
    printf '## 0.0.1\n%b' "$step" >>copy/CHANGELOG.md
    fails_with 1 weft_node_set_z "$api" update copy
    printf '## 99.0.0\n%b' "$step" | cat - "$source_root/CHANGELOG.md" >copy/CHANGELOG.md
    "$api" update copy >updated.txt
    grep -q '^broken 99.0.0 function weft_node_set_z:' updated.txt

    # Nor can the step be taken away afterwards.
    cp updated.txt copy/tests/promises/api.txt
    cp "$source_root/CHANGELOG.md" copy
    fails_with 1 weft_node_set_z "$api" update copy
}

released_samples_have_their_checksums() {
    cd "$source_root/tests/promises/samples"
    find . -type f | LC_ALL=C sort | xargs sha256sum | diff ../samples.sha256 -
}

check the_api_is_recorded_and_each_break_has_its_upgrade_step
check every_function_is_an_exported_symbol
check each_kind_of_break_is_refused
check a_new_last_field_is_no_break
check a_break_passes_only_with_a_step_in_the_newest_version
check released_samples_have_their_checksums
