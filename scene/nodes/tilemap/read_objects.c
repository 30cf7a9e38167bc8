/* Reads objects, and the templates that they inherit from. */
#include "map_reader.h"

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
    char *path;
    bool ok = weft_map_find_file(t->reader, source, "the template has no tile", &path) &&
              (!path || weft_map_need_tileset(t->reader, path, &map_first));
    json_t *gid = json_real(path ? tile - (uint32_t)own_first + map_first : 0);
    weft_free(path);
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

/* A tile that keeps its shape is centred in the object. */
static weft_rect tile_area(const weft_tile_entry *tile, weft_vec2 size)
{
    const weft_vec2 own = {(float)tile->width, (float)tile->height};
    weft_vec2 drawn = size;
    if (tile->keeps_aspect)
        drawn = weft_vec2_scale(own, fminf(size.x / own.x, size.y / own.y));
    return (weft_rect){
        (tile->offset.x / own.x) * drawn.x - tile->alignment.x * size.x + (size.x - drawn.x) / 2,
        (tile->offset.y / own.y) * drawn.y - tile->alignment.y * size.y + (size.y - drawn.y) / 2,
        drawn.x, drawn.y};
}

static bool read_tile(weft_map_reader *reader, weft_object_entry *entry)
{
    const weft_map_data *map = reader->map;
    weft_map_object *object = &entry->object;
    if (!weft_map_need_tile(reader, object->tile))
        return false;
    entry->tile = weft_tile_index(map, object->tile);
    const weft_tile_entry *tile = &map->tiles.items[entry->tile];
    object->shape = WEFT_OBJECT_TILE;
    object->size.x = object->size.x != 0 ? object->size.x : (float)tile->width;
    object->size.y = object->size.y != 0 ? object->size.y : (float)tile->height;
    object->properties.index = tile->traits.properties;
    entry->area = tile_area(tile, object->size);
    const json_t *class =
        json_object_get(json_array_get(map->json_values, tile->traits.properties), "class");
    if (!*object->type && json_is_string(class))
        object->type = json_string_value(class);
    return true;
}

static bool read_text_style(json_t *source, void *context)
{
    static const char *const aligns[] = {"left", "center", "right", "justify", NULL};
    static const char *const vertical_aligns[] = {"top", "center", "bottom", NULL};
    weft_object_text *text = context;
    int align = 0, vertical_align = 0;
    *text = (weft_object_text){.size = 16, .color = {0, 0, 0, 255}};
    bool ok = weft_field_integer(source, "pixelsize", -1, INT16_MAX, &text->size) &&
              weft_map_read_color(source, "color", &text->color) &&
              weft_map_read_choice(source, "halign", aligns, &align) &&
              weft_map_read_choice(source, "valign", vertical_aligns, &vertical_align) &&
              weft_field_bool(source, "wrap", &text->wraps) &&
              weft_field_bool(source, "bold", &text->is_bold) &&
              weft_field_bool(source, "italic", &text->is_italic) &&
              weft_field_bool(source, "underline", &text->is_underlined) &&
              weft_field_bool(source, "strikeout", &text->is_struck_out);
    text->align = (weft_text_align)(WEFT_TEXT_LEFT + align);
    text->vertical_align = (float)vertical_align / 2;
    return ok;
}

static bool read_shape(weft_map_reader *reader, const json_t *source, weft_object_entry *entry)
{
    weft_map_object *object = &entry->object;
    if (object->tile & WEFT_TILE_ID)
        return read_tile(reader, entry);
    object->shape = weft_field(source, "polygon")                 ? WEFT_OBJECT_POLYGON
                    : weft_field(source, "polyline")              ? WEFT_OBJECT_POLYLINE
                    : weft_field(source, "text")                  ? WEFT_OBJECT_TEXT
                    : json_is_true(weft_field(source, "ellipse")) ? WEFT_OBJECT_ELLIPSE
                    : json_is_true(weft_field(source, "capsule")) ? WEFT_OBJECT_CAPSULE
                    : json_is_true(weft_field(source, "point"))   ? WEFT_OBJECT_POINT
                                                                  : WEFT_OBJECT_RECTANGLE;
    return read_points(reader->map, source,
                       object->shape == WEFT_OBJECT_POLYGON ? "polygon" : "polyline", object) &&
           weft_map_read_text(reader->map, weft_field(source, "text"), "text", &object->text) &&
           weft_field_with(source, "text", read_text_style, &entry->text);
}

