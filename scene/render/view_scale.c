/* How many pixels a unit of a render group comes to. */
#include "render_state.h"
#include "view_context.h"

float weft_round_scale(float x, float y)
{
    float scale = weft_clamp(sqrtf(x * x + y * y), 0x1p-12f, 0x1p12f);
    return scale == 1 ? 1 : exp2f(roundf(4 * log2f(scale)) / 4);
}

static float scale_within(const weft_scene *scene, uint32_t camera, uint32_t group)
{
    weft_affine m =
        weft_view_context_within(scene, &scene->render->cameras.items[camera], group).to_target;
    return weft_round_scale(weft_mean_scale(m), 0);
}

/* For the closest camera, so that under none is a antialias_margin wider than culling allows for.
 */
float weft_view_scale(const weft_scene *scene, uint32_t node, weft_view_scale_cache *cache)
{
    uint32_t cameras = scene->render->cameras.count == 1,
             group = weft_group_around(scene, node)->node;
    for (uint32_t i = 0; scene->render->cameras.count > 1 && i < scene->render->cameras.count; i++)
        cameras |= (uint32_t)weft_camera_sees(scene, &scene->render->cameras.items[i], node) << i;
    if (cache->scale != 0 && cache->cameras == cameras && cache->group == group)
        return cache->scale;
    *cache = (weft_view_scale_cache){cameras, group, cameras ? 0 : 1};
    for (uint32_t i = 0; cameras >> i; i++)
        cache->scale =
            cameras >> i & 1 ? fmaxf(cache->scale, scale_within(scene, i, group)) : cache->scale;
    return cache->scale;
}

uint64_t weft_view_scales_digest(const weft_scene *scene)
{
    const uint64_t prime = 0x100000001B3u;
    uint64_t digest = 0;
    for (uint32_t camera = 0; camera < scene->render->cameras.count; camera++) {
        digest = (digest ^ scene->render->cameras.items[camera].layers) * prime;
        for (uint32_t i = 0; i < scene->groups.count; i++) {
            const weft_render_group *group = scene->groups.items[i];
            float scale = group->is_destroyed ? 0 : scale_within(scene, camera, group->node);
            digest = (digest ^ (uint64_t)(scale * 0x1p20f)) * prime;
        }
    }
    return digest;
}
