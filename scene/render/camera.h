/* A scene's cameras. A camera maps the world to its frame, which is its viewport in design units or
 * its target in texels. The projection then maps that frame to pixels. */
#ifndef SCENE_RENDER_CAMERA_H
#define SCENE_RENDER_CAMERA_H

#include <weft/camera.h>

struct weft_scene;

enum {
    WEFT_MAX_CAMERAS = 16
};

/* How a following camera was last drawn on a screen that snaps, along one axis and in pixels. */
typedef struct weft_snapped_axis {
    float view, snapped_view; /* the view's translation */
    float node_on_screen;
} weft_snapped_axis;

typedef struct weft_camera_state {
    weft_camera handle;
    uint64_t instance; /* unique, whereas the main cameras of stacked scenes share a handle */
    bool has_center;
    weft_vec2 center;
    float zoom, rotation;
    weft_rect viewport, bounds;
    uint32_t layers, target;
    weft_color background;
    bool keeps_target;
    struct weft_offscreen *image; /* its filters and its picture, or NULL; it owns them */
    weft_follow_desc following;
    weft_snapped_axis snapped[2];
    struct {
        float strength, seconds, age;
    } shake;
} weft_camera_state;

/* In the order in which they draw, the main one first. */
typedef struct weft_cameras {
    weft_camera_state items[WEFT_MAX_CAMERAS];
    uint32_t count;
} weft_cameras;

/* camera.c */

weft_cameras *weft_scene_cameras(const struct weft_scene *scene);

/* As the main camera starts, with a new handle. */
weft_camera_state weft_camera_make(const struct weft_scene *scene);

/* NULL, with nothing reported, if the scene has no such camera. */
weft_camera_state *weft_camera_lookup(const struct weft_scene *scene, weft_camera camera);

/* NULL after reporting a bad handle. */
weft_camera_state *weft_camera_of(weft_camera camera, struct weft_scene **scene);

bool weft_check_camera(const weft_camera_state *camera);

/* Removes them all, and releases their targets. */
void weft_cameras_clear(struct weft_scene *scene);

/* In design units or texels, as the camera's own viewport is. */
weft_rect weft_camera_frame(const struct weft_scene *scene, const weft_camera_state *camera);

/* From those units to pixels. */
weft_affine weft_camera_projection(const struct weft_scene *scene, const weft_camera_state *camera);

/* The pixels that it draws. */
weft_rect weft_camera_pixels(const struct weft_scene *scene, const weft_camera_state *camera);

/* The centre that it has until one is set, and its centre now, within its bounds. */
weft_vec2 weft_camera_default_center(const struct weft_scene *scene,
                                     const weft_camera_state *camera);
weft_vec2 weft_camera_focus(const struct weft_scene *scene, const weft_camera_state *camera);

/* From the world. */
weft_affine weft_camera_to_frame(const struct weft_scene *scene, const weft_camera_state *camera);
weft_affine weft_camera_to_pixels(const struct weft_scene *scene, const weft_camera_state *camera);

/* The second of those, for the main camera. */
weft_affine weft_camera_view(const struct weft_scene *scene);

bool weft_scene_snaps(const struct weft_scene *scene);

/* Moves the view's origin to a whole pixel, if the screen snaps. */
weft_affine weft_snap_view(const struct weft_scene *scene, weft_affine view);

/* The strength that is left of its shake, and how far that moves the view now, in design units.
 */
float weft_camera_shake_strength(const weft_camera_state *camera);
weft_vec2 weft_camera_shake_offset(const weft_camera_state *camera);

#endif
