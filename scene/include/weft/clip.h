/* A clip node shows its descendants only inside a rectangle or a mask, at any rotation and whatever
 * their global z. Pointers do not hit what it hides. */
#ifndef WEFT_CLIP_H
#define WEFT_CLIP_H

#include <weft/node.h>

typedef struct weft_clip_desc {
    const char *name;
    weft_vec2 position;
    weft_vec2 size; /* with its top left at the origin; unused once there is a mask */
    bool invert;    /* shows what lies outside instead */
    /* By default the descendants fade with the mask's alpha, so its edges are smooth. A cutoff
     * makes them hard: it is the lowest alpha that counts as inside the mask. */
    float cutoff;
} weft_clip_desc;

/* Clip nodes, masks, and layer, grid, parallax and HUD nodes can nest up to 16 deep in total. */
WEFT_API weft_node weft_clip_create(weft_node parent, const weft_clip_desc *desc);

WEFT_API bool weft_clip_set_size(weft_node clip, weft_vec2 size);
WEFT_API weft_vec2 weft_clip_size(weft_node clip);

/* Returns the clip node's mask, which the first call creates. The mask is a child whose descendants
 * are never visible; their pixels replace the rectangle as the area that shows. Destroying the mask
 * restores the rectangle. */
WEFT_API weft_node weft_clip_mask(weft_node clip);

#endif
