#!/usr/bin/env bash
# games.sh BUILD [--against COMMIT] [--rounds N] [SCENE...]
# Measures the game scenes. Given a commit, it builds that library too, and the two take turns.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$1 commit='' rounds=3
shift
while [[ ${1:-} == --* ]]; do
    case $1 in
    --against) commit=$(git rev-parse --short --verify "${2:?needs a commit}^{commit}") ;;
    --rounds) rounds=${2:?needs a number} ;;
    *)
        echo "bench: --games takes --against COMMIT, --rounds N and scene names, but not $1" >&2
        exit 2
        ;;
    esac
    shift 2
done
programs=("$build/tests/bench/bench_game")

if [[ $commit ]]; then
    other=$PWD/$build/against/$commit
    if [[ ! -f $other/build/build.ninja ]]; then
        mkdir -p "$other"
        git archive "$commit" | tar -x -C "$other"
        # Its own script knows which packages that commit needs.
        "$other/dev" demo --list >/dev/null
        meson configure "$other/build" -Dtests=disabled --prefix "$other/prefix" --libdir lib >&2
    fi
    meson install -C "$other/build" --quiet >&2
    read -ra flags < <(PKG_CONFIG_PATH=$other/prefix/lib/pkgconfig pkg-config --cflags --libs weft)
    cc -O2 tests/bench/{game_scenes,run_game}.c "${flags[@]}" -lm -Wl,-rpath,"$other/prefix/lib" \
        -o "$other/bench_game"
    programs+=("$other/bench_game")
fi

scenes=("$@")
((${#scenes[@]})) || mapfile -t scenes < <("${programs[0]}")
columns=$(printf ' %9s %9s %6s %7s' 'median ms' 'worst ms' draws KiB)
printf '%-25s%s%s\n' scene "$columns" "${commit:+ |$columns of $commit, and times faster}"
for scene in "${scenes[@]}"; do
    results=$(for ((round = 0; round < rounds; round++)); do
        for side in "${!programs[@]}"; do
            figures=$(GALLIUM_NOOP=1 GALLIUM_THREAD=0 "${programs[side]}" "$scene") || exit
            echo "$side $figures"
        done
    done)
    awk -v scene="$scene" '
        !($1 in median) || $2 < median[$1] { median[$1] = $2 }
        !($1 in worst) || $3 < worst[$1] { worst[$1] = $3 }
        { row[$1] = sprintf(" %9.3f %9.3f %6d %7d", median[$1], worst[$1], $4, $5) }
        END {
            printf "%-25s%s", scene, row[0]
            if (1 in row)
                printf " |%s %9.2f", row[1], median[1] / (median[0] > 0.001 ? median[0] : 0.001)
            print ""
        }' <<<"$results"
done
