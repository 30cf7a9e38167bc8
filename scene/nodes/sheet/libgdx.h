/* A libGDX texture atlas as plain data, close to the form of its file. Both sprite sheets and
 * skeletons are built from it. */
#ifndef SCENE_NODES_SHEET_LIBGDX_H
#define SCENE_NODES_SHEET_LIBGDX_H

#include "engine/base/array.h"
#include "engine/base/failure.h"

#include <weft/texture.h>

typedef struct weft_libgdx_page {
    const char *image;
    weft_vec2 size; /* zero if the file does not say */
    weft_texture_desc sampling;
} weft_libgdx_page;

typedef struct weft_libgdx_region {
    const char *name;
    size_t line;
    uint32_t page;
    weft_rect bounds;       /* its corner on the page, and its size when upright */
    weft_vec2 trim, size;   /* the pixels cut from the left and the top, and the untrimmed size */
    uint32_t quarter_turns; /* anticlockwise */
    float index;            /* in a numbered series, or -1 */
    weft_rect middle;       /* the part of a nine-patch that stretches, or all zeros */
} weft_libgdx_region;

typedef struct weft_libgdx_atlas {
    WEFT_ARRAY(weft_libgdx_page) pages;
    WEFT_ARRAY(weft_libgdx_region) regions;
} weft_libgdx_atlas;

/* Modifies `text` in place, and the atlas's names point into it. Keeps the line number of
 * `error_context` current. The atlas must start as zeros, and must be freed even after a
 * failure. */
bool weft_libgdx_parse(weft_libgdx_atlas *atlas, char *text, weft_error_context *error_context);
void weft_libgdx_free(weft_libgdx_atlas *atlas);

#endif
