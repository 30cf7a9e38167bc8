/* Reads Tiled's tilesets, embedded or external, whether they slice one image or are a collection of
 * images. */
#include "map_reader.h"

typedef struct tileset_reader {
    weft_map_reader *reader;
    weft_tileset set;
    uint32_t first_tile;      /* an index into the map's tiles */
    bool is_image_missing;    /* so its tiles are blank */
    weft_map_grid shape_grid; /* on which its collision shapes were drawn */
    uint32_t tile;            /* the index of the one whose details are being read */
} tileset_reader;

bool weft_map_read_image(weft_map_reader *reader, const json_t *object, uint32_t *image)
{
    const char *name = "";
    weft_color key = {0};
    *image = WEFT_NO_IMAGE;
    return weft_field_text(object, "image", &name) &&
           weft_map_read_color(object, "transparentcolor", &key) &&
           (!*name || weft_map_load_image(reader, name, key, image));
}

/* Before Tiled 1.2, JSON had a tileset's tiles as an object, with their ids as its `name`s. */
static bool read_tile_id(const tileset_reader *t, const json_t *object, const char *key,
                         const char *name, uint32_t *id)
{
    int local = 0;
    double number = 0;
    bool ok = name ? weft_parse_double(name, &number) &&
                         ((number >= 0 && number <= WEFT_MAX_TILE_ID) ||
                          weft_fail(WEFT_ERROR_FORMAT, "this is not a tile id"))
                   : WEFT_REQUIRE(object, key) &&
                         weft_field_integer(object, key, 0, WEFT_MAX_TILE_ID, &local);
    *id = t->set.first_id + (ok && name ? (uint32_t)number : (uint32_t)local);
    return ok;
}

/* Gives the index of the tile with that id if it belongs to this tileset, or else 0. */
static bool find_own_tile(const tileset_reader *t, uint32_t id, uint32_t *index)
{
    if (t->is_image_missing && !weft_tiles_add_blank(t->reader->map, &t->set, id))
        return false;
    *index = weft_tile_index(t->reader->map, id);
    *index = *index >= t->first_tile ? *index : 0;
    return true;
}

/* A rectangle that the image no longer holds is cut down to it. */
static bool read_tile_image(json_t *object, const char *name, void *context)
{
    tileset_reader *t = context;
    weft_map_data *map = t->reader->map;
    weft_tile_entry entry = {0};
    uint32_t id;
    if (!read_tile_id(t, object, "id", name, &id) ||
        !weft_map_read_image(t->reader, object, &entry.image))
        return false;
    weft_image image =
        entry.image == WEFT_NO_IMAGE ? (weft_image){0} : map->images.items[entry.image];
    if (!weft_field_integer(object, "x", 0, INT16_MAX, &entry.x) ||
        !weft_field_integer(object, "y", 0, INT16_MAX, &entry.y) ||
        !weft_field_integer(object, "width", 0, INT16_MAX, &entry.width) ||
        !weft_field_integer(object, "height", 0, INT16_MAX, &entry.height))
        return false;
    const int width = image.width - entry.x, height = image.height - entry.y;
    if (image.pixels && (entry.width > width || entry.height > height))
        weft_warn("the tile reaches outside its image of %d x %d", image.width, image.height);
    entry.width = entry.width && entry.width < width ? entry.width : width;
    entry.height = entry.height && entry.height < height ? entry.height : height;
    return width > 0 && height > 0 ? weft_tiles_add(map, &t->set, id, entry)
                                   : weft_tiles_add_blank(map, &t->set, id);
}

/* In Tiled, a tile shows itself during a frame whose tile is gone. */
static bool read_frame(json_t *object, const char *name, void *context)
{
    tileset_reader *t = context;
    weft_map_data *map = t->reader->map;
    uint32_t start = map->tiles.items[t->tile].frame_count ? weft_array_last(&map->frames)->end : 0;
    uint32_t id, shown;
    int duration = 0;
    if (!read_tile_id(t, object, "tileid", name, &id) || !find_own_tile(t, id, &shown) ||
        !weft_field_integer(object, "duration", 0, INT32_MAX - (int)start, &duration))
        return false;
    if (!shown)
        weft_warn("the tileset has no tile %u to show in this frame", id - t->set.first_id);
    map->tiles.items[t->tile].frame_count++;
    return weft_array_push(&map->frames,
                           (weft_tile_frame){shown ? shown : t->tile, start + (uint32_t)duration});
}

