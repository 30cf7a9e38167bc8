/* Clips triangles to the simple polygon of a clipping attachment. This is done on the CPU, so that
 * a clipped skeleton batches like any other. A concave polygon is split into convex pieces, and
 * each triangle is clipped to each piece. A zeroed clipper is ready for use, and keeps its memory
 * from one polygon to the next. */
#ifndef SCENE_NODES_SKELETON_CLIPPER_H
#define SCENE_NODES_SKELETON_CLIPPER_H

#include "engine/geometry/triangulator.h"

typedef struct weft_convex_piece {
    uint32_t first, count; /* of the clipper's points, anticlockwise with y up */
    weft_box box;
} weft_convex_piece;

typedef struct weft_clipper {
    WEFT_ARRAY(weft_convex_piece) pieces;
    WEFT_ARRAY(weft_vec2) points, ring;
    WEFT_ARRAY(weft_vertex) vertices; /* two buffers, used alternately */
    WEFT_ARRAY(float) heights;
    weft_triangulator triangulator;
    weft_triangles triangles;
} weft_clipper;

/* Sets the polygon to clip to, which may have either winding. */
bool weft_clipper_set(weft_clipper *clipper, const weft_vec2 *polygon, uint32_t count);

/* Returns the part of a triangle that is inside one piece, as a convex polygon of `*count`
 * vertices. It is valid until the next call. */
const weft_vertex *weft_clipper_clip(weft_clipper *clipper, uint32_t piece,
                                     const weft_vertex triangle[3], uint32_t *count);

void weft_clipper_free(weft_clipper *clipper);

#endif
