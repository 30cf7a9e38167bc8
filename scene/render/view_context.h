/* A view context is how one camera sees one space: its transform to pixels, and the part of it that
 * is in view. It starts at the world, and each render group on the way down may change it. Culling,
 * drawing and picking all use it. These functions read the tree as it is now. */
#ifndef SCENE_RENDER_VIEW_CONTEXT_H
#define SCENE_RENDER_VIEW_CONTEXT_H

#include "camera.h"
#include "view.h"

typedef struct weft_view_context {
    const weft_camera_state *camera;
    weft_affine to_pixels; /* of the camera */
    weft_affine to_target; /* the same, or to the texels of its picture or of a layer node */
    weft_vec2 target_size;
    weft_box view; /* around all of the space that is drawn */
    /* Within a layer node that has a size, which looks the same to every camera. */
    bool is_offscreen;
    bool is_excluded; /* this camera does not draw a render group around it */
    /* The target's pixels to a unit that nothing zooms or scales: the screen's density, 1 in a
     * camera's target or pixelated picture, or the resolution of the enclosing layer node.
     * weft_render_group_view() leaves it 0. */
    weft_vec2 density;
} weft_view_context;

enum {
    /* The 4 pixels by which an anti-aliased edge may pass its node's extent, in units of a scope's
     * margin. */
    WEFT_ANTIALIAS_MARGIN = 64
};

/* Steps into a space that `placement` maps to the view context's. */
void weft_view_context_step(weft_view_context *view_context, weft_affine placement);

/* The box around what `to_pixels` maps into `pixels`, grown by `margin`. */
weft_box weft_view_through(weft_affine to_pixels, weft_rect pixels, float margin);

/* The part of a view that a clip leaves, with a margin of a few pixels. */
weft_box weft_view_within_clip(weft_box view, weft_node_linear to_pixels, weft_rect clip);

/* Whether the camera draws the node's layers. */
bool weft_camera_sees(const weft_scene *scene, const weft_camera_state *camera, uint32_t node);

/* Of the space of a render group's children, or with 0 of the world. */
weft_view_context weft_view_context_within(const weft_scene *scene, const weft_camera_state *camera,
                                           uint32_t group);

/* Of a node's own space. */
weft_view_context weft_view_context_of(const weft_scene *scene, const weft_camera_state *camera,
                                       uint32_t node);

/* The same for the camera that is drawing. */
weft_view_context weft_view_context_drawing(const weft_scene *scene, uint32_t node);

#endif
