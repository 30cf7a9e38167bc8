/* The transforms of a camera. */
#include "render_state.h"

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
    weft_vec2 turn = weft_sincos(-camera->rotation), tremor = weft_camera_shake_offset(camera);
    weft_vec2 middle = middle_of(scene, camera), center = weft_camera_focus(scene, camera);
    float cosine = turn.x * camera->zoom, sine = turn.y * camera->zoom;
    return weft_affine_multiply(
        (weft_affine){cosine, sine, -sine, cosine, middle.x + tremor.x, middle.y + tremor.y},
        (weft_affine){1, 0, 0, 1, -center.x, -center.y});
}

weft_affine weft_snap_view(const weft_scene *scene, weft_affine view)
{
    if (scene->render->screen.snap) {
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
