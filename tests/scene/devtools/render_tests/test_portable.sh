#!/usr/bin/env bash
# References that were made on llvmpipe, on each of the software drivers. export/tests.js does the same
# in Chromium.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"

use_llvmpipe() {
    export GALLIUM_DRIVER=llvmpipe
}

use_softpipe() {
    export GALLIUM_DRIVER=softpipe
}

# Chromium's Vulkan SwiftShader, under Mesa's Zink.
use_SwiftShader() {
    mkdir vulkan
    ln -s /usr/lib/chromium/libvulkan.so.1 vulkan
    export LD_LIBRARY_PATH=$PWD/vulkan VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json \
        GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 MESA_GL_VERSION_OVERRIDE=3.3 \
        MESA_GLSL_VERSION_OVERRIDE=330 MESA_GLES_VERSION_OVERRIDE=3.0
}

differ() {
    "$weft" compare "$1" "$2" --portable >verdict.txt || [[ $? == 1 ]]
    grep -q ^different verdict.txt || { echo "# $actual passes" >&2 && false; }
}

passes_the_references_and_fails_each_fault() {
    "use_$1"
    "$weft" test "$source_root/tests/scenes" --portable --failures failures >&2
    "$weft" test "$source_root/tests/scene/nodes/skeleton/scenes" --portable --failures failures >&2
    (cd "$source_root/tools/starter" && "$STARTER_TEST" --failures "$OLDPWD/failures" >&2)

    "$source_root/tests/scene/devtools/render_tests/plant_faults.sh" faults
    fails_with 1 '28 of 28 tests failed' "$weft" test faults --portable
    [[ $(grep -c 'pixels\? \(is\|are\) wrong' stdout.txt) == 28 ]]
    grep -q 'tinted_halves.png: .* wrong, by up to 8;' stdout.txt
    grep -q "^ *driver: .*$1" stdout.txt

    # The same of files: those that weft render saves, and ones that an editor has saved again.
    "$weft" render "$source_root/tests/scenes/details.scene.json" --time 0.5 -o right.png
    "$weft" compare "$source_root/tests/scenes/details.png" right.png --portable >&2
    convert right.png -strip PNG32:bare.png
    "$weft" compare "$source_root/tests/scenes/details.png" bare.png --portable >&2
    convert "$source_root/tests/scenes/details.png" -strip PNG32:bare_reference.png
    for actual in faults/*.actual.png; do
        differ "${actual%.actual.png}.png" "$actual"
        convert "$actual" -strip PNG32:bare.png
        differ bare_reference.png bare.png
    done
}

on_llvmpipe() {
    passes_the_references_and_fails_each_fault llvmpipe
}

on_softpipe() {
    passes_the_references_and_fails_each_fault softpipe
}

on_swiftshader() {
    "$weft" demo trails --time 1.3 -o thin_triangles.png
    passes_the_references_and_fails_each_fault SwiftShader
    fails_with 1 'tests failed' "$weft" test "$source_root/tests/scenes" --tolerance 3 --failures failures
    grep -q 'the reference was made on another driver: llvmpipe' stdout.txt
    "$weft" demo trails --time 1.3 -o rounded.png
    "$weft" compare thin_triangles.png rounded.png --portable >&2
}

check on_llvmpipe
check on_softpipe
check on_swiftshader
