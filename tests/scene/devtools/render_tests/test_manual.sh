#!/usr/bin/env bash
# Follows docs/testing.md with the files and commands that it prints. The argument is
# a_subproject or an_installed_weft.
# shellcheck source=tests/support/shell.sh disable=SC2317,SC2016
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

install_weft() {
    meson install -C "$WEFT_BUILD_ROOT" --no-rebuild --quiet --destdir "$PWD/installed"
    use_tree "$PWD/installed"
    PATH=$(pkg-config --variable=prefix weft)/bin:$PATH
}

block_after() {
    code_after "$1" "$source_root/docs/testing.md"
}

follow() {
    block_after "$1" >step.sh
    bash -e step.sh 2>&1 | tee log.txt | sed 's/^/# /' >&2
}

fails_to_follow() {
    if follow "$1"; then return 1; fi
}

in_ci() {
    rm -f build/report.*
    "$1" 'A job needs only'
    [[ -s build/report.html && -s build/report.xml ]]
}

# The message is the page's, but for the folders and the driver's version.
logs_the_failure() {
    block_after "$1" | grep -v -e '^ *see ' -e 'driver:' | while read -r line; do
        grep -qF -- "$line" log.txt || { echo "# no: $line" >&2 && false; }
    done
}

fail_and_pass() {
    block_after 'Start a game' >step.sh
    [[ $(head -2 step.sh) == $'weft new stars\ncd stars' ]]
    weft new stars >/dev/null
    cd stars
    "$@"
    tail -n +3 ../step.sh | bash -e | prints '^Ok: *1'

    fails_to_follow 'Move the score'
    logs_the_failure 'name the node'
    [[ -e build/failures/playing.diff.png ]]
    in_ci fails_to_follow
    follow 'make them the references'
    grep -q '^Ok: *1' log.txt

    block_after '`tests/logo.scene.json`:' >tests/logo.scene.json
    block_after 'above `main`:' >case.c
    sed -i -e '/^int main/{e cat case.c' -e '}' -e "/{NULL, NULL}/i $(block_after 'to the list of cases')" tests/test_game.c
    block_after '`tests/right.txt`:' >tests/right.txt
    fails_to_follow 'Run the tests again'
    [[ -e build/failures/logo.actual.png && -e build/failures/right.edge.actual.png ]]
    follow 'make them the references'
    in_ci follow
    [[ $(xmllint --xpath 'concat(//@tests, //@failures)' build/report.xml) == 50 ]]
}

add_subproject() {
    mkdir subprojects
    ln -s "$source_root" subprojects/weft
}

the_manual_works_with_a_subproject() {
    PATH=${weft%/*}:$PATH
    unset CFLAGS LDFLAGS
    fail_and_pass add_subproject
}

the_manual_works_with_an_installed_weft() {
    install_weft
    fail_and_pass true
}

check "the_manual_works_with_$1"
