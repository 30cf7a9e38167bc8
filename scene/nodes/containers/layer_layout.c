/* Chooses the resolution and the padding of a layer or grid node that has a size. Both change in
 * steps, so that an animated zoom or blur seldom needs a new render target. */
#include "layer.h"

enum {
    MAX_TEXELS = 8192 * 4096, /* 128 MiB, and enough for an 8K screen */
    MAX_WHOLE_ZOOM = 16,
    PADDING_STEP = 16 /* texels */
};

/* The first of ..., 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, ... that is at least `zoom`. */
static float next_step(float zoom)
{
    float octave = exp2f(ceilf(log2f(zoom)));
    return zoom <= 0.75f * octave ? 0.75f * octave : octave;
}

/* A zoom that is a whole number or a step gets one texel for each pixel. At any other, the texture
 * is resampled, and it takes `oversampling` times as many texels or more to stay sharp. */
static float stepped_zoom(float zoom, float oversampling)
{
    const float tolerance = 1e-4f;
    zoom = fminf(fmaxf(zoom, 0x1p-6f), 0x1p12f);
    float whole = roundf(zoom), step = next_step(zoom * (1 - tolerance));
    if (whole <= MAX_WHOLE_ZOOM && fabsf(zoom - whole) <= tolerance * zoom)
        return whole;
    return step <= zoom * (1 + tolerance) ? step : next_step(zoom * oversampling);
}

/* Along one axis, a unit of which comes to `scale` pixels. A blurred image has no fine detail to
 * keep, so it is not oversampled, and has no more texels than its blurs can read. */
static float default_resolution(float scale, float density, float spread)
{
    float resolution = density * stepped_zoom(scale / density, spread > 0 ? 1 : 1.52f);
    float excess = spread * resolution / WEFT_MAX_BLUR_TAPS;
    return excess > 1 ? resolution / exp2f(ceilf(log2f(excess))) : resolution;
}

/* Lowers the resolution until an image of `size` units fits in a texture. */
static weft_vec2 limit_resolution(weft_vec2 resolution, weft_vec2 size, float max_side)
{
    resolution = (weft_vec2){fminf(fmaxf(resolution.x, 1e-9f), max_side / size.x),
                             fminf(fmaxf(resolution.y, 1e-9f), max_side / size.y)};
    float excess = (size.x * resolution.x) * (size.y * resolution.y) / (float)MAX_TEXELS;
    return excess > 1 ? weft_vec2_scale(resolution, 1 / sqrtf(excess)) : resolution;
}

static float padding_for(float texels)
{
    return PADDING_STEP * ceilf(texels / PADDING_STEP);
}

weft_offscreen_layout weft_layer_layout_of(const weft_scene *scene, uint32_t node,
                                           const weft_view_context *view_context)
{
    const weft_offscreen *layer = weft_node_kind_state(scene, node);
    weft_rect extent = weft_extent_of(scene, node);
    weft_affine m = view_context->to_target;
    float spread = layer->spread;
    weft_vec2 resolution = {layer->resolution, layer->resolution};
    if (layer->resolution == 0)
        resolution =
            (weft_vec2){default_resolution(hypotf(m.a, m.b), view_context->density.x, spread),
                        default_resolution(hypotf(m.c, m.d), view_context->density.y, spread)};

    float max_side = (float)weft_max_texture_side(weft_scene_renderer(scene));
    float rounding = spread > 0 ? 2 * PADDING_STEP + 1 : 0;
    resolution = limit_resolution(
        resolution, (weft_vec2){extent.width + 2 * spread, extent.height + 2 * spread},
        max_side - rounding);
    weft_vec2 padding = {padding_for(spread * resolution.x), padding_for(spread * resolution.y)};
    return (weft_offscreen_layout){
        resolution,
        padding,
        {fminf(fmaxf(ceilf(extent.width * resolution.x), 1) + 2 * padding.x, max_side),
         fminf(fmaxf(ceilf(extent.height * resolution.y), 1) + 2 * padding.y, max_side)}};
}
