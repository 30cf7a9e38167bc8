/* The anti-aliasing fringe, which fills, strokes and trails all use. */
#include "tessellation.h"

static weft_vec2 divide(weft_vec2 a, weft_vec2 scale)
{
    return (weft_vec2){a.x / scale.x, a.y / scale.y};
}

weft_vec2 weft_fringe(weft_pixel_scale pixel_scale, weft_vec2 normal, weft_vec2 next_normal)
{
    if (pixel_scale.aliased)
        return (weft_vec2){0};
    /* The miter is computed in pixels, and is kept under a pixel and a half at the sharpest
     * corners. */
    weft_vec2 a = vec2_unit(divide(normal, pixel_scale.scale)),
              b = vec2_unit(divide(next_normal, pixel_scale.scale));
    return divide(
        weft_vec2_scale(weft_vec2_add(a, b), 0.5f / fmaxf(1 + weft_vec2_dot(a, b), 0.25f)),
        pixel_scale.scale);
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
