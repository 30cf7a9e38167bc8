/* Parallax and HUD nodes are groups that do not scroll with the camera as the world does. Scrolling
 * them uploads no geometry. Inside a layer node that has a size, they are plain groups. */
#ifndef WEFT_PARALLAX_H
#define WEFT_PARALLAX_H

#include <weft/node.h>

typedef struct weft_parallax_desc {
    const char *name;
    weft_vec2 position; /* where it is while the camera is at its default centre */
    weft_vec2 factor;   /* how fast it scrolls: 0 is not at all, and 1 is with the world */
    /* For content that repeats at this distance, and is larger than the view by at least that much.
     * The node is moved by whole periods, so the content never runs out. 0 means no repeat on that
     * axis. */
    weft_vec2 period;
} weft_parallax_desc;

WEFT_API weft_node weft_parallax_create(weft_node parent, const weft_parallax_desc *desc);

typedef struct weft_hud_desc {
    const char *name;
    weft_vec2 position;
} weft_hud_desc;

/* A HUD node's children are positioned in the screen's design units, whatever the camera and the
 * transforms of its ancestors. It is drawn in tree order, and only by the first camera that sees
 * its camera layers. If that camera has a viewport, the origin is the viewport's top left. */
WEFT_API weft_node weft_hud_create(weft_node parent, const weft_hud_desc *desc);

#endif
