/* Draw order. Every node has a number that rises along the tree's draw order, so the visit can
 * compare two nodes without walking the tree. The numbers leave gaps, so a new node renumbers only
 * itself. */
#include "visit.h"

/* Small against the gaps of a fresh numbering, so that one gap can take a million new nodes. */
#define INSERTION_STEP ((uint64_t)1 << 20)

#define AMPLE_STEP 1024u /* for each number of a subtree that is spread out */

static uint32_t depth_of(const weft_scene *scene, uint32_t node)
{
    uint32_t depth = 0;
    for (; node; node = scene->drawables[node].parent)
        depth++;
    return depth;
}

static bool sibling_is_above(const weft_scene *scene, uint32_t first, uint32_t second)
{
    const weft_node_extras *parent = weft_extras_of(scene, scene->drawables[first].parent);
    bool sorts_by_y = parent && parent->sorts_by_y;
    uint64_t first_key = weft_sibling_key(scene, first, sorts_by_y),
             second_key = weft_sibling_key(scene, second, sorts_by_y);
    if (first_key != second_key)
        return first_key > second_key;
    uint64_t first_arrival = weft_arrival_of(&scene->links[first]),
             second_arrival = weft_arrival_of(&scene->links[second]);
    if (first_arrival != second_arrival)
        return first_arrival > second_arrival;
    while (second && second != first)
        second = scene->links[second].next;
    return second != 0;
}

/* One side of a climb to the ancestor that two nodes share. */
typedef struct climber {
    uint32_t node, depth;
    uint32_t child; /* that it came up from, or 0 */
    float global_z; /* of the outermost render group or batch node passed, or else its own */
} climber;

static void climb(const weft_scene *scene, climber *c)
{
    if (weft_class_of(scene, c->node)->render_group || weft_class_of(scene, c->node)->batch)
        c->global_z = scene->links[c->node].global_z;
    c->child = c->node;
    c->node = scene->drawables[c->node].parent;
    c->depth--;
}

bool weft_draws_over(const weft_scene *scene, uint32_t first, uint32_t second)
{
    climber a = {first, depth_of(scene, first), 0, scene->links[first].global_z};
    climber b = {second, depth_of(scene, second), 0, scene->links[second].global_z};
    while (a.node != b.node)
        climb(scene, a.depth > b.depth ? &a : &b);
    bool one_holds_the_other = !a.child || !b.child;
    if (a.global_z != b.global_z && !weft_branch_of(scene, a.node)->batch &&
        !(one_holds_the_other && weft_class_of(scene, a.node)->render_group))
        return a.global_z > b.global_z;
    if (one_holds_the_other)
        return a.child ? scene->links[a.child].z >= 0 : scene->links[b.child].z < 0;
    return sibling_is_above(scene, a.child, b.child);
}

void weft_order_assign(weft_scene *scene, const weft_walk *walk, uint64_t *last, uint64_t step)
{
    if (walk->phase == WEFT_WALK_NODE)
        scene->links[walk->node].order = *last += step;
    else if (!weft_node_has_flag(scene, walk->node, WEFT_NODE_BRANCH))
        return;
    else if (walk->phase == WEFT_WALK_ENTER)
        weft_branch_of(scene, walk->node)->opening = *last += step;
    else
        weft_branch_of(scene, walk->node)->closing = *last += step;
}

static uint64_t opening(const weft_scene *scene, uint32_t node)
{
    return scene->links[node].branch ? weft_branch_of(scene, node)->opening
                                     : scene->links[node].order;
}

static uint64_t closing(const weft_scene *scene, uint32_t node)
{
    return scene->links[node].branch ? weft_branch_of(scene, node)->closing
                                     : scene->links[node].order;
}

#define NO_SIBLING ((int64_t)1 << 40)

/* A run of siblings whose order is dirty, on one side of their parent, and the gap that they must
 * fit in. */
typedef struct run {
    uint32_t first, last;
    uint64_t low, high;
    int64_t z_below,
        z_above; /* how far off in z the sibling on each side is; NO_SIBLING for none */
} run;

