#!/usr/bin/env bash
# add_pages.sh SITE: turns the exported page into the gallery's player, and adds the gallery's own page
# and the source of each demo.
set -euo pipefail
site=$(realpath "$1")
cd "$(dirname "$0")"

sed '/<script src="page.js">/r controls.html' "$site/index.html" >"$site/play.html"
cp index.html gallery.js player.js "$site"

mkdir "$site/source"
cd ../../..
grep -roP --include='*.c' '^const demo demo_\K\w+' demos | while IFS=: read -r file name; do
    files=("$file")
    if [[ -f ${file%/*}/game.h ]]; then # a game, which has the folder to itself
        mapfile -t -O 1 files < <(printf '%s\n' "${file%/*}"/*.[ch] | grep -vxF "$file")
    fi
    tail --verbose --lines=+1 "${files[@]}" >"$site/source/${name//_/-}.txt"
done
