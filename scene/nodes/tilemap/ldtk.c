/* Reads an LDtk project: chooses its levels, places them, and reads their backgrounds and layers.
 */
#include "ldtk.h"

#include "engine/base/sort.h"
#include "engine/base/suggestion.h"
#include "engine/io/find_file.h"
#include "engine/io/image.h"
#include "engine/math/tint.h"

#include <stdio.h>

enum {
    MAX_SIDE = 1 << 23 /* of a level, and how far from the origin it can lie */
};

typedef struct level_reader {
    weft_ldtk_reader *ldtk;
    json_t *object;
    weft_rect area;   /* in the world */
    weft_vec2 origin; /* in the map */
    int cell_side;    /* of the project's default grid */
    uint32_t group;   /* the index of its group of layers */
} level_reader;

bool weft_is_ldtk_project(const json_t *tree)
{
    return weft_field(tree, "defs") && weft_field(tree, "jsonVersion");
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(weft_field(object, key));
    return text ? text : "";
}

static void format_uid(char key[48], const char *kind, const json_t *uid)
{
    (void)snprintf(key, 48, "%s %.0f", kind, fmin(fabs(json_number_value(uid)), 1e15));
}

json_t *weft_ldtk_find(const weft_ldtk_reader *ldtk, const char *kind, const json_t *object,
                       const char *key)
{
    char uid[48];
    format_uid(uid, kind, weft_field(object, key));
    return weft_field(object, key) ? json_object_get(ldtk->by_uid, uid) : NULL;
}

static bool index_by_uid(const weft_ldtk_reader *ldtk, const json_t *owner, const char *kind)
{
    const json_t *list = weft_field(owner, kind);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        char uid[48];
        format_uid(uid, kind, weft_field(item, "uid"));
        ok = weft_json_check_result(json_object_set(ldtk->by_uid, uid, item)) &&
             weft_json_check_result(json_object_set(ldtk->by_uid, text_of(item, "iid"), item));
    }
    return ok;
}

/* Gives the map, for the layers that are made next, a grid of square cells over this size. */
static bool set_grid(weft_map_data *map, weft_vec2 size, int cell_side)
{
    const float columns = ceilf(size.x / (float)cell_side), rows = ceilf(size.y / (float)cell_side);
    if (fmaxf(columns, rows) > WEFT_MAX_CELL_COORDINATE)
        return weft_fail(WEFT_ERROR_LIMIT, "%.0f x %.0f cells are past the limit of %d a side",
                         (double)columns, (double)rows, WEFT_MAX_CELL_COORDINATE);
    map->grid = (weft_map_grid){.width = cell_side, .height = cell_side};
    map->info.infinite = true; /* only the cells of tile layers count towards the limit */
    bool ok = weft_map_data_set_bounds(map, (weft_cell_range){0, 0, (int)columns, (int)rows});
    map->info.infinite = false;
    map->info.size = size;
    return ok;
}

static weft_vec2 size_of(const level_reader *level)
{
    return (weft_vec2){level->area.width, level->area.height};
}

static weft_map_layer make_layer(const level_reader *level, weft_map_layer_type type,
                                 const char *name)
{
    weft_map_layer layer = weft_map_layer_make(level->ldtk->map, type, name);
    layer.group = level->group;
    layer.is_clipped = true;
    layer.clip = weft_rect_of_size(size_of(level));
    return layer;
}

static bool add_background_color(const level_reader *level)
{
    weft_ldtk_reader *ldtk = level->ldtk;
    weft_map_data *map = ldtk->map;
    if (!ldtk->white_tile) {
        if (!weft_tiles_add_image(map, weft_image_allocate(1, 1)) ||
            !weft_ldtk_need_tile(ldtk, map->images.count - 1, (weft_rect){0, 0, 1, 1},
                                 &ldtk->white_tile))
            return false;
        *weft_array_last(&map->images)->pixels = WEFT_WHITE;
    }
    weft_map_layer layer = make_layer(level, WEFT_MAP_IMAGE, "__bgColor");
    layer.image_tile = ldtk->white_tile;
    layer.image_area = layer.clip;
    layer.tint = map->info.background;
    return weft_array_push(&map->layers, layer);
}

