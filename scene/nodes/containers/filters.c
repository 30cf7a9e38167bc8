/* The filter chain of a layer or a grid. Each pass draws one of the render target's two textures
 * into the other through a shader. */
#include "layer.h"

#include "embedded.h"
#include "renderer/resources/shaders.h"

extern const weft_embedded_file weft_shader_files[];

enum {
    MAX_BLUR_TAPS = 96 /* on each side; a wider blur skips texels */
};

static bool set_blur_uniforms(weft_renderer *renderer, const weft_filter_pass *pass,
                              weft_vec2 texels, float density)
{
    float radius = (pass->blur.x + pass->blur.y) * density, step = fmaxf(radius / MAX_BLUR_TAPS, 1);
    const float stride[] = {pass->blur.x > 0 ? step / texels.x : 0,
                            pass->blur.y > 0 ? step / texels.y : 0};
    return radius == 0 || (weft_shader_set_uniform(weft_shader_handle(renderer, pass->shader),
                                                   "stride", stride, 2) &&
                           weft_shader_set_uniform(weft_shader_handle(renderer, pass->shader),
                                                   "radius", &(float){radius / step}, 1));
}

bool weft_filters_run(weft_scene *scene, weft_layer_target *target, float density)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    weft_vec2 texels = weft_texture_size_of(renderer, target->textures[0]);
    for (uint32_t i = 0; i < target->passes.count; i++) {
        weft_filter_pass *pass = &target->passes.items[i];
        weft_scope scope = {.target = target->textures[(i + 1) % 2]};
        weft_scope_set_view(&scope, WEFT_IDENTITY);
        if (!set_blur_uniforms(renderer, pass, texels, density) ||
            !weft_material_hold(
                renderer, &pass->material,
                (weft_material_key){target->textures[i % 2], .shader = pass->shader}) ||
            !weft_renderer_fill_group(renderer, &scope, (weft_clear_op){.colors = true},
                                      pass->material, weft_rect_of_size(texels)))
            return false;
    }
    return true;
}

void weft_filters_truncate(weft_renderer *renderer, weft_layer_target *target, uint32_t first)
{
    while (target->passes.count > first) {
        weft_filter_pass *pass = &target->passes.items[--target->passes.count];
        weft_material_drop(renderer, &pass->material);
        weft_shader_release(renderer, pass->shader);
    }
}

/* Replaces a chain in place. It keeps the passes that use the same shaders as before, so animating
 * a filter allocates and compiles nothing. */
typedef struct chain_builder {
    weft_renderer *renderer;
    weft_layer_target *target;
    uint32_t count;
} chain_builder;

/* Adds a pass of a built-in `program` or, if that is NULL, of the user's `shader`. Returns NULL
 * after a report. */
static weft_filter_pass *next_pass(chain_builder *builder, const char *program, uint32_t shader)
{
    const char *source = program ? weft_embedded_text(weft_shader_files, program) : NULL;
    weft_filter_pass *pass = &builder->target->passes.items[builder->count];
    if (builder->count >= builder->target->passes.count || pass->source != source ||
        (!source && pass->shader != shader)) {
        if (source)
            shader = weft_id_index(weft_shader_create(weft_renderer_engine(builder->renderer),
                                                      &(weft_shader_desc){.source = source})
                                       .id);
        if (!shader)
            return NULL;
        weft_shader_retain(builder->renderer, shader);
        if (source)
            weft_shader_disown(builder->renderer, shader);
        weft_filters_truncate(builder->renderer, builder->target, builder->count);
        builder->target->passes.items[builder->target->passes.count++] =
            (weft_filter_pass){source, .shader = shader};
    }
    builder->count++;
    return pass;
}

static bool add_blur(chain_builder *builder, weft_vec2 blur)
{
    weft_filter_pass *pass = next_pass(builder, "blur.frag", 0);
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
    const weft_filter_pass *pass = next_pass(builder, "color_matrix.frag", 0);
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
           (!filter->shader.id || next_pass(builder, NULL, weft_id_index(filter->shader.id)));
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
    bool ok = weft_array_reserve(&builder.target->passes, WEFT_MAX_FILTER_PASSES);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_filter(&builder, &filters[i]);
    weft_filters_truncate(weft_scene_renderer(scene), builder.target, builder.count);
    weft_dependencies_clear(weft_scene_renderer(scene), &builder.target->dependencies);
    weft_node_invalidate(scene, node);
    return ok;
}
