/* How large a node is about to be drawn, for a kind that rasterises its content before the visit.
 * The answers come from the tree and the cameras alone, so they are the same at every batching
 * level, whether or not the node is culled or cached. */
#ifndef SCENE_RENDER_MAGNIFICATION_H
#define SCENE_RENDER_MAGNIFICATION_H

#include "camera.h"
#include "view.h"

/* How one or more cameras see the space of a render group. */
typedef struct weft_camera_scale {
    uint32_t cameras; /* a bit for each, in the scene's order */
    float density;    /* pixels to a unit with no zoom: the screen's, or 1 in a camera's target */
    float scale;      /* pixels to a unit now, along the axis that has more */
} weft_camera_scale;

/* Cameras that agree share an item. So that a mini-map does not need rasters of its own, a camera
 * that is zoomed out by more than half shares that of the closest. */
typedef struct weft_camera_scales {
    weft_camera_scale items[WEFT_MAX_CAMERAS];
    uint32_t count;
    uint32_t digest;
} weft_camera_scales;

/* All that a raster of a node depends on, apart from its content. It is compared as bytes. */
typedef struct weft_raster_inputs {
    float scale;      /* to its render group, ignoring rotation and skew; 0 if it is hidden */
    uint32_t cameras; /* the digest of the camera scales */
    uint32_t material;
    weft_color color; /* its own, with an alpha of 255 if it is drawn opaque, and else of 0 */
} weft_raster_inputs;

/* What was found for the last node, which usually serves the next too. Start with zeros, and again
 * whenever a node or a camera has moved. */
typedef struct weft_magnification_cache {
    uint32_t parent, parent_cameras;
    weft_vec2 parent_scale;
    bool is_translucent;
    uint32_t group, cameras;
    weft_camera_scales scales; /* of the last node's render group, by the cameras that see it */
} weft_magnification_cache;

weft_raster_inputs weft_raster_inputs_of(const weft_scene *scene, uint32_t node,
                                         weft_magnification_cache *cache);

/* Changes whenever an answer of weft_raster_inputs_of() may have. It costs about as much as one
 * such answer for each render group, so where there are more than `node_count` of those it gives 0,
 * which says nothing. */
uint64_t weft_raster_inputs_digest(const weft_scene *scene, uint32_t node_count);

/* Within a draw function: which of the scene's cameras is drawing. */
uint32_t weft_drawing_camera_index(const weft_scene *scene);

/* Whether two scales differ by no more than rounding, or than could be seen. */
static inline bool weft_scales_agree(float scale, float other)
{
    return scale <= other * (1 + 0x1p-10f) && other <= scale * (1 + 0x1p-10f);
}

#endif
