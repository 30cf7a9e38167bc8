# shellcheck shell=bash
# What the tests of the weft command share. Sourcing it moves to an empty folder; $weft is the
# command and $source_root the checkout. `check FUNCTION` runs one test, which fails at its first
# failing line, and the script fails if any test did.
set -u
weft=$WEFT_COMMAND
source_root=$WEFT_SOURCE_ROOT
export weft source_root
scratch=$(mktemp -d)
tests_run=0
tests_failed=0

finish() {
    local status=$?
    rm -rf "$scratch"
    exit $((status || tests_failed || !tests_run))
}
trap finish EXIT
cd "$scratch" || exit

check() {
    tests_run=$((tests_run + 1))
    (
        set -eE -o pipefail
        trap 'echo "# line $LINENO failed: $BASH_COMMAND" >&2' ERR
        mkdir "$1"
        cd "$1"
        "$1"
    )
    local status=$?
    tests_failed=$((tests_failed + (status != 0)))
    echo "$( ((status)) && echo 'not ')ok $tests_run - $1"
}

# COMMAND | prints [OPTION...] PATTERN: like grep -q, which would stop reading at the first match
# and so could kill the command with SIGPIPE.
prints() {
    grep "$@" >/dev/null
}

# fails_with STATUS TEXT COMMAND...: it exits so, and says TEXT on standard error.
fails_with() {
    local status=0
    "${@:3}" >stdout.txt 2>stderr.txt || status=$?
    if [[ $status != "$1" ]] || ! grep -qF -- "$2" stderr.txt; then
        echo "# wanted status $1 and \"$2\"; got $status and: $(cat stderr.txt)" >&2
        return 1
    fi
}

# code_after TEXT PAGE: the block of code that follows the first line to hold the text.
code_after() {
    awk -v text="$1" '
        index($0, text) { found = 1 }
        found && /^```/ { if (inside) exit; inside = 1; next }
        inside' "$2" | grep ''
}

# use_tree FOLDER: has pkg-config and the loader find a Weft that was installed with that DESTDIR.
use_tree() {
    local description
    description=$(find "$1" -name weft.pc)
    sed -i "s|^prefix=|&$1|" "$description"
    export PKG_CONFIG_PATH=${description%/*} LD_LIBRARY_PATH=${description%/pkgconfig/*}
}
