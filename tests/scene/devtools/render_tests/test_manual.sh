#!/usr/bin/env bash
# Follows docs/render-tests.md with the files and commands that it prints. The argument is
# a_subproject or an_installed_weft.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

install_weft() {
    meson install -C "$WEFT_BUILD_ROOT" --no-rebuild --quiet --destdir "$PWD/installed"
    use_tree "$PWD/installed"
    PATH=$(pkg-config --variable=prefix weft)/bin:$PATH
}

block_after() {
    code_after "$1" "$source_root/docs/render-tests.md"
}

follow() {
    block_after "$1" >step.sh
    bash -e step.sh 2>&1 | tee log.txt | sed 's/^/# /' >&2
}

fails_to_follow() {
    if follow "$1"; then return 1; fi
}

fail_pass_and_fail_again() {
    mkdir tests
    for file in meson.build tests/flag.scene.json tests/test_game.c; do
        block_after "\`$file\`:" >"$file"
    done
    fails_to_follow 'Build and run them'
    [[ $(grep -c '^Fail: *2' log.txt) == 1 ]]
    grep -q 'flag.png: the reference is missing' build/meson-logs/testlog.txt
    [[ -e build/failures/flag.actual.png && -e build/failures/ball.actual.png ]]

    follow 'make them the references'
    grep -q '^Ok: *2' log.txt
    [[ -e tests/flag.png && -e tests/ball.png ]]
    rm build/render.*
    follow 'Any CI job'
    [[ -s build/render.html && -s build/render.xml ]]

    sed -i 's/\[20, 10\]/[21, 10]/' tests/flag.scene.json
    fails_to_follow 'Any CI job'
    grep -qF "$(block_after 'move the pole' | grep -o 'flag.png: .*')" build/meson-logs/testlog.txt
}

the_manual_works_with_a_subproject() {
    mkdir subprojects
    ln -s "$source_root" subprojects/weft
    unset CFLAGS LDFLAGS
    fail_pass_and_fail_again
}

the_manual_works_with_an_installed_weft() {
    install_weft
    fail_pass_and_fail_again
}

check "the_manual_works_with_$1"
