/* Lays out a camera's picture, and composites it. */
#include "picture.h"

#include "built_in_shader.h"
#include "render_state.h"

bool weft_camera_is_pixelated(const weft_scene *scene, const weft_camera_state *camera)
{
    return scene->render->screen.pixel_art == WEFT_PIXEL_ART_DESIGN_GRID && !camera->target &&
           camera != &scene->render->screen_camera;
}

/* A pixel is the camera's if its centre is. */
static weft_rect whole_pixels(weft_rect pixels)
{
    float left = ceilf(pixels.x - 0.5f), top = ceilf(pixels.y - 0.5f);
    return (weft_rect){left, top, ceilf(pixels.x + pixels.width - 0.5f) - left,
                       ceilf(pixels.y + pixels.height - 0.5f) - top};
}

weft_picture weft_camera_picture(const weft_scene *scene, const weft_camera_state *camera)
{
    const weft_affine projection = weft_camera_projection(scene, camera),
                      view = weft_camera_to_pixels(scene, camera);
    const weft_rect pixels = weft_camera_pixels(scene, camera), whole = whole_pixels(pixels);
    const bool is_pixelated = weft_camera_is_pixelated(scene, camera);
    const weft_vec2 density = {projection.a, projection.d};
    if (!(is_pixelated || (camera->image && camera->image->passes.count)) || whole.width < 1 ||
        whole.height < 1)
        return (weft_picture){
            false,
            view,
            WEFT_IDENTITY,
            pixels,
            weft_scope_size(scene->renderer, &(weft_scope){.target = camera->target}),
            density};

    /* A design that is larger than the screen has no grid to show. */
    const weft_vec2 scale =
        is_pixelated ? (weft_vec2){fmaxf(density.x, 1), fmaxf(density.y, 1)} : (weft_vec2){1, 1};
    const weft_vec2 exact = {(view.tx - whole.x) / scale.x, (view.ty - whole.y) / scale.y};
    const weft_vec2 origin =
        is_pixelated ? (weft_vec2){ceilf(exact.x - 0.01f), ceilf(exact.y - 0.01f)} : exact;
    const weft_vec2 size = {ceilf(whole.width / scale.x) + (float)is_pixelated,
                            ceilf(whole.height / scale.y) + (float)is_pixelated};
    return (weft_picture){true,
                          {view.a / scale.x, view.b / scale.y, view.c / scale.x, view.d / scale.y,
                           origin.x, origin.y},
                          {scale.x, 0, 0, scale.y,
                           whole.x + fminf(roundf((exact.x - origin.x) * scale.x), 0),
                           whole.y + fminf(roundf((exact.y - origin.y) * scale.y), 0)},
                          weft_rect_of_size(size),
                          size,
                          {density.x / scale.x, density.y / scale.y}};
}

static weft_offscreen *need_image(weft_camera_state *camera)
{
    if (!camera->image)
        camera->image = weft_allocate(1, sizeof *camera->image);
    return camera->image;
}

bool weft_picture_set_filters(weft_scene *scene, weft_camera_state *camera,
                              const weft_layer_filter *filters, size_t count)
{
    if (!need_image(camera) || !weft_filters_set(scene->renderer, camera->image, filters, count))
        return false;
    if (!camera->image->passes.count && !weft_camera_is_pixelated(scene, camera))
        weft_offscreen_drop_targets(scene->renderer, camera->image);
    return true;
}

bool weft_camera_set_filters(weft_camera camera, const weft_layer_filter *filters, size_t count)
{
    weft_scene *scene;
    weft_camera_state *state = weft_camera_of(camera, &scene);
    return state && weft_picture_set_filters(scene, state, filters, count);
}

void weft_picture_free(weft_scene *scene, weft_camera_state *camera)
{
    if (camera->image)
        weft_offscreen_free(scene->renderer, camera->image);
    weft_free(camera->image);
    camera->image = NULL;
}

/* NULL after a report. The user's code may have changed the camera since it began to draw. */
static weft_offscreen_target *need_target(weft_scene *scene, weft_camera_state *camera,
                                          const weft_picture *picture)
{
    const weft_offscreen_layout layout = {picture->density, .texels = picture->size};
    uint32_t index;
    if (!need_image(camera) || !weft_offscreen_need_target(scene, camera->image, layout, &index))
        return NULL;
    weft_offscreen_target *target = &camera->image->targets.items[index];
    target->last_shown_frame = scene->pass;
    if (!weft_offscreen_target_need_texture(scene->renderer, target, 0))
        return NULL;
    weft_texture_label(scene->renderer, target->textures[0], "the camera's picture", NULL);
    return target;
}

bool weft_picture_begin(weft_scene *scene, const weft_camera_state *camera,
                        const weft_picture *picture, weft_scope *scope)
{
    const weft_offscreen_target *target =
        need_target(scene, weft_camera_lookup(scene, camera->handle), picture);
    *scope = (weft_scope){target ? target->textures[0] : 0, .snaps = scene->renderer->snaps};
    weft_scope_set_view(scope, picture->view);
    return target != NULL;
}

bool weft_picture_composite(weft_scene *scene, const weft_camera_state *camera,
                            const weft_picture *picture, weft_scope scope, bool replaces)
{
    weft_renderer *renderer = scene->renderer;
    weft_camera_state *now = weft_camera_lookup(scene, camera->handle);
    if (!now || now->instance != camera->instance)
        return true;
    weft_offscreen_target *target = need_target(scene, now, picture);
    if (!target || !weft_filters_run(renderer, now->image, target) ||
        (!target->shader && !(target->shader = weft_built_in_shader(renderer, "upscale.frag"))))
        return false;
    const weft_material_key key = {
        target->result, target->shader,
        .blend = replaces ? weft_blend_custom(WEFT_FACTOR_ONE, WEFT_FACTOR_ZERO, WEFT_FACTOR_ONE,
                                              WEFT_FACTOR_ZERO)
                          : WEFT_BLEND_NORMAL};
    scope.snaps = false;
    weft_scope_set_view(&scope, picture->to_pixels);
    return weft_material_hold(renderer, &target->material, key) &&
           weft_renderer_fill_group(renderer, &scope, (weft_clear_op){0}, target->material,
                                    picture->area);
}
