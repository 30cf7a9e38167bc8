/* How a unit of a render group is stretched on its way to pixels. */
#include "view_stretch.h"

#include "render_state.h"
#include "view_context.h"

enum {
    SHEAR_STEPS = 8 /* to 45 degrees, as it looks in pixels */
};

static const weft_stretch no_stretch = {.scale = {1, 1}};

float weft_stretch_largest(weft_stretch stretch)
{
    weft_vec2 scale = stretch.scale;
    if (stretch.shear == 0)
        return weft_max(scale.x, scale.y);
    return (hypotf(scale.x + scale.y, stretch.shear) + hypotf(scale.x - scale.y, stretch.shear)) /
           2;
}

float weft_stretch_smallest(weft_stretch stretch)
{
    return stretch.scale.x / weft_stretch_largest(stretch) * stretch.scale.y;
}

/* The length of (x, y) to the nearest quarter of an octave. */
static float round_scale(float x, float y)
{
    float scale = weft_clamp(sqrtf(x * x + y * y), 0x1p-12f, 0x1p12f);
    return scale == 1 ? 1 : exp2f(roundf(4 * log2f(scale)) / 4);
}

static weft_stretch rounded_stretch(weft_affine m)
{
    float dot = m.a * m.c + m.b * m.d, determinant = fabsf(m.a * m.d - m.b * m.c);
    weft_stretch stretch = {.scale = {round_scale(m.a, m.b), round_scale(m.c, m.d)}};
    if (!(fabsf(dot) * 1024 > determinant)) /* the axes are perpendicular */
        return stretch;
    float length = hypotf(m.a, m.b);
    stretch.scale.y = round_scale(determinant / length, 0);
    float slant = dot / length * (stretch.scale.x / length) / stretch.scale.y;
    slant = roundf(weft_clamp(slant, -0x1p12f, 0x1p12f) * SHEAR_STEPS) / SHEAR_STEPS;
    stretch.shear = slant * stretch.scale.y;
    return stretch;
}

weft_stretch weft_stretch_through(weft_affine transform, weft_stretch view)
{
    if (!weft_stretch_is_uniform(view))
        return rounded_stretch(weft_affine_multiply(
            (weft_affine){view.scale.x, 0, view.shear, view.scale.y, 0, 0}, transform));
    weft_stretch own = rounded_stretch(transform);
    return (weft_stretch){weft_vec2_scale(own.scale, view.scale.x), own.shear * view.scale.x};
}

/* Cameras are compared by their smallest scale, which is what sets the margin of culling. So under
 * none of them is a pixel of the closest one wider than culling allows for. */
weft_stretch weft_view_stretch(const weft_scene *scene, uint32_t node,
                               weft_view_stretch_cache *cache)
{
    uint32_t count = scene->render->cameras.count, cameras = count == 1;
    uint32_t group = weft_space_around(scene, node);
    for (uint32_t i = 0; count > 1 && i < count; i++)
        cameras |= (uint32_t)weft_camera_sees(scene, &scene->render->cameras.items[i], node) << i;
    if (cache->stretch.scale.x != 0 && cache->cameras == cameras && cache->group == group)
        return cache->stretch;
    *cache = (weft_view_stretch_cache){cameras, group, .stretch = no_stretch};
    float closest = 0;
    for (uint32_t i = 0; cameras >> i; i++) {
        if (!(cameras >> i & 1))
            continue;
        weft_view_context context =
            weft_view_context_within(scene, &scene->render->cameras.items[i], group);
        if (context.is_excluded)
            continue;
        weft_stretch stretch = rounded_stretch(context.to_target);
        cache->do_cameras_differ |= closest > 0 && !weft_stretch_equal(stretch, cache->stretch);
        if (weft_stretch_smallest(stretch) > closest) {
            closest = weft_stretch_smallest(stretch);
            cache->stretch = stretch;
        }
    }
    return cache->stretch;
}

weft_stretch weft_drawing_view_stretch(const weft_scene *scene, uint32_t node)
{
    uint32_t group = weft_space_around(scene, node);
    return rounded_stretch(
        weft_view_context_within(scene, scene->render->drawing.camera, group).to_target);
}
