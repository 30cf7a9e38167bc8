/* Cuts triangles to a simple polygon. It is done on the CPU, so that a clipped skeleton batches
 * like any other. All zeros is ready, and its memory is kept from one polygon to the next. */
#ifndef SCENE_NODES_SKELETON_CLIPPER_H
#define SCENE_NODES_SKELETON_CLIPPER_H

#include "engine/geometry/rings.h"

typedef struct weft_corner {
    weft_vec2 point, uv;
} weft_corner;

typedef struct weft_convex_piece {
    uint32_t first, count; /* of the clipper's points, anticlockwise with y up */
    weft_box box;
} weft_convex_piece;

typedef struct weft_clipper {
    WEFT_ARRAY(weft_convex_piece) pieces;
    WEFT_ARRAY(weft_vec2) points, ring;
    WEFT_ARRAY(weft_corner) corners;
    weft_triangulator filling;
    weft_triangles ears;
} weft_clipper;

/* Takes a polygon of either winding, and splits it into pieces if it is concave. */
bool weft_clipper_set(weft_clipper *clipper, const weft_vec2 *polygon, uint32_t count);

/* What is left of a triangle within one piece: a convex polygon, which lasts until the next call.
 */
const weft_corner *weft_clipper_cut(weft_clipper *clipper, uint32_t piece,
                                    const weft_corner triangle[3], uint32_t *count);

void weft_clipper_free(weft_clipper *clipper);

#endif
