/* Picking: which nodes lie under a point of the screen, in design units. The point is carried down
 * through each camera's view context, and tested against the clips on the way. These functions read
 * the tree as it is now, drawn or not, and report nothing. */
#ifndef SCENE_RENDER_PICK_H
#define SCENE_RENDER_PICK_H

#include "view.h"

typedef struct weft_pick_hit {
    uint32_t node;
    uint32_t camera; /* its index; overlays count on from the last possible camera */
    weft_vec2 local;
} weft_pick_hit;

/* Whether a camera shows the node there, through the clips around it. `area` is in the node's
 * space; NULL is its extent. */
bool weft_node_hit(const weft_scene *scene, uint32_t node, weft_vec2 point, const weft_rect *area,
                   weft_pick_hit *hit);

/* Whether the first is drawn over the second. */
bool weft_hit_is_above(const weft_scene *scene, const weft_pick_hit *first,
                       const weft_pick_hit *second);

/* The point in the node's space, masked or not. It is seen through the uppermost of the node's
 * cameras whose viewport holds it, or else through the first. */
bool weft_node_unproject(const weft_scene *scene, uint32_t node, weft_vec2 point, weft_vec2 *local);

/* The position that would put the node's origin at the point. */
bool weft_node_unproject_position(const weft_scene *scene, uint32_t node, weft_vec2 point,
                                  weft_vec2 *position);

/* From the node's space to the screen's pixels, through the first camera that draws it there. */
bool weft_node_to_pixels(const weft_scene *scene, uint32_t node, weft_affine *transform);

/* Whether a point of the node's own space is on what it draws. */
bool weft_node_contains(const weft_scene *scene, uint32_t node, weft_vec2 local);

#endif
