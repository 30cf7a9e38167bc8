#!/usr/bin/env bash
# Keeps the record of the public API, api.txt. A recorded line may change or go only if the upgrade
# steps in CHANGELOG.md name it. The record then keeps it as "broken VERSION LINE".
#
# api.sh print [ROOT]          prints the API of a checkout's headers
# api.sh update [ROOT]         prints its record brought up to date, or fails and says why
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
root=${2:-$here/../..}

print() {
    local scratch flags=(-std=c11 "-I$root/"{engine,renderer,scene}/include)
    scratch=$(mktemp -d)
    echo '#include <weft/test.h>' >"$scratch/all.c"
    clang "${flags[@]}" -fsyntax-only -Xclang -ast-dump=json "$scratch/all.c" |
        jq -r -f "$here/api.jq" >"$scratch/print.c"
    clang "${flags[@]}" "$scratch/print.c" -o "$scratch/print"
    {
        "$scratch/print"
        clang "${flags[@]}" -E -dM "$scratch/all.c" |
            sed -nE 's/^#define (WEFT_\w+) (0x\w+)$/constant \1: \2/p; s/^#define (weft_\w+)(\(.*\)) .*/macro \1/p'
        find "$root/tests/promises/samples" -mindepth 1 -maxdepth 1 -type d -printf 'format %f\n'
    } | sort -u | sort -k2
    rm -r "$scratch"
}

# A new break belongs to the newest version. A field is named by its structure. No step excuses the
# loss of a stored format.
update() {
    print | awk '
        function check(version, line,    part) {
            split(line, part, /[ .:]/)
            if (part[1] == "format" || !((version, part[2]) in named)) {
                print "api: no upgrade step of " version " in CHANGELOG.md covers: " line >"/dev/stderr"
                failed = 1
            }
            print "broken " version " " line
        }
        FILENAME ~ /CHANGELOG\.md$/ {
            if ($1 == "##") { version = $2; newest = newest ? newest : version }
            if ($1 ~ /^#/) in_steps = $0 == "### Upgrading"
            for (count = split($0, words, /[^A-Za-z0-9_]+/); in_steps && count; count--)
                named[version, words[count]]
            next
        }
        FILENAME == "-" { now[$0]; print; next }
        $1 == "broken" { check($2, substr($0, length($1 $2) + 3)); next }
        !($0 in now) { check(newest, $0) }
        END { exit failed }' "$root/CHANGELOG.md" - "$root/tests/promises/api.txt" | sort -k2
}

case ${1:-} in
print | update) "$1" ;;
*) exit 2 ;;
esac
