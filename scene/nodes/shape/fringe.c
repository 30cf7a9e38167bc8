/* The anti-aliasing fringe, which fills, strokes and trails all use. */
#include "tessellation.h"

/* A normal is transformed by the inverse transpose. */
static weft_vec2 normal_in_pixels(weft_stretch stretch, weft_vec2 normal)
{
    float x = normal.x / stretch.scale.x;
    return (weft_vec2){x, (normal.y - x * stretch.shear) / stretch.scale.y};
}

float weft_pixels_across(weft_pixel_scale pixel_scale, weft_vec2 normal)
{
    if (weft_stretch_is_uniform(pixel_scale.stretch))
        return pixel_scale.stretch.scale.x;
    return 1 / weft_max(weft_vec2_length(normal_in_pixels(pixel_scale.stretch, normal)), 1e-12f);
}

weft_vec2 weft_fringe(weft_pixel_scale pixel_scale, weft_vec2 normal, weft_vec2 next_normal)
{
    if (pixel_scale.aliased)
        return (weft_vec2){0};
    /* The miter is computed in pixels, and is kept under a pixel and a half at the sharpest
     * corners. */
    weft_vec2 a = vec2_unit(normal_in_pixels(pixel_scale.stretch, normal)),
              b = vec2_unit(normal_in_pixels(pixel_scale.stretch, next_normal));
    return weft_from_pixels(
        pixel_scale,
        weft_vec2_scale(weft_vec2_add(a, b), 0.5f / fmaxf(1 + weft_vec2_dot(a, b), 0.25f)));
}

bool weft_fringe_add(weft_triangles *out, weft_vec2 inner, weft_vec2 outer, float coverage)
{
    return weft_array_push(&out->vertices, (weft_vertex){inner, .uv = {coverage, 0}}) &&
           weft_array_push(&out->vertices, (weft_vertex){.position = outer});
}

bool weft_fringe_join(weft_triangles *out, weft_pixel_scale pixel_scale, uint32_t pair,
                      uint32_t next_pair)
{
    return pixel_scale.aliased || pair == next_pair ||
           (weft_triangles_add(out, pair, pair + 1, next_pair) &&
            weft_triangles_add(out, next_pair + 1, next_pair, pair + 1));
}
