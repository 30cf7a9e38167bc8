/* How many pixels a node's units come to. It is found from the scene alone, and not from the camera
 * that is drawing, because retained triangles serve every camera. */
#include "shapes.h"

#include "camera/sight.h"

/* To the nearest quarter of an octave, so that a zoom makes new triangles only now and then. */
static float round_scale(float x, float y)
{
    float scale = weft_clamp(sqrtf(x * x + y * y), 0x1p-12f, 0x1p12f);
    return scale == 1 ? 1 : exp2f(roundf(4 * log2f(scale)) / 4);
}

static float scale_within(const weft_scene *scene, uint32_t camera, uint32_t pane)
{
    weft_affine m = weft_sight_within(scene, &scene->cameras.items[camera], pane).to_target;
    return round_scale(weft_mean_scale(m), 0);
}

/* For the closest camera, so that under none is a fringe wider than culling allows for. */
float weft_view_scale(const weft_scene *scene, uint32_t node, weft_scale_memo *memo)
{
    uint32_t cameras = scene->cameras.count == 1, pane = weft_list_of(scene, node)->pane;
    for (uint32_t i = 0; scene->cameras.count > 1 && i < scene->cameras.count; i++)
        cameras |= (uint32_t)weft_camera_sees(scene, &scene->cameras.items[i], node) << i;
    if (memo->scale != 0 && memo->cameras == cameras && memo->pane == pane)
        return memo->scale;
    *memo = (weft_scale_memo){cameras, pane, cameras ? 0 : 1};
    for (uint32_t i = 0; cameras >> i; i++)
        memo->scale =
            cameras >> i & 1 ? fmaxf(memo->scale, scale_within(scene, i, pane)) : memo->scale;
    return memo->scale;
}

uint64_t weft_view_scales_digest(const weft_scene *scene)
{
    const uint64_t prime = 0x100000001B3u;
    uint64_t digest = 0;
    for (uint32_t camera = 0; camera < scene->cameras.count; camera++) {
        digest = (digest ^ scene->cameras.items[camera].layers) * prime;
        for (uint32_t i = 0; i < scene->lists.count; i++) {
            const weft_draw_list *list = scene->lists.items[i];
            float scale = list->is_abandoned ? 0 : scale_within(scene, camera, list->pane);
            digest = (digest ^ (uint64_t)(scale * 0x1p20f)) * prime;
        }
    }
    return digest;
}

weft_grain weft_grain_through(weft_affine transform, float view_scale)
{
    return (weft_grain){.scale = {view_scale * round_scale(transform.a, transform.b),
                                  view_scale * round_scale(transform.c, transform.d)}};
}
