/* Gives queued geometry an outline and a drop shadow, which are its decorations. Their colours are
 * in the source's cell of effects, so only a new width or offset needs the geometry again.
 *
 * A lone quad of the built-in program grows to hold them, and the fragment shader taps its frame
 * around each pixel. Its primitive is marked DECORATED, and carries the sizes, in texels and as the
 * upper bits of floats: the outline's two radii above its flags, and the shadow's offset in place
 * of its dark tint. Any other geometry is copied, and each copy is moved and marked to be drawn as
 * a silhouette. */
#ifndef RENDERER_QUEUE_DECORATIONS_H
#define RENDERER_QUEUE_DECORATIONS_H

#include "geometry_writer.h"
#include "renderer/resources/renderer.h"

/* In the units of a node. All zeros is none. */
typedef struct weft_decorations {
    float outline;
    weft_vec2 shadow;
} weft_decorations;

/* How far they may pass the geometry. It is 0 only if there are none. */
static inline float weft_decorations_reach(weft_decorations decorations)
{
    float reach = decorations.outline + fabsf(decorations.shadow.x) + fabsf(decorations.shadow.y);
    return reach > 0 ? 2 * (reach + 1) : 0;
}

/* Applies to the writer's commands from `first` on, unless any of them is special or deferred. */
bool weft_writer_add_decorations(const weft_renderer *renderer, const weft_geometry_writer *writer,
                                 uint32_t first, weft_decorations decorations);

#endif
