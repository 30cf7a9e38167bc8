/* The render targets of an offscreen image: one for each layout in which it is being shown. */
#include "offscreen.h"

#include "renderer/resources/shaders.h"

void weft_offscreen_target_invalidate(weft_renderer *renderer, weft_offscreen_target *target)
{
    weft_dependencies_clear(renderer, &target->dependencies);
    for (int i = 0; i < WEFT_MAX_FILTER_PASSES; i++)
        weft_material_drop(renderer, &target->passes[i].material);
}

static void free_target(weft_renderer *renderer, weft_offscreen_target *target)
{
    weft_offscreen_target_invalidate(renderer, target);
    weft_dependencies_free(renderer, &target->dependencies);
    weft_material_drop(renderer, &target->material);
    if (target->shader)
        weft_shader_release(renderer, target->shader);
    for (int i = 0; i < WEFT_MAX_FILTER_PASSES; i++) {
        if (target->passes[i].shader)
            weft_shader_release(renderer, target->passes[i].shader);
    }
    for (int i = 0; i < WEFT_OFFSCREEN_TEXTURES; i++) {
        if (target->textures[i])
            weft_texture_release(renderer, target->textures[i]);
    }
}

void weft_offscreen_drop_targets(weft_renderer *renderer, weft_offscreen *image)
{
    for (uint32_t i = 0; i < image->targets.count; i++)
        free_target(renderer, &image->targets.items[i]);
    weft_array_free(&image->targets);
}

bool weft_offscreen_need_target(weft_scene *scene, weft_offscreen *image,
                                weft_offscreen_layout layout, uint32_t *index)
{
    uint64_t frame = weft_scene_frame_number(scene);
    uint32_t kept = 0;
    *index = UINT32_MAX;
    for (uint32_t i = 0; i < image->targets.count; i++) {
        weft_offscreen_target *target = &image->targets.items[i];
        if (weft_same_bytes(&target->layout, &layout, sizeof layout)) {
            *index = kept;
        } else if (target->last_shown_frame + 1 < frame) {
            free_target(weft_scene_renderer(scene), target);
            continue;
        }
        image->targets.items[kept++] = *target;
    }
    image->targets.count = kept;
    if (*index != UINT32_MAX)
        return true;
    *index = kept;
    return weft_array_push(&image->targets, (weft_offscreen_target){.layout = layout});
}

bool weft_offscreen_target_need_texture(weft_renderer *renderer, weft_offscreen_target *target,
                                        uint32_t which)
{
    weft_vec2 size = target->layout.texels;
    if (!target->textures[which])
        target->textures[which] = weft_texture_acquire(
            renderer, &(weft_texture_desc){.width = (int)size.x, .height = (int)size.y});
    return weft_texture_label(renderer, target->textures[which],
                              which ? "a filter's image" : "a layer node's image", NULL);
}

bool weft_offscreen_clip_to_content(weft_renderer *renderer, weft_scope *scope,
                                    weft_offscreen_layout layout, weft_vec2 spread)
{
    weft_scope_set_view(scope, WEFT_IDENTITY);
    if (layout.padding.x == 0)
        return true;
    if (!weft_renderer_open_group(renderer, scope, (weft_clear_op){.colors = true}, 0) ||
        !weft_renderer_close_group(renderer))
        return false;
    float x = fmaxf(layout.padding.x - ceilf(spread.x * layout.resolution.x), 0),
          y = fmaxf(layout.padding.y - ceilf(spread.y * layout.resolution.y), 0);
    weft_scope_clip(scope, (weft_rect){x, y, layout.texels.x - 2 * x, layout.texels.y - 2 * y});
    return true;
}
