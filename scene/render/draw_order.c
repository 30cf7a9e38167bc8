/* Compares the places of two nodes in the draw order, by the tree as it is now. */
#include "merged_order.h"
#include "visit.h"

static uint32_t depth_of(const weft_scene *scene, uint32_t node)
{
    uint32_t depth = 0;
    for (; node; node = weft_parent_of(scene, node))
        depth++;
    return depth;
}

/* One side of a climb to the ancestor that two nodes share. */
typedef struct climber {
    uint32_t node, depth;
    uint32_t child;  /* that it came up from, or 0 */
    float global_z;  /* of the outermost render group or batch node passed, or else its own */
    uint32_t listed; /* the node whose global z that is */
} climber;

static void climb(const weft_scene *scene, climber *c)
{
    if (weft_class_of(scene, c->node)->render_group || weft_class_of(scene, c->node)->accepts) {
        c->global_z = scene->links[c->node].global_z;
        c->listed = c->node;
    }
    c->child = c->node;
    c->node = weft_parent_of(scene, c->node);
    c->depth--;
}

bool weft_draws_over(const weft_scene *scene, uint32_t first, uint32_t second)
{
    climber a = {first, depth_of(scene, first), 0, scene->links[first].global_z, first};
    climber b = {second, depth_of(scene, second), 0, scene->links[second].global_z, second};
    while (a.node != b.node)
        climb(scene, a.depth > b.depth ? &a : &b);
    bool one_holds_the_other = !a.child || !b.child;
    if (a.global_z != b.global_z && !weft_branch_of(scene, a.node)->batch &&
        !(one_holds_the_other && weft_class_of(scene, a.node)->render_group))
        return a.global_z > b.global_z;
    uint32_t group = weft_group_around(scene, a.listed);
    if (weft_group_merges(scene, group) && group == weft_group_around(scene, b.listed) &&
        weft_merged_key(scene, a.listed, group) != weft_merged_key(scene, b.listed, group))
        return weft_merged_key(scene, a.listed, group) > weft_merged_key(scene, b.listed, group);
    if (one_holds_the_other)
        return a.child ? scene->links[a.child].z >= 0 : scene->links[b.child].z < 0;
    return weft_sibling_precedes(scene, b.child, a.child);
}
