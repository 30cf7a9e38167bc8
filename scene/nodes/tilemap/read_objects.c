/* Reads objects, and the templates that they inherit from. */
#include "map_reader.h"

#include "engine/io/path.h"
#include "engine/math/vec2.h"

typedef struct template_reader {
    weft_map_reader *reader;
    json_t *object;
} template_reader;

static bool read_gid(json_t *value, void *tile)
{
    return weft_value_tile(value, tile);
}

/* A template counts its gid from a first id of its own. */
static bool rebase_gid(json_t *tileset, void *context)
{
    const template_reader *t = context;
    const char *source = "";
    int own_first = 1;
    uint32_t map_first = 0;
    weft_tile tile = 0;
    if (!WEFT_REQUIRE(tileset, "source") || !weft_field_text(tileset, "source", &source) ||
        !weft_field_integer(tileset, "firstgid", 1, WEFT_MAX_TILE_ID, &own_first) ||
        !weft_field_with(t->object, "gid", read_gid, &tile))
        return false;
    char *path = weft_path_relative_to_file(t->reader->path, source);
    bool ok = path && weft_map_need_tileset(t->reader, path, &map_first);
    weft_free(path);
    json_t *gid = json_real(tile - (uint32_t)own_first + map_first);
    return weft_json_check_result(json_object_set_new(t->object, "gid", gid)) && ok;
}

static bool read_template(json_t *tree, void *context)
{
    template_reader t = {context, weft_field(tree, "object")};
    if (weft_field(t.object, "template"))
        return weft_fail(WEFT_ERROR_FORMAT,
                         "a template cannot name another; save it from Tiled again");
    return WEFT_REQUIRE(tree, "object") &&
           (json_is_object(t.object) || weft_value_mismatch(t.object, "an object")) &&
           (!weft_field(t.object, "gid") ||
            (WEFT_REQUIRE(tree, "tileset") && weft_field_with(tree, "tileset", rebase_gid, &t))) &&
           weft_json_check_result(
               json_object_set_nocheck(t.reader->templates, t.reader->path, t.object));
}

static bool read_point(json_t *object, const char *name, void *context)
{
    (void)name;
    weft_map_data *map = context;
    weft_vec2 point = {0};
    return WEFT_REQUIRE(object, "x", "y") && weft_field_number(object, "x", &point.x) &&
           weft_field_number(object, "y", &point.y) && weft_array_push(&map->points, point);
}

/* TMX writes points as "0,0 10,-4". */
static bool scan_points(json_t *value, void *context)
{
    weft_map_data *map = context;
    weft_vec2 point;
    for (const char *text = json_string_value(value); *text;) {
        if (!weft_scan_number(&text, WEFT_WHITESPACE ",", &point.x) ||
            !weft_scan_number(&text, WEFT_WHITESPACE ",", &point.y))
            return weft_value_mismatch(value, "points such as \"0,0 10,-4.5\"");
        if (!weft_array_push(&map->points, point))
            return false;
    }
    return true;
}

static bool read_points(weft_map_data *map, const json_t *source, const char *key,
                        weft_map_object *object)
{
    uint32_t first = map->points.count;
    bool ok = json_is_string(weft_field(source, key))
                  ? weft_field_with(source, key, scan_points, map)
                  : weft_field_each(source, key, WEFT_IN_ARRAY, read_point, map);
    object->point_count = map->points.count - first;
    return ok;
}

static bool read_tile(weft_map_data *map, weft_map_object *object)
{
    const weft_tile_entry *tile = &map->tiles.items[weft_tile_index(map, object->tile)];
    object->shape = WEFT_OBJECT_TILE;
    object->size.x = object->size.x != 0 ? object->size.x : (float)tile->width;
    object->size.y = object->size.y != 0 ? object->size.y : (float)tile->height;
    object->properties.index = tile->properties;
    const json_t *class =
        json_object_get(json_array_get(map->json_values, tile->properties), "class");
    if (!*object->type && json_is_string(class))
        object->type = json_string_value(class);
    return weft_check_tile(map, object->tile, WEFT_ERROR_FORMAT);
}

static bool read_shape(weft_map_data *map, const json_t *source, weft_map_object *object)
{
    if (object->tile & WEFT_TILE_ID)
        return read_tile(map, object);
    object->shape = weft_field(source, "polygon")                 ? WEFT_OBJECT_POLYGON
                    : weft_field(source, "polyline")              ? WEFT_OBJECT_POLYLINE
                    : weft_field(source, "text")                  ? WEFT_OBJECT_TEXT
                    : json_is_true(weft_field(source, "ellipse")) ? WEFT_OBJECT_ELLIPSE
                    : json_is_true(weft_field(source, "point"))   ? WEFT_OBJECT_POINT
                                                                  : WEFT_OBJECT_RECTANGLE;
    return read_points(map, source, object->shape == WEFT_OBJECT_POLYGON ? "polygon" : "polyline",
                       object) &&
           weft_map_read_text(map, weft_field(source, "text"), "text", &object->text);
}

