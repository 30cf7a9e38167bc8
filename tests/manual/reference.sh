#!/usr/bin/env bash
# Prints the API reference, with the headers in the order of their layers.
set -euo pipefail
cd "$(dirname "$0")/../.."
export LC_ALL=C
mapfile -t headers < <(printf '%s\n' {engine,renderer,scene}/include/weft/*.h | grep -v '/weft\.h$')
awk -f tests/manual/reference.awk "${headers[@]}" | sed '${/^$/d}'
