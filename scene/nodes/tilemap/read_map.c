/* Reads a map of Tiled's: its grid, and its tree of layers. */
#include "map_reader.h"

enum {
    CHUNK_SIDE = 16 /* Tiled bounds an infinite map by chunks of this size, whatever the file's */
};

static bool warn_of_value(const json_t *object, const char *key)
{
    weft_error_context context;
    weft_context_push_key(&context, key);
    weft_warn("\"%.60s\" is not a value that Weft knows, so it is ignored",
              json_string_value(weft_field(object, key)));
    weft_context_pop(&context);
    return true;
}

bool weft_map_read_choice(const json_t *object, const char *key, const char *const *names, int *out)
{
    const char *text = "";
    if (!weft_field_text(object, key, &text))
        return false;
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            *out = i;
            return true;
        }
    }
    return !*text || warn_of_value(object, key);
}

bool weft_map_read_color(const json_t *object, const char *key, weft_color *out)
{
    const char *text = "";
    return weft_field_text(object, key, &text) &&
           (!*text || weft_parse_color(text + (*text == '#'), WEFT_ALPHA_FIRST, out) ||
            warn_of_value(object, key));
}

static bool read_image_layer(weft_map_reader *reader, const json_t *object, weft_map_layer *layer)
{
    weft_map_data *map = reader->map;
    weft_tile_entry entry = {0};
    /* Before Tiled 0.15 the offset was the layer's position. */
    if (!weft_field(object, "offsetx") && (!weft_field_number(object, "x", &layer->offset.x) ||
                                           !weft_field_number(object, "y", &layer->offset.y)))
        return false;
    if (!weft_map_read_image(reader, object, &entry.image))
        return false;
    if (entry.image == WEFT_NO_IMAGE)
        return true;
    entry.width = map->images.items[entry.image].width;
    entry.height = map->images.items[entry.image].height;
    layer->image_tile = map->tiles.count;
    layer->image_area = (weft_rect){0, 0, (float)entry.width, (float)entry.height};
    return weft_field_bool(object, "repeatx", &layer->repeats_x) &&
           weft_field_bool(object, "repeaty", &layer->repeats_y) &&
           weft_tiles_add(map, &(weft_tileset){0}, 0, entry);
}

static bool read_layer_attributes(weft_map_reader *reader, const json_t *object,
                                  weft_map_layer *layer)
{
    static const char *const orders[] = {"index", "topdown", NULL};
    static const char *const modes[] = {
        "normal",  "add",         "multiply",   "screen",     "exclusion",  "overlay",    "darken",
        "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference", NULL};
    const weft_map_layer *group = &reader->map->layers.items[layer->group];
    int order = 1, mode = 0;
    weft_vec2 parallax = {1, 1};
    bool ok = weft_map_read_text(reader->map, object, "name", &layer->name) &&
              weft_field_number(object, "offsetx", &layer->offset.x) &&
              weft_field_number(object, "offsety", &layer->offset.y) &&
              weft_field_number(object, "parallaxx", &parallax.x) &&
              weft_field_number(object, "parallaxy", &parallax.y) &&
              weft_map_read_color(object, "tintcolor", &layer->tint) &&
              weft_field_number(object, "opacity", &layer->opacity) &&
              weft_field_bool(object, "visible", &layer->visible) &&
              weft_map_read_choice(object, "draworder", orders, &order) &&
              weft_map_read_choice(object, "mode", modes, &mode) &&
              weft_map_read_properties(reader, object, &layer->properties);
    layer->sorts_objects = order;
    layer->blend = mode ? (weft_map_blend)mode : group->blend;
    layer->parallax = (weft_vec2){group->parallax.x * parallax.x, group->parallax.y * parallax.y};
    return ok && weft_check_vec2(layer->parallax, "the parallax");
}

/* Objects had no ids before Tiled 0.11, and are then known by their place in the file. */
static bool read_object(json_t *object, const char *name, void *context)
{
    (void)name;
    weft_map_reader *reader = context;
    weft_object_entry entry;
    if (!weft_map_read_object(reader, object, &entry))
        return false;
    entry.key = entry.object.id ? (uint32_t)entry.object.id : ~reader->map->objects.count;
    return weft_array_push(&reader->map->objects, entry);
}

static bool read_layer(json_t *object, const char *name, void *context)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    weft_map_reader *reader = context;
    weft_map_data *map = reader->map;
    int type = -1;
    if (!WEFT_REQUIRE(object, "type") || !weft_map_read_choice(object, "type", types, &type))
        return false;
    if (type < 0)
        return true;
    weft_map_layer layer = weft_map_layer_make(map, (weft_map_layer_type)type, name);
    layer.group = reader->layer;
    uint32_t index = map->layers.count;
    if (!read_layer_attributes(reader, object, &layer) || !weft_array_push(&map->layers, layer))
        return false;
    reader->layer = index;
    bool ok;
    if (layer.type == WEFT_MAP_TILES)
        ok = weft_map_read_cells(reader, object);
    else if (layer.type == WEFT_MAP_IMAGE)
        ok = read_image_layer(reader, object, &map->layers.items[index]);
    else if (layer.type == WEFT_MAP_OBJECTS)
        ok = weft_field_each(object, "objects", WEFT_IN_ARRAY, read_object, reader);
    else
        ok = weft_field_each(object, "layers", WEFT_IN_ARRAY, read_layer, reader);
    map->layers.items[index].end_object = map->objects.count;
    reader->layer = layer.group;
    return ok;
}

