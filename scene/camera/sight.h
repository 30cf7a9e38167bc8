/* What a camera makes of a node, through the panes around it. This reads the tree as it is now. */
#ifndef WEFT_SIGHT_H
#define WEFT_SIGHT_H

#include "node/nodes.h"

/* A camera's sight of one space. */
typedef struct weft_sight {
    const weft_camera_state *camera;
    weft_affine to_pixels; /* of the camera */
    weft_affine to_target; /* the same, but for a layer's texels while it is offscreen */
    weft_vec2 target_size;
    weft_box view; /* around all of the space that is drawn */
    /* Within a layer that has a size. It looks the same to every camera, so none may affect it. */
    bool is_offscreen;
    bool is_blind; /* a pane around it is not for this camera */
} weft_sight;

enum {
    /* In margins of a scope: the 4 pixels by which a smooth edge may pass its node's extent. */
    WEFT_FRINGE = 64
};

/* Steps into a space that `placement` maps to the sight's. */
void weft_sight_step(weft_sight *sight, weft_affine placement);

/* The box around what `to_pixels` maps into `pixels`, grown by `margin`. */
weft_box weft_view_through(weft_affine to_pixels, weft_rect pixels, float margin);

/* Whether the camera draws the node's layers. */
bool weft_camera_sees(const weft_scene *scene, const weft_camera_state *camera, uint32_t node);

/* Of the space of a pane's children, or with 0 of the world. */
weft_sight weft_sight_within(const weft_scene *scene, const weft_camera_state *camera,
                             uint32_t pane);

/* Of a node's own space. */
weft_sight weft_sight_of(const weft_scene *scene, const weft_camera_state *camera, uint32_t node);

/* What all the cameras together see of a list. */
typedef struct weft_coverage {
    weft_box box;
    bool is_seen;
    bool is_sparse; /* no one camera sees much of the box */
} weft_coverage;

weft_coverage weft_cameras_cover(const weft_scene *scene, const weft_draw_list *list);

#endif