/* The position describes one copy, even of an image that repeats. */
static bool place_background(const json_t *position, weft_image image, weft_map_layer *layer)
{
    float crop[4] = {0, 0, (float)image.width, (float)image.height};
    weft_vec2 scale = {1, 1}, corner = {0};
    if (!weft_field_numbers(position, "cropRect", crop, 4) ||
        !weft_field_vec2(position, "scale", &scale) ||
        !weft_field_vec2(position, "topLeftPx", &corner))
        return false;
    layer->image_area = (weft_rect){corner.x - crop[0] * scale.x, corner.y - crop[1] * scale.y,
                                    (float)image.width * scale.x, (float)image.height * scale.y};
    const weft_rect area = layer->image_area;
    if (!(scale.x > 1e-3f && scale.y > 1e-3f &&
          fabsf(area.x) + fabsf(area.y) + area.width + area.height < 1e9f))
        return weft_fail(WEFT_ERROR_FORMAT, "the background's position or scale is out of range");
    return true;
}

static bool add_background_image(const level_reader *level, const json_t *object)
{
    weft_map_data *map = level->ldtk->map;
    const char *name = text_of(object, "bgRelPath");
    uint32_t index = WEFT_NO_IMAGE;
    if (*name && !weft_map_load_image(level->ldtk->reader, name, (weft_color){0}, &index))
        return false;
    if (index == WEFT_NO_IMAGE)
        return true;
    const weft_image image = map->images.items[index];
    weft_map_layer layer = make_layer(level, WEFT_MAP_IMAGE, "__bgImage");
    layer.repeats_x = layer.repeats_y = strcmp(text_of(object, "bgPos"), "Repeat") == 0;
    return place_background(weft_field(object, "__bgPos"), image, &layer) &&
           weft_ldtk_need_tile(level->ldtk, index,
                               (weft_rect){0, 0, (float)image.width, (float)image.height},
                               &layer.image_tile) &&
           weft_array_push(&map->layers, layer);
}

/* A layer that is not scaled with its parallax is at rest when the camera is on the level's centre.
 */
static bool read_parallax(const level_reader *level, const json_t *definition,
                          weft_map_layer *layer)
{
    weft_vec2 factor = {0};
    bool scales = false;
    if (!weft_field_number(definition, "parallaxFactorX", &factor.x) ||
        !weft_field_number(definition, "parallaxFactorY", &factor.y) ||
        !weft_field_bool(definition, "parallaxScaling", &scales))
        return false;
    scales &= factor.x != 0;
    layer->parallax = (weft_vec2){1 - factor.x, 1 - factor.y};
    layer->parallax_scale = scales ? fmaxf(1 - factor.x, 0.01f) : 0;
    layer->parallax_origin =
        weft_vec2_add(level->origin, weft_vec2_scale(size_of(level), scales ? 0 : 0.5f));
    return true;
}

