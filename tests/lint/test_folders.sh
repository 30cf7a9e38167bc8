#!/usr/bin/env bash
# The check of folders finds what it is there to find.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
folders=$source_root/tests/lint/folders.sh
"$folders" uses "$(dirname "$weft")/.." >"$scratch/uses"

# is_found CHECK TEXT USE: the tree passes, but not with one more use.
is_found() {
    "$folders" "$1" <../uses
    if echo "$3" | cat ../uses - | "$folders" "$1" >found; then return 1; fi
    grep -qF -- "$2" found
}

uses_are_read_from_the_linker_symbols() {
    grep -qx 'scene/nodes/mesh/mesh.c scene/graph/lifetime.c weft_node_add' ../uses
}

a_circle_is_found_at_any_depth() {
    is_found circles 'engine -> scene' 'engine/io/a.c scene/graph/b.c weft_b'
    is_found circles 'scene/graph -> scene/render' 'scene/graph/a.c scene/render/b.c weft_b'
    is_found circles 'scene/behavior -> scene/nodes' 'scene/behavior/replay/a.c scene/nodes/text/b.c weft_b'
    is_found circles 'sheet -> scene/nodes/sprite' 'scene/nodes/sheet/a.c scene/nodes/sprite/b.c weft_b'
}

a_node_kind_that_sees_too_much_is_found() {
    is_found opaque 'a.c sees scene/graph/scene.h' 'scene/nodes/text/a.c scene/graph/graph.h #include'
}

check uses_are_read_from_the_linker_symbols
check a_circle_is_found_at_any_depth
check a_node_kind_that_sees_too_much_is_found
