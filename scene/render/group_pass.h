/* A render group may draw some of its descendants in passes of its own, as a lighting node does its
 * lights. Such a node is VOLATILE and invisible, and its draw function only lists it with the
 * group, which leaves culling to the visit. The group then queues each list as a pass. The nodes'
 * quads are retained like any other geometry, so those that move send only their rows. */
#ifndef SCENE_RENDER_GROUP_PASS_H
#define SCENE_RENDER_GROUP_PASS_H

#include "scene/graph/node_kind.h"

typedef struct weft_group_pass {
    const uint32_t *nodes;
    uint32_t count;
    uint32_t material;
    /* Writes a node's quads. They must be the same in every pass, until the node is invalidated. */
    bool (*write)(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer,
                  uint32_t material);
} weft_group_pass;

/* Queues the pass in the current scope. `entries` must then stay as it is until the frame ends. */
bool weft_group_pass_draw(weft_scene *scene, const weft_group_pass *pass, weft_indices *entries);

/* Within the visit: invalidates the quads of such a node, in time for the next pass. */
void weft_group_pass_invalidate(weft_scene *scene, uint32_t node);

/* The nearest render group around the node that has a space of its own, or 0. It is also 0 if the
 * node is too deep for the GPU to place it. */
uint32_t weft_group_pass_owner(const weft_scene *scene, uint32_t node);

#endif
