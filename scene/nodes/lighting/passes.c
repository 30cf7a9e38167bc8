/* The passes that light a G-buffer. lighting.h describes them. */
#include "lighting.h"

#include "renderer/resources/surface_maps.h"
#include "scene/render/built_in_shader.h"

enum {
    MAX_OCCLUSION_SIDE = 2048,
    SIZE_STEP = 64 /* texels, so that a zoom or a new light seldom needs a new texture */
};

static void drop_texture(weft_renderer *renderer, uint32_t *texture)
{
    if (*texture)
        weft_texture_release(renderer, *texture);
    *texture = 0;
}

bool weft_lit_view_fit_texture(weft_renderer *renderer, uint32_t *texture, weft_vec2 size,
                               bool is_g_buffer, const char *role)
{
    if (*texture && vec2_equal(weft_texture_size_of(renderer, *texture), size))
        return true;
    drop_texture(renderer, texture);
    const weft_texture_desc desc = {.width = (int)size.x, .height = (int)size.y};
    *texture = is_g_buffer ? weft_g_buffer_acquire(renderer, desc.width, desc.height)
                           : weft_texture_acquire(renderer, &desc);
    return weft_texture_label(renderer, *texture, role, NULL);
}

static void drop_batches(weft_renderer *renderer, weft_lit_view *view, uint32_t first)
{
    while (view->batches.count > first) {
        weft_light_batch *batch = &view->batches.items[--view->batches.count];
        weft_material_drop(renderer, &batch->material);
        weft_array_free(&batch->entries);
    }
}

void weft_lit_view_free(weft_renderer *renderer, weft_lit_view *view)
{
    drop_texture(renderer, &view->g_buffer);
    drop_texture(renderer, &view->occlusion);
    drop_texture(renderer, &view->shadow_map);
    drop_batches(renderer, view, 0);
    weft_material_drop(renderer, &view->shadow_material);
    if (view->shadow_shader)
        weft_shader_release(renderer, view->shadow_shader);
    if (view->light_shader)
        weft_shader_release(renderer, view->light_shader);
    weft_array_free(&view->batches);
    weft_array_free(&view->occluder_entries);
    weft_array_free(&view->caster_entries);
    weft_array_free(&view->lights);
    weft_array_free(&view->occluders);
    weft_free(view);
}

typedef struct shading {
    weft_scene *scene;
    weft_renderer *renderer;
    weft_lighting_state *lighting;
    weft_lit_view *view;
    /* The corner of the occlusion texture in the node's space, and its texels to a unit. The last
     * is 0 if nothing casts a shadow. */
    float occlusion[3];
} shading;

static float round_up(float texels)
{
    return SIZE_STEP * ceilf(texels / SIZE_STEP);
}

/* Draws the lighting state's list of nodes. */
static bool draw_pass(const shading *s, const weft_scope *scope, weft_clear_op clear,
                      weft_group_pass pass, weft_indices *entries)
{
    pass.nodes = s->lighting->nodes.items;
    pass.count = s->lighting->nodes.count;
    if (!pass.material || !weft_renderer_open_group(s->renderer, scope, clear, 0))
        return false;
    bool ok = weft_group_pass_draw(s->scene, &pass, entries);
    return weft_renderer_close_group(s->renderer) && ok;
}

