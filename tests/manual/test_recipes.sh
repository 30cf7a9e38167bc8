#!/usr/bin/env bash
# Compiles and runs each block of docs/recipes.md. It must log nothing, and change the picture unless it is of sound.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

every_recipe_runs() {
    awk -v page=recipes.md -f "$source_root/tests/manual/examples.awk" "$source_root/docs/recipes.md"
    local recipes=(./*.c) flags expected
    ((${#recipes[@]} > 10))
    read -ra flags <<<"$WEFT_TEST_CFLAGS"
    for recipe in "${recipes[@]}"; do
        cc -std=c11 -Wall -Werror "${flags[@]}" "-I$source_root/"{tests/manual,{engine,renderer,scene}/include} \
            "$recipe" "$WEFT_RECIPE_RUNNER" "-L$WEFT_BUILD_ROOT" "-Wl,-rpath,$WEFT_BUILD_ROOT" -lweft -lm -o recipe
        expected=changed
        ! grep -q weft_sound "$recipe" || expected=same
        ./recipe "$source_root/demos/rpg/assets" >said 2>&1
        diff --label "$recipe" - said <<<"$expected"
    done
}

check every_recipe_runs
