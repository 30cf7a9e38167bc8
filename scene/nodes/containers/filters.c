/* The filter chain of a layer or a grid. Each pass draws one of the render target's two textures
 * into the other through a shader. */
#include "layer.h"

#include "built_in_shader.h"

/* Each target has blur shaders of its own, so that rendering one does not invalidate another.
 * Returns 0 after a report. */
static uint32_t blur_shader(weft_renderer *renderer, weft_layer_target *target, uint32_t pass,
                            weft_vec2 blur)
{
    uint32_t *shader = &target->blur_shaders[pass];
    if (!*shader)
        *shader = weft_built_in_shader(renderer, "blur.frag");
    if (!*shader)
        return 0;
    const weft_layer_layout *layout = &target->layout;
    float radius = blur.x * layout->resolution.x + blur.y * layout->resolution.y;
    float step = fmaxf(radius / WEFT_MAX_BLUR_TAPS, 1);
    const float stride[] = {blur.x > 0 ? step / layout->texels.x : 0,
                            blur.y > 0 ? step / layout->texels.y : 0};
    weft_shader handle = weft_shader_handle(renderer, *shader);
    return weft_shader_set_uniform(handle, "stride", stride, 2) &&
                   weft_shader_set_uniform(handle, "radius", &(float){radius / step}, 1)
               ? *shader
               : 0;
}

/* A pass writes only as far into the padding as the blurs so far have spread. */
bool weft_filters_run(weft_renderer *renderer, const weft_layer_state *layer,
                      weft_layer_target *target)
{
    if (layer->passes.count && !weft_layer_target_need_texture(renderer, target, 1))
        return false;
    weft_vec2 spread = {0};
    for (uint32_t i = 0; i < layer->passes.count; i++) {
        const weft_filter_pass *pass = &layer->passes.items[i];
        weft_material_key key = {target->textures[i % 2], .shader = pass->shader};
        weft_scope scope = {.target = target->textures[(i + 1) % 2]};
        if (pass->kind == WEFT_PASS_BLUR)
            key.shader = blur_shader(renderer, target, i, pass->blur);
        spread = weft_vec2_add(spread, pass->blur);
        if (!key.shader || !weft_material_hold(renderer, &target->pass_materials[i], key) ||
            !weft_layer_clip_to_content(renderer, &scope, target->layout, spread) ||
            !weft_renderer_fill_group(renderer, &scope, (weft_clear_op){.colors = true},
                                      target->pass_materials[i],
                                      weft_rect_of_size(target->layout.texels)))
            return false;
    }
    return true;
}

void weft_filters_truncate(weft_renderer *renderer, weft_layer_state *layer, uint32_t first)
{
    while (layer->passes.count > first) {
        const weft_filter_pass *pass = &layer->passes.items[--layer->passes.count];
        if (pass->shader)
            weft_shader_release(renderer, pass->shader);
    }
}

/* Replaces a chain in place. It keeps the passes that use the same shaders as before, so animating
 * a filter allocates and compiles nothing. */
typedef struct chain_builder {
    weft_renderer *renderer;
    weft_layer_state *layer;
    uint32_t count;
} chain_builder;

/* `shader` is the user's, or 0 for a built-in kind. Returns NULL after a report. */
static weft_filter_pass *next_pass(chain_builder *builder, enum weft_filter_kind kind,
                                   uint32_t shader)
{
    weft_filter_pass *pass = &builder->layer->passes.items[builder->count];
    if (builder->count >= builder->layer->passes.count || pass->kind != kind ||
        (shader && pass->shader != shader)) {
        if (shader)
            weft_shader_retain(builder->renderer, shader);
        if (kind == WEFT_PASS_COLOR_MATRIX)
            shader = weft_built_in_shader(builder->renderer, "color_matrix.frag");
        if (!shader && kind != WEFT_PASS_BLUR)
            return NULL;
        weft_filters_truncate(builder->renderer, builder->layer, builder->count);
        builder->layer->passes.items[builder->layer->passes.count++] =
            (weft_filter_pass){kind, .shader = shader};
    }
    builder->count++;
    return pass;
}

