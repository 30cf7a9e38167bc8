/* The scene-file keys of clip, layer, grid, parallax, HUD and y-sort nodes. */
#include "scene_file.h"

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

static bool apply_filters(void *node, const weft_layer_filter *filters, size_t count)
{
    return weft_layer_set_filters(*(weft_node *)node, filters, count);
}

/* Gives the node its filters and returns it, or destroys it if they cannot be read. */
static weft_node with_filters(const weft_load_context *load, const json_t *object, weft_node node)
{
    return weft_keep_node_if(node,
                             node.id && weft_load_filters(load, object, apply_filters, &node));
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

static weft_node create_y_sort(const weft_load_context *load, const json_t *object)
{
    (void)object;
    return weft_y_sort_create(load->parent, NULL);
}

#define LAYER_KEYS "size", "filters", "filter", WEFT_SHADING_KEYS

static const weft_file_type file_types[] = {
    {"clip", WEFT_KEYS("size", "mask", "invert", "cutoff"), create_clip},
    {"layer", WEFT_KEYS(LAYER_KEYS, "resolution"), create_layer},
    {"grid", WEFT_KEYS(LAYER_KEYS, "columns", "rows", "effect", "amount", "speed", "tiled"),
     create_grid},
    {"parallax", WEFT_KEYS("factor", "period"), create_parallax},
    {"hud", NULL, create_hud},
    {"y_sort", NULL, create_y_sort},
    {0},
};

const weft_file_family weft_container_family = {.types = file_types};
