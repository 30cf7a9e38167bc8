/* Dirty tracking. Only changed nodes and their descendants are recomputed, each once. A leaf keeps
 * no world transform: its parent's is applied as it is drawn. */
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
    bool unseen = weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN) ||
                  (parent && weft_node_has_flag(scene, parent, WEFT_NODE_INVISIBLE));
    weft_node_set_flags(scene, node, WEFT_NODE_INVISIBLE, unseen);
    uint32_t layers = weft_node_layers(scene, node);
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

void weft_settle_node(weft_scene *scene, uint32_t node, bool restyle)
{
    if (restyle)
        restyle_node(scene, node);
    if (weft_node_has_flag(scene, node, WEFT_NODE_BRANCH)) {
        weft_branch *branch = weft_branch_of(scene, node);
        const weft_branch *around = weft_branch_of(scene, scene->drawables[node].parent);
        branch->space = branch->batch == node || branch->group->node == node
                            ? WEFT_IDENTITY
                            : weft_affine_multiply(around->space, weft_node_local(scene, node));
        branch->settled = scene->pass;
    }
    /* A new node is taken for still until it shows otherwise, so a still scene is retained from its
     * first frame. */
    if (weft_node_has_flag(scene, node, WEFT_NODE_NEW))
        scene->states[node].stamp = (uint16_t)(scene->stamp - LONG_AGO);
    weft_node_set_flags(
        scene, node,
        WEFT_NODE_NEW | WEFT_NODE_CHANGED | WEFT_NODE_STYLE_DIRTY | WEFT_NODE_ORDER_DIRTY, false);
}

/* Moving a batch node or a render group leaves its descendants where they are in its space, and
 * fading a layer leaves their colours too. */
static bool reaches_children(const weft_scene *scene, uint32_t node, bool restyled, bool was_unseen)
{
    const weft_render_group_class *group = weft_class_of(scene, node)->render_group;
    if (!group)
        return restyled || !weft_class_of(scene, node)->batch;
    bool were_evicted = weft_list_within(scene, node)->changed >= scene->pass;
    return restyled && (!group->stops_tint || were_evicted ||
                        was_unseen != weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE));
}

static bool settle_subtree(weft_scene *scene, uint32_t top)
{
    for (uint32_t node = top; node;) {
        bool restyle =
            weft_node_has_flag(scene, node, WEFT_NODE_STYLE_DIRTY) ||
            (node != top &&
             weft_branch_of(scene, scene->drawables[node].parent)->restyled == scene->pass);
        bool was_unseen = weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE);
        scene->states[node].stamp = scene->stamp;
        weft_settle_node(scene, node, restyle);
        if (!weft_list_notice(scene, node))
            return false;
        if (node == top && !weft_node_has_flag(scene, node, WEFT_NODE_BRANCH))
            break;
        node = weft_tree_next(scene, node, top, reaches_children(scene, node, restyle, was_unseen));
    }
    return true;
}

static bool is_unchecked(const weft_scene *scene, uint32_t node)
{
    return node && weft_branch_of(scene, node)->settled != scene->pass;
}

/* The highest changed node from `node` up. The ancestors above it are marked, so that no later
 * search climbs them again. */
static uint32_t highest_change(weft_scene *scene, uint32_t node)
{
    const weft_node_drawable *pictures = scene->drawables;
    for (uint32_t up = pictures[node].parent; is_unchecked(scene, up); up = pictures[up].parent)
        node = weft_node_has_flag(scene, up, WEFT_NODE_CHANGED) ? up : node;
    for (uint32_t up = pictures[node].parent; is_unchecked(scene, up); up = pictures[up].parent)
        weft_branch_of(scene, up)->settled = scene->pass;
    return node;
}

bool weft_settle_changes(weft_scene *scene)
{
    for (uint32_t i = 0; i < scene->changes.count; i++) {
        uint32_t node = scene->changes.items[i];
        while (weft_node_has_flag(scene, node, WEFT_NODE_CHANGED)) {
            if (!settle_subtree(scene, highest_change(scene, node)))
                return false;
        }
    }
    return true;
}
