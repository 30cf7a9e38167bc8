#!/usr/bin/env bash
# Each library defines every function of the public headers, and shows nothing else.
# shellcheck source=tests/support/shell.sh disable=SC2317
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
build=$(dirname "$weft")/..

# matches_the_headers NM_ARGUMENT...
matches_the_headers() {
    cat "$source_root"/*/include/weft/*.h | grep -v '^#' | tr '\n' ' ' |
        grep -oP '\bWEFT_(API|INLINE) [^;]*?\b\Kweft_\w+(?=\()' | sort -u >declared
    grep -qx weft_node_destroy declared
    # Names that start with two underscores are the sanitizers'.
    nm --defined-only --extern-only "$@" | awk 'NF == 3 && $3 !~ /^__/ { print $3 }' | sort >exported
    diff declared exported >&2
}

the_shared_library_exports_exactly_the_public_functions() {
    matches_the_headers --dynamic "$build/libweft.so"
}

the_archive_exports_exactly_the_public_functions() {
    matches_the_headers "$build/libweft.a"
}

check the_shared_library_exports_exactly_the_public_functions
if [[ $WEFT_ARCHIVE_IS_SEALED == true ]]; then
    check the_archive_exports_exactly_the_public_functions
else
    echo "notice: this toolchain cannot hide the archive's private symbols"
fi
