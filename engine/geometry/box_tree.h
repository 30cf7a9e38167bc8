/* A complete binary tree of boxes, each around the two below it, that finds the leaves which a
 * triangle meets. The root is box 1, and the second half of the array holds the leaves. */
#ifndef ENGINE_GEOMETRY_BOX_TREE_H
#define ENGINE_GEOMETRY_BOX_TREE_H

#include "engine/base/array.h"
#include "engine/math/vec2.h"

typedef WEFT_ARRAY(weft_box) weft_box_tree;

/* Leaves it with that many leaves, all empty. */
bool weft_box_tree_reset(weft_box_tree *tree, uint32_t leaves);

/* WEFT_EMPTY_BOX empties the leaf. */
void weft_box_tree_set(weft_box_tree *tree, uint32_t leaf, weft_box box);

/* Around two points, however they round. */
static inline weft_box weft_box_of_edge(weft_fine from, weft_fine to)
{
    return weft_box_pad(weft_box_union(vec2_box(fine_round(from)), vec2_box(fine_round(to))), 0);
}

typedef struct weft_box_search {
    weft_fine corners[3]; /* clockwise, or in a line */
    f32x4 reach;
    uint32_t position; /* of the next box to test; 0 at the end */
} weft_box_search;

/* Starts from `position`: 1, or that of a search whose triangle is to shrink. */
weft_box_search weft_box_search_in(weft_fine a, weft_fine b, weft_fine c, uint32_t position);

/* Finds the next leaf, in order. */
bool weft_box_tree_next(const weft_box_tree *tree, weft_box_search *search, uint32_t *leaf);

#endif
