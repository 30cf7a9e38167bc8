/* Sibling lists, and walks over them. */
#include "tree.h"

/* The node comes last among its equals when the children are next sorted. The visit is about to
 * give it a new order, so until then that field is free to say when it arrived. */
static void stamp_arrival(weft_scene *scene, uint32_t node)
{
    weft_branch *around = weft_branch_around(scene, node);
    around->is_unsorted = around->has_arrivals = true;
    scene->links[node].has_arrival = true;
    scene->links[node].order = ++scene->arrivals;
}

void weft_tree_link(weft_scene *scene, uint32_t node, uint32_t parent)
{
    weft_node_links *links = scene->links;
    uint32_t first = weft_branch_of(scene, parent)->first_child,
             last = first ? links[first].previous : node;
    scene->drawables[node].parent = parent;
    links[node].previous = last;
    links[last].next = node;
    links[node].next = 0;
    if (first)
        links[first].previous = node;
    else
        weft_branch_of(scene, parent)->first_child = node;
    if (links[node].z < links[last].z)
        weft_branch_of(scene, parent)->is_unsorted = true;
    links[node].has_arrival = false;
    if (weft_branch_of(scene, parent)->has_arrivals)
        stamp_arrival(scene, node);
}

void weft_tree_unlink(weft_scene *scene, uint32_t node)
{
    weft_node_links *links = scene->links;
    uint32_t parent = scene->drawables[node].parent,
             first = weft_branch_of(scene, parent)->first_child;
    uint32_t previous = links[node].previous, next = links[node].next;
    links[next ? next : first].previous = previous;
    if (node == first)
        weft_branch_of(scene, parent)->first_child = next;
    else
        links[previous].next = next;
}

void weft_tree_move_last(weft_scene *scene, uint32_t node, uint32_t parent)
{
    if (weft_is_being_walked(scene, node)) {
        if (parent == scene->drawables[node].parent && scene->links[node].next) {
            stamp_arrival(scene, node);
            return;
        }
        if (parent != scene->drawables[node].parent)
            weft_walks_record_departure(scene, node);
    }
    weft_tree_unlink(scene, node);
    weft_tree_link(scene, node, parent);
}

static bool sorts_before(const weft_node_links *first, const weft_node_links *second)
{
    return first->z != second->z ? first->z < second->z
                                 : weft_arrival_of(first) < weft_arrival_of(second);
}

static uint32_t merge(weft_node_links *links, uint32_t earlier, uint32_t later)
{
    uint32_t head = 0, *tail = &head;
    while (earlier && later) {
        uint32_t *taken = sorts_before(&links[later], &links[earlier]) ? &later : &earlier;
        *tail = *taken;
        tail = &links[*taken].next;
        *taken = *tail;
    }
    *tail = earlier ? earlier : later;
    return head;
}

/* Cuts the list after the rising run that starts it, and returns the rest. */
static uint32_t cut_run(weft_node_links *links, uint32_t node)
{
    while (links[node].next && !sorts_before(&links[links[node].next], &links[node]))
        node = links[node].next;
    uint32_t rest = links[node].next;
    links[node].next = 0;
    return rest;
}

/* A natural merge sort, so a few nodes out of order cost one pass. */
static uint32_t sort_list(weft_node_links *links, uint32_t rest)
{
    uint32_t merged[32] = {0}; /* entry n holds 2^n runs; higher entries came earlier */
    while (rest) {
        uint32_t run = rest;
        rest = cut_run(links, run);
        int level = 0;
        for (; merged[level]; merged[level++] = 0)
            run = merge(links, merged[level], run);
        merged[level] = run;
    }
    uint32_t sorted = 0;
    for (int level = 0; level < 32; level++)
        sorted = merge(links, merged[level], sorted);
    return sorted;
}

void weft_tree_sort_children(weft_scene *scene, uint32_t parent)
{
    if (!weft_first_child_of(scene, parent) || !weft_branch_of(scene, parent)->is_unsorted)
        return;
    weft_branch_of(scene, parent)->is_unsorted = false;
    weft_branch_of(scene, parent)->has_arrivals = false;
    weft_node_links *links = scene->links;
    uint32_t first = sort_list(links, weft_branch_of(scene, parent)->first_child);
    weft_branch_of(scene, parent)->first_child = first;
    for (uint32_t node = first; node; node = links[node].next) {
        links[links[node].next ? links[node].next : first].previous = node;
        links[node].has_arrival = false;
    }
}

/* Advances to `child` of `parent`, or first to the parent itself if that is drawn before the child.
 */
static void approach(const weft_scene *scene, weft_walk *walk, uint32_t parent, uint32_t child,
                     bool parent_is_due)
{
    if (parent_is_due && (!child || scene->links[child].z >= 0))
        *walk = (weft_walk){walk->top, parent, WEFT_WALK_NODE, child};
    else if (child)
        *walk = (weft_walk){walk->top, child, WEFT_WALK_ENTER, 0};
    else
        *walk = (weft_walk){walk->top, parent, WEFT_WALK_LEAVE, 0};
}

void weft_walk_step(weft_scene *scene, weft_walk *walk)
{
    uint32_t node = walk->node;
    const weft_node_links *links = &scene->links[node];
    if (walk->phase == WEFT_WALK_ENTER) {
        weft_tree_sort_children(scene, node);
        approach(scene, walk, node, weft_first_child_of(scene, node), true);
    } else if (walk->phase == WEFT_WALK_NODE) {
        approach(scene, walk, node, walk->next_child, false);
    } else if (node == walk->top) {
        walk->node = 0;
    } else {
        approach(scene, walk, scene->drawables[node].parent, links->next, links->z < 0);
    }
}

weft_node weft_node_parent(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? weft_node_handle(scene, scene->drawables[weft_node_index(node)].parent)
                 : (weft_node){0};
}