/* Its resolution is a power of two, and at most that of the target. */
static bool draw_occlusion(shading *s, const weft_scope *target)
{
    weft_lit_view *view = s->view;
    const weft_rect area =
        weft_box_rect(weft_box_pad(view->box, weft_shadow_margin(s->lighting, view->box)));
    const float most = (MAX_OCCLUSION_SIDE - 2) / weft_max(area.width, area.height);
    const float scale =
        exp2f(floorf(log2f(weft_min(1.001f * weft_mean_scale(target->view), most))));
    const weft_vec2 corner = {floorf(area.x * scale), floorf(area.y * scale)};
    const weft_vec2 size = {round_up(area.width * scale + 1), round_up(area.height * scale + 1)};
    if (!isnormal(scale) || !weft_vec2_is_finite(corner))
        return true;
    memcpy(s->occlusion, (const float[]){corner.x / scale, corner.y / scale, scale},
           sizeof s->occlusion);
    weft_indices *nodes = &s->lighting->nodes;
    nodes->count = 0;
    if (!weft_lit_view_fit_texture(s->renderer, &view->occlusion, size, false, "the occluders") ||
        !weft_array_reserve(nodes, view->occluders.count))
        return false;
    for (uint32_t i = 0; i < view->occluders.count; i++) {
        if (weft_node_lookup(view->occluders.items[i]))
            nodes->items[nodes->count++] = weft_node_index(view->occluders.items[i]);
    }
    weft_scope scope = {.target = view->occlusion};
    weft_scope_set_view(&scope,
                        (weft_affine){.a = scale, .d = scale, .tx = -corner.x, .ty = -corner.y});
    const weft_group_pass pass = {
        .material = weft_renderer_material(s->renderer, (weft_material){.texture = {0}}),
        .write = weft_occluder_write};
    return draw_pass(s, &scope, (weft_clear_op){.colors = true}, pass, &view->occluder_entries);
}

static const weft_light_state *light_at(const shading *s, uint32_t index)
{
    return weft_node_kind_state(s->scene, weft_node_index(s->view->lights.items[index]));
}

static bool draw_shadow_map(const shading *s)
{
    weft_lit_view *view = s->view;
    weft_indices *nodes = &s->lighting->nodes;
    nodes->count = 0;
    for (uint32_t i = 0; i < view->lights.count; i++) {
        if ((light_at(s, i)->flags & (WEFT_LIGHT_CASTS | WEFT_LIGHT_DIRECTIONAL)) ==
                WEFT_LIGHT_CASTS &&
            light_at(s, i)->row != UINT32_MAX &&
            !weft_array_push(nodes, weft_node_index(view->lights.items[i])))
            return false;
    }
    if (!nodes->count)
        return true;
    if (!view->shadow_shader)
        view->shadow_shader = weft_built_in_shader(s->renderer, "shadow_map.glsl");
    const weft_vec2 size = {WEFT_SHADOW_ANGLES, round_up((float)s->lighting->rows.count)};
    const weft_material_key key = {view->occlusion, view->shadow_shader,
                                   .blend = weft_blend_custom(WEFT_FACTOR_ONE, WEFT_FACTOR_ZERO,
                                                              WEFT_FACTOR_ONE, WEFT_FACTOR_ZERO)};
    if (!key.shader ||
        !weft_lit_view_fit_texture(s->renderer, &view->shadow_map, size, false, "the shadow map") ||
        !weft_shader_set_uniform(weft_shader_handle(s->renderer, key.shader), "occlusion_grid",
                                 s->occlusion, 3) ||
        !weft_material_hold(s->renderer, &view->shadow_material, key))
        return false;
    weft_scope scope = {.target = view->shadow_map};
    weft_scope_set_view(&scope, WEFT_IDENTITY);
    const weft_group_pass pass = {.material = view->shadow_material, .write = weft_light_write};
    return draw_pass(s, &scope, (weft_clear_op){0}, pass, &view->caster_entries);
}

