/* Turns the user's filters into a chain of passes. */
#include "offscreen.h"

#include "built_in_shader.h"

static void truncate_chain(weft_renderer *renderer, weft_offscreen *image, uint32_t first)
{
    while (image->passes.count > first) {
        const weft_filter_pass *pass = &image->passes.items[--image->passes.count];
        if (pass->shader)
            weft_shader_release(renderer, pass->shader);
        if (pass->lookup_table)
            weft_texture_release(renderer, pass->lookup_table);
    }
}

void weft_offscreen_free(weft_renderer *renderer, weft_offscreen *image)
{
    weft_offscreen_drop_targets(renderer, image);
    truncate_chain(renderer, image, 0);
    weft_array_free(&image->passes);
}

/* Replaces a chain in place. It keeps the passes that use the same shaders as before, so animating
 * a filter allocates and compiles nothing. */
typedef struct chain_builder {
    weft_renderer *renderer;
    weft_offscreen *image;
    uint32_t count;
} chain_builder;

/* `shader` is the user's, or 0 for a built-in kind. Returns NULL after a report. */
static weft_filter_pass *next_pass(chain_builder *builder, enum weft_filter_kind kind,
                                   uint32_t shader)
{
    weft_filter_pass *pass = &builder->image->passes.items[builder->count];
    if (builder->count >= builder->image->passes.count || pass->kind != kind ||
        (shader && pass->shader != shader)) {
        if (shader)
            weft_shader_retain(builder->renderer, shader);
        if (kind == WEFT_PASS_COLOR_MATRIX &&
            !(shader = weft_built_in_shader(builder->renderer, "color_matrix.frag")))
            return NULL;
        truncate_chain(builder->renderer, builder->image, builder->count);
        builder->image->passes.items[builder->image->passes.count++] =
            (weft_filter_pass){kind, .shader = shader};
    }
    builder->count++;
    return pass;
}

static void add_blur(chain_builder *builder, float radius)
{
    next_pass(builder, WEFT_PASS_BLUR, 0)->blur = (weft_vec2){radius, 0};
    next_pass(builder, WEFT_PASS_BLUR, 0)->blur = (weft_vec2){0, radius};
}

static void add_grade(chain_builder *builder, weft_layer_filter filter)
{
    const uint32_t table = weft_id_index(filter.lookup_table.id);
    const float radius = filter.bloom == 0 ? 0 : filter.bloom_radius > 0 ? filter.bloom_radius : 16;
    filter.bloom_threshold = filter.bloom_threshold > 0 ? filter.bloom_threshold : 0.7f;
    if (filter.bloom > 0) {
        weft_filter_pass *highlights = next_pass(builder, WEFT_PASS_HIGHLIGHTS, 0);
        highlights->blur = (weft_vec2){radius, 0};
        highlights->filter = filter;
    }
    if (table)
        weft_texture_retain(builder->renderer, table);
    weft_filter_pass *pass = next_pass(builder, WEFT_PASS_GRADE, 0);
    if (pass->lookup_table)
        weft_texture_release(builder->renderer, pass->lookup_table);
    *pass = (weft_filter_pass){WEFT_PASS_GRADE, 0, {0, radius}, filter, table};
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
    if (filter->blur > 0)
        add_blur(builder, filter->blur);
    if (filter->color_matrix && !add_matrix(builder, filter->color_matrix))
        return false;
    if (filter->shader.id)
        next_pass(builder, WEFT_PASS_USER_SHADER, weft_id_index(filter->shader.id));
    if (filter->bloom > 0 || filter->exposure != 0 || filter->contrast != 0 ||
        filter->saturation != 0 || filter->lookup_table.id || filter->vignette > 0)
        add_grade(builder, *filter);
    return true;
}

static bool check_range(float value, float low, float high, const char *what)
{
    return (value >= low && value <= high) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "%s must be from %.0f to %.0f, not %g", what, (double)low,
                     (double)high, (double)value);
}

static bool check_lookup_table(const weft_renderer *renderer, weft_texture table)
{
    uint32_t texture = weft_texture_resolve(renderer, table);
    weft_vec2 size = texture ? weft_texture_size_of(renderer, texture) : (weft_vec2){0};
    return texture && ((size.y >= 2 && size.x == size.y * size.y) ||
                       weft_fail(WEFT_ERROR_ARGUMENT,
                                 "a lookup table is a row of N squares of N x N texels, such as "
                                 "256 x 16, but this is %g x %g",
                                 (double)size.x, (double)size.y));
}

static bool check_filter(const weft_renderer *renderer, const weft_layer_filter *filter)
{
    return check_range(filter->blur, 0, 1e6f, "a blur") &&
           check_range(filter->bloom, 0, 100, "a bloom") &&
           check_range(filter->bloom_radius, 0, 1e6f, "a bloom's radius") &&
           check_range(filter->bloom_threshold, 0, 1, "a bloom's threshold") &&
           check_range(filter->exposure, -16, 16, "an exposure") &&
           check_range(filter->contrast, -1, 100, "a contrast") &&
           check_range(filter->saturation, -1, 100, "a saturation") &&
           check_range(filter->vignette, 0, 1, "a vignette") &&
           (!filter->lookup_table.id || check_lookup_table(renderer, filter->lookup_table)) &&
           (!filter->color_matrix ||
            weft_check_finite(filter->color_matrix, 20, "a colour matrix")) &&
           (!filter->shader.id || weft_shader_resolve(renderer, filter->shader));
}

bool weft_filters_set(weft_renderer *renderer, weft_offscreen *image,
                      const weft_layer_filter *filters, size_t count)
{
    if (count > WEFT_MAX_FILTERS || (count && !filters))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a chain is an array of at most %d filters",
                         WEFT_MAX_FILTERS);
    for (size_t i = 0; i < count; i++) {
        if (!check_filter(renderer, &filters[i]))
            return false;
    }
    chain_builder builder = {renderer, image, 0};
    bool ok = weft_array_reserve(&image->passes, WEFT_MAX_FILTER_PASSES);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_filter(&builder, &filters[i]);
    truncate_chain(renderer, image, builder.count);
    image->spread = 0;
    for (uint32_t i = 0; i < image->passes.count; i++)
        image->spread += image->passes.items[i].blur.x;
    for (uint32_t i = 0; i < image->targets.count; i++)
        weft_offscreen_target_invalidate(renderer, &image->targets.items[i]);
    return ok;
}
