/* The stretch of a transform is what remains when its rotation, reflection and translation are
 * taken out: the triangular factor of its QR decomposition. It gives every length and angle that
 * the transform does, so geometry that is measured in pixels depends on nothing else. */
#ifndef SCENE_RENDER_VIEW_STRETCH_H
#define SCENE_RENDER_VIEW_STRETCH_H

#include "view.h"

/* Maps (x, y) to (scale.x * x + shear * y, scale.y * y). */
typedef struct weft_stretch {
    weft_vec2 scale;
    float shear;
} weft_stretch;

static inline bool weft_stretch_equal(weft_stretch a, weft_stretch b)
{
    return a.scale.x == b.scale.x && a.scale.y == b.scale.y && a.shear == b.shear;
}

static inline bool weft_stretch_is_uniform(weft_stretch stretch)
{
    return stretch.scale.x == stretch.scale.y && stretch.shear == 0;
}

/* The scale in the direction that is magnified most, and in the one that is magnified least. */
float weft_stretch_largest(weft_stretch stretch);
float weft_stretch_smallest(weft_stretch stretch);

/* The stretch of `transform` followed by `view`. It is rounded, by about a tenth at most in any
 * direction, so that it changes only now and then during an animation. */
weft_stretch weft_stretch_through(weft_affine transform, weft_stretch view);

/* The last answer of weft_view_stretch(), which usually serves the next node too. Start with zeros.
 */
typedef struct weft_view_stretch_cache {
    uint32_t cameras, group;
    weft_stretch stretch;
    bool do_cameras_differ; /* another camera that sees the node has another stretch */
} weft_view_stretch_cache;

/* From the space of the node's view to the pixels of the closest camera that sees it, rounded. It
 * does not depend on the camera that is drawing, because cached geometry serves every camera. */
weft_stretch weft_view_stretch(const weft_scene *scene, uint32_t node,
                               weft_view_stretch_cache *cache);

/* Within the draw function of a node that is never cached: the same for the camera that is drawing.
 */
weft_stretch weft_drawing_view_stretch(const weft_scene *scene, uint32_t node);

#endif