static run run_around(const weft_scene *scene, uint32_t node)
{
    const weft_node_links *links = scene->links;
    uint32_t parent = scene->drawables[node].parent,
             first_sibling = weft_first_child_of(scene, parent);
    bool behind = links[node].z < 0;
    run found = {node,
                 node,
                 behind ? opening(scene, parent) : links[parent].order,
                 behind ? links[parent].order : closing(scene, parent),
                 NO_SIBLING,
                 NO_SIBLING};

    for (uint32_t i = node; i != first_sibling && (links[links[i].previous].z < 0) == behind;) {
        i = links[i].previous;
        if (!weft_node_has_flag(scene, i, WEFT_NODE_ORDER_DIRTY)) {
            found.low = closing(scene, i);
            found.z_below = (int64_t)links[found.first].z - links[i].z;
            break;
        }
        found.first = i;
    }
    for (uint32_t i = links[node].next; i && (links[i].z < 0) == behind; i = links[i].next) {
        if (!weft_node_has_flag(scene, i, WEFT_NODE_ORDER_DIRTY)) {
            found.high = opening(scene, i);
            found.z_above = (int64_t)links[i].z - links[found.last].z;
            break;
        }
        found.last = i;
    }
    return found;
}

static uint64_t numbers_of(const weft_scene *scene, uint32_t node)
{
    return weft_node_has_flag(scene, node, WEFT_NODE_BRANCH) ? 3 : 1;
}

static void number_subtree(weft_scene *scene, uint32_t top, uint64_t *last, uint64_t step)
{
    for (weft_walk walk = weft_walk_from(top); walk.node; weft_walk_step(scene, &walk))
        weft_order_assign(scene, &walk, last, step);
}

/* Returns how many numbers the subtree needs. */
static uint64_t remove_subtree(weft_scene *scene, uint32_t top)
{
    uint64_t needed = 0;
    for (uint32_t node = top; node; node = weft_tree_next(scene, node, top, true)) {
        weft_list_remove(scene, node);
        weft_node_set_flags(scene, node, WEFT_NODE_ORDER_DIRTY, false);
        needed += numbers_of(scene, node);
    }
    return needed;
}

/* Renumbers the nearest subtree, from `top` upwards, that has ample room around it, as the root
 * always has. Nodes keep their relative order, so no draw list changes. Returns how many numbers it
 * gave out. */
WEFT_COLD static uint64_t renumber_ancestor(weft_scene *scene, uint32_t top)
{
    uint64_t needed = 0;
    for (uint32_t counted = 0;; counted = top, top = scene->drawables[top].parent) {
        for (uint32_t node = top; node; node = weft_tree_next(scene, node, top, node != counted))
            needed += node == counted ? 0 : numbers_of(scene, node);
        weft_tree_sort_children(scene, scene->drawables[top].parent);
        run gap = run_around(scene, top);
        /* Half is left for later siblings. The more nodes, the wider their gaps must be. */
        uint64_t step = gap.high > gap.low ? (gap.high - gap.low) / 2 / (needed + 1) : 0;
        if (step >= AMPLE_STEP * needed || top == WEFT_ROOT) {
            number_subtree(scene, top, &gap.low, step < WEFT_ORDER_STEP ? step : WEFT_ORDER_STEP);
            return needed;
        }
    }
}

/* Returns how many numbers it gave out. */
static uint64_t place(weft_scene *scene, run siblings)
{
    uint32_t end = scene->links[siblings.last].next;
    uint64_t needed = 0;
    for (uint32_t node = siblings.first; node != end; node = scene->links[node].next)
        needed += remove_subtree(scene, node);
    if (siblings.high <= siblings.low || siblings.high - siblings.low <= needed)
        return renumber_ancestor(scene, scene->drawables[siblings.first].parent);

    /* They take little of the gap, and leave the rest on the side where more are likely to come. */
    uint64_t step = (siblings.high - siblings.low) / (needed + 1) / 16;
    step = step > INSERTION_STEP ? INSERTION_STEP : step ? step : 1;
    uint64_t spare = siblings.high - siblings.low - step * (needed + 1);
    if (siblings.z_above < 8 * siblings.z_below && siblings.z_above != NO_SIBLING)
        siblings.low += 8 * siblings.z_above <= siblings.z_below ? spare : spare / 2;
    for (uint32_t node = siblings.first; node != end; node = scene->links[node].next)
        number_subtree(scene, node, &siblings.low, step);
    return needed;
}

bool weft_order_changes(weft_scene *scene)
{
    uint64_t work = 0;
    for (uint32_t i = 0; scene->order_dirty_count && i < scene->changes.count; i++) {
        uint32_t node = scene->changes.items[i], parent = scene->drawables[node].parent;
        if (!weft_node_has_flag(scene, node, WEFT_NODE_ORDER_DIRTY) ||
            weft_node_has_flag(scene, parent, WEFT_NODE_ORDER_DIRTY))
            continue;
        weft_tree_sort_children(scene, parent);
        if (node == WEFT_ROOT || work > scene->node_count + 64)
            return false;
        work += place(scene, run_around(scene, node));
    }
    return true;
}
