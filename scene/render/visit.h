/* The visit turns the tree into commands, in three steps. First update.c reads the graph's change
 * log, and brings the draw lists up to date (draw_list.h). Nodes that did not change are not
 * touched, and nor are most of those that only moved. Then the rows of the node table that changed
 * are sent to the GPU. Last, in visit.c, each camera draws the world's lists (emit.h). */
#ifndef SCENE_RENDER_VISIT_H
#define SCENE_RENDER_VISIT_H

#include "render_group.h"
#include "render_state.h"

/* Within a frame of the renderer, and once in it. weft_visit_end() must follow that frame's end. */
bool weft_visit(weft_scene *scene);
void weft_visit_end(weft_scene *scene);

/* update.c */

bool weft_lists_update(weft_scene *scene);

/* draw_order.c */

/* Whether the first is drawn over the second. */
bool weft_draws_over(const weft_scene *scene, uint32_t first, uint32_t second);

#endif
