/* Conversion between spaces, and bounds. These read the tree as it is now, not as it was last
 * visited. */
#include "tree.h"

weft_affine weft_node_to_ancestor(const weft_scene *scene, uint32_t node, uint32_t ancestor)
{
    weft_affine transform = WEFT_IDENTITY;
    for (; node != ancestor; node = weft_parent_of(scene, node))
        transform = weft_affine_multiply(weft_node_local(scene, node), transform);
    return transform;
}

weft_affine weft_node_to_view_space(const weft_scene *scene, uint32_t node)
{
    if (weft_node_has_flag(scene, node, WEFT_NODE_DEEP) &&
        scene->renderer->stage != WEFT_STAGE_IDLE)
        return weft_affine_multiply(weft_inherited_by(scene, node).space,
                                    weft_node_local(scene, node));
    return weft_node_to_ancestor(scene, node, weft_space_around(scene, node));
}

bool weft_node_is_upright(const weft_scene *scene, uint32_t node)
{
    uint32_t space = weft_space_around(scene, node);
    while (node != space && weft_linear_is_upright(scene->linears[node]))
        node = weft_parent_of(scene, node);
    return node == space;
}

static weft_inherited pass_through(const weft_scene *scene, uint32_t node, weft_inherited above)
{
    const weft_node_style *style = &scene->styles[node];
    return (weft_inherited){weft_node_has_flag(scene, node, WEFT_ROW_ENDS_SPACE)
                                ? WEFT_IDENTITY
                                : weft_affine_multiply(above.space, weft_node_local(scene, node)),
                            weft_node_has_flag(scene, node, WEFT_ROW_ENDS_TINT)
                                ? WEFT_NO_TINT
                                : weft_tint_multiply(above.tint, style->color, style->opacity)};
}

/* Climbs to the root, or to a DEEP ancestor that knows the answer, and then comes back down. */
weft_inherited weft_inherited_by(const weft_scene *scene, uint32_t node)
{
    uint32_t below = node, above = weft_parent_of(scene, node);
    while (above && weft_branch_of(scene, above)->inherited_pass != scene->pass + 1) {
        weft_branch_of(scene, above)->path_child = below;
        below = above;
        above = weft_parent_of(scene, above);
    }
    weft_inherited inherited = above ? weft_branch_of(scene, above)->inherited
                                     : (weft_inherited){WEFT_IDENTITY, WEFT_NO_TINT};
    while (below != node) {
        weft_branch *branch = weft_branch_of(scene, below);
        inherited = pass_through(scene, below, inherited);
        if (weft_node_has_flag(scene, below, WEFT_NODE_DEEP)) {
            branch->inherited = inherited;
            branch->inherited_pass = scene->pass + 1;
        }
        below = branch->path_child;
    }
    return inherited;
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
        weft_node_has_flag(scene, node, WEFT_NODE_UNBOUNDED) ||
        weft_class_of(scene, node)->is_invisible)
        return WEFT_EMPTY_BOX;
    return weft_box_of_rect(weft_affine_multiply(space, weft_node_placement(scene, node)),
                            (weft_rect){0, 0, transform->size.x, transform->size.y});
}

static bool subtree_box(const weft_scene *scene, uint32_t top, weft_box *box)
{
    WEFT_ARRAY(ancestor) stack = {0};
    weft_affine outside = weft_node_world(scene, weft_parent_of(scene, top));
    bool ok = true;
    for (uint32_t node = top; node && ok;) {
        while (stack.count && weft_array_last(&stack)->node != weft_parent_of(scene, node))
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
