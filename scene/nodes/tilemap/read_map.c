/* A map's file, and its tree of layers. */
#include "reading.h"

#include "engine/io/image.h"
#include "engine/io/path.h"
#include "engine/math/affine.h"
#include "engine/math/tint.h"

#include <string.h>

enum {
    CHUNK_SIDE = 16 /* Tiled bounds an infinite map by chunks of this size, whatever the file's */
};

static bool has_text(const json_t *object, const char *key, const char *text)
{
    const json_t *value = weft_field(object, key);
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

bool weft_is_tiled_map(const weft_document *document)
{
    const json_t *tree = document->tree;
    return document->syntax == WEFT_SYNTAX_XML
               ? weft_element_is(tree, "map")
               : has_text(tree, "type", "map") ||
                     (weft_field(tree, "orientation") && weft_field(tree, "tilesets"));
}

/* A new reference, or NULL. Old JSON files do not say what they hold. */
static json_t *load_tree(const weft_mounts *mounts, const char *path, const char *type)
{
    weft_bytes bytes;
    weft_document document;
    if (!weft_file_read(mounts, path, &bytes) || !weft_document_parse(&document, bytes))
        return NULL;
    bool is_xml = document.syntax == WEFT_SYNTAX_XML;
    bool fits = is_xml ? weft_element_is(document.tree, type)
                       : json_is_object(document.tree) && (!weft_field(document.tree, "type") ||
                                                           has_text(document.tree, "type", type));
    json_t *tree = NULL;
    if (fits)
        tree = is_xml ? weft_tmx_as_json(document.tree) : json_incref(document.tree);
    else
        weft_report(WEFT_ERROR_FORMAT, "this is not a %s as Tiled saves one, in XML or JSON", type);
    weft_document_free(&document);
    return tree;
}

bool weft_map_read_file(weft_map_reading *reading, const char *path, const char *type,
                        weft_value_fn read, void *context)
{
    const char *outer_path = reading->path;
    weft_error_context place;
    weft_context_push_file(&place, path);
    json_t *tree = load_tree(reading->mounts, path, type);
    reading->path = path;
    bool ok = tree && read(tree, context);
    reading->path = outer_path;
    json_decref(tree);
    weft_context_pop(&place);
    return ok;
}

bool weft_map_read_text(weft_map_data *map, const json_t *object, const char *key, const char **out)
{
    json_t *value = weft_field(object, key);
    return !value || (weft_field_text(object, key, out) &&
                      weft_json_stored(json_array_append(map->kept, value)));
}

static bool read_image_layer(weft_map_reading *reading, const json_t *object, weft_map_layer *layer)
{
    weft_map_data *map = reading->map;
    weft_tile_entry cut = {0};
    if (!weft_field(object, "image") || has_text(object, "image", ""))
        return true;
    if (!weft_map_read_image(reading, object, &cut.image))
        return false;
    cut.width = map->images.items[cut.image].width;
    cut.height = map->images.items[cut.image].height;
    /* As a tile that hangs from the top of its cell. */
    const weft_tileset set = {.offset = {0, (float)cut.height - map->info.cell_size.y}};
    layer->picture = map->tiles.count;
    return weft_field_bool(object, "repeatx", &layer->repeats_x) &&
           weft_field_bool(object, "repeaty", &layer->repeats_y) &&
           weft_tiles_add(map, &set, 0, cut);
}

static bool read_looks(weft_map_reading *reading, const json_t *object, weft_map_layer *layer)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    static const char *const orders[] = {"index", "topdown", NULL};
    int type = 0, order = 1;
    weft_vec2 parallax = {1, 1};
    bool ok = WEFT_REQUIRE(object, "type") && weft_field_choice(object, "type", types, &type) &&
              weft_map_read_text(reading->map, object, "name", &layer->name) &&
              weft_field_number(object, "offsetx", &layer->offset.x) &&
              weft_field_number(object, "offsety", &layer->offset.y) &&
              weft_field_number(object, "parallaxx", &parallax.x) &&
              weft_field_number(object, "parallaxy", &parallax.y) &&
              weft_field_with(object, "tintcolor", weft_map_read_color, &layer->tint) &&
              weft_field_number(object, "opacity", &layer->opacity) &&
              weft_field_bool(object, "visible", &layer->visible) &&
              weft_field_choice(object, "draworder", orders, &order) &&
              weft_map_read_properties(reading, object, &layer->properties);
    layer->type = (weft_map_layer_type)type;
    layer->sorts_objects = order;
    layer->parallax = (weft_vec2){layer->parallax.x * parallax.x, layer->parallax.y * parallax.y};
    return ok && weft_check_vec2(layer->parallax, "the parallax");
}

