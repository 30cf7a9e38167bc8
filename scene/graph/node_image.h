/* The quad of a sprite. A sprite has no state of its own in the common case: the node itself stores
 * its frame, size, anchor and flips, so that the transform setters can place its rect without a
 * call through its class. */
#ifndef SCENE_GRAPH_NODE_IMAGE_H
#define SCENE_GRAPH_NODE_IMAGE_H

#include "node_kind.h"

enum {
    WEFT_MAX_FRAME = (1 << 22) - 1 /* what a node's transform can hold */
};

typedef struct weft_frame_entry {
    /* Where the corners of its rectangle in the texture go, within the whole frame. Turning and
     * trimming are both in these, so a sprite needs to know of neither. */
    float corners[8];
    float uv[4];
    weft_vec2 size, pivot;
    weft_rect middle; /* of a nine-patch, or all zeros */
    bool is_polygon;
    float density; /* its lengths are texels divided by this */
    uint32_t texture, sheet, number;
} weft_frame_entry;

/* The weft_frame_entry of every loaded sheet. */
weft_pool *weft_scene_frames(const weft_scene *scene);

static inline weft_frame_entry *weft_frame_at(const weft_scene *scene, uint32_t frame)
{
    return weft_pool_at(weft_scene_frames(scene), frame);
}

typedef struct weft_node_image {
    uint32_t frame; /* whose corners it takes; with 0, they are those of its size */
    weft_vec2 size;
    weft_vec2 anchor;
    float uv[4];
    bool is_quad; /* or else its class draws it */
} weft_node_image;

weft_node_image weft_image_of(const weft_scene *scene, uint32_t node);

/* The image's anchor is only a default, which weft_node_set_anchor() overrides for good. */
void weft_node_set_image(weft_scene *scene, uint32_t node, const weft_node_image *image);
void weft_node_set_anchor(weft_scene *scene, uint32_t node, weft_vec2 anchor);

/* Changes to another frame of the same sheet, texture, size and pivot. False, with nothing changed,
 * if the node's image has no frame. */
bool weft_node_swap_frame(weft_scene *scene, uint32_t node, uint32_t frame);
void weft_node_prefetch_image(const weft_scene *scene, uint32_t node);

void weft_node_set_flip(weft_scene *scene, uint32_t node, bool x, bool y);

/* From the untrimmed frame to the node's space. A flipped axis has a negative scale. */
weft_affine weft_node_placement(const weft_scene *scene, uint32_t node);

/* The batch node that a child of `parent` would be in, or 0. */
uint32_t weft_batch_within(const weft_scene *scene, uint32_t parent);

/* Whether the batch node, if it is not 0, accepts the node with this texture. */
bool weft_batch_accepts(const weft_scene *scene, uint32_t batch, uint32_t node, uint32_t texture);

#endif
