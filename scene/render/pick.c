/* Between the screen and nodes. */
#include "pick.h"

#include "render_group.h"
#include "render_state.h"

static bool undo(weft_affine transform, weft_vec2 point, weft_vec2 *out)
{
    weft_affine inverse;
    if (!weft_try_invert(transform, &inverse))
        return false;
    *out = weft_affine_apply(inverse, point);
    return true;
}

static weft_vec2 to_pixel(const weft_scene *scene, weft_vec2 point)
{
    return weft_affine_apply(weft_screen_layout(scene).to_pixels, point);
}

bool weft_node_contains(const weft_scene *scene, uint32_t node, weft_vec2 local)
{
    const weft_node_class *class = weft_class_of(scene, node);
    return weft_rect_contains(weft_extent_of(scene, node), local) &&
           (!class->contains || class->contains(scene, node, local));
}

static bool is_unmasked(const weft_scene *scene, const weft_camera_state *camera, uint32_t node,
                        weft_vec2 pixel)
{
    for (uint32_t group = weft_group_around(scene, node)->node; group;
         group = weft_group_around(scene, group)->node) {
        const weft_render_group_class *class = weft_class_of(scene, group)->render_group;
        weft_vec2 local;
        if (class->shows &&
            !(undo(weft_view_context_of(scene, camera, group).to_pixels, pixel, &local) &&
              class->shows(scene, group, local)))
            return false;
    }
    return true;
}

static bool is_hidden(const weft_scene *scene, uint32_t node)
{
    while (node && !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN))
        node = scene->drawables[node].parent;
    return node != 0;
}

bool weft_node_hit(const weft_scene *scene, uint32_t node, weft_vec2 point, const weft_rect *area,
                   weft_node_hit_info *hit)
{
    weft_vec2 pixel = to_pixel(scene, point), local;
    for (uint32_t i = scene->render->cameras.count; i-- > 0;) {
        const weft_camera_state *camera = &scene->render->cameras.items[i];
        if (camera->target || !camera->layers ||
            !weft_rect_contains(weft_camera_pixels(scene, camera), pixel))
            continue;
        weft_view_context view_context = weft_view_context_of(scene, camera, node);
        if (!view_context.is_excluded && undo(view_context.to_pixels, pixel, &local) &&
            (area ? weft_rect_contains(*area, local) : weft_node_contains(scene, node, local)) &&
            is_unmasked(scene, camera, node, pixel)) {
            *hit = (weft_node_hit_info){node, i, local};
            return !is_hidden(scene, node);
        }
        if (camera->background.a)
            break; /* it covers the cameras before it */
    }
    return false;
}

static uint32_t depth_of(const weft_scene *scene, uint32_t node)
{
    uint32_t depth = 0;
    for (; node; node = scene->drawables[node].parent)
        depth++;
    return depth;
}

static bool sibling_is_above(const weft_scene *scene, uint32_t first, uint32_t second)
{
    const weft_node_extras *parent = weft_extras_of(scene, scene->drawables[first].parent);
    float first_y = scene->states[first].position.y, second_y = scene->states[second].position.y;
    if (scene->links[first].z != scene->links[second].z)
        return scene->links[first].z > scene->links[second].z;
    if (parent && parent->sorts_by_y && first_y != second_y)
        return first_y > second_y;
    while (second && second != first)
        second = scene->links[second].next;
    return second != 0;
}

/* One side of a climb to the ancestor that two nodes share. */
typedef struct climber {
    uint32_t node, depth;
    uint32_t child; /* that it came up from, or 0 */
    float global_z; /* of the outermost render group or batch node passed, or else of the node
                       itself */
} climber;

static void climb(const weft_scene *scene, climber *c)
{
    if (weft_class_of(scene, c->node)->render_group || weft_class_of(scene, c->node)->batch)
        c->global_z = scene->links[c->node].global_z;
    c->child = c->node;
    c->node = scene->drawables[c->node].parent;
    c->depth--;
}

