/* What node kinds and behaviours may ask about the cameras and the screen. These read the tree as
 * it is now. */
#ifndef SCENE_RENDER_VIEW_H
#define SCENE_RENDER_VIEW_H

#include "scene/graph/node_kind.h"

/* Creates the scene on first use. NULL after a report. */
weft_scene *weft_scene_of(weft_engine engine);

/* Pixels to a design unit. */
float weft_scene_density(const weft_scene *scene);

/* What the cameras see of a node's own space in this frame. */
typedef struct weft_views {
    weft_box box;       /* nothing can show outside it */
    float largest_area; /* of any one camera's part of that */
} weft_views;

weft_views weft_node_views(const weft_scene *scene, uint32_t node);

/* Within a draw function: the box that the camera now drawing sees, in the writer's space. */
weft_box weft_writer_view(const weft_scene *scene, const weft_geometry_writer *writer);

/* How far, in the node's own space, to shift content that is to scroll `factor` times as fast as
 * the world does under the main camera. It is zero while the camera looks at the point `origin`. */
weft_vec2 weft_node_parallax_shift(const weft_scene *scene, uint32_t node, weft_vec2 factor,
                                   weft_vec2 origin);

/* culling.c */

/* The box within which to keep geometry ready for a view that was `last_view` a frame ago: the
 * view, a border of `border` times its size, and up to a whole view more where it is heading. */
weft_box weft_view_ahead(weft_box view, weft_box last_view, float border);

#endif
