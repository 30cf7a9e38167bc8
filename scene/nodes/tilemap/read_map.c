/* Reads a map's file, its tree of layers, and the custom properties of anything in it. */
#include "map_reader.h"

#include "engine/io/image.h"
#include "engine/io/path.h"
#include "engine/math/affine.h"
#include "engine/math/tint.h"

#include <string.h>

enum {
    CHUNK_SIDE = 16 /* Tiled bounds an infinite map by chunks of this size, whatever the file's */
};

static bool has_string(const json_t *object, const char *key, const char *text)
{
    const json_t *value = weft_field(object, key);
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

bool weft_is_tiled_map(const weft_document *document)
{
    const json_t *tree = document->tree;
    return document->syntax == WEFT_SYNTAX_XML
               ? weft_element_is(tree, "map")
               : has_string(tree, "type", "map") ||
                     (weft_field(tree, "orientation") && weft_field(tree, "tilesets"));
}

/* Returns a new reference, or NULL after a report. Old JSON files have no "type". */
static json_t *load_tree(const weft_mounts *mounts, const char *path, const char *type)
{
    weft_bytes bytes;
    weft_document document;
    if (!weft_file_read(mounts, path, &bytes) || !weft_document_parse(&document, bytes))
        return NULL;
    bool is_xml = document.syntax == WEFT_SYNTAX_XML;
    bool fits = is_xml ? weft_element_is(document.tree, type)
                       : json_is_object(document.tree) && (!weft_field(document.tree, "type") ||
                                                           has_string(document.tree, "type", type));
    json_t *tree = NULL;
    if (fits)
        tree = is_xml ? weft_tmx_as_json(document.tree) : json_incref(document.tree);
    else
        weft_report(WEFT_ERROR_FORMAT, "this is not a %s as Tiled saves one, in XML or JSON", type);
    weft_document_free(&document);
    return tree;
}

bool weft_map_read_file(weft_map_reader *reader, const char *path, const char *type,
                        weft_value_fn read, void *context)
{
    const char *outer_path = reader->path;
    weft_error_context context_entry;
    weft_context_push_file(&context_entry, path);
    json_t *tree = load_tree(reader->mounts, path, type);
    reader->path = path;
    bool ok = tree && read(tree, context);
    reader->path = outer_path;
    json_decref(tree);
    weft_context_pop(&context_entry);
    return ok;
}

bool weft_map_read_text(weft_map_data *map, const json_t *object, const char *key, const char **out)
{
    json_t *value = weft_field(object, key);
    return !value || (weft_field_text(object, key, out) &&
                      weft_json_check_result(json_array_append(map->json_values, value)));
}

bool weft_map_read_color(json_t *value, void *color)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    return weft_parse_color(text + (*text == '#'), WEFT_ALPHA_FIRST, color) ||
           weft_value_mismatch(value, "a colour as \"#rrggbb\" or \"#aarrggbb\"");
}

/* A set of properties is one flat JSON object, in which the members of a class have dotted
 * names. */
typedef struct property_reader {
    const char *path;
    json_t *set;
    const char *prefix; /* the name of the class that these are members of, or NULL */
} property_reader;

static bool read_property(json_t *item, const char *name, void *context);

static bool store_file(const property_reader *reader, const char *name, const char *file)
{
    char *path = weft_path_relative_to_file(reader->path, file);
    bool ok = path && weft_json_check_result(
                          json_object_set_new(reader->set, name, json_string_nocheck(path)));
    weft_free(path);
    return ok;
}

static bool store_property(const property_reader *reader, const char *name, json_t *value,
                           const char *type)
{
    json_t *full_name = weft_json_check_value(
        reader->prefix ? json_sprintf("%s.%s", reader->prefix, name) : json_string(name));
    if (!full_name)
        return false;
    property_reader members = {reader->path, reader->set, json_string_value(full_name)};
    bool ok = true;
    if (json_is_object(value) || (json_is_array(value) && strcmp(type, "class") == 0))
        ok = weft_value_each(value, WEFT_IN_ARRAY | WEFT_IN_OBJECT, read_property, &members);
    else if (strcmp(type, "file") == 0 && json_string_length(value))
        ok = store_file(reader, members.prefix, json_string_value(value));
    else if (value)
        ok = weft_json_check_result(json_object_set(reader->set, members.prefix, value));
    json_decref(full_name);
    return ok;
}