static bool read_layer(const level_reader *level, const json_t *instance)
{
    weft_ldtk_reader *ldtk = level->ldtk;
    weft_map_data *map = ldtk->map;
    const json_t *definition = weft_ldtk_find(ldtk, "layers", instance, "layerDefUid");
    int cell_side = 0;
    if (!WEFT_REQUIRE(instance, "__gridSize", "__type") ||
        !weft_field_integer(instance, "__gridSize", 1, WEFT_MAX_IMAGE_SIDE, &cell_side) ||
        !set_grid(map, size_of(level), cell_side))
        return false;
    bool has_entities = strcmp(text_of(instance, "__type"), "Entities") == 0;
    weft_map_layer layer =
        make_layer(level, has_entities ? WEFT_MAP_OBJECTS : WEFT_MAP_TILES, NULL);
    if (!weft_map_read_text(map, instance, "__identifier", &layer.name) ||
        !weft_field_number(instance, "__pxTotalOffsetX", &layer.offset.x) ||
        !weft_field_number(instance, "__pxTotalOffsetY", &layer.offset.y) ||
        !weft_field_number(instance, "__opacity", &layer.opacity) ||
        !weft_field_bool(instance, "visible", &layer.visible) ||
        !read_parallax(level, definition, &layer))
        return false;
    layer.clip.x = -layer.offset.x;
    layer.clip.y = -layer.offset.y;
    bool ok = weft_array_push(&map->layers, layer) &&
              (has_entities ? weft_field_each(instance, "entityInstances", WEFT_IN_ARRAY,
                                              weft_ldtk_read_entity, ldtk)
                            : weft_ldtk_read_cells(ldtk, instance, definition));
    if (ok)
        weft_array_last(&map->layers)->end_object = map->objects.count;
    return ok;
}

/* The first layer of a level is its top one. */
static bool read_layers(json_t *layers, void *level)
{
    bool ok = json_is_array(layers) || weft_value_mismatch(layers, "an array");
    for (size_t i = json_array_size(layers); ok && i-- > 0;) {
        weft_error_context context;
        weft_context_push_index(&context, i);
        ok = read_layer(level, json_array_get(layers, i));
        weft_context_pop(&context);
    }
    return ok;
}

/* Lists each neighbour's direction and name. Before version 1.0 they are known by uid. */
static bool add_neighbours(const weft_ldtk_reader *ldtk, const json_t *object, json_t *set)
{
    const json_t *neighbours = weft_field(object, "__neighbours");
    json_t *list = json_array();
    bool ok = weft_json_check_result(json_object_set_new(set, "__neighbours", list));
    for (size_t i = 0; ok && i < json_array_size(neighbours); i++) {
        const json_t *item = json_array_get(neighbours, i);
        const json_t *level = *text_of(item, "levelIid")
                                  ? json_object_get(ldtk->by_uid, text_of(item, "levelIid"))
                                  : weft_ldtk_find(ldtk, "levels", item, "levelUid");
        ok = weft_json_check_result(json_array_append_new(
            list,
            json_pack("{s:O*, s:O*, s:O*}", "dir", weft_field(item, "dir"), "level",
                      weft_field(level, "identifier"), "levelIid", weft_field(item, "levelIid"))));
    }
    return ok;
}

static bool read_level_properties(const level_reader *level, const json_t *object, uint32_t *index)
{
    if (!weft_ldtk_read_fields(level->ldtk, object, index))
        return false;
    json_t *set = json_array_get(level->ldtk->map->json_values, *index);
    return weft_json_check_result(json_object_update_new(
               set,
               json_pack("{s:O*, s:f, s:f, s:O*}", "__identifier", weft_field(object, "identifier"),
                         "__worldX", (double)level->area.x, "__worldY", (double)level->area.y,
                         "__worldDepth", weft_field(object, "worldDepth")))) &&
           add_neighbours(level->ldtk, object, set);
}

static bool read_level_contents(level_reader *level, const json_t *object)
{
    weft_map_data *map = level->ldtk->map;
    map->info.background = (weft_color){0};
    if (!set_grid(map, size_of(level), level->cell_side) ||
        !weft_map_read_color(object, "__bgColor", &map->info.background))
        return false;
    weft_map_layer group = weft_map_layer_make(map, WEFT_MAP_GROUP, NULL);
    group.offset = level->origin;
    if (!weft_map_read_text(map, object, "identifier", &group.name) ||
        !read_level_properties(level, object, &group.properties) ||
        (level->group && !weft_array_push(&map->layers, group)))
        return false;
    map->layers.items[level->group] = group;
    bool ok = WEFT_REQUIRE(object, "layerInstances") && add_background_color(level) &&
              add_background_image(level, object) &&
              weft_field_with(object, "layerInstances", read_layers, level);
    map->layers.items[level->group].end_object = map->objects.count;
    return ok;
}

