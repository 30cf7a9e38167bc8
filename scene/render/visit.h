/* The visit turns the tree into commands, in two steps. First update.c reads the graph's change
 * log, and brings the derived state up to date: draw order (draw_order.c), transforms and tints
 * (propagate.c), and each render group's draw list (draw_list.h). Nodes that did not change are not
 * touched. Then, in visit.c, each camera draws the world's list: a retained segment submits its
 * cached list, and a streamed one emits the nodes that are in view (emit.h). */
#ifndef SCENE_RENDER_VISIT_H
#define SCENE_RENDER_VISIT_H

#include "render_group.h"
#include "render_state.h"

/* Within a frame of the renderer. */
bool weft_visit(weft_scene *scene);

/* update.c */

/* Brings the draw lists up to date. At the plain level each is left with all its nodes pending. */
bool weft_lists_update(weft_scene *scene);

/* draw_order.c */

/* Siblings are drawn in order of this key, and then in the order of their links. */
static inline uint64_t weft_sibling_key(const weft_scene *scene, uint32_t node, bool sorts_by_y)
{
    return (uint64_t)((uint32_t)scene->links[node].z ^ 0x80000000u) << 32 |
           (sorts_by_y ? weft_float_key(scene->states[node].position.y) : 0);
}

/* Whether the first is drawn over the second, by the tree as it is now. The numbers below cache
 * this comparison for the visit. */
bool weft_draws_over(const weft_scene *scene, uint32_t first, uint32_t second);

/* Four million nodes take three numbers each at most, which this step fits in 64 bits. */
#define WEFT_ORDER_STEP ((uint64_t)1 << 40)

/* Gives the walk's current stop the next order, `step` after `*last`. */
void weft_order_assign(weft_scene *scene, const weft_walk *walk, uint64_t *last, uint64_t step);

/* Removes the nodes whose order is dirty from their lists, and numbers them between their
 * neighbours. False if it would be quicker to number the whole tree. */
bool weft_order_changes(weft_scene *scene);

/* propagate.c */

/* Derives a node's colour, visibility and space from its parent's, which must be up to date. */
void weft_propagate_node(weft_scene *scene, uint32_t node, bool restyle);

/* Does that for the changed nodes and their descendants, and updates their draw lists. */
bool weft_propagate_changes(weft_scene *scene);

#endif