/* Shapes are measured from the tile's image or, on an isometric grid, from its cell. */
static bool read_shape(json_t *object, const char *name, void *context)
{
    (void)name;
    tileset_reader *t = context;
    weft_map_data *map = t->reader->map;
    weft_object_entry shape;
    if (weft_field(object, "template") || weft_field(object, "gid"))
        return true;
    if (!weft_map_read_object(t->reader, object, &shape))
        return false;
    weft_tile_entry *tile = &map->tiles.items[t->tile];
    weft_map_grid grid = t->shape_grid;
    grid.origin = grid.orientation == WEFT_ORIENTATION_ISOMETRIC
                      ? (weft_vec2){0, map->info.cell_size.y - (float)grid.height}
                      : (weft_vec2){tile->corners[0], tile->corners[1]};
    weft_map_place_object(map, &grid, &shape);
    tile->shape_count++;
    return weft_array_push(&map->shapes, shape);
}

static bool read_shapes(json_t *group, void *context)
{
    return weft_field_each(group, "objects", WEFT_IN_ARRAY, read_shape, context);
}

/* Tiled has called a tile's class "type" in all versions but one. */
static bool read_tile_details(json_t *object, const char *name, void *context)
{
    tileset_reader *t = context;
    weft_map_data *map = t->reader->map;
    json_t *type = weft_field(object, "type");
    uint32_t id;
    if (!read_tile_id(t, object, "id", name, &id) || !find_own_tile(t, id, &t->tile))
        return false;
    if (!t->tile)
        return true; /* Tiled keeps the details of tiles that were cropped from the image */
    weft_tile_entry *tile = &map->tiles.items[t->tile];
    tile->first_frame = map->frames.count;
    tile->first_shape = map->shapes.count;
    tile->frame_count = tile->shape_count = 0;
    return (!type || weft_json_check_result(json_object_set(object, "class", type))) &&
           weft_map_read_properties(t->reader, object, &tile->traits.properties) &&
           weft_field_with(object, "objectgroup", read_shapes, t) &&
           weft_field_each(object, "animation", WEFT_IN_ARRAY, read_frame, t);
}

/* Before Tiled 1.2, JSON had the tiles' properties, and their types, apart from the tiles. */
static bool read_old_tile_properties(tileset_reader *t, const json_t *tileset)
{
    json_t *sets = weft_field(tileset, "tileproperties");
    bool ok = true;
    for (void *i = json_object_iter(sets); ok && i; i = json_object_iter_next(sets, i)) {
        const char *name = json_object_iter_key(i);
        uint32_t id, tile;
        json_t *object = weft_json_check_value(
            json_pack("{s:O, s:O*}", "properties", json_object_iter_value(i), "propertytypes",
                      weft_field(weft_field(tileset, "tilepropertytypes"), name)));
        ok =
            object && read_tile_id(t, NULL, NULL, name, &id) && find_own_tile(t, id, &tile) &&
            (!tile || weft_map_read_properties(
                          t->reader, object, &t->reader->map->tiles.items[tile].traits.properties));
        json_decref(object);
    }
    return ok;
}

static bool read_offset(json_t *object, void *context)
{
    weft_vec2 *offset = context;
    int x = 0, y = 0;
    bool ok = weft_field_integer(object, "x", INT16_MIN, INT16_MAX, &x) &&
              weft_field_integer(object, "y", INT16_MIN, INT16_MAX, &y);
    *offset = (weft_vec2){(float)x, (float)y};
    return ok;
}

static bool read_placement(const json_t *object, weft_tileset *set)
{
    static const char *const alignments[] = {"topleft",     "top",         "topright",   "left",
                                             "center",      "right",       "bottomleft", "bottom",
                                             "bottomright", "unspecified", NULL};
    int alignment = 9, size = 0, fill = 0;
    bool ok =
        weft_field_with(object, "tileoffset", read_offset, &set->offset) &&
        weft_map_read_choice(object, "objectalignment", alignments, &alignment) &&
        weft_map_read_choice(object, "tilerendersize", (const char *const[]){"tile", "grid", NULL},
                             &size) &&
        weft_map_read_choice(object, "fillmode",
                             (const char *const[]){"stretch", "preserve-aspect-fit", NULL}, &fill);
    int column = alignment % 3, row = alignment / 3;
    if (row < 3)
        set->alignment = (weft_vec2){(float)column / 2, (float)row / 2};
    set->fills_cell = size;
    set->keeps_aspect = fill;
    return ok;
}