/* The paths in a level's own file are still relative to the project. */
static bool read_level(level_reader *level)
{
    const weft_map_reader *reader = level->ldtk->reader;
    const char *name = text_of(level->object, "externalRelPath");
    weft_error_context context;
    if (weft_field(level->object, "layerInstances") || !*name) {
        weft_context_push_key(&context, text_of(level->object, "identifier"));
        bool ok = read_level_contents(level, level->object);
        weft_context_pop(&context);
        return ok;
    }
    char *path = weft_file_find(reader->mounts, reader->path, name);
    weft_document document = {0};
    weft_bytes bytes;
    weft_context_push_file(&context, path);
    bool ok = path && weft_file_read(reader->mounts, path, &bytes) &&
              weft_document_parse_json(&document, bytes) &&
              read_level_contents(level, document.tree);
    weft_context_pop(&context);
    weft_document_free(&document);
    weft_free(path);
    return ok;
}

typedef struct world_reader {
    weft_ldtk_reader *ldtk;
    int cell_side;
    const char *layout;
    WEFT_ARRAY(level_reader) levels;
} world_reader;

/* In a linear layout each level follows the one before. */
static bool add_level(json_t *object, const char *name, void *context)
{
    (void)name;
    world_reader *world = context;
    int x = 0, y = 0, width = 0, height = 0;
    if (!WEFT_REQUIRE(object, "pxWid", "pxHei") ||
        !weft_field_integer(object, "pxWid", 1, MAX_SIDE, &width) ||
        !weft_field_integer(object, "pxHei", 1, MAX_SIDE, &height) ||
        !weft_field_integer(object, "worldX", -MAX_SIDE, MAX_SIDE, &x) ||
        !weft_field_integer(object, "worldY", -MAX_SIDE, MAX_SIDE, &y))
        return false;
    const weft_rect last =
        world->levels.count ? weft_array_last(&world->levels)->area : (weft_rect){0};
    weft_vec2 corner = {(float)x, (float)y};
    if (strcmp(world->layout, "LinearHorizontal") == 0)
        corner = (weft_vec2){last.x + last.width, 0};
    else if (strcmp(world->layout, "LinearVertical") == 0)
        corner = (weft_vec2){0, last.y + last.height};
    return weft_array_push(&world->levels,
                           (level_reader){world->ldtk,
                                          object,
                                          {corner.x, corner.y, (float)width, (float)height},
                                          .cell_side = world->cell_side});
}

/* Levels that overlap are drawn from the lowest depth up. */
static bool read_whole_world(world_reader *world)
{
    weft_map_data *map = world->ldtk->map;
    const weft_map_data *previous = world->ldtk->reader->file.previous;
    weft_sort_pairs order = {0}, scratch = {0};
    weft_box box = WEFT_EMPTY_BOX;
    bool ok = true;
    for (uint32_t i = 0; ok && i < world->levels.count; i++) {
        float depth = 0;
        box = weft_box_union(box, weft_box_of_rect(WEFT_IDENTITY, world->levels.items[i].area));
        ok = weft_field_number(world->levels.items[i].object, "worldDepth", &depth) &&
             weft_array_push(&order, (weft_sort_pair){weft_float_key(depth), i});
    }
    const weft_rect bounds = world->levels.count ? weft_box_rect(box) : (weft_rect){0};
    map->editor_origin = previous ? previous->editor_origin : (weft_vec2){-bounds.x, -bounds.y};
    ok = ok && weft_sort(&order, &scratch) &&
         set_grid(map, (weft_vec2){bounds.width, bounds.height}, world->cell_side);
    map->layers.items[0] = weft_map_layer_make(map, WEFT_MAP_GROUP, NULL);
    for (uint32_t i = 0; ok && i < order.count; i++) {
        level_reader *level = &world->levels.items[order.items[i].value];
        level->origin =
            weft_vec2_add((weft_vec2){level->area.x, level->area.y}, map->editor_origin);
        level->group = map->layers.count;
        ok = read_level(level);
    }
    map->layers.items[0].end_object = map->objects.count;
    weft_array_free(&order);
    weft_array_free(&scratch);
    return ok;
}

