/* The screen is measured in design units, so that a game is laid out once for every window and
 * density. Until a design size is given, a unit is a point of the window, or headless a pixel. */
#ifndef WEFT_SCREEN_H
#define WEFT_SCREEN_H

#include <weft/node.h>

/* What happens where the window's shape is not the design's. The design is always centred. */
typedef enum weft_fit {
    WEFT_FIT_LETTERBOX, /* all of it shows, with bars beside it */
    WEFT_FIT_FILL,      /* it fills the window, and its edges are cut off */
    WEFT_FIT_STRETCH,   /* it fills the window, distorted */
    WEFT_FIT_EXPAND,    /* all of it shows, and more of the world in place of bars */
    WEFT_FIT_INTEGER    /* letterboxed at a whole number of pixels to a unit, where one fits */
} weft_fit;

typedef enum weft_pixel_art {
    WEFT_PIXEL_ART_OFF,
    WEFT_PIXEL_ART_NEAREST, /* every node that sets no filter takes the nearest one */
    /* Cameras also draw with one texel to a design unit, and their pictures are then enlarged. All
     * that is in them stays on that grid, while the camera still moves by the screen's pixels. HUD
     * nodes, but for those of negative z, and overlay scenes keep the screen's resolution. */
    WEFT_PIXEL_ART_DESIGN_GRID
} weft_pixel_art;

typedef struct weft_screen_desc {
    weft_vec2 size; /* the design resolution, from 1 to a million a side; default none */
    weft_fit fit;
    weft_color bars; /* opaque; default black */
    /* Puts cameras and the corners of sprites, tiles and glyphs on whole pixels, so that pixel art
     * does not shimmer as it moves. A node that a camera follows is rounded together with it. */
    bool snap;
    weft_pixel_art pixel_art;
} weft_screen_desc;

/* Replaces all of the earlier settings. */
WEFT_API bool weft_screen_configure(weft_engine engine, const weft_screen_desc *desc);

/* The visible area, in design units. It need not start at (0, 0). */
WEFT_API weft_rect weft_screen_area(weft_engine engine);

/* Between the framebuffer's pixels and design units. */
WEFT_API weft_vec2 weft_screen_to_design(weft_engine engine, weft_vec2 pixel);
WEFT_API weft_vec2 weft_screen_to_pixels(weft_engine engine, weft_vec2 point);

/* Keeps the node's position `offset` design units from a point of the screen's area: (0, 0) is its
 * top left and (1, 1) its bottom right. Unpinning leaves it where it is, pinned or not. */
WEFT_API bool weft_node_pin(weft_node node, weft_vec2 anchor, weft_vec2 offset);
WEFT_API bool weft_node_unpin(weft_node node);

#endif
