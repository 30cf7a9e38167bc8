/* What a camera makes of a node, through the render groups around it. This reads the tree as it is
 * now. */
#ifndef SCENE_RENDER_VIEW_CONTEXT_H
#define SCENE_RENDER_VIEW_CONTEXT_H

#include "camera.h"
#include "view.h"

/* A camera's view context of one space. */
typedef struct weft_view_context {
    const weft_camera_state *camera;
    weft_affine to_pixels; /* of the camera */
    weft_affine to_target; /* the same, but for a layer's texels while it is offscreen */
    weft_vec2 target_size;
    weft_box view; /* around all of the space that is drawn */
    /* Within a layer that has a size. It looks the same to every camera, so none may affect it. */
    bool is_offscreen;
    bool is_excluded; /* a render group around it is not for this camera */
} weft_view_context;

enum {
    /* In margins of a scope: the 4 pixels by which a smooth edge may pass its node's extent. */
    WEFT_ANTIALIAS_MARGIN = 64
};

/* Steps into a space that `placement` maps to the view context's. */
void weft_view_context_step(weft_view_context *view_context, weft_affine placement);

/* The box around what `to_pixels` maps into `pixels`, grown by `margin`. */
weft_box weft_view_through(weft_affine to_pixels, weft_rect pixels, float margin);

/* Whether the camera draws the node's layers. */
bool weft_camera_sees(const weft_scene *scene, const weft_camera_state *camera, uint32_t node);

/* Of the space of a render group's children, or with 0 of the world. */
weft_view_context weft_view_context_within(const weft_scene *scene, const weft_camera_state *camera,
                                           uint32_t group);

/* Of a node's own space. */
weft_view_context weft_view_context_of(const weft_scene *scene, const weft_camera_state *camera,
                                       uint32_t node);

#endif
