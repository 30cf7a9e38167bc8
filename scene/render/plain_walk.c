/* Lists the tree before any of it is drawn, since a draw function may change it. */
#include "emit.h"
#include "merged_order.h"

static bool add(weft_scene *scene, uint32_t node, uint32_t layers)
{
    weft_plain_nodes *nodes = &scene->render->plain_nodes;
    uint32_t batch = weft_batch_around(scene, node);
    weft_plain_node added = {node, layers, nodes->count + 1,
                             scene->links[batch ? batch : node].global_z};
    return weft_array_push(nodes, added);
}

static bool visit_stop(weft_scene *scene, weft_walk *walk, uint32_t *layers)
{
    weft_plain_nodes *nodes = &scene->render->plain_nodes;
    uint32_t node = walk->node;
    bool is_group = weft_node_has_flag(scene, node, WEFT_NODE_GROUP);
    if (walk->phase == WEFT_WALK_NODE)
        return is_group || !weft_node_has_flag(scene, node, WEFT_NODE_DRAWS) ||
               add(scene, node, *layers);
    if (walk->phase == WEFT_WALK_LEAVE) {
        if (is_group)
            nodes->items[weft_branch_of(scene, node)->plain_first - 1].end = nodes->count;
        weft_layers_leave(scene, node, layers);
        return true;
    }
    if (weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN)) {
        weft_walk_skip(walk);
        return true;
    }
    weft_node_activate(scene, node);
    if (is_group)
        weft_branch_of(scene, node)->plain_first = nodes->count + 1;
    return weft_layers_enter(scene, node, layers) && (!is_group || add(scene, node, *layers));
}

bool weft_plain_walk(weft_scene *scene)
{
    uint32_t layers = 1;
    scene->render->plain_nodes.count = scene->render->lists.layer_stack.count = 0;
    for (weft_walk walk = weft_walk_from(WEFT_ROOT); walk.node; weft_walk_step(scene, &walk)) {
        if (!visit_stop(scene, &walk, &layers))
            return false;
    }
    return true;
}

bool weft_plain_has_group(const weft_scene *scene, uint32_t group)
{
    const weft_plain_nodes *nodes = &scene->render->plain_nodes;
    uint32_t first = weft_branch_of(scene, group)->plain_first;
    return first && first <= nodes->count && nodes->items[first - 1].node == group;
}

static bool draw_node(weft_scene *scene, const weft_plain_node *listed)
{
    scene->renderer->encoder->writer.global_z = listed->global_z;
    return !(listed->layers & scene->render->drawing.camera->layers) ||
           weft_emit_node(scene, listed->node);
}

/* A draw function may have moved a listed node out of the group. */
static bool draw_merged(weft_scene *scene, uint32_t group, uint32_t first, uint32_t end)
{
    const weft_plain_node *nodes = scene->render->plain_nodes.items;
    weft_sort_pairs order = {0};
    bool ok = true;
    for (uint32_t i = first; ok && i < end; i = nodes[i].end)
        ok = weft_group_around(scene, nodes[i].node) != group ||
             weft_array_push(&order, (weft_sort_pair){nodes[i].node, i});
    ok = ok && weft_sort_merged(scene, &order, group);
    for (uint32_t i = 0; ok && i < order.count; i++)
        ok = draw_node(scene, &nodes[order.items[i].value]);
    weft_array_free(&order);
    return ok;
}

bool weft_plain_draw(weft_scene *scene, uint32_t group)
{
    const weft_plain_node *nodes = scene->render->plain_nodes.items;
    uint32_t first = group ? weft_branch_of(scene, group)->plain_first : 0;
    uint32_t end = group ? nodes[first - 1].end : scene->render->plain_nodes.count;
    if (weft_group_merges(scene, group))
        return draw_merged(scene, group, first, end);
    bool ok = true;
    for (uint32_t i = first; ok && i < end; i = nodes[i].end)
        ok = draw_node(scene, &nodes[i]);
    return ok;
}
