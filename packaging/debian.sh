#!/usr/bin/env bash
# debian.sh FOLDER: builds Debian packages of this tree, and leaves them in FOLDER.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# dpkg wants debian/ at the top of the source and writes beside it, so it gets a copy.
mkdir "$work/weft"
tar -C "$root" --exclude='./build*' --exclude=./.git --exclude=./subprojects --exclude=node_modules -c . |
    tar -C "$work/weft" -x
cp -r "$root/packaging/debian" "$work/weft"
cp "$root/LICENSE" "$work/weft/debian/copyright"
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$root/meson.build")
cat >"$work/weft/debian/changelog" <<END
weft ($version) unstable; urgency=medium

  * Built from Weft's source.

 -- $(sed -n 's/^Maintainer: //p' "$root/packaging/debian/control")  $(date -R)
END

(cd "$work/weft" && dpkg-buildpackage --build=binary --no-sign >&2)
mkdir -p "$1"
rm -f "$1"/{libweft,weft_}*.deb
for package in "$work"/*.deb; do
    mv "$package" "$1"
    echo "$1/${package##*/}"
done
