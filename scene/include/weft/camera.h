/* The camera decides which part of the world fills the screen. Moving it uploads no geometry, so it
 * is the cheapest way to scroll. */
#ifndef WEFT_CAMERA_H
#define WEFT_CAMERA_H

#include <weft/engine.h>

typedef struct weft_camera {
    uint64_t id;
} weft_camera;

WEFT_API weft_camera weft_scene_camera(weft_engine engine);

/* The point in the middle of the screen. Until it is set, it is half the engine's size. */
WEFT_API bool weft_camera_set_center(weft_camera camera, weft_vec2 center);
WEFT_API weft_vec2 weft_camera_center(weft_camera camera);

/* Pixels to a unit; above zero. */
WEFT_API bool weft_camera_set_zoom(weft_camera camera, float zoom);
WEFT_API float weft_camera_zoom(weft_camera camera);

/* Turning the camera clockwise turns the picture the other way. */
WEFT_API bool weft_camera_set_rotation(weft_camera camera, float degrees);
WEFT_API float weft_camera_rotation(weft_camera camera);

/* Between the world and the screen's pixels. */
WEFT_API weft_vec2 weft_camera_to_screen(weft_camera camera, weft_vec2 point);
WEFT_API weft_vec2 weft_camera_to_world(weft_camera camera, weft_vec2 pixel);

#endif
