/* A libGDX atlas as its file has it. Sheets and skeletons both start from this. */
#ifndef SCENE_NODES_SHEET_LIBGDX_H
#define SCENE_NODES_SHEET_LIBGDX_H

#include "engine/base/array.h"
#include "engine/base/failure.h"

#include <weft/texture.h>

typedef struct weft_libgdx_page {
    const char *image;
    weft_vec2 size; /* or zero */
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
    weft_rect middle;       /* of a nine-patch, or zero */
} weft_libgdx_region;

typedef struct weft_libgdx_atlas {
    WEFT_ARRAY(weft_libgdx_page) pages;
    WEFT_ARRAY(weft_libgdx_region) regions;
} weft_libgdx_atlas;

/* Cuts up `text`, into which the names point, and keeps `place`'s line number current. The atlas
 * starts as zeros, and must be freed whatever happens. */
bool weft_libgdx_parse(weft_libgdx_atlas *atlas, char *text, weft_error_context *place);
void weft_libgdx_free(weft_libgdx_atlas *atlas);

#endif
