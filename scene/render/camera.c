/* Cameras: their lifetime, their properties and their transforms. */
#include "engine/base/failure.h"
#include "render_state.h"

weft_cameras *weft_scene_cameras(const weft_scene *scene)
{
    return &scene->render->cameras;
}

weft_camera_state weft_camera_make(const weft_scene *scene)
{
    weft_engine_slot *slot = scene->core->slot;
    uint64_t id = weft_id_make(slot, 0, weft_next_generation(slot));
    return (weft_camera_state){{id}, .instance = id, .zoom = 1, .layers = 1};
}

weft_camera weft_scene_camera(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? scene->render->cameras.items[0].handle : (weft_camera){0};
}

weft_camera_state *weft_camera_lookup(const weft_scene *scene, weft_camera camera)
{
    for (uint32_t i = 0; i < scene->render->cameras.count; i++) {
        if (scene->render->cameras.items[i].handle.id == camera.id)
            return &scene->render->cameras.items[i];
    }
    return NULL;
}

weft_camera_state *weft_camera_of(weft_camera camera, weft_scene **scene)
{
    *scene = weft_id_slot(camera.id)->scene;
    weft_camera_state *state = *scene ? weft_camera_lookup(*scene, camera) : NULL;
    if (!state)
        weft_report_handle(camera.id, "camera");
    return state;
}

static bool is_near(weft_rect rect)
{
    return fabsf(rect.x) + fabsf(rect.y) + fabsf(rect.width) + fabsf(rect.height) <= 2e18f;
}

/* The limits keep the view finite, and able to be inverted. */
bool weft_check_camera(const weft_camera_state *camera)
{
    if (!(fabsf(camera->center.x) <= 1e18f && fabsf(camera->center.y) <= 1e18f))
        return weft_fail(WEFT_ERROR_ARGUMENT, "the camera's centre must be finite, and below 1e18");
    if (!(camera->zoom >= 1e-9f && camera->zoom <= 1e9f))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a zoom must be from 1e-9 to 1e9, not %g",
                         (double)camera->zoom);
    return weft_check_finite(&camera->rotation, 1, "a rotation") &&
           weft_check_rect(camera->viewport, "a viewport") &&
           weft_check_rect(camera->bounds, "the bounds") &&
           ((is_near(camera->viewport) && is_near(camera->bounds)) ||
            weft_fail(WEFT_ERROR_ARGUMENT, "a camera's viewport and bounds must be below 1e18"));
}

static bool add(weft_scene *scene, const weft_camera_desc *desc)
{
    if (scene->render->cameras.count == WEFT_MAX_CAMERAS)
        return weft_fail(WEFT_ERROR_LIMIT, "an engine has at most %d cameras", WEFT_MAX_CAMERAS);
    weft_pool *textures = &scene->renderer->textures;
    weft_camera_state camera = weft_camera_make(scene);
    camera.viewport = desc->viewport;
    camera.layers = desc->layers ? desc->layers : 1;
    camera.background = desc->background;
    camera.keeps_target = desc->keeps_target;
    camera.target = desc->target.id ? weft_pool_resolve(textures, desc->target.id) : 0;
    if ((desc->target.id && !camera.target) || !weft_check_camera(&camera) ||
        (camera.target && !weft_texture_mark_render_target(scene->renderer, camera.target)))
        return false;
    if (camera.target)
        weft_pool_retain(textures, camera.target);
    scene->render->cameras.items[scene->render->cameras.count++] = camera;
    return true;
}

weft_camera weft_camera_create(weft_engine engine, const weft_camera_desc *desc)
{
    desc = desc ? desc : &(const weft_camera_desc){0};
    weft_scene *scene = weft_scene_of(engine);
    return scene && add(scene, desc) ? weft_array_last(&scene->render->cameras)->handle
                                     : (weft_camera){0};
}

static void remove_camera(weft_scene *scene, weft_camera_state *camera)
{
    if (camera->target)
        weft_texture_release(scene->renderer, camera->target);
    weft_picture_free(scene, camera);
    memmove(camera, camera + 1,
            (size_t)(weft_array_last(&scene->render->cameras) - camera) * sizeof *camera);
    scene->render->cameras.count--;
}

