/* The design resolution, and its policies. */
#include "engine/base/failure.h"
#include "render_state.h"

static weft_vec2 scale_of(weft_fit fit, weft_vec2 ratios)
{
    float scale = fit == WEFT_FIT_FILL ? fmaxf(ratios.x, ratios.y) : fminf(ratios.x, ratios.y);
    if (fit == WEFT_FIT_INTEGER && scale > 1)
        scale = floorf(scale);
    return fit == WEFT_FIT_STRETCH ? ratios : (weft_vec2){scale, scale};
}

weft_layout weft_screen_layout(const weft_scene *scene)
{
    const weft_screen_desc *screen = &scene->render->screen;
    weft_rect pixels = {0, 0, (float)scene->core->width, (float)scene->core->height};
    weft_vec2 scale = {scene->core->density, scene->core->density}, origin = {0};
    if (screen->size.x > 0) {
        scale = scale_of(screen->fit, (weft_vec2){pixels.width / screen->size.x,
                                                  pixels.height / screen->size.y});
        weft_vec2 size = {roundf(screen->size.x * scale.x), roundf(screen->size.y * scale.y)};
        origin =
            (weft_vec2){floorf((pixels.width - size.x) / 2), floorf((pixels.height - size.y) / 2)};
        if (screen->fit == WEFT_FIT_LETTERBOX || screen->fit == WEFT_FIT_INTEGER)
            return (weft_layout){{scale.x, 0, 0, scale.y, origin.x, origin.y},
                                 {origin.x, origin.y, size.x, size.y},
                                 {0, 0, screen->size.x, screen->size.y}};
    }
    return (weft_layout){{scale.x, 0, 0, scale.y, origin.x, origin.y},
                         pixels,
                         {(0 - origin.x) / scale.x, (0 - origin.y) / scale.y,
                          pixels.width / scale.x, pixels.height / scale.y}};
}

float weft_scene_density(const weft_scene *scene)
{
    weft_affine to_pixels = weft_screen_layout(scene).to_pixels;
    return fmaxf(to_pixels.a, to_pixels.d);
}

bool weft_check_screen(const weft_screen_desc *screen)
{
    weft_vec2 size = screen->size;
    const float most = 1e6f;
    if ((size.x != 0 || size.y != 0) &&
        !(size.x >= 1 && size.y >= 1 && size.x <= most && size.y <= most))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a design size must be from 1 to a million units a side, not %g x %g",
                         (double)size.x, (double)size.y);
    if ((unsigned)screen->pixel_art > WEFT_PIXEL_ART_DESIGN_GRID)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_PIXEL_ART value",
                         (int)screen->pixel_art);
    return (unsigned)screen->fit <= WEFT_FIT_INTEGER ||
           weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_FIT value", (int)screen->fit);
}

bool weft_screen_configure(weft_engine engine, const weft_screen_desc *desc)
{
    desc = desc ? desc : &(const weft_screen_desc){0};
    weft_scene *scene = weft_scene_of(engine);
    if (!scene || !weft_check_screen(desc) ||
        !weft_graph_set_filter(scene, desc->pixel_art ? WEFT_FILTER_NEAREST : WEFT_FILTER_DEFAULT))
        return false;
    scene->render->screen = *desc;
    scene->renderer->snaps = desc->snap;
    return true;
}

weft_rect weft_screen_area(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? weft_screen_layout(scene).area : (weft_rect){0};
}

weft_vec2 weft_screen_to_design(weft_engine engine, weft_vec2 pixel)
{
    const weft_scene *scene = weft_scene_of(engine);
    if (!scene)
        return (weft_vec2){0};
    weft_affine m = weft_screen_layout(scene).to_pixels;
    return (weft_vec2){(pixel.x - m.tx) / m.a, (pixel.y - m.ty) / m.d};
}

weft_vec2 weft_screen_to_pixels(weft_engine engine, weft_vec2 point)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? weft_affine_apply(weft_screen_layout(scene).to_pixels, point) : (weft_vec2){0};
}
