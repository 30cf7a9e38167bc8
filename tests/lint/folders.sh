#!/usr/bin/env bash
# Checks that the folders of engine/, renderer/ and scene/ use each other one way only.
#
# folders.sh uses BUILD    prints "FILE FILE WHY" for each use of one file by another: a linker symbol
#                          in the objects of that build, or an #include
# folders.sh circles       reads such lines, and fails if they form a circle of folders
# folders.sh opaque        reads such lines, and fails if a node kind sees a header that it may not
# folders.sh BUILD         all three
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")/../.."

symbol_uses() {
    jq -r '.[] | "\(.directory)/\(.output) \(.directory)/\(.file)"' "$1/compile_commands.json" |
        grep -E '/libweft_(engine|renderer|scene)\.a\.p/' >"$scratch/objects"
    cut -d' ' -f2 "$scratch/objects" | xargs realpath -m --relative-to=. |
        paste -d' ' "$scratch/objects" - >"$scratch/sources"
    cut -d' ' -f1 "$scratch/objects" | xargs nm --extern-only --portability --print-file-name |
        awk 'NR == FNR { source[$1 ":"] = $3; next }
            $3 == "U" { uses[source[$1] " " $2]; next }
            { definer[$2] = source[$1] }
            END {
                for (use in uses) {
                    split(use, part, " ")
                    if (definer[part[2]] ~ /^(engine|renderer|scene)\//)
                        print part[1], definer[part[2]], part[2]
                }
            }' "$scratch/sources" -
}

include_uses() {
    grep -rE --include='*.[ch]' '^#include "' engine renderer scene |
        awk -F '[:"]' '{
            folder = $1; sub(/[^\/]*$/, "", folder)
            print $1, ($3 ~ /^(engine|renderer|scene)\// ? "" : folder) $3, "#include"
        }'
}

uses() {
    { symbol_uses "$1" && include_uses; } | sort
}

# A use counts between the two folders that are siblings where the paths part, so a circle is found at
# any depth. The files that lie directly in a folder count as one more sibling, named "FOLDER/.".
circles() {
    awk '{
        last = split($1, user, "/"); user[last] = "."
        last = split($2, used, "/"); used[last] = "."
        for (depth = 1; user[depth] == used[depth] && user[depth] != "."; depth++)
            common = common user[depth] "/"
        if (user[depth] != used[depth])
            print common user[depth], common used[depth], $0
        common = ""
    }' >"$scratch/edges"
    cut -d' ' -f1,2 "$scratch/edges" | sort -u | tsort >/dev/null 2>"$scratch/loops" && return
    echo "lint: these folders use each other in a circle; docs/architecture.md gives the order"
    awk 'NR == FNR { if (NF == 2) in_loop[$2]; next }
        $1 in in_loop && $2 in in_loop && shown[$1 $2]++ < 3 {
            print "  " $1 " -> " $2 ": " $3 " uses " $4 " (" $5 ")"
        }' "$scratch/loops" "$scratch/edges" | sort
    return 1
}

# The batch node draws its descendants itself, so it alone works on their records.
opaque() {
    awk '$3 == "#include" { includes[$1] = includes[$1] " " $2 }
        function reach(file, top,    count, list, i) {
            if (seen[top, file]++)
                return
            if (file ~ /^scene\/graph\/scene\.h$|\/backend\.h$/) {
                print "lint: " top " sees " file "; use scene/graph/node_kind.h"
                failed = 1
            }
            count = split(includes[file], list, " ")
            for (i = 1; i <= count; i++)
                reach(list[i], top)
        }
        END {
            for (file in includes)
                if (file ~ /^scene\/(nodes|behavior|file)\//)
                    tops[file]
            for (file in tops)
                reach(file, file)
            exit failed
        }'
}

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
case $1 in
uses) uses "$2" ;;
circles | opaque) "$1" ;;
*)
    uses "$1" >"$scratch/uses"
    grep -q ' weft_allocate$' "$scratch/uses" # the objects were found and read
    circles <"$scratch/uses"
    opaque <"$scratch/uses"
    ;;
esac