static bool is_named(const json_t *object, const char *name, weft_suggestion *suggestion)
{
    weft_suggestion_consider(suggestion, text_of(object, "identifier"));
    return strcmp(text_of(object, "identifier"), name) == 0 ||
           strcmp(text_of(object, "iid"), name) == 0;
}

/* Reads the world, or its one level, if that is what is wanted. */
static bool read_if_wanted(world_reader *world, const json_t *object, weft_suggestion *suggestion,
                           bool *is_found)
{
    const char *wanted = world->ldtk->reader->file.level;
    world->layout = text_of(object, "worldLayout");
    world->levels.count = 0;
    if (!weft_field_each(object, "levels", WEFT_IN_ARRAY, add_level, world))
        return false;
    for (uint32_t i = 0; wanted && i < world->levels.count; i++) {
        *is_found = is_named(world->levels.items[i].object, wanted, suggestion);
        if (*is_found)
            return read_level(&world->levels.items[i]);
    }
    *is_found = !wanted || is_named(object, wanted, suggestion);
    return !*is_found || read_whole_world(world);
}

/* A project has its levels itself, or in several worlds. */
static bool read_worlds(weft_ldtk_reader *ldtk, json_t *tree)
{
    const json_t *worlds = weft_field(tree, "worlds");
    const size_t count = json_array_size(worlds);
    world_reader world = {ldtk, .cell_side = 16};
    weft_suggestion suggestion =
        weft_suggest_for(ldtk->reader->file.level ? ldtk->reader->file.level : "");
    bool is_found = false;
    bool ok =
        weft_field_integer(tree, "defaultGridSize", 1, WEFT_MAX_IMAGE_SIDE, &world.cell_side) &&
        index_by_uid(ldtk, tree, "levels");
    for (size_t i = 0; ok && i < count; i++)
        ok = index_by_uid(ldtk, json_array_get(worlds, i), "levels");
    for (size_t i = 0; ok && !is_found && i < count + !count; i++)
        ok = read_if_wanted(&world, count ? json_array_get(worlds, i) : tree, &suggestion,
                            &is_found);
    weft_array_free(&world.levels);
    return ok && (is_found || weft_fail(WEFT_ERROR_NOT_FOUND, "there is no level \"%.200s\"%s",
                                        suggestion.wanted, weft_suggestion_text(&suggestion)));
}

static bool read_definitions(json_t *definitions, void *ldtk)
{
    return index_by_uid(ldtk, definitions, "layers") &&
           index_by_uid(ldtk, definitions, "entities") &&
           weft_field_each(definitions, "tilesets", WEFT_IN_ARRAY, weft_ldtk_define_tileset, ldtk);
}

bool weft_ldtk_read(weft_map_reader *reader, json_t *tree)
{
    const char *version = text_of(tree, "jsonVersion");
    if (strncmp(version, "0.", 2) == 0 && version[2] < '7' && version[3] == '.')
        return weft_fail(
            WEFT_ERROR_UNSUPPORTED,
            "the project is from LDtk %.20s, and Weft reads 0.7 and later; save it again", version);
    weft_map_data *map = reader->map;
    weft_ldtk_reader ldtk = {reader, map, json_object(), .tile_by_rect = json_object()};
    bool ok = weft_json_check_result(!ldtk.by_uid || !ldtk.tile_by_rect) &&
              weft_field_with(tree, "defs", read_definitions, &ldtk) && read_worlds(&ldtk, tree);
    map->info = map->layers.items[0].info;
    map->grid = map->layers.items[0].grid;
    json_decref(ldtk.by_uid);
    json_decref(ldtk.tile_by_rect);
    weft_array_free(&ldtk.tilesets);
    weft_hash_map_free(&ldtk.tileset_by_uid);
    return ok;
}
