/* Reads tilesets, embedded or external, whether they slice one image or are a collection of
 * images. */
#include "map_reader.h"

#include "engine/io/image.h"
#include "engine/io/path.h"

typedef struct tileset_reader {
    weft_map_reader *reader;
    weft_tileset set;
    uint32_t first_tile; /* an index into the map's tiles */
    bool has_solid_property;
    weft_tile_entry *tile; /* whose animation is being read */
} tileset_reader;

static void apply_color_key(weft_image image, weft_color key)
{
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        weft_color *pixel = &image.pixels[i];
        if (pixel->r == key.r && pixel->g == key.g && pixel->b == key.b && pixel->a == 255)
            *pixel = (weft_color){0};
    }
}

static bool load_image(weft_map_reader *reader, const char *path, weft_color key, uint32_t *image)
{
    json_t *known = key.a ? NULL : json_object_get(reader->images, path);
    *image = known ? (uint32_t)json_integer_value(known) : reader->map->images.count;
    if (known)
        return true;
    if (!weft_tiles_add_image(reader->map, weft_image_read(reader->mounts, path)))
        return false;
    if (key.a)
        apply_color_key(reader->map->images.items[*image], key);
    return key.a || weft_json_check_result(
                        json_object_set_new_nocheck(reader->images, path, json_integer(*image)));
}

bool weft_map_read_image(weft_map_reader *reader, const json_t *object, uint32_t *image)
{
    const char *name = "";
    weft_color key = {0};
    if (!weft_field_text(object, "image", &name) ||
        !weft_field_with(object, "transparentcolor", weft_map_read_color, &key))
        return false;
    char *path = weft_path_relative_to_file(reader->path, name);
    bool ok = path && load_image(reader, path, key, image);
    weft_free(path);
    return ok;
}

static bool read_tile_id(const tileset_reader *t, const json_t *object, const char *key,
                         uint32_t *id)
{
    int local = 0;
    bool ok =
        WEFT_REQUIRE(object, key) && weft_field_integer(object, key, 0, WEFT_MAX_TILE_ID, &local);
    *id = t->set.first_id + (uint32_t)local;
    return ok;
}

/* Returns the tile with that id if it belongs to this tileset, or else NULL. */
static weft_tile_entry *own_tile(const tileset_reader *t, uint32_t id)
{
    uint32_t index = weft_tile_index(t->reader->map, id);
    return index >= t->first_tile ? &t->reader->map->tiles.items[index] : NULL;
}

static bool read_tile_image(json_t *object, const char *name, void *context)
{
    (void)name;
    tileset_reader *t = context;
    weft_tile_entry entry = {0};
    uint32_t id;
    if (!weft_field(object, "image"))
        return true;
    if (!read_tile_id(t, object, "id", &id) ||
        !weft_map_read_image(t->reader, object, &entry.image))
        return false;
    weft_image image = t->reader->map->images.items[entry.image];
    entry.width = image.width;
    entry.height = image.height;
    return weft_field_integer(object, "x", 0, image.width - 1, &entry.x) &&
           weft_field_integer(object, "y", 0, image.height - 1, &entry.y) &&
           weft_field_integer(object, "width", 1, image.width, &entry.width) &&
           weft_field_integer(object, "height", 1, image.height, &entry.height) &&
           weft_tiles_add(t->reader->map, &t->set, id, entry);
}

static bool read_frame(json_t *object, const char *name, void *context)
{
    (void)name;
    tileset_reader *t = context;
    weft_map_data *map = t->reader->map;
    uint32_t id, start = t->tile->frame_count ? weft_array_last(&map->frames)->end : 0;
    int duration = 0;
    if (!read_tile_id(t, object, "tileid", &id) ||
        !weft_field_integer(object, "duration", 0, INT32_MAX - (int)start, &duration))
        return false;
    if (!own_tile(t, id))
        return weft_fail(WEFT_ERROR_FORMAT, "the tileset has no tile %u", id - t->set.first_id);
    t->tile->frame_count++;
    return weft_array_push(&map->frames,
                           (weft_tile_frame){weft_tile_index(map, id), start + (uint32_t)duration});
}

