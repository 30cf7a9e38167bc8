/* A camera decides which part of the world is drawn, and where. */
#ifndef WEFT_CAMERA_H
#define WEFT_CAMERA_H

#include <weft/node.h>

typedef struct weft_camera {
    uint64_t id;
} weft_camera;

/* The main camera, which every engine has. */
WEFT_API weft_camera weft_scene_camera(weft_engine engine);

typedef struct weft_camera_desc {
    weft_rect viewport;    /* in design units, or in the target's texels; default all */
    uint32_t layers;       /* see weft_node_set_layers(); default 1 */
    weft_color background; /* replaces what lies in the viewport; by default nothing does */
    /* Draws into this texture, before the screen is drawn. A node that shows the texture is left
     * out of it. */
    weft_texture target;
    bool keeps_target; /* draws over the target's last contents, in place of clearing it */
} weft_camera_desc;

/* It draws over the cameras made before it. An engine has at most 16. */
WEFT_API weft_camera weft_camera_create(weft_engine engine, const weft_camera_desc *desc);

/* Any but the main one. */
WEFT_API bool weft_camera_destroy(weft_camera camera);

/* All zeros is the whole screen or target. */
WEFT_API bool weft_camera_set_viewport(weft_camera camera, weft_rect viewport);
WEFT_API weft_rect weft_camera_viewport(weft_camera camera);

/* 0 turns the camera off. */
WEFT_API bool weft_camera_set_layers(weft_camera camera, uint32_t layers);
WEFT_API uint32_t weft_camera_layers(weft_camera camera);

/* The point of the world in the middle of the viewport. Until it is set, world coordinates are
 * those of the screen, or count from the viewport's top left. */
WEFT_API bool weft_camera_set_center(weft_camera camera, weft_vec2 center);
WEFT_API weft_vec2 weft_camera_center(weft_camera camera);

/* Sets the centre as a cut, even in a fixed update: see weft_node_teleport(). */
WEFT_API bool weft_camera_teleport(weft_camera camera, weft_vec2 center);

/* Design units to a unit of the world; above zero. */
WEFT_API bool weft_camera_set_zoom(weft_camera camera, float zoom);
WEFT_API float weft_camera_zoom(weft_camera camera);

/* Rotating the camera clockwise rotates the image anticlockwise. */
WEFT_API bool weft_camera_set_rotation(weft_camera camera, float degrees);
WEFT_API float weft_camera_rotation(weft_camera camera);

/* Between the world and the screen's design units, or the target's texels. */
WEFT_API weft_vec2 weft_camera_to_screen(weft_camera camera, weft_vec2 point);
WEFT_API weft_vec2 weft_camera_to_world(weft_camera camera, weft_vec2 point);

/* Keeps the view inside this part of the world, or centred on it along an axis where it is too
 * small. All zeros removes the bounds. */
WEFT_API bool weft_camera_set_bounds(weft_camera camera, weft_rect bounds);
WEFT_API weft_rect weft_camera_bounds(weft_camera camera);

typedef struct weft_follow_desc {
    weft_node node;   /* none stops following, as destroying the node does */
    weft_vec2 offset; /* from the node to the centre, in the world's units */
    /* The size of a box around the centre, in the world's units, in which the node moves freely. */
    weft_vec2 dead_zone;
    float lag; /* seconds in which it closes 63% of the distance; default at once */
} weft_follow_desc;

/* Jumps to a node that it was not following, and then moves after every update, towards where
 * the node is drawn. */
WEFT_API bool weft_camera_follow(weft_camera camera, const weft_follow_desc *desc);

/* Shakes the view by up to `strength` design units, fading out over `seconds`. It replaces the
 * current shake only if that has become weaker, and does not change the centre. */
WEFT_API bool weft_camera_shake(weft_camera camera, float strength, float seconds);

#endif
