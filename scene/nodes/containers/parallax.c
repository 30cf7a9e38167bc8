/* Parallax and HUD nodes. Each is a render group that only changes the view through which its
 * children are drawn, so scrolling uploads no geometry. */
#include "scene/render/picture.h"
#include "scene/render/render_group.h"

#include <weft/parallax.h>

typedef struct parallax_state {
    weft_vec2 factor, period;
} parallax_state;

static bool draw(weft_scene *scene, uint32_t group, const weft_geometry_writer *writer)
{
    (void)writer;
    weft_view_context view_context = weft_render_group_view(scene, group);
    weft_scope scope = weft_render_group_scope(scene, &view_context);
    return view_context.is_excluded ||
           weft_render_group_draw(scene, group, &scope, (weft_clear_op){0});
}

/* Moves `shift` by whole periods, to at or just before `start`. */
static float wrap(float shift, float period, float start)
{
    return period > 0 && isfinite(start) ? shift + period * floorf((start - shift) / period)
                                         : shift;
}

/* Shifts the children along with the camera, by the fraction of its movement that they do not
 * scroll. */
static void enter_parallax(const weft_scene *scene, uint32_t group, weft_view_context *view_context)
{
    const parallax_state *state = weft_node_kind_state(scene, group);
    weft_affine from_pixels;
    if (view_context->is_offscreen || !weft_try_invert(view_context->to_pixels, &from_pixels))
        return;
    weft_affine world_to_local =
        weft_affine_multiply(from_pixels, weft_camera_to_pixels(scene, view_context->camera));
    weft_vec2 focus = weft_camera_focus(scene, view_context->camera),
              default_center = weft_camera_default_center(scene, view_context->camera);
    weft_vec2 lag = {(focus.x - default_center.x) * (1 - state->factor.x),
                     (focus.y - default_center.y) * (1 - state->factor.y)};
    weft_rect visible = weft_box_rect(
        weft_box_of_rect(from_pixels, weft_camera_pixels(scene, view_context->camera)));
    weft_view_context_step(
        view_context,
        (weft_affine){
            1, 0, 0, 1,
            wrap(world_to_local.a * lag.x + world_to_local.c * lag.y, state->period.x, visible.x),
            wrap(world_to_local.b * lag.x + world_to_local.d * lag.y, state->period.y, visible.y)});
    /* Rounding can make culling and drawing wrap by different periods, so widen the view by one
     * period on each side. */
    f32x4 period = f32x4_pair(state->period.x, state->period.y);
    if (weft_box_rect(view_context->view).width >= 0)
        view_context->view = f32x4_sub(view_context->view, period);
}

static bool is_first_to_see(const weft_scene *scene, const weft_camera_state *camera,
                            uint32_t group)
{
    for (uint32_t i = 0; i < weft_scene_cameras(scene)->count; i++) {
        if (weft_camera_sees(scene, &weft_scene_cameras(scene)->items[i], group))
            return weft_scene_cameras(scene)->items[i].handle.id == camera->handle.id;
    }
    return false;
}

/* A HUD node of negative z is a backdrop, and so is part of the camera's picture. */
static bool is_backdrop(const weft_scene *scene, uint32_t group)
{
    weft_node node = weft_node_handle(scene, group);
    return weft_node_z(node) < 0 || weft_node_global_z(node) < 0;
}

static bool draw_hud(weft_scene *scene, uint32_t group, const weft_geometry_writer *writer)
{
    bool is_waiting = false;
    if (!is_backdrop(scene, group) && !weft_render_group_view(scene, group).is_excluded &&
        !weft_render_group_draw_over_picture(scene, group, &is_waiting))
        return false;
    return is_waiting || draw(scene, group, writer);
}

/* Replaces the view with one in design units, from the top left of the camera's viewport. */
static void enter_hud(const weft_scene *scene, uint32_t group, weft_view_context *view_context)
{
    const weft_camera_state *camera = view_context->camera;
    if (view_context->is_offscreen)
        return;
    const weft_affine corner = {1, 0, 0, 1, camera->viewport.x, camera->viewport.y},
                      projection = weft_camera_projection(scene, camera);
    const weft_picture picture = weft_camera_picture(scene, camera);
    view_context->to_target = view_context->to_pixels = weft_affine_multiply(
        projection, weft_affine_multiply(corner, weft_node_local(scene, group)));
    if (picture.is_offscreen && is_backdrop(scene, group)) {
        const weft_affine m = picture.to_pixels;
        view_context->to_target =
            weft_affine_multiply((weft_affine){1 / m.a, 0, 0, 1 / m.d, -m.tx / m.a, -m.ty / m.d},
                                 view_context->to_pixels);
    } else if (picture.is_offscreen) {
        view_context->density = (weft_vec2){projection.a, projection.d};
        view_context->target_size =
            weft_scope_size(weft_scene_renderer(scene), &(weft_scope){.target = camera->target});
    }
    view_context->view =
        weft_view_through(view_context->to_target, weft_rect_of_size(view_context->target_size), 0);
    view_context->is_excluded |= !is_first_to_see(scene, camera, group);
}

static const weft_node_class parallax_class = {
    "parallax", .draw = draw,
    .render_group = &(const weft_render_group_class){.enter = enter_parallax}};
static const weft_node_class hud_class = {
    "hud", .draw = draw_hud, .render_group = &(const weft_render_group_class){.enter = enter_hud}};

weft_node weft_parallax_create(weft_node parent, const weft_parallax_desc *desc)
{
    desc = desc ? desc : &(const weft_parallax_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_check_vec2(desc->factor, "a parallax factor") ||
        !weft_check_rect(weft_rect_of_size(desc->period), "a period"))
        return (weft_node){0};
    weft_node_init init = {&parallax_class, WEFT_RENDER_GROUP_FLAGS, desc->name, desc->position,
                           .state_size = sizeof(parallax_state)};
    uint32_t group = weft_node_add(scene, weft_node_index(parent), &init);
    if (group)
        *(parallax_state *)weft_node_kind_state(scene, group) =
            (parallax_state){desc->factor, desc->period};
    return weft_node_handle(scene, group);
}

weft_node weft_hud_create(weft_node parent, const weft_hud_desc *desc)
{
    desc = desc ? desc : &(const weft_hud_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_node_init init = {&hud_class, WEFT_RENDER_GROUP_FLAGS, desc->name,
                           .position = desc->position};
    return scene ? weft_node_handle(scene, weft_node_add(scene, weft_node_index(parent), &init))
                 : (weft_node){0};
}
