/* Propagates transforms, tints and visibility down the tree. Only changed nodes and their
 * descendants are recomputed, each once. A leaf keeps no world transform: its parent's is applied
 * as it is drawn. */
#include "visit.h"

#include "emit.h"

enum {
    LONG_AGO = 1 << 14 /* frames */
};

static void restyle_node(weft_scene *scene, uint32_t node)
{
    uint32_t parent = scene->drawables[node].parent;
    const weft_node_links *links = &scene->links[node];
    weft_tint tint =
        weft_tint_multiply(weft_branch_of(scene, parent)->tint, links->color, links->opacity);
    scene->drawables[node].color = weft_tint_premultiply(tint);
    bool invisible = weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN) ||
                     (parent && weft_node_has_flag(scene, parent, WEFT_NODE_INVISIBLE));
    weft_node_set_flags(scene, node, WEFT_NODE_INVISIBLE, invisible);
    uint32_t layers = weft_effective_layers(scene, node);
    weft_node_set_flags(scene, node, WEFT_NODE_OWN_LAYERS,
                        layers != weft_group_around(scene, node)->layers);
    if (!links->branch)
        return;
    const weft_render_group_class *group = weft_class_of(scene, node)->render_group;
    weft_branch *branch = weft_branch_of(scene, node);
    branch->tint = group && group->stops_tint ? WEFT_NO_TINT : tint;
    branch->layers = layers;
    branch->restyled = scene->pass;
    if (group)
        branch->group->layers = layers;
}

void weft_propagate_node(weft_scene *scene, uint32_t node, bool restyle)
{
    if (restyle)
        restyle_node(scene, node);
    if (weft_node_has_flag(scene, node, WEFT_NODE_BRANCH)) {
        weft_branch *branch = weft_branch_of(scene, node);
        const weft_branch *around = weft_branch_of(scene, scene->drawables[node].parent);
        branch->space = branch->batch == node || branch->group->node == node
                            ? WEFT_IDENTITY
                            : weft_affine_multiply(around->space, weft_node_local(scene, node));
        branch->propagated = scene->pass;
    }
    /* A new node counts as static until it changes, so a static scene is retained from its first
     * frame. */
    if (weft_node_has_flag(scene, node, WEFT_NODE_NEW))
        scene->states[node].stamp = (uint16_t)(scene->stamp - LONG_AGO);
    weft_node_set_flags(
        scene, node,
        WEFT_NODE_NEW | WEFT_NODE_CHANGED | WEFT_NODE_STYLE_DIRTY | WEFT_NODE_ORDER_DIRTY, false);
}

/* Moving a batch node or a render group leaves its descendants where they are in its space, and
 * fading a layer leaves their colours too. */
static bool reaches_children(const weft_scene *scene, uint32_t node, bool restyled,
                             bool was_invisible)
{
    const weft_render_group_class *group = weft_class_of(scene, node)->render_group;
    if (!group)
        return restyled || !weft_class_of(scene, node)->batch;
    bool were_removed = weft_list_within(scene, node)->changed >= scene->pass;
    return restyled && (!group->stops_tint || were_removed ||
                        was_invisible != weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE));
}

static bool propagate_subtree(weft_scene *scene, uint32_t top)
{
    for (uint32_t node = top; node;) {
        bool restyle =
            weft_node_has_flag(scene, node, WEFT_NODE_STYLE_DIRTY) ||
            (node != top &&
             weft_branch_of(scene, scene->drawables[node].parent)->restyled == scene->pass);
        bool was_invisible = weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE);
        scene->states[node].stamp = scene->stamp;
        weft_propagate_node(scene, node, restyle);
        if (!weft_list_apply_change(scene, node))
            return false;
        if (node == top && !weft_node_has_flag(scene, node, WEFT_NODE_BRANCH))
            break;
        node =
            weft_tree_next(scene, node, top, reaches_children(scene, node, restyle, was_invisible));
    }
    return true;
}

static bool is_unchecked(const weft_scene *scene, uint32_t node)
{
    return node && weft_branch_of(scene, node)->propagated != scene->pass;
}

/* The highest changed node from `node` up. The ancestors above it are marked, so that no later
 * search climbs them again. */
static uint32_t highest_change(weft_scene *scene, uint32_t node)
{
    const weft_node_drawable *drawables = scene->drawables;
    for (uint32_t up = drawables[node].parent; is_unchecked(scene, up); up = drawables[up].parent)
        node = weft_node_has_flag(scene, up, WEFT_NODE_CHANGED) ? up : node;
    for (uint32_t up = drawables[node].parent; is_unchecked(scene, up); up = drawables[up].parent)
        weft_branch_of(scene, up)->propagated = scene->pass;
    return node;
}

bool weft_propagate_changes(weft_scene *scene)
{
    for (uint32_t i = 0; i < scene->changes.count; i++) {
        uint32_t node = scene->changes.items[i];
        while (weft_node_has_flag(scene, node, WEFT_NODE_CHANGED)) {
            if (!propagate_subtree(scene, highest_change(scene, node)))
                return false;
        }
    }
    return true;
}
