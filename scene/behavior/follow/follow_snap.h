/* Keeps a followed node steady on a screen that snaps to pixels.
 *
 * If the camera and the node were each rounded by themselves, the node would hop between two pixels
 * even while its true place on the screen is constant. So it is that place which is rounded. For
 * the time that a frame is drawn, the node is moved to a whole pixel of the world, and the camera
 * to the whole pixel that shows the node at the rounded place. */
#ifndef SCENE_BEHAVIOR_FOLLOW_FOLLOW_SNAP_H
#define SCENE_BEHAVIOR_FOLLOW_FOLLOW_SNAP_H

#include "scene/director/feature.h"
#include "scene/render/camera.h"

/* What was moved for one camera. */
typedef struct weft_follow_snap {
    weft_camera camera;
    weft_vec2 center, drawn_center;
    weft_node node; /* none if it was not moved */
    weft_vec2 position, drawn_position;
} weft_follow_snap;

typedef struct weft_follow_snaps {
    weft_follow_snap items[WEFT_MAX_CAMERAS];
    uint32_t count;
} weft_follow_snaps;

/* A feature's `before_visit` and `restore`, whose state is a weft_follow_snaps. */
bool weft_follow_snaps_apply(weft_scene *scene, void *state);
void weft_follow_snaps_restore(weft_scene *scene, void *state);

#endif
