/* Conversion between spaces, and bounds. These read the tree as it is now, not as it was last
 * visited. */
#include "tree.h"

weft_affine weft_node_to_ancestor(const weft_scene *scene, uint32_t node, uint32_t ancestor)
{
    weft_affine transform = WEFT_IDENTITY;
    for (; node != ancestor; node = scene->drawables[node].parent)
        transform = weft_affine_multiply(weft_node_local(scene, node), transform);
    return transform;
}

weft_affine weft_node_to_render_group(const weft_scene *scene, uint32_t node)
{
    return weft_node_to_ancestor(scene, node, weft_group_around(scene, node)->node);
}

weft_affine weft_node_world(const weft_scene *scene, uint32_t node)
{
    return weft_node_to_ancestor(scene, node, 0);
}

weft_affine weft_node_world_transform(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? weft_node_world(scene, weft_node_index(node)) : (weft_affine){0};
}

weft_vec2 weft_node_to_world(weft_node node, weft_vec2 point)
{
    return weft_affine_apply(weft_node_world_transform(node), point);
}

weft_vec2 weft_node_from_world(weft_node node, weft_vec2 point)
{
    weft_affine inverse;
    return weft_node_scene(node) && weft_affine_invert(weft_node_world_transform(node), &inverse)
               ? weft_affine_apply(inverse, point)
               : (weft_vec2){0};
}

typedef struct ancestor {
    uint32_t node;
    weft_affine space;
} ancestor;

/* A sprite counts with its untrimmed frame, so that its bounds do not depend on the packer. */
static weft_box own_box(const weft_scene *scene, uint32_t node, weft_affine space)
{
    const weft_node_transform *transform = &scene->transforms[node];
    if (!weft_node_has_flag(scene, node, WEFT_NODE_DRAWS) ||
        weft_node_has_flag(scene, node, WEFT_NODE_UNBOUNDED))
        return WEFT_EMPTY_BOX;
    return weft_box_of_rect(weft_affine_multiply(space, weft_node_placement(scene, node)),
                            (weft_rect){0, 0, transform->size.x, transform->size.y});
}

static bool subtree_box(const weft_scene *scene, uint32_t top, weft_box *box)
{
    WEFT_ARRAY(ancestor) stack = {0};
    weft_affine outside = weft_node_world(scene, scene->drawables[top].parent);
    bool ok = true;
    for (uint32_t node = top; node && ok;) {
        while (stack.count && weft_array_last(&stack)->node != scene->drawables[node].parent)
            stack.count--;
        bool counts = node == top || !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN);
        weft_affine space = weft_affine_multiply(
            stack.count ? weft_array_last(&stack)->space : outside, weft_node_local(scene, node));
        if (counts)
            *box = weft_box_union(*box, own_box(scene, node, space));
        if (counts && weft_first_child_of(scene, node))
            ok = weft_array_push(&stack, (ancestor){node, space});
        node = weft_tree_next(scene, node, top, counts);
    }
    weft_array_free(&stack);
    return ok;
}

weft_rect weft_node_bounds(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    weft_box box = WEFT_EMPTY_BOX;
    if (!scene || !subtree_box(scene, weft_node_index(node), &box))
        return (weft_rect){0};
    weft_rect bounds = weft_box_rect(box);
    if (bounds.width >= 0)
        return bounds;
    weft_affine space = weft_node_world(scene, weft_node_index(node));
    return (weft_rect){space.tx, space.ty, 0, 0};
}
