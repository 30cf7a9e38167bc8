/* Updates and searches a tree of bounding boxes. */
#include "box_tree.h"

bool weft_box_tree_reset(weft_box_tree *tree, uint32_t leaves)
{
    uint32_t count = 2;
    while (count / 2 < leaves)
        count *= 2;
    if (!weft_array_reserve(tree, count))
        return false;
    for (tree->count = 0; tree->count < count; tree->count++)
        tree->items[tree->count] = WEFT_EMPTY_BOX;
    return true;
}

void weft_box_tree_set(weft_box_tree *tree, uint32_t leaf, weft_box box)
{
    uint32_t position = tree->count / 2 + leaf;
    for (; position > 1; position /= 2) {
        tree->items[position] = box;
        box = weft_box_union(box, tree->items[position ^ 1]);
    }
    tree->items[1] = box;
}

weft_box_search weft_box_search_in(weft_dvec2 a, weft_dvec2 b, weft_dvec2 c, uint32_t position)
{
    weft_box box = weft_box_union(weft_box_of_edge(a, b), weft_box_of_edge(c, c));
    return (weft_box_search){{a, b, c}, weft_box_query(box), position};
}

/* The edges are tested too, since a long diagonal triangle misses most of what its bounding box
 * overlaps. */
static bool overlaps_triangle(const weft_box_search *search, weft_box box)
{
    if (!weft_box_overlaps(box, search->bounds))
        return false;
    float sides[4];
    f32x4_store(sides, box);
    for (int i = 0; i < 3; i++) {
        weft_dvec2 from = search->corners[i], to = search->corners[i < 2 ? i + 1 : 0];
        weft_dvec2 innermost = {to.y > from.y ? sides[0] : -sides[2],
                                to.x > from.x ? -sides[3] : sides[1]};
        if (dvec2_orientation(from, to, innermost) < 0)
            return false;
    }
    return true;
}

/* Returns the next position after the subtree at `position`, or 0 at the end. */
static uint32_t skip_subtree(uint32_t position)
{
    while (position % 2)
        position /= 2;
    return position ? position + 1 : 0;
}

bool weft_box_tree_next(const weft_box_tree *tree, weft_box_search *search, uint32_t *leaf)
{
    const uint32_t first_leaf = tree->count / 2;
    for (uint32_t position = search->position; position;) {
        if (!overlaps_triangle(search, tree->items[position])) {
            position = skip_subtree(position);
        } else if (position < first_leaf) {
            position *= 2;
        } else {
            *leaf = position - first_leaf;
            search->position = skip_subtree(position);
            return true;
        }
    }
    return false;
}
