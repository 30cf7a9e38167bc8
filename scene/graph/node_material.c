/* A node's material, and what it inherits. Its style holds the effective material, so drawing
 * never looks up the tree, and the links say which parts of it are the node's own. A branch holds
 * what its children inherit. A change is carried down at once, as far as it makes a difference. */
#include "graph.h"
#include "renderer/resources/blend.h"

/* The parts that a key sets. */
static unsigned parts_of(weft_material_key key)
{
    return (key.blend ? WEFT_OWN_BLEND : 0u) | (key.filter ? WEFT_OWN_FILTER : 0u) |
           (key.shader ? WEFT_OWN_SHADER : 0u);
}

/* Takes the parts that are not among `own` from `inherited`. */
static weft_material_key combine(weft_material_key key, unsigned own, weft_material_key inherited)
{
    key.blend = own & WEFT_OWN_BLEND ? key.blend : inherited.blend;
    key.filter = own & WEFT_OWN_FILTER ? key.filter : inherited.filter;
    key.shader = own & WEFT_OWN_SHADER ? key.shader : inherited.shader;
    return key;
}

weft_material_key weft_material_key_over(weft_material_key key, weft_material_key inherited)
{
    return combine(key, parts_of(key), inherited);
}

bool weft_node_init_material(weft_scene *scene, uint32_t node, uint32_t parent,
                             weft_material_key key)
{
    key.texture = key.texture ? key.texture : scene->renderer->white_texture;
    scene->links[node].own_material = parts_of(key) & WEFT_OWN_MATERIAL;
    return weft_material_hold(scene->renderer, &scene->styles[node].material,
                              weft_material_key_over(key, weft_branch_of(scene, parent)->material));
}

weft_material_key weft_material_for_children(const weft_scene *scene, uint32_t node,
                                             weft_material_key inherited)
{
    if (weft_node_has_flag(scene, node, WEFT_ROW_ENDS_TINT))
        return (weft_material_key){.filter = inherited.filter};
    weft_material_key key = weft_material_key_of(scene, node);
    key.texture = 0;
    return key;
}

static bool replace(weft_scene *scene, uint32_t node, weft_material_key key)
{
    weft_material_key old = weft_material_key_of(scene, node);
    if (weft_same_bytes(&old, &key, sizeof key))
        return true;
    if (!weft_material_hold(scene->renderer, &scene->styles[node].material, key))
        return false;
    scene->style_revision++;
    weft_node_mark(scene, node, WEFT_NODE_STYLES);
    weft_node_invalidate(scene, node);
    if (!weft_node_has_flag(scene, node, WEFT_NODE_CULLED))
        weft_node_log_change(scene, node, WEFT_NODE_CONTENT_DIRTY);
    return true;
}

/* Returns whether what its children inherit has changed. */
static bool update_branch(weft_scene *scene, uint32_t node, weft_material_key inherited)
{
    if (!scene->links[node].branch)
        return false;
    weft_material_key *kept = &weft_branch_of(scene, node)->material, old = *kept;
    *kept = weft_material_for_children(scene, node, inherited);
    return !weft_same_bytes(&old, kept, sizeof old);
}

/* Gives `top` this key, over `inherited`, and resolves its descendants again. */
static bool resolve_subtree(weft_scene *scene, uint32_t top, weft_material_key key,
                            weft_material_key inherited)
{
    for (uint32_t node = top; node;) {
        if (node != top) {
            key = weft_material_key_of(scene, node);
            inherited = weft_branch_around(scene, node)->material;
        }
        if (!replace(scene, node, combine(key, scene->links[node].own_material, inherited)))
            return false;
        node = weft_tree_next(scene, node, top, update_branch(scene, node, inherited));
    }
    return true;
}