/* Reads an item of a list of properties or, if it has a `name`, a member of a class or of an old
 * file's object of properties. */
static bool read_property(json_t *item, const char *name, void *context)
{
    const char *type = "";
    if (name)
        return store_property(context, name, item, type);
    json_t *members = weft_field(item, "properties");
    return WEFT_REQUIRE(item, "name") && weft_field_text(item, "name", &name) &&
           weft_field_text(item, "type", &type) &&
           store_property(context, name, members ? members : weft_field(item, "value"), type);
}

bool weft_map_read_properties(weft_map_reader *reader, const json_t *object, uint32_t *index)
{
    json_t *json_values = reader->map->json_values;
    json_t *class = weft_field(object, "class");
    if (!weft_field(object, "properties") && !json_string_length(class))
        return true;
    property_reader properties = {reader->path, json_copy(json_array_get(json_values, *index)),
                                  NULL};
    *index = (uint32_t)json_array_size(json_values);
    return weft_json_check_result(json_array_append_new(json_values, properties.set)) &&
           (!json_string_length(class) ||
            weft_json_check_result(json_object_set(properties.set, "class", class))) &&
           weft_field_each(object, "properties", WEFT_IN_ARRAY | WEFT_IN_OBJECT, read_property,
                           &properties) &&
           weft_map_count_details(reader, json_object_size(properties.set));
}

static bool read_image_layer(weft_map_reader *reader, const json_t *object, weft_map_layer *layer)
{
    weft_map_data *map = reader->map;
    weft_tile_entry entry = {0};
    if (!weft_field(object, "image") || has_string(object, "image", ""))
        return true;
    if (!weft_map_read_image(reader, object, &entry.image))
        return false;
    entry.width = map->images.items[entry.image].width;
    entry.height = map->images.items[entry.image].height;
    /* The image becomes a tile that is aligned with the top of its cell. */
    const weft_tileset set = {.offset = {0, (float)entry.height - map->info.cell_size.y}};
    layer->image_tile = map->tiles.count;
    return weft_field_bool(object, "repeatx", &layer->repeats_x) &&
           weft_field_bool(object, "repeaty", &layer->repeats_y) &&
           weft_tiles_add(map, &set, 0, entry);
}

static bool read_layer_attributes(weft_map_reader *reader, const json_t *object,
                                  weft_map_layer *layer)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    static const char *const orders[] = {"index", "topdown", NULL};
    int type = 0, order = 1;
    weft_vec2 parallax = {1, 1};
    bool ok = WEFT_REQUIRE(object, "type") && weft_field_choice(object, "type", types, &type) &&
              weft_map_read_text(reader->map, object, "name", &layer->name) &&
              weft_field_number(object, "offsetx", &layer->offset.x) &&
              weft_field_number(object, "offsety", &layer->offset.y) &&
              weft_field_number(object, "parallaxx", &parallax.x) &&
              weft_field_number(object, "parallaxy", &parallax.y) &&
              weft_field_with(object, "tintcolor", weft_map_read_color, &layer->tint) &&
              weft_field_number(object, "opacity", &layer->opacity) &&
              weft_field_bool(object, "visible", &layer->visible) &&
              weft_field_choice(object, "draworder", orders, &order) &&
              weft_map_read_properties(reader, object, &layer->properties);
    layer->type = (weft_map_layer_type)type;
    layer->sorts_objects = order;
    layer->parallax = (weft_vec2){layer->parallax.x * parallax.x, layer->parallax.y * parallax.y};
    return ok && weft_check_vec2(layer->parallax, "the parallax");
}

static bool read_layer(json_t *object, const char *name, void *context)
{
    (void)name;
    weft_map_reader *reader = context;
    weft_map_data *map = reader->map;
    weft_map_layer layer = {.group = reader->layer,
                            .parallax = map->layers.items[reader->layer].parallax,
                            .tint = WEFT_WHITE,
                            .opacity = 1,
                            .visible = true,
                            .first_object = map->objects.count};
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
        ok = weft_field_each(object, "objects", WEFT_IN_ARRAY, weft_map_read_object, reader);
    else
        ok = weft_field_each(object, "layers", WEFT_IN_ARRAY, read_layer, reader);
    map->layers.items[index].end_object = map->objects.count;
    reader->layer = layer.group;
    return ok;
}

