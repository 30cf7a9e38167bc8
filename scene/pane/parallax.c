/* Parallax and HUD nodes, which differ from groups only in their view. */
#include "panes.h"

#include <weft/parallax.h>

typedef struct parallax_state {
    weft_vec2 factor, period;
} parallax_state;

static bool draw(weft_scene *scene, uint32_t pane)
{
    weft_sight sight = weft_visit_sight(scene, pane);
    weft_scope scope = weft_pane_scope(scene, &sight);
    return sight.is_blind || weft_visit_pane(scene, pane, &scope, (weft_clearing){0});
}

/* Moves `shift` by whole periods, to at or just before `start`. */
static float wrap(float shift, float period, float start)
{
    return period > 0 && isfinite(start) ? shift + period * floorf((start - shift) / period)
                                         : shift;
}

static void enter_parallax(const weft_scene *scene, uint32_t pane, weft_sight *sight)
{
    const parallax_state *state = weft_node_kind_state(scene, pane);
    weft_affine from_pixels;
    if (sight->is_offscreen || !weft_try_invert(sight->to_pixels, &from_pixels))
        return;
    weft_affine m = weft_affine_multiply(from_pixels, weft_camera_to_pixels(scene, sight->camera));
    weft_vec2 focus = weft_camera_focus(scene, sight->camera),
              home = weft_camera_home(scene, sight->camera);
    weft_vec2 lag = {(focus.x - home.x) * (1 - state->factor.x),
                     (focus.y - home.y) * (1 - state->factor.y)};
    weft_rect seen =
        weft_box_rect(weft_box_of_rect(from_pixels, weft_camera_pixels(scene, sight->camera)));
    weft_sight_step(sight, (weft_affine){1, 0, 0, 1,
                                         wrap(m.a * lag.x + m.c * lag.y, state->period.x, seen.x),
                                         wrap(m.b * lag.x + m.d * lag.y, state->period.y, seen.y)});
    /* Rounding may choose another period here than where it is drawn. */
    f32x4 period = f32x4_pair(state->period.x, state->period.y);
    if (weft_box_rect(sight->view).width >= 0)
        sight->view = f32x4_sub(sight->view, period);
}

static bool is_first_to_see(const weft_scene *scene, const weft_camera_state *camera, uint32_t pane)
{
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        if (weft_camera_sees(scene, &scene->cameras.items[i], pane))
            return scene->cameras.items[i].handle.id == camera->handle.id;
    }
    return false;
}

static void enter_hud(const weft_scene *scene, uint32_t pane, weft_sight *sight)
{
    const weft_camera_state *camera = sight->camera;
    if (sight->is_offscreen)
        return;
    weft_affine corner = {1, 0, 0, 1, camera->viewport.x, camera->viewport.y};
    sight->to_target = sight->to_pixels =
        weft_affine_multiply(weft_camera_projection(scene, camera),
                             weft_affine_multiply(corner, weft_node_local(scene, pane)));
    sight->view = weft_view_through(sight->to_target, weft_rect_of_size(sight->target_size), 0);
    sight->is_blind |= !is_first_to_see(scene, camera, pane);
}

static const weft_node_class parallax_class = {
    "parallax", .draw = draw, .pane = &(const weft_pane_class){.enter = enter_parallax}};
static const weft_node_class hud_class = {"hud", .draw = draw,
                                          .pane = &(const weft_pane_class){.enter = enter_hud}};

weft_node weft_parallax_create(weft_node parent, const weft_parallax_desc *desc)
{
    weft_parallax_desc whole = desc ? *desc : (weft_parallax_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_check_vec2(whole.factor, "a parallax factor") ||
        !weft_check_rect(weft_rect_of_size(whole.period), "a period"))
        return (weft_node){0};
    weft_node_birth birth = {&parallax_class, WEFT_PANE_FLAGS, whole.name, whole.position,
                             .state_size = sizeof(parallax_state)};
    uint32_t pane = weft_node_add(scene, weft_node_index(parent), &birth);
    if (pane)
        *(parallax_state *)weft_node_kind_state(scene, pane) =
            (parallax_state){whole.factor, whole.period};
    return weft_node_handle(scene, pane);
}

weft_node weft_hud_create(weft_node parent, const weft_hud_desc *desc)
{
    weft_hud_desc whole = desc ? *desc : (weft_hud_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_node_birth birth = {&hud_class, WEFT_PANE_FLAGS, whole.name, .position = whole.position};
    return scene ? weft_node_handle(scene, weft_node_add(scene, weft_node_index(parent), &birth))
                 : (weft_node){0};
}
