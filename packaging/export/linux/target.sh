# x86-64 Linux, by this system's GCC against an old glibc.
# shellcheck shell=bash disable=SC2034,SC2154 # export.sh sources this
# shellcheck source=packaging/export/desktop.sh
source "$here/desktop.sh"

glibc=2.17
nm=x86_64-linux-gnu-nm
program_suffix=''
system_libraries=(-ldl -lm -lpthread -lrt)
runtime_notices=()

prepare_toolchain() {
    local sysroot=$cache/toolchain/x86_64-conda-linux-gnu/sysroot
    if [[ ! -f $cache/sysroot.ini ]]; then
        command -v micromamba >/dev/null ||
            fail "install micromamba, through which the export takes glibc $glibc from conda-forge"
        say "fetching glibc $glibc"
        rm -rf "$cache/toolchain"
        micromamba create --yes --quiet --root-prefix "$cache/mamba" --prefix "$cache/toolchain" \
            --override-channels --channel conda-forge "sysroot_linux-64=$glibc" >&2 ||
            fail "conda-forge did not serve glibc $glibc"
        printf "[constants]\nsysroot = '''%s'''\n" "$sysroot" >"$cache/sysroot.ini"
    fi
    cross_files=("$cache/sysroot.ini" "${cross_files[@]}")
}

# A library of this system's that the game links by hand would keep it from starting elsewhere.
check_portability() {
    local needed newest
    needed=$(objdump -p "$1" | awk '$1 == "NEEDED" && $2 !~ /^(lib(c|m|dl|rt|pthread)\.so|ld-linux)/ { print $2 }')
    [[ ! $needed ]] || fail "$game needs ${needed//$'\n'/, }, which players may lack; link it statically"
    newest=$({ objdump -T "$1" | grep -oP 'GLIBC_\K[\d.]+' && echo "$glibc"; } | sort --version-sort | tail -1)
    [[ $newest == "$glibc" ]] || fail "$game needs glibc $newest, which players may lack"
}

assemble() {
    link_program x86_64-linux-gnu- "$@"
    check_portability "$work/$linked"
}
