#!/usr/bin/env bash
# The manual against the code: its examples, its names, its links and its reference.
# shellcheck source=tests/support/shell.sh
source "$WEFT_SOURCE_ROOT/tests/support/shell.sh"
here=$source_root/tests/manual
pages=("$source_root/README.md" "$source_root"/docs/*.md)

# The tutorial's blocks make one program, which has a test of its own.
every_example_compiles() {
    for page in "${pages[@]}"; do
        [[ $page == */tutorial.md || $page == */reference.md ]] ||
            awk -v page="${page##*/}" -f "$here/examples.awk" "$page"
    done
    local examples=(./*.c)
    ((${#examples[@]} > 40))
    cc -std=c11 -fsyntax-only -Wall -Werror -Wno-unused "-I$here" \
        "-I$source_root/"{engine,renderer,scene}/include "${examples[@]}"
}

every_name_in_the_manual_is_in_the_code() {
    grep -rohE '\b(weft|WEFT)_\w+' "$source_root"/{engine,renderer,scene,shaders,tools,tests} \
        "$source_root/meson.build" | sort -u >known
    grep -ohE '\b(weft|WEFT)_\w*[a-zA-Z0-9]\b' "${pages[@]}" | sort -u | comm -23 - known >unknown
    diff /dev/null unknown
}

every_link_leads_somewhere() {
    for page in "${pages[@]}"; do
        { grep -oP '\]\(\K(?!https?:)[\w./#-]+(?=\))' "$page" || true; } | while IFS='#' read -r file anchor; do
            target=${page%/*}/${file:-${page##*/}}
            [[ -e $target ]] && { [[ -z $anchor ]] ||
                sed -n 's/^##* //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' | grep -x "$anchor" >/dev/null; } ||
                echo "${page##*/}: $file#$anchor"
        done
    done >broken
    diff /dev/null broken
}

the_readme_lists_every_page() {
    for page in "$source_root"/docs/*.md; do
        grep -qF "(docs/${page##*/})" "$source_root/README.md"
    done
}

# ./dev api makes it anew.
the_reference_is_that_of_the_headers() {
    "$here/reference.sh" | diff "$source_root/docs/reference.md" -
}

check every_example_compiles
check every_name_in_the_manual_is_in_the_code
check every_link_leads_somewhere
check the_readme_lists_every_page
check the_reference_is_that_of_the_headers
