/* The visit: brings what is derived from the tree up to date, and turns it into commands. */
#ifndef SCENE_RENDER_VISIT_H
#define SCENE_RENDER_VISIT_H

#include "render_group.h"
#include "render_state.h"

/* Within a frame of the renderer. */
bool weft_visit(weft_scene *scene);

/* update.c */

/* Brings the draw lists up to date. At the plain level each is left with its nodes as arrivals. */
bool weft_lists_update(weft_scene *scene);

/* order.c */

/* Four million nodes take three numbers each at most, which this step fits in 64 bits. */
#define WEFT_FRESH_STEP ((uint64_t)1 << 40)

/* Gives the node that the walk has met the next order, `step` after `*last`. */
void weft_order_assign(weft_scene *scene, const weft_walk *walk, uint64_t *last, uint64_t step);

/* Evicts the changed nodes that have a new place, and fits them between their neighbours. False if
 * it would be quicker to order the whole tree. */
bool weft_order_changes(weft_scene *scene);

/* settle.c */

/* Derives a node's colour, visibility and space from its parent's, which must be settled. */
void weft_settle_node(weft_scene *scene, uint32_t node, bool restyle);

/* Settles the changed nodes and their descendants, and tells the draw list. */
bool weft_settle_changes(weft_scene *scene);

#endif