/* Tiled has called a tile's class "type" in all versions but one. */
static bool read_tile_details(json_t *object, const char *name, void *context)
{
    (void)name;
    tileset_reader *t = context;
    weft_map_data *map = t->reader->map;
    json_t *type = weft_field(object, "type");
    uint32_t id;
    if (!read_tile_id(t, object, "id", &id))
        return false;
    t->tile = own_tile(t, id);
    if (!t->tile)
        return true; /* Tiled keeps the details of tiles that were cropped from the image */
    t->tile->first_frame = map->frames.count;
    t->tile->frame_count = 0;
    bool ok = (!type || weft_json_check_result(json_object_set(object, "class", type))) &&
              weft_map_read_properties(t->reader, object, &t->tile->properties) &&
              weft_field_each(object, "animation", WEFT_IN_ARRAY, read_frame, t);
    t->has_solid_property |= json_is_true(
        json_object_get(json_array_get(map->json_values, t->tile->properties), "solid"));
    return ok;
}

static void derive_solidity(const tileset_reader *t)
{
    weft_map_data *map = t->reader->map;
    for (uint32_t i = t->first_tile; i < map->tiles.count; i++) {
        const json_t *properties = json_array_get(map->json_values, map->tiles.items[i].properties);
        const json_t *solid = json_object_get(properties, "solid");
        const json_t *one_way = json_object_get(properties, "one_way");
        if ((solid && !json_is_boolean(solid)) || (one_way && !json_is_boolean(one_way)))
            weft_warn("collisions ignore a tile's \"solid\" or \"one_way\" unless it is a bool");
        bool is_solid = json_is_boolean(solid) ? json_is_true(solid) : !t->has_solid_property;
        map->tiles.items[i].solidity = json_is_true(one_way) ? WEFT_TILE_ONE_WAY
                                       : is_solid            ? WEFT_TILE_SOLID
                                                             : WEFT_TILE_OPEN;
    }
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
        weft_field_choice(object, "objectalignment", alignments, &alignment) &&
        weft_field_choice(object, "tilerendersize", (const char *const[]){"tile", "grid", NULL},
                          &size) &&
        weft_field_choice(object, "fillmode",
                          (const char *const[]){"stretch", "preserve-aspect-fit", NULL}, &fill);
    int column = alignment % 3, row = alignment / 3;
    if (row < 3)
        set->alignment = (weft_vec2){(float)column / 2, (float)row / 2};
    set->fills_cell = size;
    set->keeps_aspect = fill;
    return ok;
}

static bool read_sheet(tileset_reader *t, const json_t *object)
{
    weft_tileset *set = &t->set;
    uint32_t image;
    return WEFT_REQUIRE(object, "tilewidth", "tileheight") &&
           weft_field_integer(object, "tilewidth", 1, WEFT_MAX_IMAGE_SIDE, &set->tile_width) &&
           weft_field_integer(object, "tileheight", 1, WEFT_MAX_IMAGE_SIDE, &set->tile_height) &&
           weft_field_integer(object, "margin", 0, WEFT_MAX_IMAGE_SIDE, &set->margin) &&
           weft_field_integer(object, "spacing", 0, WEFT_MAX_IMAGE_SIDE, &set->spacing) &&
           weft_map_read_image(t->reader, object, &image) &&
           weft_tiles_slice(t->reader->map, set, image);
}

static bool read_contents(json_t *object, void *context)
{
    tileset_reader *t = context;
    if (weft_field(object, "source"))
        return weft_fail(WEFT_ERROR_FORMAT,
                         "a tileset's file cannot name another; name that one in the map");
    if (!weft_field(object, "image") && !weft_field(object, "tiles"))
        weft_warn("the tileset names no image; Weft does not read one that is embedded");
    bool ok = read_placement(object, &t->set) &&
              (weft_field(object, "image")
                   ? read_sheet(t, object)
                   : weft_field_each(object, "tiles", WEFT_IN_ARRAY, read_tile_image, t)) &&
              weft_field_each(object, "tiles", WEFT_IN_ARRAY, read_tile_details, t);
    if (ok)
        derive_solidity(t);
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
    char *path = weft_path_relative_to_file(t.reader->path, source);
    bool ok = path && read_file(reader, path, (uint32_t)first_id);
    weft_free(path);
    return ok;
}