static bool add_blur(chain_builder *builder, weft_vec2 blur)
{
    weft_filter_pass *pass = next_pass(builder, WEFT_PASS_BLUR, 0);
    if (pass)
        pass->blur = blur;
    return pass != NULL;
}

static bool add_matrix(chain_builder *builder, const float *rows)
{
    float weights[16], offset[4];
    for (size_t row = 0; row < 4; row++) {
        memcpy(weights + 4 * row, rows + 5 * row, 4 * sizeof *rows);
        offset[row] = rows[5 * row + 4];
    }
    const weft_filter_pass *pass = next_pass(builder, WEFT_PASS_COLOR_MATRIX, 0);
    return pass &&
           weft_shader_set_uniform(weft_shader_handle(builder->renderer, pass->shader), "weights",
                                   weights, 16) &&
           weft_shader_set_uniform(weft_shader_handle(builder->renderer, pass->shader), "offset",
                                   offset, 4);
}

static bool add_filter(chain_builder *builder, const weft_layer_filter *filter)
{
    return (filter->blur == 0 || (add_blur(builder, (weft_vec2){filter->blur, 0}) &&
                                  add_blur(builder, (weft_vec2){0, filter->blur}))) &&
           (!filter->color_matrix || add_matrix(builder, filter->color_matrix)) &&
           (!filter->shader.id ||
            next_pass(builder, WEFT_PASS_USER_SHADER, weft_id_index(filter->shader.id)));
}

static bool check_filter(const weft_renderer *renderer, const weft_layer_filter *filter)
{
    if (!(filter->blur >= 0 && filter->blur <= 1e6f))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a blur must be from 0 to a million, not %g",
                         (double)filter->blur);
    return (!filter->color_matrix ||
            weft_check_finite(filter->color_matrix, 20, "a colour matrix")) &&
           (!filter->shader.id || weft_shader_resolve(renderer, filter->shader));
}

static void note_new_chain(weft_scene *scene, uint32_t node)
{
    weft_layer_state *layer = weft_node_kind_state(scene, node);
    layer->spread = 0;
    for (uint32_t i = 0; i < layer->passes.count; i++)
        layer->spread += layer->passes.items[i].blur.x;
    for (uint32_t i = 0; i < layer->targets.count; i++)
        weft_layer_target_invalidate(weft_scene_renderer(scene), &layer->targets.items[i]);
    /* A blur spreads past the extent, which must stay the node's size for picking. From now on the
     * node culls itself. */
    if (layer->spread > 0)
        weft_node_set_flags(scene, node, WEFT_NODE_UNBOUNDED, true);
    weft_node_invalidate(scene, node);
}

bool weft_layer_set_filters(weft_node layer, const weft_layer_filter *filters, size_t count)
{
    weft_scene *scene = weft_node_scene(layer);
    uint32_t node = weft_node_index(layer);
    if (!scene)
        return false;
    if (weft_class_of(scene, node)->render_group != &weft_layer_render_group)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "filters belong to a layer or a grid, but this is a %s; put it in a layer",
                         weft_node_type_name(scene, node));
    if (count > WEFT_MAX_FILTERS || (count && !filters))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a chain is an array of at most %d filters",
                         WEFT_MAX_FILTERS);
    for (size_t i = 0; i < count; i++) {
        if (!check_filter(weft_scene_renderer(scene), &filters[i]))
            return false;
    }
    chain_builder builder = {weft_scene_renderer(scene), weft_node_kind_state(scene, node), 0};
    bool ok = weft_array_reserve(&builder.layer->passes, WEFT_MAX_FILTER_PASSES);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_filter(&builder, &filters[i]);
    weft_filters_truncate(builder.renderer, builder.layer, builder.count);
    note_new_chain(scene, node);
    return ok;
}
