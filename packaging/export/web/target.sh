# The web: a page, Emscripten's script and WebAssembly, and one file of assets.
# shellcheck shell=bash disable=SC2034,SC2154 # export.sh sources this
nm=llvm-nm-14
program_suffix=.js
system_libraries=()
runtime_notices=('Emscripten, with its C library' /usr/share/doc/emscripten/copyright)

prepare_toolchain() {
    # Emscripten's optimiser needs Debian's acorn, which another maker's Node.js does not find.
    export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
}

# The page is told the sizes of its files, which a server that compresses them would not tell it.
write_page() {
    local data_size=0
    [[ ! -f $site/game.data ]] || data_size=$(stat -c %s "$site/game.data")
    sed -e "s/@WASM_SIZE@/$(stat -c %s "$site/game.wasm")/" -e "s/@DATA_SIZE@/$data_size/" \
        "$here/web/index.html" >"$site/index.html"
    cp "$here/web/page.js" "$site"
    [[ $game != "$here/gallery" ]] || "$here/gallery/add_pages.sh" "$site"
}

assemble() {
    local options=(
        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sENVIRONMENT=web -sEXIT_RUNTIME
        -sFORCE_FILESYSTEM --js-library "$root/engine/platform/web/browser.js"
        --js-library "$root/engine/platform/web/storage.js"
    )
    if [[ $is_debug ]]; then options+=(-O1 --profiling-funcs); else options+=(-Os); fi
    if game_calls 'weft_director_frame|weft_engine_present'; then
        say 'the game has its own loop; with weft_director_run() it would be smaller and faster'
        options+=(-sASYNCIFY -sASYNCIFY_IMPORTS=weft_page_await_frame -sASYNCIFY_STACK_SIZE=65536)
    fi
    [[ ! $is_tests ]] || options+=(--pre-js "$here/web/tests.js")
    [[ ! -s $stage/signatures ]] || options+=(--preload-file "${stage//@/@@}/assets@/assets")
    link_game "${options[@]}" "$@" -o "$site/game.js"
    write_page
}