/* Undoing a change cannot fail, because the old materials stay interned until the next sweep. */
bool weft_subtree_inherit_from(weft_scene *scene, uint32_t top, uint32_t parent)
{
    weft_material_key key = weft_material_key_of(scene, top);
    if (resolve_subtree(scene, top, key, weft_branch_of(scene, parent)->material))
        return true;
    resolve_subtree(scene, top, key, weft_branch_around(scene, top)->material);
    return false;
}

bool weft_graph_set_filter(weft_scene *scene, weft_filter filter)
{
    const weft_material_key old = weft_branch_of(scene, 0)->material;
    weft_branch_of(scene, 0)->material.filter = filter;
    if (weft_subtree_inherit_from(scene, WEFT_ROOT, 0))
        return true;
    weft_branch_of(scene, 0)->material = old;
    weft_subtree_inherit_from(scene, WEFT_ROOT, 0);
    return false;
}

/* Makes `parts` of the key the node's own, or with `is_own` false has it inherit them. */
static bool set_parts(weft_scene *scene, uint32_t node, weft_material_key key, unsigned parts,
                      bool is_own)
{
    weft_material_key old = weft_material_key_of(scene, node),
                      inherited = weft_branch_around(scene, node)->material;
    unsigned was_own = scene->links[node].own_material;
    scene->links[node].own_material =
        (is_own ? was_own | parts : was_own & ~parts) & WEFT_OWN_MATERIAL;
    if (resolve_subtree(scene, node, key, inherited))
        return true;
    scene->links[node].own_material = was_own & WEFT_OWN_MATERIAL;
    resolve_subtree(scene, node, old, inherited);
    return false;
}

bool weft_node_set_material_key(weft_scene *scene, uint32_t node, weft_material_key key)
{
    weft_material_key old = weft_material_key_of(scene, node);
    if (weft_same_bytes(&old, &key, sizeof key))
        return true;
    if (!weft_batch_accepts(scene, weft_batch_around(scene, node), node, key.texture))
        return false;
    unsigned changed = parts_of((weft_material_key){.shader = key.shader ^ old.shader,
                                                    .blend = key.blend ^ old.blend,
                                                    .filter = key.filter ^ old.filter});
    return changed ? set_parts(scene, node, key, changed, true) : replace(scene, node, key);
}

bool weft_node_set_blend(weft_node node, weft_blend blend)
{
    weft_scene *scene = weft_node_scene(node);
    bool is_own = blend != WEFT_BLEND_INHERIT;
    if (!scene || (is_own && !weft_check_blend(blend)))
        return false;
    weft_material_key key = weft_material_key_of(scene, weft_node_index(node));
    key.blend = blend;
    return set_parts(scene, weft_node_index(node), key, WEFT_OWN_BLEND, is_own);
}

weft_blend weft_node_blend(weft_node node)
{
    return weft_node_material(node).blend;
}

bool weft_node_set_filter(weft_node node, weft_filter filter)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_check_filter(filter))
        return false;
    weft_material_key key = weft_material_key_of(scene, weft_node_index(node));
    key.filter = filter;
    return set_parts(scene, weft_node_index(node), key, WEFT_OWN_FILTER,
                     filter != WEFT_FILTER_DEFAULT);
}

weft_filter weft_node_filter(weft_node node)
{
    return weft_node_material(node).filter;
}

bool weft_node_set_shader(weft_node node, weft_shader shader)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return false;
    weft_material_key key = weft_material_key_of(scene, weft_node_index(node));
    key.shader = shader.id ? weft_shader_resolve(scene->renderer, shader) : 0;
    return (key.shader || !shader.id) &&
           set_parts(scene, weft_node_index(node), key, WEFT_OWN_SHADER, shader.id != 0);
}

weft_shader weft_node_shader(weft_node node)
{
    return weft_node_material(node).shader;
}

weft_material weft_node_material(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return (weft_material){0};
    uint32_t index = weft_node_index(node);
    return weft_material_of_key(scene->renderer,
                                combine(weft_material_key_of(scene, index),
                                        scene->links[index].own_material, (weft_material_key){0}));
}
