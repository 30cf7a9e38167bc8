/* A bounding volume hierarchy that finds the leaves which a triangle overlaps. It is a complete
 * binary tree in an array: the root is box 1, box n encloses boxes 2n and 2n + 1, and the second
 * half of the array holds the leaves. */
#ifndef ENGINE_GEOMETRY_BOX_TREE_H
#define ENGINE_GEOMETRY_BOX_TREE_H

#include "engine/base/array.h"
#include "engine/math/vec2.h"

typedef WEFT_ARRAY(weft_box) weft_box_tree;

/* Resizes the tree to hold at least `leaves` leaves, all empty. */
bool weft_box_tree_reset(weft_box_tree *tree, uint32_t leaves);

/* Sets a leaf and refits its ancestors. WEFT_EMPTY_BOX empties the leaf. */
void weft_box_tree_set(weft_box_tree *tree, uint32_t leaf, weft_box box);

/* Returns a box around two points, padded to allow for their rounding to floats. */
static inline weft_box weft_box_of_edge(weft_dvec2 from, weft_dvec2 to)
{
    return weft_box_pad(weft_box_union(vec2_box(dvec2_to_vec2(from)), vec2_box(dvec2_to_vec2(to))),
                        0);
}

typedef struct weft_box_search {
    weft_dvec2 corners[3]; /* clockwise, or collinear */
    f32x4 bounds;
    uint32_t position; /* of the next box to test; 0 at the end */
} weft_box_search;

/* Starts a search at `position`. Pass 1 for the root, or the position of an earlier search to
 * continue it with a smaller triangle. */
weft_box_search weft_box_search_in(weft_dvec2 a, weft_dvec2 b, weft_dvec2 c, uint32_t position);

/* Finds the next overlapping leaf, in order of index. Returns false if there is none. */
bool weft_box_tree_next(const weft_box_tree *tree, weft_box_search *search, uint32_t *leaf);

#endif
