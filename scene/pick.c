/* Between the screen and nodes. */
#include "pick.h"

#include "camera/sight.h"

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
    return weft_rect_holds(weft_pose_extent(&scene->poses[node]), local) &&
           (!class->contains || class->contains(scene, node, local));
}

static bool is_unmasked(const weft_scene *scene, const weft_camera_state *camera, uint32_t node,
                        weft_vec2 pixel)
{
    for (uint32_t pane = weft_list_of(scene, node)->pane; pane;
         pane = weft_list_of(scene, pane)->pane) {
        const weft_pane_class *class = weft_class_of(scene, pane)->pane;
        weft_vec2 local;
        if (class->shows && !(undo(weft_sight_of(scene, camera, pane).to_pixels, pixel, &local) &&
                              class->shows(scene, pane, local)))
            return false;
    }
    return true;
}

static bool is_hidden(const weft_scene *scene, uint32_t node)
{
    while (node && !weft_node_is(scene, node, WEFT_NODE_HIDDEN))
        node = scene->pictures[node].parent;
    return node != 0;
}

bool weft_node_hit(const weft_scene *scene, uint32_t node, weft_vec2 point, const weft_rect *area,
                   weft_sighting *hit)
{
    weft_vec2 pixel = to_pixel(scene, point), local;
    for (uint32_t i = scene->cameras.count; i-- > 0;) {
        const weft_camera_state *camera = &scene->cameras.items[i];
        if (camera->target || !camera->layers ||
            !weft_rect_holds(weft_camera_pixels(scene, camera), pixel))
            continue;
        weft_sight sight = weft_sight_of(scene, camera, node);
        if (!sight.is_blind && undo(sight.to_pixels, pixel, &local) &&
            (area ? weft_rect_holds(*area, local) : weft_node_contains(scene, node, local)) &&
            is_unmasked(scene, camera, node, pixel)) {
            *hit = (weft_sighting){node, i, local};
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
    for (; node; node = scene->pictures[node].parent)
        depth++;
    return depth;
}

static bool sibling_is_above(const weft_scene *scene, uint32_t first, uint32_t second)
{
    const weft_node_extras *parent = weft_extras_of(scene, scene->pictures[first].parent);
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
    float global_z; /* of the outermost pane or batch node passed, or else of the node itself */
} climber;

static void climb(const weft_scene *scene, climber *c)
{
    if (weft_class_of(scene, c->node)->pane || scene->poses[c->node].kind == WEFT_KIND_BATCH)
        c->global_z = scene->links[c->node].global_z;
    c->child = c->node;
    c->node = scene->pictures[c->node].parent;
    c->depth--;
}

bool weft_sighting_is_above(const weft_scene *scene, const weft_sighting *first,
                            const weft_sighting *second)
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
        !(one_holds_the_other && weft_class_of(scene, a.node)->pane))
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
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        const weft_camera_state *camera = &scene->cameras.items[i];
        if (!camera->target &&
            (!found || (pixel && weft_rect_holds(weft_camera_pixels(scene, camera), *pixel))) &&
            !weft_sight_of(scene, camera, node).is_blind)
            found = camera;
    }
    return found;
}

bool weft_node_unproject(const weft_scene *scene, uint32_t node, weft_vec2 point, weft_vec2 *local)
{
    weft_vec2 pixel = to_pixel(scene, point);
    const weft_camera_state *camera = camera_for(scene, node, &pixel);
    return camera && undo(weft_sight_of(scene, camera, node).to_pixels, pixel, local);
}

bool weft_node_unproject_position(const weft_scene *scene, uint32_t node, weft_vec2 point,
                                  weft_vec2 *position)
{
    const weft_camera_state *camera = camera_for(scene, node, NULL);
    uint32_t pane = weft_list_of(scene, node)->pane;
    weft_affine inverse, to_pixels;
    if (!camera)
        return false;
    /* A HUD or a parallax node is not placed by its parent's space. */
    if (weft_class_of(scene, node)->pane && weft_try_invert(weft_node_local(scene, node), &inverse))
        to_pixels = weft_affine_multiply(weft_sight_within(scene, camera, node).to_pixels, inverse);
    else
        to_pixels =
            weft_affine_multiply(weft_sight_within(scene, camera, pane).to_pixels,
                                 weft_node_within(scene, scene->pictures[node].parent, pane));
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
        to_design, weft_sight_of(scene, camera, weft_node_index(node)).to_pixels);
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
