/* Hit tests, and conversions between the screen and a node's space. */
#include "pick.h"

#include "overlay.h"
#include "visit.h"

static bool inverse_apply(weft_affine transform, weft_vec2 point, weft_vec2 *out)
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
    return !class->is_invisible && weft_rect_contains(weft_extent_of(scene, node), local) &&
           (!class->contains || class->contains(scene, node, local));
}

static bool is_unmasked(const weft_scene *scene, const weft_camera_state *camera, uint32_t node,
                        weft_vec2 pixel)
{
    for (uint32_t group = weft_group_around(scene, node); group;
         group = weft_group_around(scene, group)) {
        const weft_render_group_class *class = weft_class_of(scene, group)->render_group;
        weft_vec2 local;
        if (class->shows &&
            !(inverse_apply(weft_view_context_of(scene, camera, group).to_pixels, pixel, &local) &&
              class->shows(scene, group, local)))
            return false;
    }
    return true;
}

static bool covers(const weft_scene *scene, const weft_camera_state *camera, weft_vec2 pixel)
{
    return !camera->target && camera->layers &&
           weft_rect_contains(weft_camera_pixels(scene, camera), pixel);
}

/* Fills in the local point of `hit`, which names the node. */
static bool hit_through(const weft_scene *scene, const weft_camera_state *camera, weft_vec2 pixel,
                        const weft_rect *area, weft_pick_hit *hit)
{
    weft_view_context view_context = weft_view_context_of(scene, camera, hit->node);
    return !view_context.is_excluded && inverse_apply(view_context.to_pixels, pixel, &hit->local) &&
           (area ? weft_rect_contains(*area, hit->local)
                 : weft_node_contains(scene, hit->node, hit->local)) &&
           is_unmasked(scene, camera, hit->node, pixel);
}

bool weft_node_hit(const weft_scene *scene, uint32_t node, weft_vec2 point, const weft_rect *area,
                   weft_pick_hit *hit)
{
    weft_vec2 pixel = to_pixel(scene, point);
    uint32_t overlay = weft_overlay_of(scene, node);
    for (uint32_t i = overlay ? 1 : scene->render->cameras.count; i-- > 0;) {
        const weft_camera_state *camera =
            overlay ? &scene->render->screen_camera : &scene->render->cameras.items[i];
        weft_pick_hit found = {node, .camera = overlay ? WEFT_MAX_CAMERAS + overlay : i};
        if (!covers(scene, camera, pixel))
            continue;
        if (hit_through(scene, camera, pixel, area, &found)) {
            *hit = found;
            return weft_node_is_shown(scene, node);
        }
        if (camera->background.a)
            break; /* it covers the cameras before it */
    }
    return false;
}

bool weft_hit_is_above(const weft_scene *scene, const weft_pick_hit *first,
                       const weft_pick_hit *second)
{
    if (first->camera != second->camera || first->node == second->node)
        return first->camera > second->camera;
    return weft_draws_over(scene, first->node, second->node);
}

/* NULL if no camera draws the node on the screen. With no `pixel`, the first that does. */
static const weft_camera_state *camera_for(const weft_scene *scene, uint32_t node,
                                           const weft_vec2 *pixel)
{
    if (weft_overlay_of(scene, node))
        return &scene->render->screen_camera;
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
    return camera &&
           inverse_apply(weft_view_context_of(scene, camera, node).to_pixels, pixel, local);
}

bool weft_node_unproject_position(const weft_scene *scene, uint32_t node, weft_vec2 point,
                                  weft_vec2 *position)
{
    const weft_camera_state *camera = camera_for(scene, node, NULL);
    uint32_t group = weft_group_around(scene, node);
    weft_affine inverse, to_pixels;
    if (!camera)
        return false;
    /* A HUD or a parallax node is not placed by its parent's space. */
    if (weft_class_of(scene, node)->render_group &&
        weft_try_invert(weft_node_local(scene, node), &inverse))
        to_pixels =
            weft_affine_multiply(weft_view_context_within(scene, camera, node).to_pixels, inverse);
    else
        to_pixels =
            weft_affine_multiply(weft_view_context_within(scene, camera, group).to_pixels,
                                 weft_node_to_ancestor(scene, weft_parent_of(scene, node), group));
    return inverse_apply(to_pixels, to_pixel(scene, point), position);
}

bool weft_node_to_pixels(const weft_scene *scene, uint32_t node, weft_affine *transform)
{
    const weft_camera_state *camera = camera_for(scene, node, NULL);
    if (camera)
        *transform = weft_view_context_of(scene, camera, node).to_pixels;
    return camera != NULL;
}

/* From a node's space to design units. */
static bool to_screen(weft_node node, weft_affine *transform)
{
    const weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return false;
    weft_affine to_pixels, to_design;
    if (!weft_node_to_pixels(scene, weft_node_index(node), &to_pixels) ||
        !weft_try_invert(weft_screen_layout(scene).to_pixels, &to_design))
        return weft_fail(WEFT_ERROR_STATE, "no camera draws the node's layers on the screen");
    *transform = weft_affine_multiply(to_design, to_pixels);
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
