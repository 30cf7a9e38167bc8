/* Reads LDtk's entities as objects, and the fields of entities and levels as properties. */
#include "ldtk.h"

/* Returns a new reference, or NULL after a report. A reference to an entity becomes its iid. */
static json_t *convert_value(const weft_map_reader *reader, json_t *value, const char *type)
{
    if (json_is_string(value) && strstr(type, "FilePath"))
        return weft_map_file_property(reader, json_string_value(value));
    if (!json_is_array(value))
        return json_incref(weft_field(value, "entityIid") ? weft_field(value, "entityIid") : value);
    json_t *list = weft_json_check_value(json_array());
    for (size_t i = 0; list && i < json_array_size(value); i++) {
        json_t *item = convert_value(reader, json_array_get(value, i), type);
        if (!item || !weft_json_check_result(json_array_append_new(list, item))) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

typedef struct field_reader {
    const weft_map_reader *reader;
    json_t *set;
} field_reader;

static bool read_field(json_t *item, const char *name, void *context)
{
    const field_reader *f = context;
    const char *type = "";
    if (!WEFT_REQUIRE(item, "__identifier") || !weft_field_text(item, "__identifier", &name) ||
        !weft_field_text(item, "__type", &type))
        return false;
    if (!weft_field(item, "__value"))
        return true;
    json_t *value = convert_value(f->reader, weft_field(item, "__value"), type);
    return value && weft_json_check_result(json_object_set_new(f->set, name, value));
}

bool weft_ldtk_read_fields(weft_ldtk_reader *ldtk, const json_t *object, uint32_t *index)
{
    field_reader f = {ldtk->reader, json_pack("{s:O*, s:O*}", "__iid", weft_field(object, "iid"),
                                              "__tags", weft_field(object, "__tags"))};
    *index = (uint32_t)json_array_size(ldtk->map->json_values);
    return weft_map_data_keep(ldtk->map, f.set) &&
           weft_field_each(object, "fieldInstances", WEFT_IN_ARRAY, read_field, &f) &&
           weft_map_count_details(ldtk->reader, json_object_size(f.set));
}

typedef enum render_mode {
    FIT_INSIDE,
    STRETCH,
    COVER,
    REPEAT,
    FULL_SIZE_CROPPED,
    FULL_SIZE_UNCROPPED,
    NINE_SLICE,
    OLD_CROP
} render_mode;

/* Crops the source and sets the area, both about the pivot. */
static void fit_tile(weft_object_entry *entry, render_mode mode, weft_vec2 pivot, weft_rect *source)
{
    const weft_vec2 box = entry->object.size, own = {source->width, source->height};
    const weft_vec2 ratios = {box.x / own.x, box.y / own.y};
    weft_vec2 size = box;
    if (mode == FIT_INSIDE)
        size = weft_vec2_scale(own, fminf(ratios.x, ratios.y));
    else if (mode == FULL_SIZE_UNCROPPED)
        size = own;
    else if (mode == FULL_SIZE_CROPPED || mode == OLD_CROP)
        size = (weft_vec2){fminf(box.x, own.x), fminf(box.y, own.y)};
    if (mode == COVER || mode == FULL_SIZE_CROPPED || mode == OLD_CROP) {
        const float scale = mode == COVER ? fmaxf(ratios.x, ratios.y) : 1;
        const weft_vec2 kept = {ceilf(size.x / scale - 0.01f), ceilf(size.y / scale - 0.01f)};
        *source = (weft_rect){source->x + roundf((own.x - kept.x) * pivot.x),
                              source->y + roundf((own.y - kept.y) * pivot.y), kept.x, kept.y};
    }
    entry->area = (weft_rect){-pivot.x * size.x, -pivot.y * size.y, size.x, size.y};
    entry->is_tiled = mode == REPEAT || mode == NINE_SLICE;
}

/* Borders that do not fit the tile are ignored. They run from the top, clockwise. */
static bool read_borders(const json_t *definition, const weft_tile_entry *tile, weft_insets *insets)
{
    float b[4] = {0};
    if (json_array_size(weft_field(definition, "nineSliceBorders")) &&
        !weft_field_numbers(definition, "nineSliceBorders", b, 4))
        return false;
    if (fminf(fminf(b[0], b[1]), fminf(b[2], b[3])) >= 0 && b[1] + b[3] <= (float)tile->width &&
        b[0] + b[2] <= (float)tile->height)
        *insets = (weft_insets){b[3], b[0], b[1], b[2]};
    return true;
}

/* Before version 1.0, a tile's rectangle is an array. */
static bool read_source(const json_t *tile, weft_rect *source)
{
    float old[4] = {0};
    bool ok = weft_field_numbers(tile, "srcRect", old, 4);
    *source = (weft_rect){old[0], old[1], old[2], old[3]};
    return ok && weft_field_number(tile, "x", &source->x) &&
           weft_field_number(tile, "y", &source->y) &&
           weft_field_number(tile, "w", &source->width) &&
           weft_field_number(tile, "h", &source->height);
}

static bool read_tile(weft_ldtk_reader *ldtk, const json_t *tile, const json_t *definition,
                      weft_vec2 pivot, weft_object_entry *entry)
{
    static const char *const modes[] = {
        "FitInside",         "Stretch",   "Cover", "Repeat", "FullSizeCropped",
        "FullSizeUncropped", "NineSlice", "Crop",  NULL};
    const weft_ldtk_tileset *tileset;
    weft_rect source;
    int mode = FIT_INSIDE;
    if (!weft_ldtk_need_tileset(ldtk, tile, "tilesetUid", &tileset) ||
        !read_source(tile, &source) ||
        !weft_map_read_choice(definition, "tileRenderMode", modes, &mode) ||
        !weft_field_number(definition, "tileOpacity", &entry->opacity))
        return false;
    if (!tileset || fminf(source.width, source.height) < 1 ||
        fmaxf(source.width, source.height) > INT16_MAX ||
        fminf(entry->object.size.x, entry->object.size.y) < 1)
        return true;
    fit_tile(entry, (render_mode)mode, pivot, &source);
    return weft_ldtk_need_tile(ldtk, tileset->image, source, &entry->tile) &&
           (mode != NINE_SLICE ||
            read_borders(definition, &ldtk->map->tiles.items[entry->tile], &entry->insets));
}

/* Before version 0.8 an entity has no size or pivot of its own. */
static bool read_box(const json_t *instance, const json_t *definition, weft_map_object *object,
                     weft_vec2 *pivot)
{
    bool ok = weft_field_vec2(instance, "px", &object->position) &&
              weft_field_number(definition, "width", &object->size.x) &&
              weft_field_number(definition, "height", &object->size.y) &&
              weft_field_number(definition, "pivotX", &pivot->x) &&
              weft_field_number(definition, "pivotY", &pivot->y) &&
              weft_field_number(instance, "width", &object->size.x) &&
              weft_field_number(instance, "height", &object->size.y) &&
              weft_field_vec2(instance, "__pivot", pivot);
    object->bounds =
        (weft_rect){object->position.x - pivot->x * object->size.x,
                    object->position.y - pivot->y * object->size.y, object->size.x, object->size.y};
    return ok && weft_check_rect(object->bounds, "an entity");
}

bool weft_ldtk_read_entity(json_t *instance, const char *name, void *context)
{
    (void)name;
    weft_ldtk_reader *ldtk = context;
    weft_map_data *map = ldtk->map;
    const json_t *definition = weft_ldtk_find(ldtk, "entities", instance, "defUid");
    const json_t *tile = ldtk->reader->file.no_entities ? NULL : weft_field(instance, "__tile");
    const char *iid = json_string_value(weft_field(instance, "iid"));
    weft_object_entry entry = {{(int)map->objects.count + 1, .text = "", .visible = true},
                               .key = iid ? weft_hash_text(iid) : map->objects.count,
                               .opacity = 1};
    weft_vec2 pivot = {0};
    if (!WEFT_REQUIRE(instance, "__identifier", "px") ||
        !weft_map_read_text(map, instance, "__identifier", &entry.object.name) ||
        !read_box(instance, definition, &entry.object, &pivot) ||
        !weft_ldtk_read_fields(ldtk, instance, &entry.object.properties.index) ||
        (tile && !read_tile(ldtk, tile, definition, pivot, &entry)))
        return false;
    entry.object.type = entry.object.name;
    return weft_array_push(&map->objects, entry);
}
