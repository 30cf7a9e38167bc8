/* Every node has a number that rises along the tree's draw order, so two nodes can be compared
 * without walking the tree. The numbers leave gaps, so a newcomer renumbers only itself. */
#include "visit.h"

/* Small against the gaps of a fresh numbering, so that a layer can take a million newcomers. */
#define NEWCOMER_STEP ((uint64_t)1 << 20)

#define AMPLE_STEP 1024u /* for each number of a subtree that is spread out */

void weft_order_assign(weft_scene *scene, const weft_walk *walk, uint64_t *last, uint64_t step)
{
    if (walk->meeting == WEFT_WALK_NODE)
        scene->links[walk->node].order = *last += step;
    else if (!weft_node_has_flag(scene, walk->node, WEFT_NODE_BRANCH))
        return;
    else if (walk->meeting == WEFT_WALK_ENTER)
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

#define FAR_OFF ((int64_t)1 << 40)

/* A run of unplaced siblings on one side of their parent, and the gap that they must fit in. */
typedef struct run {
    uint32_t first, last;
    uint64_t low, high;
    int64_t z_below, z_above; /* how far off in z the sibling on each side is; FAR_OFF for none */
} run;

static run run_around(const weft_scene *scene, uint32_t node)
{
    const weft_node_links *links = scene->links;
    uint32_t parent = scene->drawables[node].parent, eldest = weft_first_child_of(scene, parent);
    bool behind = links[node].z < 0;
    run found = {node,
                 node,
                 behind ? opening(scene, parent) : links[parent].order,
                 behind ? links[parent].order : closing(scene, parent),
                 FAR_OFF,
                 FAR_OFF};

    for (uint32_t i = node; i != eldest && (links[links[i].previous].z < 0) == behind;) {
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
static uint64_t evict_subtree(weft_scene *scene, uint32_t top)
{
    uint64_t needed = 0;
    for (uint32_t node = top; node; node = weft_tree_next(scene, node, top, true)) {
        weft_list_evict(scene, node);
        weft_node_set_flags(scene, node, WEFT_NODE_ORDER_DIRTY, false);
        needed += numbers_of(scene, node);
    }
    return needed;
}

/* Numbers afresh the nearest subtree, from `top` upwards, that has ample room around it, as the
 * root always has. Nodes keep their order among themselves, so no draw list needs to hear. Returns
 * how many numbers it gave out. */
WEFT_COLD static uint64_t spread_out(weft_scene *scene, uint32_t top)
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
            number_subtree(scene, top, &gap.low, step < WEFT_FRESH_STEP ? step : WEFT_FRESH_STEP);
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
        needed += evict_subtree(scene, node);
    if (siblings.high <= siblings.low || siblings.high - siblings.low <= needed)
        return spread_out(scene, scene->drawables[siblings.first].parent);

    /* They take little of the gap, and leave the rest on the side where more are likely to come. */
    uint64_t step = (siblings.high - siblings.low) / (needed + 1) / 16;
    step = step > NEWCOMER_STEP ? NEWCOMER_STEP : step ? step : 1;
    uint64_t spare = siblings.high - siblings.low - step * (needed + 1);
    if (siblings.z_above < 8 * siblings.z_below && siblings.z_above != FAR_OFF)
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
