/* What the visit keeps for a scene. visit.h describes its steps. */
#ifndef SCENE_RENDER_RENDER_STATE_H
#define SCENE_RENDER_RENDER_STATE_H

#include "draw_list.h"
#include "engine/geometry/convex.h"
#include "picture.h"
#include "plain_walk.h"
#include "screen.h"
#include "view.h"

/* One camera's drawing of one render group. */
typedef struct weft_pass {
    const weft_camera_state *camera;
    weft_box view;               /* in the space of its view */
    uint32_t layers;             /* of the group */
    float antialias_margin;      /* by which a node that is not a quad may pass its extent */
    bool is_offscreen;           /* see weft_view_context */
    const weft_picture *picture; /* of the camera, while its scene is being drawn into that */
} weft_pass;

typedef struct weft_render_state {
    weft_pass drawing;
    weft_lists lists;
    weft_plain_nodes plain_nodes;
    WEFT_ARRAY(weft_node) waiting_huds; /* for the picture that is being drawn */
    bool has_queued_lists;              /* the frame under way reads them */
    bool has_edits;                     /* a draw function has changed the tree during this visit */
    uint32_t volatile_count; /* of what was drawn that may differ in the next frame, or by camera */
    weft_triangles grid_mesh;    /* working memory */
    uint32_t visited_generation; /* nodes of later ones are not in the frame's record */
    uint32_t restorations;       /* of the renderer's, those that the scene has been told of */
    bool has_late_changes;       /* the user's code will run between this visit and the upload */
    bool repaints_all;           /* no cached image of a render group is reused */
    bool is_muted;               /* the node that is drawing has failed before */
    bool has_reported_sampling;  /* of a camera's own target */

    weft_screen_desc screen;
    weft_cameras cameras;
    weft_camera_state screen_camera; /* see overlay.h */
    weft_vec2 slide;                 /* in pixels: how far a transition has moved the view */
    weft_color background;
    bool keeps_framebuffer;
} weft_render_state;

/* scene.c: leaves an idle engine as it was created, but for its size and mounts. */
bool weft_scene_reset(weft_engine engine);

#endif
