/* A clip shows its descendants only within a rectangle or a mask, however it is turned and whatever
 * their global z. Pointers miss what it hides. */
#ifndef WEFT_CLIP_H
#define WEFT_CLIP_H

#include <weft/node.h>

typedef struct weft_clip_desc {
    const char *name;
    weft_vec2 position;
    weft_vec2 size; /* from its origin rightwards and down; unused once it has a mask */
    bool invert;    /* shows what lies outside instead */
    float cutoff;   /* the least alpha at which a mask's pixel counts; default 0.5 */
} weft_clip_desc;

/* Clips, masks, layers, grids, parallax and HUD nodes together nest 16 deep. */
WEFT_API weft_node weft_clip_create(weft_node parent, const weft_clip_desc *desc);

WEFT_API bool weft_clip_set_size(weft_node clip, weft_vec2 size);

/* The clip's mask, which the first call makes: a child whose descendants are never seen, but whose
 * pixels take the place of the rectangle. Destroying it brings the rectangle back. */
WEFT_API weft_node weft_clip_mask(weft_node clip);

#endif