static bool read_members(weft_map_reader *reader, const json_t *source, weft_object_entry *entry)
{
    weft_map_data *map = reader->map;
    *entry = (weft_object_entry){{.name = "", .type = "", .text = "", .visible = true},
                                 .first_point = map->points.count,
                                 .opacity = 1};
    weft_map_object *object = &entry->object;
    return weft_field_integer(source, "id", 0, INT32_MAX, &object->id) &&
           weft_map_read_text(map, source, "name", &object->name) &&
           weft_map_read_text(map, source, "type", &object->type) &&
           weft_map_read_text(map, source, "class", &object->type) &&
           weft_field_number(source, "x", &object->position.x) &&
           weft_field_number(source, "y", &object->position.y) &&
           weft_field_number(source, "width", &object->size.x) &&
           weft_field_number(source, "height", &object->size.y) &&
           weft_field_number(source, "rotation", &object->rotation) &&
           weft_field_number(source, "opacity", &entry->opacity) &&
           weft_field_bool(source, "visible", &object->visible) &&
           weft_field_with(source, "gid", read_gid, &object->tile) &&
           read_shape(reader, source, entry);
}

static bool read_over_template(weft_map_reader *reader, json_t *source, const char *path,
                               weft_object_entry *entry)
{
    if (!json_object_get(reader->templates, path) &&
        !weft_map_read_file(reader, path, "template", read_template, reader))
        return false;
    json_t *template = json_object_get(reader->templates, path), *merged = json_copy(template);
    const char *own_path = reader->path;
    reader->path = path; /* for the files that its properties name */
    bool ok = weft_json_check_result(json_object_update(merged, source)) &&
              read_members(reader, merged, entry) &&
              weft_map_read_properties(reader, template, &entry->object.properties.index);
    reader->path = own_path;
    json_decref(merged);
    return ok;
}

bool weft_map_read_object(weft_map_reader *reader, json_t *source, weft_object_entry *entry)
{
    const char *template = "";
    char *path = NULL;
    if (!json_is_object(source))
        return weft_value_mismatch(source, "an object");
    bool ok =
        weft_field_text(source, "template", &template) &&
        (!*template || weft_map_find_file(reader, template, "the object has no template", &path)) &&
        (path ? read_over_template(reader, source, path, entry)
              : read_members(reader, source, entry));
    weft_free(path);
    return ok && weft_map_count_details(reader, entry->object.point_count) &&
           weft_map_read_properties(reader, source, &entry->object.properties.index);
}

/* The transform from an object's own coordinates to its layer's. Tile and text objects are not
 * projected on an isometric or oblique map. */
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

void weft_map_place_object(weft_map_data *map, const weft_map_grid *grid, weft_object_entry *entry)
{
    weft_map_object *object = &entry->object;
    weft_vec2 offset = weft_map_grid_project(grid, object->position);
    offset.x += grid->orientation == WEFT_ORIENTATION_ISOMETRIC ? grid->pitch.x : 0;
    object->position = weft_vec2_add(grid->origin, offset);

    weft_affine to_layer = object_transform(grid, object);
    weft_rect own = entry->tile ? entry->area : weft_rect_of_size(object->size);
    weft_box box = object->point_count ? WEFT_EMPTY_BOX : weft_box_of_rect(to_layer, own);
    for (size_t i = 0; i < object->point_count; i++) {
        weft_vec2 *point = &map->points.items[entry->first_point + i];
        *point = weft_affine_apply(to_layer, *point);
        box = weft_box_union(box, vec2_box(*point));
    }
    object->bounds = weft_box_rect(box);
}
