/* The filters of a layer, a grid or a camera in scene files. */
#include "scene_file.h"

#include "renderer/resources/shaders.h"
#include "scene/render/offscreen.h"

typedef struct filter_list {
    const weft_load_context *loading;
    weft_layer_filter filters[WEFT_MAX_FILTERS];
    float matrices[WEFT_MAX_FILTERS][20];
    size_t count;
} filter_list;

static bool read_grade(const weft_load_context *loading, const json_t *item,
                       weft_layer_filter *filter)
{
    return weft_field_number(item, "bloom", &filter->bloom) &&
           weft_field_number(item, "bloom_radius", &filter->bloom_radius) &&
           weft_field_number(item, "bloom_threshold", &filter->bloom_threshold) &&
           weft_field_number(item, "exposure", &filter->exposure) &&
           weft_field_number(item, "contrast", &filter->contrast) &&
           weft_field_number(item, "saturation", &filter->saturation) &&
           weft_field_texture(loading, item, "lookup_table", &filter->lookup_table) &&
           weft_field_number(item, "vignette", &filter->vignette);
}

static bool read_filter(json_t *item, const char *name, void *context)
{
    (void)name;
    filter_list *list = context;
    if (!json_is_object(item))
        return weft_value_mismatch(item, "a filter such as {\"blur\": 4}");
    if (list->count == WEFT_MAX_FILTERS)
        return weft_fail(WEFT_ERROR_LIMIT, "a chain has at most %d filters", WEFT_MAX_FILTERS);
    weft_warn_of_unknown_keys(item, WEFT_KEYS("blur", "color_matrix", WEFT_SHADING_KEYS),
                              WEFT_KEYS("bloom", "bloom_radius", "bloom_threshold", "exposure",
                                        "contrast", "saturation", "lookup_table", "vignette"));
    float *matrix = list->matrices[list->count];
    weft_layer_filter *filter = &list->filters[list->count++];
    filter->color_matrix = weft_field(item, "color_matrix") ? matrix : NULL;
    return weft_field_number(item, "blur", &filter->blur) &&
           weft_field_numbers(item, "color_matrix", matrix, 20) &&
           weft_load_shader(list->loading, item, &filter->shader) &&
           read_grade(list->loading, item, filter);
}

bool weft_load_filters(const weft_load_context *loading, const json_t *object,
                       bool (*apply)(void *context, const weft_layer_filter *filters, size_t count),
                       void *context)
{
    filter_list list = {loading, .count = 0};
    bool ok = weft_field_each(object, "filters", WEFT_IN_ARRAY, read_filter, &list) &&
              (!list.count || apply(context, list.filters, list.count));
    for (size_t i = 0; i < list.count; i++) {
        if (list.filters[i].shader.id)
            weft_shader_disown(weft_scene_renderer(loading->scene),
                               weft_id_index(list.filters[i].shader.id));
    }
    return ok;
}
