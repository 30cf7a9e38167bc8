/* The user's walks over a node's children, which survive changes to those children.
 *
 * A parent counts as walked from the first step of a walk until the next visit. Meanwhile a child
 * that leaves is recorded in a small table with the sibling that followed it. A child whose z
 * changes keeps its place in any case, until the children are next sorted. */
#include "tree.h"

static weft_departure *find_departure(weft_scene *scene, weft_node node)
{
    for (uint32_t i = 0; i < scene->departure_count; i++) {
        if (scene->departures[i].node.id == node.id)
            return &scene->departures[i];
    }
    return NULL;
}

/* Reuses an entry that no walk stands on, or else the oldest. */
static weft_departure *add_departure(weft_scene *scene)
{
    weft_departure *departures = scene->departures;
    if (scene->departure_count == WEFT_MAX_DEPARTURES) {
        uint32_t dropped = 0;
        while (dropped < WEFT_MAX_DEPARTURES && departures[dropped].is_current)
            dropped++;
        dropped %= WEFT_MAX_DEPARTURES;
        memmove(departures + dropped, departures + dropped + 1,
                (--scene->departure_count - dropped) * sizeof *departures);
    }
    return &departures[scene->departure_count++];
}

void weft_walks_record_departure(weft_scene *scene, uint32_t node)
{
    uint32_t parent = weft_parent_of(scene, node);
    weft_node handle = weft_node_handle(scene, node),
              next = weft_node_handle(scene, scene->links[node].next);
    for (uint32_t i = 0; i < scene->departure_count; i++) {
        if (scene->departures[i].next.id == handle.id)
            scene->departures[i].next = next;
    }
    if (!find_departure(scene, handle))
        *add_departure(scene) = (weft_departure){
            handle, next, parent, weft_branch_of(scene, parent)->walked_child == node};
}

/* Hands a child to the user. Its next sibling is then that of the place where it is now.
 */
static weft_node step_to(weft_scene *scene, uint32_t parent, weft_node child)
{
    while (child.id && weft_class_of(scene, weft_node_index(child))->is_internal)
        child = weft_node_handle(scene, scene->links[weft_node_index(child)].next);
    weft_branch *branch = weft_branch_of(scene, parent);
    branch->walked_before = scene->pass + 1;
    branch->walked_child = weft_node_index(child);
    weft_departure *departure = find_departure(scene, child);
    if (departure)
        *departure = scene->departures[--scene->departure_count];
    return child;
}

weft_node weft_node_first_child(weft_node node)
{
    weft_scene *scene = weft_node_scene(node);
    uint32_t parent = weft_node_index(node);
    if (!scene || !weft_first_child_of(scene, parent))
        return (weft_node){0};
    for (uint32_t i = 0; i < scene->departure_count; i++)
        scene->departures[i].is_current &= scene->departures[i].parent != parent;
    weft_tree_sort_children(scene, parent);
    return step_to(scene, parent, weft_node_handle(scene, weft_first_child_of(scene, parent)));
}

weft_node weft_node_next_sibling(weft_node node)
{
    weft_scene *scene = weft_id_slot(node.id)->scene;
    weft_departure *departure = scene ? find_departure(scene, node) : NULL;
    if (!departure && !weft_node_scene(node))
        return (weft_node){0};
    weft_node next = departure ? departure->next
                               : weft_node_handle(scene, scene->links[weft_node_index(node)].next);
    if (departure)
        departure->is_current = false;
    return weft_node_lookup(next)
               ? step_to(scene, weft_parent_of(scene, weft_node_index(next)), next)
               : (weft_node){0};
}
