#!/usr/bin/env bash
# api.sh print [ROOT]       the API of a checkout's headers, with sizes for a 64-bit machine
# api.sh breaks OLD NEW     the lines of OLD that NEW does not honour
# api.sh record             writes api.txt anew, unless that would break it
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)

print() {
    local scratch flags=(-std=c11 "-I$1/"{engine,renderer,scene}/include)
    scratch=$(mktemp -d)
    echo '#include <weft/test.h>' >"$scratch/all.c"
    clang "${flags[@]}" -fsyntax-only -Xclang -ast-dump=json "$scratch/all.c" |
        jq -r -f "$here/api.jq" >"$scratch/print.c"
    clang "${flags[@]}" "$scratch/print.c" -o "$scratch/print"
    {
        "$scratch/print"
        clang "${flags[@]}" -E -dM "$scratch/all.c" |
            sed -nE 's/^#define (WEFT_\w+) (0x\w+)$/constant \1: \2/p; s/^#define (weft_\w+)(\(.*\)) .*/macro \1/p'
        find "$1/tests/promises/samples" -mindepth 1 -maxdepth 1 -type d -printf 'format %f\n'
    } | sort -k2
    rm -r "$scratch"
}

# An old caller's padding may hold anything, so a new field must start past the old size.
breaks() {
    awk 'function name(text) { sub(/[.:].*/, "", text); return text }
        NR == FNR { if ($1 == "growing") size[name($2)] = $3; else old[$0] = 1; next }
        $0 in old { delete old[$0]; next }
        $1 == "field" && name($2) in size && $3 < size[name($2)] { print "inside the old size: " $0 }
        END { for (line in old) print "changed or gone: " line }' "$1" "$2" | sort
}

case ${1:-} in
print) print "${2:-$here/../..}" ;;
breaks) breaks "$2" "$3" ;;
record)
    now=$(print "$here/../..")
    if breaks "$here/api.txt" - <<<"$now" | grep '' >&2; then
        echo "api: that would break released programs; add beside the old instead" >&2
        exit 1
    fi
    echo "$now" >"$here/api.txt"
    ;;
*) exit 2 ;;
esac
