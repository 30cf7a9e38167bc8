/* What the kinds of pane share. */
#ifndef WEFT_PANES_H
#define WEFT_PANES_H

#include "visit/visit.h"

#include <weft/clip.h>

enum {
    WEFT_PANE_FLAGS = WEFT_NODE_DRAWS | WEFT_NODE_VOLATILE | WEFT_NODE_UNBOUNDED
};

/* The renderer's scope, looking through a sight from weft_visit_sight(). */
static inline weft_scope weft_pane_scope(const weft_scene *scene, const weft_sight *sight)
{
    weft_scope scope = scene->renderer->scope;
    weft_scope_set_view(&scope, weft_snap_view(scene, sight->to_target));
    return scope;
}

/* Gives one white quad that shows all of a material's texture, with the pen as it is. */
static inline bool weft_pane_fill(weft_renderer *renderer, uint32_t material, weft_rect area)
{
    weft_quad quad = weft_quad_of_rect(area, WEFT_WHITE);
    return material &&
           weft_pen_quads(&renderer->pen, material, &(weft_quads_desc){.quads = &quad, .count = 1});
}

/* The same untinted, as a group of its own. */
static inline bool weft_pane_fill_in(weft_renderer *renderer, const weft_scope *scope,
                                     weft_clearing clear, uint32_t material, weft_rect area)
{
    if (!weft_renderer_open_group(renderer, scope, clear, 0))
        return false;
    renderer->pen.tint = WEFT_NO_TINT;
    bool ok = weft_pane_fill(renderer, material, area);
    return weft_renderer_close_group(renderer) && ok;
}

/* clip.c. A class that has the first two is a clip by another name, and is born through the third.
 */
extern const weft_pane_class weft_clip_pane;
bool weft_clip_draw(weft_scene *scene, uint32_t clip);
uint32_t weft_clip_add(weft_scene *scene, uint32_t parent, const weft_node_class *class,
                       const weft_clip_desc *desc);

#endif