static bool read_shape_grid(json_t *object, void *context)
{
    weft_map_grid *grid = context;
    int is_isometric = 0;
    if (!weft_map_read_choice(object, "orientation",
                              (const char *const[]){"orthogonal", "isometric", NULL},
                              &is_isometric) ||
        !weft_field_integer(object, "width", 0, WEFT_MAX_IMAGE_SIDE, &grid->width) ||
        !weft_field_integer(object, "height", 0, WEFT_MAX_IMAGE_SIDE, &grid->height))
        return false;
    if (is_isometric && grid->height) {
        grid->orientation = WEFT_ORIENTATION_ISOMETRIC;
        weft_map_grid_place(grid, (weft_cell_range){0, 0, 1, 1});
    }
    return true;
}

static bool read_sheet(tileset_reader *t, const json_t *object)
{
    weft_tileset *set = &t->set;
    uint32_t index;
    if (!WEFT_REQUIRE(object, "tilewidth", "tileheight") ||
        !weft_field_integer(object, "tilewidth", 1, WEFT_MAX_IMAGE_SIDE, &set->tile_width) ||
        !weft_field_integer(object, "tileheight", 1, WEFT_MAX_IMAGE_SIDE, &set->tile_height) ||
        !weft_field_integer(object, "margin", 0, WEFT_MAX_IMAGE_SIDE, &set->margin) ||
        !weft_field_integer(object, "spacing", 0, WEFT_MAX_IMAGE_SIDE, &set->spacing) ||
        !weft_map_read_image(t->reader, object, &index))
        return false;
    t->is_image_missing = index == WEFT_NO_IMAGE;
    t->reader->has_warned_of_tiles |= t->is_image_missing;
    if (t->is_image_missing)
        return true;
    weft_image image = t->reader->map->images.items[index];
    if (set->margin + set->tile_width <= image.width &&
        set->margin + set->tile_height <= image.height)
        return weft_tiles_slice(t->reader->map, set, index);
    weft_warn("no tile of %d x %d fits in an image of %d x %d", set->tile_width, set->tile_height,
              image.width, image.height);
    return true;
}

static bool read_contents(json_t *object, void *context)
{
    const unsigned either = WEFT_IN_ARRAY | WEFT_IN_OBJECT;
    tileset_reader *t = context;
    if (weft_field(object, "source"))
        return weft_fail(WEFT_ERROR_FORMAT,
                         "a tileset's file cannot name another; name that one in the map");
    const json_t *image = weft_field(object, "image");
    bool ok = read_placement(object, &t->set) &&
              weft_field_with(object, "grid", read_shape_grid, &t->shape_grid) &&
              (image && (!json_is_string(image) || json_string_length(image))
                   ? read_sheet(t, object)
                   : weft_field_each(object, "tiles", either, read_tile_image, t)) &&
              weft_field_each(object, "tiles", either, read_tile_details, t) &&
              read_old_tile_properties(t, object);
    if (ok)
        weft_tiles_derive_solidity(t->reader->map, t->first_tile);
    return ok;
}

static tileset_reader begin(weft_map_reader *reader, uint32_t first_id)
{
    return (tileset_reader){.reader = reader,
                            .set = weft_tileset_make(reader->map, first_id),
                            .first_tile = reader->map->tiles.count};
}

static bool read_file(weft_map_reader *reader, const char *path, uint32_t first_id)
{
    tileset_reader t = begin(reader, first_id);
    return weft_map_read_file(reader, path, "tileset", read_contents, &t) &&
           weft_json_check_result(
               json_object_set_new_nocheck(reader->tilesets, path, json_integer(first_id)));
}

bool weft_map_need_tileset(weft_map_reader *reader, const char *path, uint32_t *first_id)
{
    const json_t *known = json_object_get(reader->tilesets, path);
    uint32_t next_id = reader->map->tile_by_id.count ? reader->map->tile_by_id.count : 1;
    *first_id = known ? (uint32_t)json_integer_value(known) : next_id;
    return known || read_file(reader, path, *first_id);
}

bool weft_map_read_tileset(json_t *object, const char *name, void *reader)
{
    (void)name;
    const char *source = NULL;
    int first_id = 1;
    if (!WEFT_REQUIRE(object, "firstgid") ||
        !weft_field_integer(object, "firstgid", 1, WEFT_MAX_TILE_ID, &first_id) ||
        !weft_field_text(object, "source", &source))
        return false;
    tileset_reader t = begin(reader, (uint32_t)first_id);
    if (!source)
        return read_contents(object, &t);
    char *path;
    bool ok = weft_map_find_file(reader, source, "its tiles are not drawn", &path) &&
              (!path || read_file(reader, path, (uint32_t)first_id));
    t.reader->has_warned_of_tiles |= !path;
    weft_free(path);
    return ok;
}
