#!/bin/sh
# manual.sh WEFT TEMPLATE: prints the manual page. Its commands, options and demos are what the
# command itself lists, so the two cannot disagree.
set -eu
weft=$1

# Prints what the command does, as text that roff takes literally.
ask() {
    answer=$("$weft" "$@")
    printf '%s\n' "$answer" | sed 's/\\/\\e/g; s/-/\\-/g'
}

print_commands() {
    overview=$("$weft" --help)
    for name in $(printf '%s\n' "$overview" | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p'); do
        help=$(ask "$name" --help)
        printf '%s\n' "$help" | sed -nE '
            1s/^usage: (.*)/.SS \1/p
            2s/.*/\\\&&/p
            s/^  (\\-\\-[^ ]+) ([^ ]*) +(.*)/.TP\
\\fB\1\\fR \\fI\2\\fR\
\\\&\3/p'
    done
}

print_demos() {
    demos=$(ask demo --list)
    printf '%s\n' "$demos" | sed -E 's/^([^ ]+) +(.*)/.TP 14\
.B \1\
\\\&\2/'
}

while IFS= read -r line; do
    case $line in
    @TITLE@) printf '.TH WEFT 1 "" "%s"\n' "$(ask --version)" ;;
    @COMMANDS@) print_commands ;;
    @DEMOS@) print_demos ;;
    *) printf '%s\n' "$line" ;;
    esac
done <"$2"
