#!/usr/bin/env bash
# notices.sh LINK_MAP [TITLE FILE]: prints the licence notices of Weft, of the toolchain's runtime if
# one is given, and of each library that has code in the map.
set -euo pipefail
map=$(realpath "$1")
cd "$(dirname "$0")/../.."
grep -q '\.o' "$map" || { echo "export: the linker's map names no objects" >&2 && exit 1; }

shown=()

# notice TITLE FILE
notice() {
    printf '\n%s\n%s\n\n' "$1" "${1//?/=}"
    cat "$2"
    shown+=("$2")
}

echo 'This program contains the following software. The libraries were built from the source packages'
echo "of Debian that are named here, and the notices are those packages' own."
notice Weft LICENSE
(($# == 1)) || notice "$2" "$3"
notice glad /usr/share/doc/python3-glad/copyright
for wrap in subprojects/*.wrap; do
    folder=${wrap%.wrap}
    # stb is only headers, which are compiled as a part of Weft.
    if [[ $folder == */libstb ]] || grep -qF "/$folder/" "$map"; then
        notice "$(sed -n '1s/) .*/)/p' "$folder/debian/changelog")" "$folder/debian/copyright"
    fi
done

# Debian's notices only point to the text of the common licences.
grep -ohP '/usr/share/common-licenses/[\w.-]*\w' "${shown[@]}" | sort -u | while read -r file; do
    [[ ! -f $file ]] || notice "$file" "$file"
done