static bool read_layer(json_t *object, const char *name, void *context)
{
    (void)name;
    weft_map_reading *reading = context;
    weft_map_data *map = reading->map;
    weft_map_layer layer = {.group = reading->layer,
                            .parallax = map->layers.items[reading->layer].parallax,
                            .tint = WEFT_WHITE,
                            .opacity = 1,
                            .visible = true,
                            .first_object = map->objects.count};
    uint32_t index = map->layers.count;
    if (!read_looks(reading, object, &layer) || !weft_array_push(&map->layers, layer))
        return false;
    reading->layer = index;
    bool ok;
    if (layer.type == WEFT_MAP_TILES)
        ok = weft_map_read_cells(reading, object);
    else if (layer.type == WEFT_MAP_IMAGE)
        ok = read_image_layer(reading, object, &map->layers.items[index]);
    else if (layer.type == WEFT_MAP_OBJECTS)
        ok = weft_field_each(object, "objects", WEFT_IN_ARRAY, weft_map_read_object, reading);
    else
        ok = weft_field_each(object, "layers", WEFT_IN_ARRAY, read_layer, reading);
    map->layers.items[index].end_object = map->objects.count;
    reading->layer = layer.group;
    return ok;
}

static bool read_lattice(const json_t *tree, weft_lattice *lattice)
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
        weft_field_integer(tree, "tilewidth", 1, WEFT_MAX_IMAGE_SIDE, &lattice->width) &&
        weft_field_integer(tree, "tileheight", 1, WEFT_MAX_IMAGE_SIDE, &lattice->height) &&
        weft_field_integer(tree, "hexsidelength", 0, WEFT_MAX_IMAGE_SIDE, &lattice->hex_side);
    lattice->orientation = (weft_orientation)orientation;
    lattice->leftwards = orientation == WEFT_ORIENTATION_ORTHOGONAL && order & 1;
    lattice->upwards = orientation == WEFT_ORIENTATION_ORTHOGONAL && order & 2;
    lattice->stagger_x = axis;
    lattice->stagger_even = index;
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
    map->editor_origin = map->lattice.origin;
    if (map->lattice.orientation == WEFT_ORIENTATION_ISOMETRIC)
        map->editor_origin.x -= (float)(rows - 1) * map->lattice.pitch.x;
    map->parallax_origin = weft_vec2_add(map->parallax_origin, map->editor_origin);
    map->layers.items[0].end_object = map->objects.count;
    weft_map_place_objects(map);
    return true;
}

static bool read_map(json_t *tree, void *context)
{
    weft_map_reading *reading = context;
    weft_map_data *map = reading->map;
    weft_cell_range bounds = {0};
    return WEFT_REQUIRE(tree, "width", "height", "tilewidth", "tileheight") &&
           weft_field_bool(tree, "infinite", &map->info.infinite) &&
           weft_field_integer(tree, "width", !map->info.infinite, WEFT_FARTHEST_CELL,
                              &bounds.right) &&
           weft_field_integer(tree, "height", !map->info.infinite, WEFT_FARTHEST_CELL,
                              &bounds.bottom) &&
           read_lattice(tree, &map->lattice) && weft_map_data_set_bounds(map, bounds) &&
           weft_field_with(tree, "backgroundcolor", weft_map_read_color, &map->info.background) &&
           weft_field_number(tree, "parallaxoriginx", &map->parallax_origin.x) &&
           weft_field_number(tree, "parallaxoriginy", &map->parallax_origin.y) &&
           weft_map_read_properties(reading, tree, &map->layers.items[0].properties) &&
           weft_field_each(tree, "tilesets", WEFT_IN_ARRAY, weft_map_read_tileset, reading) &&
           weft_field_each(tree, "layers", WEFT_IN_ARRAY, read_layer, reading) &&
           finish(map, bounds.bottom);
}

bool weft_map_data_read(weft_map_data *map, const weft_mounts *mounts, const char *path,
                        bool tileset_only)
{
    weft_map_reading reading = {.map = map, .mounts = mounts};
    json_t *loaded = weft_json_made(json_pack("[{}{}{}]"));
    reading.images = json_array_get(loaded, 0);
    reading.tilesets = json_array_get(loaded, 1);
    reading.templates = json_array_get(loaded, 2);
    char *clean = loaded ? weft_path_normalize(path) : NULL;
    uint32_t first_id;
    bool ok =
        clean && (tileset_only ? weft_map_need_tileset(&reading, clean, &first_id)
                               : weft_map_read_file(&reading, clean, "map", read_map, &reading));
    weft_free(clean);
    json_decref(loaded);
    return ok;
}