bool weft_camera_destroy(weft_camera camera)
{
    weft_scene *scene;
    weft_camera_state *state = weft_camera_of(camera, &scene);
    if (state && state == scene->render->cameras.items)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "the main camera cannot be destroyed; give it layers of 0 to turn it off");
    if (state)
        remove_camera(scene, state);
    return state != NULL;
}

void weft_cameras_clear(weft_scene *scene)
{
    while (scene->render->cameras.count)
        remove_camera(scene, weft_array_last(&scene->render->cameras));
}

/* All zeros after reporting a bad handle. */
static weft_camera_state copy_of(weft_camera camera)
{
    weft_scene *scene;
    const weft_camera_state *state = weft_camera_of(camera, &scene);
    return state ? *state : (weft_camera_state){0};
}

static bool replace(weft_camera_state changed)
{
    weft_scene *scene;
    if (!changed.handle.id || !weft_check_camera(&changed))
        return false;
    *weft_camera_of(changed.handle, &scene) = changed;
    return true;
}

bool weft_camera_set_viewport(weft_camera camera, weft_rect viewport)
{
    weft_camera_state changed = copy_of(camera);
    changed.viewport = viewport;
    return replace(changed);
}

weft_rect weft_camera_viewport(weft_camera camera)
{
    return copy_of(camera).viewport;
}

bool weft_camera_set_layers(weft_camera camera, uint32_t layers)
{
    weft_camera_state changed = copy_of(camera);
    changed.layers = layers;
    return replace(changed);
}

uint32_t weft_camera_layers(weft_camera camera)
{
    return copy_of(camera).layers;
}

bool weft_camera_set_bounds(weft_camera camera, weft_rect bounds)
{
    weft_camera_state changed = copy_of(camera);
    changed.bounds = bounds;
    return replace(changed);
}

weft_rect weft_camera_bounds(weft_camera camera)
{
    return copy_of(camera).bounds;
}

bool weft_camera_set_center(weft_camera camera, weft_vec2 center)
{
    weft_camera_state changed = copy_of(camera);
    changed.has_center = true;
    changed.center = center;
    return replace(changed);
}

bool weft_camera_set_zoom(weft_camera camera, float zoom)
{
    weft_camera_state changed = copy_of(camera);
    changed.zoom = zoom;
    return replace(changed);
}

bool weft_camera_set_rotation(weft_camera camera, float degrees)
{
    weft_camera_state changed = copy_of(camera);
    changed.rotation = degrees;
    return replace(changed);
}

weft_vec2 weft_camera_center(weft_camera camera)
{
    weft_scene *scene;
    const weft_camera_state *state = weft_camera_of(camera, &scene);
    return state ? weft_camera_focus(scene, state) : (weft_vec2){0};
}

float weft_camera_zoom(weft_camera camera)
{
    return copy_of(camera).zoom;
}

float weft_camera_rotation(weft_camera camera)
{
    return copy_of(camera).rotation;
}

weft_vec2 weft_camera_to_screen(weft_camera camera, weft_vec2 point)
{
    weft_scene *scene;
    const weft_camera_state *state = weft_camera_of(camera, &scene);
    return state ? weft_affine_apply(weft_camera_to_frame(scene, state), point) : (weft_vec2){0};
}

weft_vec2 weft_camera_to_world(weft_camera camera, weft_vec2 point)
{
    weft_scene *scene;
    const weft_camera_state *state = weft_camera_of(camera, &scene);
    weft_affine inverse;
    return state && weft_affine_invert(weft_camera_to_frame(scene, state), &inverse)
               ? weft_affine_apply(inverse, point)
               : (weft_vec2){0};
}

weft_rect weft_camera_frame(const weft_scene *scene, const weft_camera_state *camera)
{
    if (!weft_rect_is_zero(camera->viewport))
        return camera->viewport;
    if (!camera->target)
        return weft_screen_layout(scene).area;
    return weft_rect_of_size(weft_texture_size_of(scene->renderer, camera->target));
}

weft_affine weft_camera_projection(const weft_scene *scene, const weft_camera_state *camera)
{
    weft_affine slide = {1, 0, 0, 1, scene->render->slide.x, scene->render->slide.y};
    return camera->target ? WEFT_IDENTITY
                          : weft_affine_multiply(slide, weft_screen_layout(scene).to_pixels);
}

