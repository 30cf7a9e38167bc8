/* Groups that do not move with the camera as the world does. Scrolling them uploads no geometry.
 * Within a layer that has a size, they are plain groups. */
#ifndef WEFT_PARALLAX_H
#define WEFT_PARALLAX_H

#include <weft/node.h>

typedef struct weft_parallax_desc {
    const char *name;
    weft_vec2 position; /* where it lies while the camera has no centre set */
    weft_vec2 factor;   /* how fast it scrolls: 0 is not at all, and 1 is with the world */
    /* For content that repeats at this distance, and is that much larger than the view: it is moved
     * by whole periods so that it never runs out. 0 is no repeat along that axis. */
    weft_vec2 period;
} weft_parallax_desc;

WEFT_API weft_node weft_parallax_create(weft_node parent, const weft_parallax_desc *desc);

typedef struct weft_hud_desc {
    const char *name;
    weft_vec2 position;
} weft_hud_desc;

/* Its children are placed in the screen's design units, whatever the camera and its ancestors'
 * transforms. It takes its turn in the tree, and only the first camera that sees its layers draws
 * it: from the top left of its viewport, if it has one. */
WEFT_API weft_node weft_hud_create(weft_node parent, const weft_hud_desc *desc);

#endif