static bool read_skew(const json_t *tree, weft_map_grid *grid)
{
    const int most = WEFT_MAX_IMAGE_SIDE;
    return weft_field_integer(tree, "skewx", -most, most, &grid->skew_x) &&
           weft_field_integer(tree, "skewy", -most, most, &grid->skew_y) &&
           (grid->width * grid->height != grid->skew_x * grid->skew_y ||
            weft_fail(WEFT_ERROR_FORMAT, "the skew flattens every cell into a line"));
}

static bool read_grid(const json_t *tree, weft_map_grid *grid)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered",
                                               "hexagonal",  "oblique",   NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    int orientation = 0, order = 0, axis = 0, index = 0;
    bool ok =
        weft_field_choice(tree, "orientation", orientations, &orientation) &&
        weft_map_read_choice(tree, "renderorder", orders, &order) &&
        weft_map_read_choice(tree, "staggeraxis", (const char *const[]){"y", "x", NULL}, &axis) &&
        weft_map_read_choice(tree, "staggerindex", (const char *const[]){"odd", "even", NULL},
                             &index) &&
        weft_field_integer(tree, "tilewidth", 1, WEFT_MAX_IMAGE_SIDE, &grid->width) &&
        weft_field_integer(tree, "tileheight", 1, WEFT_MAX_IMAGE_SIDE, &grid->height) &&
        weft_field_integer(tree, "hexsidelength", 0, WEFT_MAX_IMAGE_SIDE, &grid->hex_side);
    bool is_oblique = orientation == WEFT_ORIENTATION_OBLIQUE;
    order = is_oblique || orientation == WEFT_ORIENTATION_ORTHOGONAL ? order : 0;
    grid->orientation = (weft_orientation)orientation;
    grid->right_to_left = order & 1;
    grid->bottom_to_top = order & 2;
    grid->stagger_x = axis;
    grid->stagger_even = index;
    return ok && (!is_oblique || read_skew(tree, grid));
}

static weft_cell_range chunk_bounds(const weft_map_data *map)
{
    const int mask = -CHUNK_SIDE, spare = CHUNK_SIDE - 1;
    weft_cell_range filled = {0};
    for (uint32_t i = 0; i < map->layers.count; i++)
        filled = weft_cell_range_union(filled, map->layers.items[i].cells.filled);
    if (filled.left == filled.right)
        return (weft_cell_range){0, 0, 1, 1};
    return (weft_cell_range){filled.left & mask, filled.top & mask, (filled.right + spare) & mask,
                             (filled.bottom + spare) & mask};
}

/* `rows` is the height that the file states, which places an isometric map in the editor. */
static bool finish(const weft_map_reader *reader, int rows, weft_vec2 parallax_origin)
{
    weft_map_data *map = reader->map;
    const weft_map_data *previous = reader->file.previous;
    if (map->info.infinite &&
        !weft_map_data_set_bounds(map, previous ? weft_tilemap_bounds(&previous->info)
                                                : chunk_bounds(map)))
        return false;
    map->editor_origin = map->grid.origin;
    if (map->grid.orientation == WEFT_ORIENTATION_ISOMETRIC)
        map->editor_origin.x -= (float)(rows - 1) * map->grid.pitch.x;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        weft_map_layer *layer = &map->layers.items[i];
        layer->info = map->info;
        layer->grid = map->grid;
        layer->parallax_origin = weft_vec2_add(parallax_origin, map->editor_origin);
        layer->image_area.x = map->editor_origin.x;
        layer->image_area.y = map->editor_origin.y;
    }
    map->layers.items[0].end_object = map->objects.count;
    for (uint32_t i = 0; i < map->objects.count; i++)
        weft_map_place_object(map, &map->grid, &map->objects.items[i]);
    return true;
}

bool weft_map_read_tiled(weft_map_reader *reader, json_t *tree)
{
    weft_map_data *map = reader->map;
    weft_cell_range bounds = {0};
    weft_vec2 parallax_origin = {0};
    return WEFT_REQUIRE(tree, "width", "height", "tilewidth", "tileheight") &&
           weft_field_bool(tree, "infinite", &map->info.infinite) &&
           weft_field_integer(tree, "width", !map->info.infinite, WEFT_MAX_CELL_COORDINATE,
                              &bounds.right) &&
           weft_field_integer(tree, "height", !map->info.infinite, WEFT_MAX_CELL_COORDINATE,
                              &bounds.bottom) &&
           read_grid(tree, &map->grid) && weft_map_data_set_bounds(map, bounds) &&
           weft_map_read_color(tree, "backgroundcolor", &map->info.background) &&
           weft_field_number(tree, "parallaxoriginx", &parallax_origin.x) &&
           weft_field_number(tree, "parallaxoriginy", &parallax_origin.y) &&
           weft_map_read_properties(reader, tree, &map->layers.items[0].properties) &&
           weft_field_each(tree, "tilesets", WEFT_IN_ARRAY, weft_map_read_tileset, reader) &&
           weft_field_each(tree, "layers", WEFT_IN_ARRAY, read_layer, reader) &&
           finish(reader, bounds.bottom, parallax_origin);
}