weft_rect weft_camera_pixels(const weft_scene *scene, const weft_camera_state *camera)
{
    if (camera->target)
        return weft_camera_frame(scene, camera);
    weft_layout layout = weft_screen_layout(scene);
    if (weft_rect_is_zero(camera->viewport))
        return layout.pixels;
    weft_rect pixels = weft_box_rect(f32x4_max(weft_box_of_rect(layout.to_pixels, camera->viewport),
                                               weft_box_of_rect(WEFT_IDENTITY, layout.pixels)));
    return (weft_rect){pixels.x, pixels.y, fmaxf(pixels.width, 0), fmaxf(pixels.height, 0)};
}

/* The design is centred to the nearest pixel, and the camera is centred on the design. */
static weft_vec2 middle_of(const weft_scene *scene, const weft_camera_state *camera)
{
    weft_rect frame = weft_camera_frame(scene, camera);
    if (scene->render->screen.size.x > 0 && !camera->target && weft_rect_is_zero(camera->viewport))
        frame = weft_rect_of_size(scene->render->screen.size);
    return (weft_vec2){frame.x + frame.width / 2, frame.y + frame.height / 2};
}

weft_vec2 weft_camera_default_center(const weft_scene *scene, const weft_camera_state *camera)
{
    weft_vec2 middle = middle_of(scene, camera);
    return (weft_vec2){middle.x - camera->viewport.x, middle.y - camera->viewport.y};
}

static float confine(float center, float view, float start, float length)
{
    return length <= view ? start + length / 2
                          : weft_clamp(center, start + view / 2, start + length - view / 2);
}

weft_vec2 weft_camera_focus(const weft_scene *scene, const weft_camera_state *camera)
{
    weft_vec2 center =
        camera->has_center ? camera->center : weft_camera_default_center(scene, camera);
    if (weft_rect_is_zero(camera->bounds))
        return center;
    weft_rect frame = weft_camera_frame(scene, camera), bounds = camera->bounds;
    weft_vec2 turn = weft_sincos(camera->rotation);
    float along = fabsf(turn.x) / camera->zoom, across = fabsf(turn.y) / camera->zoom;
    return (weft_vec2){
        confine(center.x, frame.width * along + frame.height * across, bounds.x, bounds.width),
        confine(center.y, frame.height * along + frame.width * across, bounds.y, bounds.height)};
}

float weft_camera_shake_strength(const weft_camera_state *camera)
{
    float left = camera->shake.seconds > 0 ? 1 - camera->shake.age / camera->shake.seconds : 0;
    return camera->shake.strength * left * left;
}

/* Two waves an axis, whose rates share no beat. It takes nothing from the game's random numbers. */
weft_vec2 weft_camera_shake_offset(const weft_camera_state *camera)
{
    float reach = weft_camera_shake_strength(camera) / 2, turn = 360 * camera->shake.age;
    if (reach == 0)
        return (weft_vec2){0};
    return (weft_vec2){reach * (weft_sincos(17 * turn).y + weft_sincos(11.3f * turn).x),
                       reach * (weft_sincos(19.7f * turn).x - weft_sincos(13 * turn).y)};
}

weft_affine weft_camera_to_frame(const weft_scene *scene, const weft_camera_state *camera)
{
    weft_vec2 turn = weft_sincos(-camera->rotation),
              shake_offset = weft_camera_shake_offset(camera);
    weft_vec2 middle = middle_of(scene, camera), center = weft_camera_focus(scene, camera);
    float cosine = turn.x * camera->zoom, sine = turn.y * camera->zoom;
    return weft_affine_multiply((weft_affine){cosine, sine, -sine, cosine,
                                              middle.x + shake_offset.x, middle.y + shake_offset.y},
                                (weft_affine){1, 0, 0, 1, -center.x, -center.y});
}

bool weft_scene_snaps(const weft_scene *scene)
{
    return scene->render->screen.snap;
}

weft_affine weft_snap_view(const weft_scene *scene, weft_affine view)
{
    if (weft_scene_snaps(scene)) {
        view.tx = roundf(view.tx);
        view.ty = roundf(view.ty);
    }
    return view;
}

weft_affine weft_camera_to_pixels(const weft_scene *scene, const weft_camera_state *camera)
{
    return weft_snap_view(scene, weft_affine_multiply(weft_camera_projection(scene, camera),
                                                      weft_camera_to_frame(scene, camera)));
}

weft_affine weft_camera_view(const weft_scene *scene)
{
    return weft_camera_to_pixels(scene, &scene->render->cameras.items[0]);
}
