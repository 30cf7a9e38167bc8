#!/usr/bin/env bash
# Unpacks the Debian source package of each wrap into subprojects/, with Debian's patches and then
# our build files. A wrap is named after its package. No version is pinned, so that security updates
# are taken: apt checks each file against Debian's signed lists instead.
#
# usage: sources.sh CACHE_FOLDER
set -euo pipefail
mkdir -p "$1"
cache=$(realpath "$1")
cd "$(dirname "$0")/../../subprojects"

# The build files list sources, so they hold for one release of Debian. A wrap may name more, in a line
# such as "# Releases: trixie bookworm", and then the first that the mirror serves is taken.
default_suite=trixie

fail() {
    echo "export: $*" >&2
    exit 1
}

# mirror LABEL: the address from which this system takes that Debian archive.
mirror() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Label: $1" | sed -n 1p
}

# use_suite SUITE: sets `apt_options`, and fetches the suite's lists once in a run.
use_suite() {
    local suite=$1
    apt_options=(
        -qq -o Dir::Etc::SourceList="$cache/$suite/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$cache/$suite/lists" -o Dir::Cache="$cache/$suite"
        -o APT::Sandbox::User="$(id -un)"
    )
    [[ $fetched != *" $suite"* ]] || return 0
    fetched+=" $suite"
    local main security entry='deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]'
    main=$(mirror Debian)
    security=$(mirror Debian-Security)
    [[ $main ]] || fail "apt knows no Debian mirror to take sources from; run apt-get update"
    mkdir -p "$cache/$suite"/{lists,archives}/partial
    {
        echo "$entry $main $suite main"
        [[ ! $security ]] || echo "$entry $security $suite-security main"
    } >"$cache/$suite/sources.list"
    apt-get "${apt_options[@]}" update --error-on=any ||
        fail "cannot fetch the list of Debian's source packages"
}

# unpack NAME VERSION
unpack() {
    local folder=$cache/download
    rm -rf "$folder"
    mkdir "$folder"
    (cd "$folder" && apt-get "${apt_options[@]}" source --download-only --only-source "$1=$2" &&
        dpkg-source -q --no-check --no-copy --extract ./*.dsc source) >/dev/null || return
    mv "$folder/source" "$1"
    rm -rf "$folder"
}

# While a mirror is catching up, it can list a version whose files it does not have.
unpack_newest() {
    local suites suite version
    suites=$(sed -n 's/^# Releases: //p' "$1.wrap")
    for suite in ${suites:=$default_suite}; do
        use_suite "$suite"
        for version in $(apt-cache "${apt_options[@]}" showsrc --only-source "$1" |
            sed -n 's/^Version: //p' | sort --version-sort --reverse); do
            echo "export: fetching $1 $version" >&2
            unpack "$1" "$version" && return
        done
    done
    fail "the Debian mirror does not serve the source package $1 of $suites"
}

fetched=
for wrap in *.wrap; do
    name=${wrap%.wrap}
    [[ -d $name ]] || unpack_newest "$name"
    cp -R --preserve=timestamps "packagefiles/$name/." "$name"
done
