#!/usr/bin/env bash
# Drives the shared library, which is the argument, from LuaJIT. The binding is the manual's own.
# shellcheck source=tests/support/shell.sh disable=SC2317,SC2016
if ! command -v luajit >/dev/null; then
    echo "notice: luajit is not installed, so calling Weft from it is not tested"
    exit 77
fi
library=$(realpath "$1")
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
page=$source_root/docs/bindings.md
export CPATH=$source_root/engine/include:$source_root/renderer/include:$source_root/scene/include
export LD_LIBRARY_PATH=${library%/*} LUA_PATH="$scratch/?.lua;;"
code_after 'as `weft.lua`' "$page" >weft.lua

the_example_prints_what_the_manual_says() {
    code_after 'This program' "$page" >example.lua
    luajit example.lua >printed
    code_after 'It prints' "$page" | diff - printed
}

a_sprite_runs_an_update_and_actions() {
    luajit "$source_root/tests/ffi/scene.lua"
}

every_function_can_be_called() {
    for header in "$source_root"/{engine,renderer,scene}/include/weft/*.h; do
        echo "#include <weft/${header##*/}>"
    done | cc -E -P - >declarations
    luajit "$source_root/tests/ffi/functions.lua" declarations \
        "$(nm --dynamic --defined-only "$library" | grep -c ' weft_')"
}

check the_example_prints_what_the_manual_says
check a_sprite_runs_an_update_and_actions
check every_function_can_be_called
