/* The scene-file keys of clip, layer, grid, parallax and HUD nodes. */
#include "scene_file.h"

#include "renderer/resources/shaders.h"
#include "scene/nodes/containers/layer.h"

static bool read_mask(json_t *value, void *context)
{
    weft_load_context inner = *(const weft_load_context *)context;
    inner.parent = weft_clip_mask(inner.parent);
    return inner.parent.id && weft_load_node(value, NULL, &inner);
}

static weft_node create_clip(const weft_load_context *load, const json_t *object)
{
    weft_clip_desc desc = {0};
    if (!(weft_field(object, "mask") || WEFT_REQUIRE(object, "size")) ||
        !weft_field_vec2(object, "size", &desc.size) ||
        !weft_field_bool(object, "invert", &desc.invert) ||
        !weft_field_number(object, "cutoff", &desc.cutoff))
        return (weft_node){0};
    /* In the descriptor, 0 would mean a smooth mask. Every pixel that is not fully transparent has
     * more alpha than this. */
    if (desc.cutoff == 0 && weft_field(object, "cutoff"))
        desc.cutoff = 0.5f / 255;
    weft_load_context inner = *load;
    inner.parent = weft_clip_create(load->parent, &desc);
    return weft_keep_node_if(inner.parent,
                             inner.parent.id && weft_field_with(object, "mask", read_mask, &inner));
}

typedef struct filter_list {
    const weft_load_context *load;
    weft_layer_filter filters[WEFT_MAX_FILTERS];
    float matrices[WEFT_MAX_FILTERS][20];
    size_t count;
} filter_list;

static bool read_filter(json_t *item, const char *name, void *context)
{
    (void)name;
    filter_list *list = context;
    if (!json_is_object(item))
        return weft_value_mismatch(item, "a filter such as {\"blur\": 4}");
    if (list->count == WEFT_MAX_FILTERS)
        return weft_fail(WEFT_ERROR_LIMIT, "a chain has at most %d filters", WEFT_MAX_FILTERS);
    weft_warn_of_unknown_keys(item, WEFT_KEYS("blur", "color_matrix", WEFT_SHADING_KEYS), NULL);
    float *matrix = list->matrices[list->count];
    weft_layer_filter *filter = &list->filters[list->count++];
    filter->color_matrix = weft_field(item, "color_matrix") ? matrix : NULL;
    return weft_field_number(item, "blur", &filter->blur) &&
           weft_field_numbers(item, "color_matrix", matrix, 20) &&
           weft_load_shader(list->load, item, &filter->shader);
}

/* Gives the node its filters and returns it, or destroys it if they cannot be read. */
static weft_node with_filters(const weft_load_context *load, const json_t *object, weft_node node)
{
    filter_list list = {load, .count = 0};
    bool ok = node.id && weft_field_each(object, "filters", WEFT_IN_ARRAY, read_filter, &list) &&
              (!list.count || weft_layer_set_filters(node, list.filters, list.count));
    for (size_t i = 0; i < list.count; i++) {
        if (list.filters[i].shader.id)
            weft_shader_disown(weft_scene_renderer(load->scene),
                               weft_id_index(list.filters[i].shader.id));
    }
    return weft_keep_node_if(node, ok);
}

/* These two refuse 0, which the descriptor would take for the default. */
static bool read_size(json_t *value, void *context)
{
    float *size = context;
    return weft_value_numbers(value, size, 2) &&
           ((size[0] > 0 && size[1] > 0) || weft_value_mismatch(value, "a size above 0"));
}

static bool read_resolution(json_t *value, void *context)
{
    float *resolution = context;
    return weft_value_number(value, resolution) &&
           (*resolution > 0 || weft_value_mismatch(value, "a resolution above 0"));
}

static weft_node create_layer(const weft_load_context *load, const json_t *object)
{
    weft_layer_desc desc = {0};
    return weft_field_with(object, "size", read_size, &desc.size) &&
                   weft_field_with(object, "resolution", read_resolution, &desc.resolution)
               ? with_filters(load, object, weft_layer_create(load->parent, &desc))
               : (weft_node){0};
}

static weft_node create_grid(const weft_load_context *load, const json_t *object)
{
    weft_grid_desc desc = {0};
    int effect = WEFT_GRID_FLAT;
    float amount = 1, speed = 1;
    if (!weft_field_with(object, "size", read_size, &desc.size) ||
        !weft_field_integer(object, "columns", 1, WEFT_MAX_GRID_SIDE, &desc.columns) ||
        !weft_field_integer(object, "rows", 1, WEFT_MAX_GRID_SIDE, &desc.rows) ||
        !weft_field_choice(object, "effect",
                           WEFT_KEYS("flat", "waves", "ripple", "twirl", "shake", "break_up"),
                           &effect) ||
        !weft_field_number(object, "amount", &amount) ||
        !weft_field_number(object, "speed", &speed) ||
        !weft_field_bool(object, "tiled", &desc.tiled))
        return (weft_node){0};
    desc.effect = (weft_grid_effect)effect;
    weft_node grid = weft_grid_create(load->parent, &desc);
    return with_filters(load, object,
                        weft_keep_node_if(grid, grid.id && weft_grid_set_amount(grid, amount) &&
                                                    weft_grid_set_speed(grid, speed)));
}

static weft_node create_parallax(const weft_load_context *load, const json_t *object)
{
    weft_parallax_desc desc = {0};
    return WEFT_REQUIRE(object, "factor") && weft_field_vec2(object, "factor", &desc.factor) &&
                   weft_field_vec2(object, "period", &desc.period)
               ? weft_parallax_create(load->parent, &desc)
               : (weft_node){0};
}

static weft_node create_hud(const weft_load_context *load, const json_t *object)
{
    (void)object;
    return weft_hud_create(load->parent, NULL);
}

#define LAYER_KEYS "size", "filters", "filter", WEFT_SHADING_KEYS

static const weft_file_type file_types[] = {
    {"clip", WEFT_KEYS("size", "mask", "invert", "cutoff"), create_clip},
    {"layer", WEFT_KEYS(LAYER_KEYS, "resolution"), create_layer},
    {"grid", WEFT_KEYS(LAYER_KEYS, "columns", "rows", "effect", "amount", "speed", "tiled"),
     create_grid},
    {"parallax", WEFT_KEYS("factor", "period"), create_parallax},
    {"hud", NULL, create_hud},
    {0},
};

const weft_file_family weft_container_family = {.types = file_types};
