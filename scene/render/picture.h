/* A camera draws into a picture of its own, and then composites that, if it has filters or if the
 * screen is drawn at the design's resolution. In the second case the view is moved to a whole
 * texel, and the picture by what that leaves over, so the scene stays on the grid while the camera
 * glides. HUD nodes wait until the picture has been composited. */
#ifndef SCENE_RENDER_PICTURE_H
#define SCENE_RENDER_PICTURE_H

#include "camera.h"
#include "offscreen.h"

/* Where a camera's scene is drawn: in its picture, or else straight in its pixels. */
typedef struct weft_picture {
    bool is_offscreen;
    weft_affine view;      /* from the world to its texels */
    weft_affine to_pixels; /* from those to the camera's pixels; it only scales and moves */
    weft_rect area;        /* the texels that are drawn */
    weft_vec2 size;        /* of the target */
    weft_vec2 density;     /* texels to a unit of the camera's frame */
} weft_picture;

weft_picture weft_camera_picture(const weft_scene *scene, const weft_camera_state *camera);

/* Whether the camera draws at the design's resolution. */
bool weft_camera_is_pixelated(const weft_scene *scene, const weft_camera_state *camera);

bool weft_picture_set_filters(weft_scene *scene, weft_camera_state *camera,
                              const weft_layer_filter *filters, size_t count);
void weft_picture_free(weft_scene *scene, weft_camera_state *camera);

/* Sets the scope in which the camera draws its scene into its picture. */
bool weft_picture_begin(weft_scene *scene, const weft_camera_state *camera,
                        const weft_picture *picture, weft_scope *scope);

/* Filters the picture, and draws it in `scope`, which is that of the camera's pixels. */
bool weft_picture_composite(weft_scene *scene, const weft_camera_state *camera,
                            const weft_picture *picture, weft_scope scope, bool replaces);

#endif
