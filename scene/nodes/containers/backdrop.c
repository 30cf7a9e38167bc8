/* Keeps the copy of the target, and the shaders that blend with it. */
#include "backdrop.h"

#include "renderer/queue/groups.h"
#include "scene/director/feature.h"
#include "scene/render/built_in_shader.h"

typedef struct backdrop {
    uint32_t texture; /* as large as the largest target so far */
    uint32_t shaders[WEFT_BACKDROP_BLEND_COUNT];
} backdrop;

static void release(weft_scene *scene, void *context)
{
    const backdrop *state = context;
    for (int i = 0; i < WEFT_BACKDROP_BLEND_COUNT; i++) {
        if (state->shaders[i])
            weft_shader_release(weft_scene_renderer(scene), state->shaders[i]);
    }
    if (state->texture)
        weft_texture_release(weft_scene_renderer(scene), state->texture);
}

static const weft_feature backdrop_feature = {WEFT_FEATURE_BACKDROP, sizeof(backdrop),
                                              .release = release};

uint32_t weft_backdrop_shader(weft_scene *scene, weft_backdrop_blend blend)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    backdrop *state = weft_feature_need(scene, &backdrop_feature);
    if (!state || state->shaders[blend])
        return state ? state->shaders[blend] : 0;
    uint32_t shader = state->shaders[blend] = weft_built_in_shader(renderer, "backdrop_blend.frag");
    if (shader)
        weft_shader_set_uniform(weft_shader_handle(renderer, shader), "mode",
                                &(float){(float)blend}, 1);
    return shader;
}

static bool fit_texture(weft_renderer *renderer, backdrop *state, weft_vec2 size)
{
    weft_vec2 old =
        state->texture ? weft_texture_size_of(renderer, state->texture) : (weft_vec2){0};
    if (old.x >= size.x && old.y >= size.y)
        return true;
    uint32_t texture =
        weft_texture_acquire(renderer, &(weft_texture_desc){.width = (int)fmaxf(old.x, size.x),
                                                            .height = (int)fmaxf(old.y, size.y)});
    if (texture && state->texture)
        weft_texture_release(renderer, state->texture);
    state->texture = texture ? texture : state->texture;
    return weft_texture_label(renderer, texture, "a copy of the backdrop", NULL);
}

bool weft_backdrop_copy(weft_scene *scene, weft_backdrop_blend blend)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    backdrop *state = weft_feature_state(scene, &backdrop_feature);
    return fit_texture(renderer, state, weft_scope_size(renderer, weft_renderer_scope(renderer))) &&
           weft_shader_set_texture(weft_shader_handle(renderer, state->shaders[blend]), "backdrop",
                                   weft_texture_handle(renderer, state->texture)) &&
           weft_renderer_copy_target(renderer, state->texture);
}
