#!/usr/bin/env bash
# Installs Weft in each way that docs/installing.md gives, with the files and commands printed
# there, and builds and runs programs against it. Nothing is written outside a temporary folder.
# Arguments name the tests to run. It needs a display.
# shellcheck source=tests/support/shell.sh disable=SC2317
WEFT_COMMAND=weft
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
repository=$scratch/weft.git
prefix=$scratch/prefix
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$source_root/meson.build")
# Weft is built several times here, and its speed is not in question.
quickly=(-Doptimization=0 -Ddebug=false)

# Shows what a command printed only if it fails.
quietly() {
    "$@" >log.txt 2>&1 || { tail -n 40 log.txt | sed 's/^/# /' >&2 && return 1; }
}

from_the_manual() {
    code_after "$1" "$source_root/docs/installing.md"
}

# A repository of the working tree, so that changes are tested before they are committed.
publish() {
    [[ ! -d $repository ]] || return 0
    git init --quiet --bare --initial-branch=main "$repository"
    local git=(git -C "$source_root" --git-dir="$repository" --work-tree=.)
    "${git[@]}" add --all
    "${git[@]}" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit --quiet --message=Snapshot
    "${git[@]}" tag --no-sign "v$version"
}

# Installs from the release archive, once. Clang builds it, which holds all features to its warnings.
install_weft() {
    if mkdir "$prefix" 2>/dev/null; then
        publish
        git clone --quiet "$repository" clone
        quietly meson setup clone/build clone -Dtests=disabled
        quietly meson dist -C clone/build --no-tests
        tar -xf "clone/build/meson-dist/weft-$version.tar.xz"
        CC=clang quietly meson setup weft-build "weft-$version" --prefix="$prefix" --libdir=lib \
            -Dtests=disabled -Dwerror=true "${quickly[@]}"
        quietly meson install -C weft-build
        rm -rf clone weft-build "weft-$version"
    fi
    [[ -x $prefix/bin/weft ]]
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig PATH=$prefix/bin:$PATH
    cp "$source_root/tests/install/program.c" game.c
}

draws_its_square() {
    [[ $("$@") == "$version" ]]
    [[ -s out.png ]]
    rm out.png
}

needs_the_shared_library() {
    [[ $(readelf --dynamic "$1") == *'Shared library: [libweft.so.1]'* ]]
}

stands_alone() {
    [[ $(readelf --dynamic "$1") != *libweft* ]]
}

follow() {
    from_the_manual "$1" >step.sh
    quietly bash -e step.sh
}

the_release_archive_installs_a_command_with_its_demos() {
    install_weft
    [[ $(weft --version) == "weft $version" ]]
    for name in $(weft demo --list | cut -d ' ' -f 1); do
        weft demo "$name" -o "$name.png" --count 20
    done
    [[ -s hello.png ]]
    for header in "$source_root"/*/include/weft/*.h; do
        cmp "$header" "$prefix/include/weft/${header##*/}"
    done
}

the_manual_page_has_every_command_option_and_demo() {
    install_weft
    MANWIDTH=200 MANPATH=$prefix/share/man man --warnings weft >page 2>warnings
    [[ ! -s warnings ]]
    {
        weft demo --list
        for name in $(weft --help | awk '/^  / { print $1 }'); do
            weft "$name" --help | sed 's/^usage: //'
        done
    } >help
    grep -q -e --batching help
    page=$(tr -s ' \n' ' ' <page)
    while read -ra words; do
        [[ $page == *"${words[*]}"* ]]
    done <help
}

pkg_config_links_the_shared_library() {
    install_weft
    follow 'With pkg-config'
    needs_the_shared_library game
    LD_LIBRARY_PATH=$prefix/lib draws_its_square ./game
}

pkg_config_links_the_static_library() {
    install_weft
    follow 'To link Weft statically'
    stands_alone game
    draws_its_square ./game
}

pkg_config_serves_cpp() {
    install_weft
    read -ra flags <<<"$(pkg-config --cflags --libs weft)"
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -x c++ game.c "${flags[@]}" -o game
    LD_LIBRARY_PATH=$prefix/lib draws_its_square ./game
}

cmake_finds_it_through_pkg_config() {
    install_weft
    from_the_manual "With CMake" >CMakeLists.txt
    quietly cmake -B build
    quietly cmake --build build
    needs_the_shared_library build/game
    draws_its_square build/game
}

the_starter_game_passes_its_test_and_plays() {
    install_weft
    # Every command that it prints but the last, which opens the window.
    weft new "Zoë's \"игра\" 1" | sed -n 's/^  //p' | head -n -1 >steps.sh
    quietly bash -e steps.sh
    grep -q '^Ok: *1' log.txt
    timeout 60 Zo*/build/game 2>errors &
    local program=$!
    timeout 60 xdotool search --sync --name '^Falling stars$' windowfocus --sync
    while kill -0 "$program" 2>/dev/null; do
        xdotool key Escape
        sleep 0.2
    done
    wait "$program"
    [[ ! -s errors ]]
}

a_wrap_builds_it_as_a_subproject() {
    publish
    cp -r "$source_root/tools/starter/." .
    mkdir subprojects
    from_the_manual "Give the address" |
        sed "s|^url = .*|url = file://$repository|; s|^revision = .*|revision = v$version|" \
            >subprojects/weft.wrap
    quietly meson setup build --force-fallback-for=weft -Dweft:default_library=static "${quickly[@]}"
    quietly meson compile -C build
    quietly meson test -C build
    grep -q '^Ok: *1 *$' log.txt
    stands_alone build/game
}

the_debian_packages_serve_a_program() {
    DEB_BUILD_OPTIONS=noopt quietly "$source_root/dev" package "$PWD"
    for name in libweft1 libweft-dev weft; do
        dpkg-deb --extract "${name}_${version}_"*.deb root
    done
    use_tree "$PWD/root"
    cp "$source_root/tests/install/program.c" game.c
    follow 'With pkg-config'
    draws_its_square ./game
    follow 'To link Weft statically'
    draws_its_square ./game
    root/usr/bin/weft demo hello -o hello.png
    [[ -s root/usr/share/man/man1/weft.1.gz ]]

    # pkg-config refuses weft.pc unless all that it names is installed.
    dpkg-deb --field libweft-dev_*.deb Depends >depends
    for module in $(pkg-config --print-requires-private weft | cut -d ' ' -f 1); do
        file=$(pkg-config --variable=pcfiledir "$module")/$module.pc
        grep -qF " $(dpkg-query --search "$file" | cut -d : -f 1)" depends
    done
}

(($#)) || set -- \
    the_release_archive_installs_a_command_with_its_demos \
    the_manual_page_has_every_command_option_and_demo \
    pkg_config_links_the_shared_library \
    pkg_config_links_the_static_library \
    pkg_config_serves_cpp \
    cmake_finds_it_through_pkg_config \
    the_starter_game_passes_its_test_and_plays \
    a_wrap_builds_it_as_a_subproject \
    the_debian_packages_serve_a_program
for name; do
    check "$name"
done
