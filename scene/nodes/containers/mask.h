/* The mask of a clip node, and the scratch textures in which a clip is drawn when the scissor and
 * the stencil buffer of the current target cannot do its job.
 *
 * A scratch texture is as large as the target that it stands in for, so that nothing drawn in it
 * needs another view. All of a scene's masks share them: there is one set for each target, which
 * the clips drawn into that target use in turn. A nested clip has a scratch texture as its target,
 * and so gets a set of its own. */
#ifndef SCENE_NODES_CONTAINERS_MASK_H
#define SCENE_NODES_CONTAINERS_MASK_H

#include "scene/render/render_group.h"

/* Adds a mask as a child of `clip`. Returns 0 after a report. */
uint32_t weft_mask_add(weft_scene *scene, uint32_t clip);

/* The nearest mask above the node, or 0. */
uint32_t weft_mask_around(const weft_scene *scene, uint32_t node);

/* Whether the mask covers a point of its clip's space. This tests the outlines of its nodes, since
 * their texels are only on the GPU. */
bool weft_mask_covers(const weft_scene *scene, uint32_t mask, weft_vec2 point);

/* The box around the pixels that the mask can touch, given the view of its clip's space. */
weft_box weft_mask_pixels(const weft_scene *scene, uint32_t mask, weft_affine view);

/* Which part of the scratch content is composited. */
typedef enum weft_scratch_part {
    WEFT_SCRATCH_INSIDE_MASK,
    WEFT_SCRATCH_OUTSIDE_MASK,
    WEFT_SCRATCH_WHOLE
} weft_scratch_part;

/* These last until the frame ends, even if every mask is destroyed. */
typedef struct weft_scratch {
    uint32_t content, mask; /* textures; WEFT_SCRATCH_WHOLE needs no mask */
    uint32_t material;      /* composites the content */
} weft_scratch;

/* The set for the renderer's current target. `mask` is any mask. Returns false after a report. */
bool weft_scratch_acquire(weft_scene *scene, uint32_t mask, weft_scratch_part part,
                          weft_scratch *scratch);

#endif