static bool read_members(weft_map_data *map, const json_t *source)
{
    const weft_map_object blank = {.name = "", .type = "", .text = "", .visible = true};
    if (!weft_array_push(&map->objects, blank))
        return false;
    weft_map_object *object = weft_array_last(&map->objects);
    return weft_field_integer(source, "id", 0, INT32_MAX, &object->id) &&
           weft_map_read_text(map, source, "name", &object->name) &&
           weft_map_read_text(map, source, "type", &object->type) &&
           weft_map_read_text(map, source, "class", &object->type) &&
           weft_field_number(source, "x", &object->position.x) &&
           weft_field_number(source, "y", &object->position.y) &&
           weft_field_number(source, "width", &object->size.x) &&
           weft_field_number(source, "height", &object->size.y) &&
           weft_field_number(source, "rotation", &object->rotation) &&
           weft_field_bool(source, "visible", &object->visible) &&
           weft_field_with(source, "gid", read_gid, &object->tile) &&
           read_shape(map, source, object);
}

static bool read_over_template(weft_map_reader *reader, json_t *source, const char *path)
{
    if (!json_object_get(reader->templates, path) &&
        !weft_map_read_file(reader, path, "template", read_template, reader))
        return false;
    json_t *template = json_object_get(reader->templates, path), *merged = json_copy(template);
    const char *own_path = reader->path;
    reader->path = path; /* for the files that its properties name */
    bool ok = weft_json_check_result(json_object_update(merged, source)) &&
              read_members(reader->map, merged) &&
              weft_map_read_properties(reader, template,
                                       &weft_array_last(&reader->map->objects)->properties.index);
    reader->path = own_path;
    json_decref(merged);
    return ok;
}

bool weft_map_read_object(json_t *object, const char *name, void *context)
{
    (void)name;
    weft_map_reader *reader = context;
    const char *template = NULL;
    if (!json_is_object(object))
        return weft_value_mismatch(object, "an object");
    if (!weft_field_text(object, "template", &template))
        return false;
    char *path = template ? weft_path_relative_to_file(reader->path, template) : NULL;
    bool ok = template ? path && read_over_template(reader, object, path)
                       : read_members(reader->map, object);
    weft_free(path);
    weft_map_object *read = ok ? weft_array_last(&reader->map->objects) : NULL;
    return read && weft_map_count_details(reader, read->point_count) &&
           weft_map_read_properties(reader, object, &read->properties.index);
}

/* The transform from an object's own coordinates to its layer's. Tile and text objects are not
 * projected on an isometric map. */
static weft_affine object_transform(const weft_map_grid *grid, const weft_map_object *object)
{
    weft_vec2 rotation = weft_sincos(object->rotation);
    weft_affine rotated = {rotation.x, rotation.y,         -rotation.y,
                           rotation.x, object->position.x, object->position.y};
    if (object->shape == WEFT_OBJECT_TILE || object->shape == WEFT_OBJECT_TEXT)
        return rotated;
    weft_vec2 x = weft_map_grid_project(grid, (weft_vec2){1, 0});
    weft_vec2 y = weft_map_grid_project(grid, (weft_vec2){0, 1});
    return weft_affine_multiply(rotated, (weft_affine){x.x, x.y, y.x, y.y, 0, 0});
}

static void place_object(const weft_map_data *map, weft_map_object *object, weft_vec2 *points)
{
    const weft_map_grid *grid = &map->grid;
    weft_vec2 offset = weft_map_grid_project(grid, object->position);
    offset.x += grid->orientation == WEFT_ORIENTATION_ISOMETRIC ? grid->pitch.x : 0;
    object->position = weft_vec2_add(grid->origin, offset);

    weft_affine to_layer = object_transform(grid, object);
    weft_rect own = weft_rect_of_size(object->size);
    if (object->shape == WEFT_OBJECT_TILE)
        own = weft_tile_object_rect(&map->tiles.items[weft_tile_index(map, object->tile)],
                                    object->size);
    weft_box box = object->point_count ? WEFT_EMPTY_BOX : weft_box_of_rect(to_layer, own);
    object->points = points;
    for (size_t i = 0; i < object->point_count; i++) {
        points[i] = weft_affine_apply(to_layer, points[i]);
        box = weft_box_union(box, vec2_box(points[i]));
    }
    object->bounds = weft_box_rect(box);
}

void weft_map_place_objects(weft_map_data *map)
{
    size_t first_point = 0;
    for (uint32_t i = 0; i < map->objects.count; i++) {
        weft_map_object *object = &map->objects.items[i];
        place_object(map, object, object->point_count ? map->points.items + first_point : NULL);
        first_point += object->point_count;
    }
}