static bool prepare_light_shader(const shading *s, weft_color ambient)
{
    weft_lit_view *view = s->view;
    if (!view->light_shader &&
        !(view->light_shader = weft_built_in_shader(s->renderer, "light.glsl")))
        return false;
    const weft_shader shader = weft_shader_handle(s->renderer, view->light_shader);
    const float color[] = {(float)ambient.r / 255, (float)ambient.g / 255, (float)ambient.b / 255};
    return weft_shader_set_uniform(shader, "ambient", color, 3) &&
           weft_shader_set_uniform(shader, "occlusion_grid", s->occlusion, 3) &&
           weft_shader_set_texture_at(s->renderer, shader, "colors", view->g_buffer) &&
           weft_shader_set_texture_at(
               s->renderer, shader, "normals",
               weft_g_buffer_map(s->renderer, view->g_buffer, WEFT_NORMAL_MAP)) &&
           weft_shader_set_texture_at(
               s->renderer, shader, "emitted",
               weft_g_buffer_map(s->renderer, view->g_buffer, WEFT_GLOW_MAP)) &&
           weft_shader_set_texture_at(s->renderer, shader, "occlusion", view->occlusion) &&
           weft_shader_set_texture_at(s->renderer, shader, "shadow_map", view->shadow_map);
}

/* The ambient light comes first, and then the lights in order of their textures, white first. */
static bool sort_lights(const shading *s)
{
    weft_sort_pairs *pairs = &s->lighting->by_texture;
    if (!weft_array_reserve(pairs, s->view->lights.count + 1))
        return false;
    pairs->items[0] = (weft_sort_pair){0, s->view->node};
    pairs->count = 1;
    for (uint32_t i = 0; i < s->view->lights.count; i++) {
        const uint32_t node = weft_node_index(s->view->lights.items[i]);
        const bool is_textured = light_at(s, i)->flags & WEFT_LIGHT_TEXTURED;
        pairs->items[pairs->count++] =
            (weft_sort_pair){is_textured ? weft_material_key_of(s->scene, node).texture : 0, node};
    }
    return weft_sort(pairs, &s->lighting->spare_pairs);
}

static bool draw_lights(const shading *s, const weft_scope *scope)
{
    const weft_sort_pairs *pairs = &s->lighting->by_texture;
    weft_lit_view *view = s->view;
    weft_indices *nodes = &s->lighting->nodes;
    uint32_t used = 0;
    bool ok = sort_lights(s) && weft_array_reserve(nodes, pairs->count);
    for (uint32_t first = 0; ok && first < pairs->count; first += nodes->count, used++) {
        const uint32_t texture = (uint32_t)pairs->items[first].key;
        for (nodes->count = 0; first + nodes->count < pairs->count &&
                               pairs->items[first + nodes->count].key == texture;
             nodes->count++)
            nodes->items[nodes->count] = pairs->items[first + nodes->count].value;
        if (used == view->batches.count && !weft_array_push(&view->batches, (weft_light_batch){0}))
            return false;
        weft_light_batch *batch = &view->batches.items[used];
        const weft_material_key key = {texture ? texture : weft_white_texture(s->renderer),
                                       .shader = view->light_shader};
        ok = weft_material_hold(s->renderer, &batch->material, key) &&
             draw_pass(s, scope, (weft_clear_op){0},
                       (weft_group_pass){.material = batch->material, .write = weft_light_write},
                       &batch->entries);
    }
    drop_batches(s->renderer, view, used);
    return ok;
}

bool weft_lit_view_shade(weft_scene *scene, weft_lit_view *view, const weft_scope *scope,
                         weft_color ambient)
{
    shading s = {scene, weft_scene_renderer(scene),
                 weft_feature_state(scene, &weft_lighting_feature), .view = view};
    /* A draw function may have destroyed some since they were listed. */
    uint32_t kept = 0, flags = 0;
    for (uint32_t i = 0; i < view->lights.count; i++) {
        if (weft_node_lookup(view->lights.items[i])) {
            flags |= light_at(&s, i)->flags;
            view->lights.items[kept++] = view->lights.items[i];
        }
    }
    view->lights.count = kept;
    bool has_shadows = flags & WEFT_LIGHT_CASTS && view->occluders.count;
    return (!has_shadows || draw_occlusion(&s, scope)) &&
           (s.occlusion[2] == 0 || draw_shadow_map(&s)) && prepare_light_shader(&s, ambient) &&
           draw_lights(&s, scope);
}
