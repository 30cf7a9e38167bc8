/* Sibling lists, and walks over them. */
#include "tree.h"

void weft_tree_link(weft_scene *scene, uint32_t node, uint32_t parent)
{
    weft_node_links *links = scene->links;
    uint32_t first = weft_branch_of(scene, parent)->first_child,
             last = first ? links[first].previous : node;
    weft_parent_of(scene, node) = parent;
    links[node].previous = last;
    links[last].next = node;
    links[node].next = 0;
    if (first)
        links[first].previous = node;
    else
        weft_branch_of(scene, parent)->first_child = node;
    links[node].arrival = ++scene->arrivals;
    if (links[node].z < links[last].z || weft_branch_of(scene, parent)->sorts_by_y)
        weft_branch_of(scene, parent)->is_unsorted = true;
}

void weft_tree_unlink(weft_scene *scene, uint32_t node)
{
    weft_node_links *links = scene->links;
    uint32_t parent = weft_parent_of(scene, node),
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
    if (parent == weft_parent_of(scene, node)) {
        scene->links[node].arrival = ++scene->arrivals;
        weft_branch_of(scene, parent)->is_unsorted = true;
        return;
    }
    if (weft_is_being_walked(scene, node))
        weft_walks_record_departure(scene, node);
    weft_tree_unlink(scene, node);
    weft_tree_link(scene, node, parent);
}

static uint32_t merge(const weft_scene *scene, uint32_t earlier, uint32_t later)
{
    weft_node_links *links = scene->links;
    uint32_t head = 0, *tail = &head;
    while (earlier && later) {
        uint32_t *taken = weft_sibling_precedes(scene, later, earlier) ? &later : &earlier;
        *tail = *taken;
        tail = &links[*taken].next;
        *taken = *tail;
    }
    *tail = earlier ? earlier : later;
    return head;
}

/* Cuts the list after the rising run that starts it, and returns the rest. */
static uint32_t cut_run(const weft_scene *scene, uint32_t node)
{
    weft_node_links *links = scene->links;
    while (links[node].next && weft_sibling_precedes(scene, node, links[node].next))
        node = links[node].next;
    uint32_t rest = links[node].next;
    links[node].next = 0;
    return rest;
}

/* A natural merge sort, so a few nodes out of order cost one pass. */
static uint32_t sort_list(const weft_scene *scene, uint32_t rest)
{
    uint32_t merged[32] = {0}; /* entry n holds 2^n runs; higher entries came earlier */
    while (rest) {
        uint32_t run = rest;
        rest = cut_run(scene, run);
        int level = 0;
        for (; merged[level]; merged[level++] = 0)
            run = merge(scene, merged[level], run);
        merged[level] = run;
    }
    uint32_t sorted = 0;
    for (int level = 0; level < 32; level++)
        sorted = merge(scene, merged[level], sorted);
    return sorted;
}

void weft_tree_sort_children(weft_scene *scene, uint32_t parent)
{
    if (!weft_first_child_of(scene, parent) || !weft_branch_of(scene, parent)->is_unsorted)
        return;
    weft_branch_of(scene, parent)->is_unsorted = false;
    weft_node_links *links = scene->links;
    uint32_t first = sort_list(scene, weft_branch_of(scene, parent)->first_child);
    weft_branch_of(scene, parent)->first_child = first;
    for (uint32_t node = first; node; node = links[node].next)
        links[links[node].next ? links[node].next : first].previous = node;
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
        approach(scene, walk, weft_parent_of(scene, node), links->next, links->z < 0);
    }
}

weft_node weft_node_parent(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? weft_node_handle(scene, weft_parent_of(scene, weft_node_index(node)))
                 : (weft_node){0};
}