static bool read_grid(const json_t *tree, weft_map_grid *grid)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    int orientation = 0, order = 0, axis = 0, index = 0;
    bool ok =
        weft_field_choice(tree, "orientation", orientations, &orientation) &&
        weft_field_choice(tree, "renderorder", orders, &order) &&
        weft_field_choice(tree, "staggeraxis", (const char *const[]){"y", "x", NULL}, &axis) &&
        weft_field_choice(tree, "staggerindex", (const char *const[]){"odd", "even", NULL},
                          &index) &&
        weft_field_integer(tree, "tilewidth", 1, WEFT_MAX_IMAGE_SIDE, &grid->width) &&
        weft_field_integer(tree, "tileheight", 1, WEFT_MAX_IMAGE_SIDE, &grid->height) &&
        weft_field_integer(tree, "hexsidelength", 0, WEFT_MAX_IMAGE_SIDE, &grid->hex_side);
    grid->orientation = (weft_orientation)orientation;
    grid->right_to_left = orientation == WEFT_ORIENTATION_ORTHOGONAL && order & 1;
    grid->bottom_to_top = orientation == WEFT_ORIENTATION_ORTHOGONAL && order & 2;
    grid->stagger_x = axis;
    grid->stagger_even = index;
    return ok;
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
static bool finish(weft_map_data *map, int rows)
{
    if (map->info.infinite && !weft_map_data_set_bounds(map, chunk_bounds(map)))
        return false;
    map->editor_origin = map->grid.origin;
    if (map->grid.orientation == WEFT_ORIENTATION_ISOMETRIC)
        map->editor_origin.x -= (float)(rows - 1) * map->grid.pitch.x;
    map->parallax_origin = weft_vec2_add(map->parallax_origin, map->editor_origin);
    map->layers.items[0].end_object = map->objects.count;
    weft_map_place_objects(map);
    return true;
}

static bool read_map(json_t *tree, void *context)
{
    weft_map_reader *reader = context;
    weft_map_data *map = reader->map;
    weft_cell_range bounds = {0};
    return WEFT_REQUIRE(tree, "width", "height", "tilewidth", "tileheight") &&
           weft_field_bool(tree, "infinite", &map->info.infinite) &&
           weft_field_integer(tree, "width", !map->info.infinite, WEFT_MAX_CELL_COORDINATE,
                              &bounds.right) &&
           weft_field_integer(tree, "height", !map->info.infinite, WEFT_MAX_CELL_COORDINATE,
                              &bounds.bottom) &&
           read_grid(tree, &map->grid) && weft_map_data_set_bounds(map, bounds) &&
           weft_field_with(tree, "backgroundcolor", weft_map_read_color, &map->info.background) &&
           weft_field_number(tree, "parallaxoriginx", &map->parallax_origin.x) &&
           weft_field_number(tree, "parallaxoriginy", &map->parallax_origin.y) &&
           weft_map_read_properties(reader, tree, &map->layers.items[0].properties) &&
           weft_field_each(tree, "tilesets", WEFT_IN_ARRAY, weft_map_read_tileset, reader) &&
           weft_field_each(tree, "layers", WEFT_IN_ARRAY, read_layer, reader) &&
           finish(map, bounds.bottom);
}

bool weft_map_data_read(weft_map_data *map, const weft_mounts *mounts, const char *path,
                        bool tileset_only)
{
    weft_map_reader reader = {.map = map, .mounts = mounts};
    json_t *loaded = weft_json_check_value(json_pack("[{}{}{}]"));
    reader.images = json_array_get(loaded, 0);
    reader.tilesets = json_array_get(loaded, 1);
    reader.templates = json_array_get(loaded, 2);
    char *normalized = loaded ? weft_path_normalize(path) : NULL;
    uint32_t first_id;
    bool ok = normalized &&
              (tileset_only ? weft_map_need_tileset(&reader, normalized, &first_id)
                            : weft_map_read_file(&reader, normalized, "map", read_map, &reader));
    weft_free(normalized);
    json_decref(loaded);
    return ok;
}