bool weft_hit_is_above(const weft_scene *scene, const weft_node_hit_info *first,
                       const weft_node_hit_info *second)
{
    if (first->camera != second->camera || first->node == second->node)
        return first->camera > second->camera;
    climber a = {first->node, depth_of(scene, first->node), 0, scene->links[first->node].global_z};
    climber b = {second->node, depth_of(scene, second->node), 0,
                 scene->links[second->node].global_z};
    while (a.node != b.node)
        climb(scene, a.depth > b.depth ? &a : &b);
    bool one_holds_the_other = !a.child || !b.child;
    if (a.global_z != b.global_z && !weft_branch_of(scene, a.node)->batch &&
        !(one_holds_the_other && weft_class_of(scene, a.node)->render_group))
        return a.global_z > b.global_z;
    if (one_holds_the_other)
        return a.child ? scene->links[a.child].z >= 0 : scene->links[b.child].z < 0;
    return sibling_is_above(scene, a.child, b.child);
}

/* NULL if no camera draws the node on the screen. With no `pixel`, the first that does. */
static const weft_camera_state *camera_for(const weft_scene *scene, uint32_t node,
                                           const weft_vec2 *pixel)
{
    const weft_camera_state *found = NULL;
    for (uint32_t i = 0; i < scene->render->cameras.count; i++) {
        const weft_camera_state *camera = &scene->render->cameras.items[i];
        if (!camera->target &&
            (!found || (pixel && weft_rect_contains(weft_camera_pixels(scene, camera), *pixel))) &&
            !weft_view_context_of(scene, camera, node).is_excluded)
            found = camera;
    }
    return found;
}

bool weft_node_unproject(const weft_scene *scene, uint32_t node, weft_vec2 point, weft_vec2 *local)
{
    weft_vec2 pixel = to_pixel(scene, point);
    const weft_camera_state *camera = camera_for(scene, node, &pixel);
    return camera && undo(weft_view_context_of(scene, camera, node).to_pixels, pixel, local);
}

bool weft_node_unproject_position(const weft_scene *scene, uint32_t node, weft_vec2 point,
                                  weft_vec2 *position)
{
    const weft_camera_state *camera = camera_for(scene, node, NULL);
    uint32_t group = weft_group_around(scene, node)->node;
    weft_affine inverse, to_pixels;
    if (!camera)
        return false;
    /* A HUD or a parallax node is not placed by its parent's space. */
    if (weft_class_of(scene, node)->render_group &&
        weft_try_invert(weft_node_local(scene, node), &inverse))
        to_pixels =
            weft_affine_multiply(weft_view_context_within(scene, camera, node).to_pixels, inverse);
    else
        to_pixels = weft_affine_multiply(
            weft_view_context_within(scene, camera, group).to_pixels,
            weft_node_to_ancestor(scene, scene->drawables[node].parent, group));
    return undo(to_pixels, to_pixel(scene, point), position);
}

/* From a node's space to design units. */
static bool to_screen(weft_node node, weft_affine *transform)
{
    const weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return false;
    const weft_camera_state *camera = camera_for(scene, weft_node_index(node), NULL);
    weft_affine to_design;
    if (!camera || !weft_try_invert(weft_screen_layout(scene).to_pixels, &to_design))
        return weft_fail(WEFT_ERROR_STATE, "no camera draws the node's layers on the screen");
    *transform = weft_affine_multiply(
        to_design, weft_view_context_of(scene, camera, weft_node_index(node)).to_pixels);
    return true;
}

weft_vec2 weft_node_to_screen(weft_node node, weft_vec2 point)
{
    weft_affine transform;
    return to_screen(node, &transform) ? weft_affine_apply(transform, point) : (weft_vec2){0};
}

weft_vec2 weft_node_from_screen(weft_node node, weft_vec2 point)
{
    weft_affine transform, inverse;
    return to_screen(node, &transform) && weft_affine_invert(transform, &inverse)
               ? weft_affine_apply(inverse, point)
               : (weft_vec2){0};
}
