/* Reads LDtk's tilesets, and the tiles and IntGrid values of its layers. */
#include "ldtk.h"

#include <SDL_stdinc.h>
#include <stdio.h>

/* Tile ids run through the tilesets in the order of the project, whichever of them are loaded. A
 * tileset counts a part of a tile at its right or bottom as a tile. */
bool weft_ldtk_define_tileset(json_t *definition, const char *name, void *context)
{
    (void)name;
    weft_ldtk_reader *ldtk = context;
    weft_ldtk_tileset tileset = {definition, {1, .aligns_top = true}, .image = WEFT_NO_IMAGE};
    if (ldtk->tilesets.count) {
        const weft_ldtk_tileset *last = weft_array_last(&ldtk->tilesets);
        tileset.set.first_id = last->set.first_id + (uint32_t)(last->columns * last->rows);
    }
    weft_tileset *set = &tileset.set;
    int uid = 0, width = 0, height = 0;
    if (!WEFT_REQUIRE(definition, "uid", "tileGridSize") ||
        !weft_field_integer(definition, "uid", 0, INT32_MAX, &uid) ||
        !weft_field_integer(definition, "tileGridSize", 1, WEFT_MAX_IMAGE_SIDE, &set->tile_width) ||
        !weft_field_integer(definition, "padding", 0, WEFT_MAX_IMAGE_SIDE, &set->margin) ||
        !weft_field_integer(definition, "spacing", 0, WEFT_MAX_IMAGE_SIDE, &set->spacing) ||
        !weft_field_integer(definition, "pxWid", 0, WEFT_MAX_IMAGE_SIDE, &width) ||
        !weft_field_integer(definition, "pxHei", 0, WEFT_MAX_IMAGE_SIDE, &height))
        return false;
    const int pitch = set->tile_width + set->spacing, margins = 2 * set->margin;
    tileset.columns = width > margins ? (width - margins + pitch - 1) / pitch : 0;
    tileset.rows = height > margins ? (height - margins + pitch - 1) / pitch : 0;
    if (set->first_id + (uint32_t)(tileset.columns * tileset.rows) > WEFT_MAX_TILE_ID + 1)
        return weft_fail(WEFT_ERROR_LIMIT, "the tiles run past the limit of %d", WEFT_MAX_TILE_ID);
    return weft_array_push(&ldtk->tilesets, tileset) &&
           weft_hash_map_insert(&ldtk->tileset_by_uid, weft_hash_number((uint32_t)uid),
                                ldtk->tilesets.count);
}

/* The part of a rectangle that lies in an image, which may be empty. */
static weft_tile_entry entry_within(const weft_map_data *map, uint32_t image, weft_rect rect)
{
    const weft_image size = image == WEFT_NO_IMAGE ? (weft_image){0} : map->images.items[image];
    const float width = (float)size.width, height = (float)size.height;
    const int x = (int)weft_clamp(rect.x, 0, width), y = (int)weft_clamp(rect.y, 0, height);
    return (weft_tile_entry){.image = image,
                             .x = x,
                             .y = y,
                             .width = (int)weft_clamp(rect.x + rect.width, 0, width) - x,
                             .height = (int)weft_clamp(rect.y + rect.height, 0, height) - y};
}

bool weft_ldtk_need_tile(weft_ldtk_reader *ldtk, uint32_t image, weft_rect rect, uint32_t *tile)
{
    const weft_tile_entry entry = entry_within(ldtk->map, image, rect);
    char key[64];
    (void)snprintf(key, sizeof key, "%u %d %d %d %d", image, entry.x, entry.y, entry.width,
                   entry.height);
    *tile = (uint32_t)json_integer_value(json_object_get(ldtk->tile_by_rect, key));
    if (*tile || entry.width <= 0 || entry.height <= 0)
        return true;
    *tile = ldtk->map->tiles.count;
    return weft_tiles_add(ldtk->map, &(weft_tileset){.aligns_top = true}, 0, entry) &&
           weft_json_check_result(
               json_object_set_new(ldtk->tile_by_rect, key, json_integer(*tile)));
}

/* Sets a property of the tile whose number within the tileset is `number`. */
static bool set_tile_property(weft_ldtk_reader *ldtk, const weft_ldtk_tileset *tileset,
                              const json_t *number, const char *name, json_t *value)
{
    weft_map_data *map = ldtk->map;
    double local = json_number_value(number);
    if (!name || !value || !(local >= 0 && local < tileset->columns * tileset->rows))
        return true;
    uint32_t *index =
        &weft_tile_traits_of(map, 0, tileset->set.first_id + (uint32_t)local)->properties;
    if (!*index) {
        *index = (uint32_t)json_array_size(map->json_values);
        if (!weft_map_data_keep(map, json_object()))
            return false;
    }
    return weft_json_check_result(
        json_object_set(json_array_get(map->json_values, *index), name, value));
}

/* Custom data that is a JSON object gives its members as properties too. */
static bool read_custom_data(weft_ldtk_reader *ldtk, const weft_ldtk_tileset *tileset,
                             const json_t *item)
{
    const json_t *number = weft_field(item, "tileId");
    const char *text = json_string_value(weft_field(item, "data")), *name;
    json_t *members = text && *text == '{' ? json_loads(text, 0, NULL) : NULL, *value;
    bool ok = set_tile_property(ldtk, tileset, number, "data", weft_field(item, "data"));
    json_object_foreach(members, name, value) ok =
        ok && set_tile_property(ldtk, tileset, number, name, value);
    json_decref(members);
    return ok;
}

/* A tile's custom data is the property "data", and each of its enum tags is a property that is
 * true. */
static bool read_tile_properties(weft_ldtk_reader *ldtk, const weft_ldtk_tileset *tileset)
{
    const json_t *data = weft_field(tileset->definition, "customData");
    const json_t *tags = weft_field(tileset->definition, "enumTags");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(data); i++)
        ok = read_custom_data(ldtk, tileset, json_array_get(data, i));
    for (size_t i = 0; ok && i < json_array_size(tags); i++) {
        const json_t *tag = json_array_get(tags, i), *tiles = weft_field(tag, "tileIds");
        for (size_t j = 0; ok && j < json_array_size(tiles); j++)
            ok = set_tile_property(ldtk, tileset, json_array_get(tiles, j),
                                   json_string_value(weft_field(tag, "enumValueId")), json_true());
    }
    return ok;
}

static weft_rect rect_of_tile(const weft_ldtk_tileset *tileset, int number)
{
    const int side = tileset->set.tile_width, pitch = side + tileset->set.spacing;
    const int column = number % tileset->columns, row = number / tileset->columns;
    return (weft_rect){(float)(tileset->set.margin + column * pitch),
                       (float)(tileset->set.margin + row * pitch), (float)side, (float)side};
}

/* The editor's own icons have no path. They are licensed for the editor alone, and stay blank. */
static bool load_tileset(weft_ldtk_reader *ldtk, weft_ldtk_tileset *tileset)
{
    weft_map_data *map = ldtk->map;
    const char *path = json_string_value(weft_field(tileset->definition, "relPath"));
    const uint32_t first_tile = map->tiles.count;
    tileset->is_loaded = true;
    bool ok = !path || weft_map_load_image(ldtk->reader, path, (weft_color){0}, &tileset->image);
    for (int i = 0; ok && i < tileset->columns * tileset->rows; i++) {
        const weft_tile_entry entry = entry_within(map, tileset->image, rect_of_tile(tileset, i));
        const uint32_t id = tileset->set.first_id + (uint32_t)i;
        ok = entry.width > 0 && entry.height > 0 ? weft_tiles_add(map, &tileset->set, id, entry)
                                                 : weft_tiles_add_blank(map, &tileset->set, id);
    }
    ok = ok && read_tile_properties(ldtk, tileset);
    if (ok)
        weft_tiles_derive_solidity(map, first_tile);
    return ok;
}

bool weft_ldtk_need_tileset(weft_ldtk_reader *ldtk, const json_t *object, const char *key,
                            const weft_ldtk_tileset **tileset)
{
    int uid = -1;
    *tileset = NULL;
    if (!weft_field_integer(object, key, -1, INT32_MAX, &uid))
        return false;
    weft_hash_map_search search =
        weft_hash_map_find(&ldtk->tileset_by_uid, weft_hash_number((uint32_t)uid));
    uint32_t found = weft_hash_map_next(&search);
    if (!found)
        return true;
    weft_ldtk_tileset *known = &ldtk->tilesets.items[found - 1];
    *tileset = known;
    return known->is_loaded || load_tileset(ldtk, known);
}

typedef struct tile_reader {
    weft_ldtk_reader *ldtk;
    const weft_ldtk_tileset *tileset;
    weft_map_layer *layer;
    weft_vec2 shift; /* aligns a tile that is not the size of its cell */
} tile_reader;

/* Gives the index of the tile at a corner of the tileset's image, or 0. */
static bool find_tile(const tile_reader *t, weft_vec2 corner, uint32_t *tile)
{
    const weft_ldtk_tileset *tileset = t->tileset;
    const float side = (float)tileset->set.tile_width, pitch = side + (float)tileset->set.spacing;
    const float column = (corner.x - (float)tileset->set.margin) / pitch;
    const float row = (corner.y - (float)tileset->set.margin) / pitch;
    if (column != floorf(column) || row != floorf(row) || column < 0 || row < 0 ||
        column >= (float)tileset->columns || row >= (float)tileset->rows)
        return weft_ldtk_need_tile(t->ldtk, tileset->image,
                                   (weft_rect){corner.x, corner.y, side, side}, tile);
    *tile =
        weft_tile_index(t->ldtk->map, tileset->set.first_id +
                                          (uint32_t)((int)row * tileset->columns + (int)column));
    return true;
}

/* A tile belongs to the cell that its middle is in, or else to the nearest. */
static weft_cell cell_of(const weft_map_layer *layer, weft_vec2 position)
{
    const float side = layer->info.cell_size.x;
    return (weft_cell){(int)weft_clamp(position.x / side + 0.5f, 0, (float)layer->info.columns - 1),
                       (int)weft_clamp(position.y / side + 0.5f, 0, (float)layer->info.rows - 1)};
}

/* Puts the tile under those that its cell has so far. */
static bool add_to_stack(const tile_reader *t, weft_placed_tile placed, weft_cell cell)
{
    weft_map_data *map = t->ldtk->map;
    weft_map_layer *layer = t->layer;
    const weft_tile_entry *entry = &map->tiles.items[placed.tile];
    const float side = layer->info.cell_size.x;
    const weft_vec2 from =
        weft_vec2_subtract(placed.position, weft_map_grid_corner(&layer->grid, cell));
    const weft_box box =
        weft_box_make(from.x, from.y, from.x + (float)entry->width, from.y + (float)entry->height);
    layer->has_overlaps |= !weft_box_contains(weft_box_make(0, 0, side, side), box);
    f32x4_store(layer->reach, weft_box_union(f32x4_load(layer->reach), box));
    placed.next = weft_cells_get(&layer->stacks, cell);
    const weft_tile tile = entry->id | (placed.flips_x ? WEFT_TILE_FLIP_X : 0) |
                           (placed.flips_y ? WEFT_TILE_FLIP_Y : 0);
    return (placed.next || layer->value_set ||
            weft_cells_write(&layer->cells, cell, &tile, 1, &map->allocated_cells)) &&
           weft_array_push(&map->placed_tiles, placed) &&
           weft_cells_write(&layer->stacks, cell, &map->placed_tiles.count, 1,
                            &map->allocated_cells);
}

static bool read_tile(const tile_reader *t, const json_t *item)
{
    weft_vec2 position = {0}, source = {0};
    int flips = 0;
    float alpha = 1;
    weft_placed_tile placed = {0};
    if (!WEFT_REQUIRE(item, "px", "src") || !weft_field_vec2(item, "px", &position) ||
        !weft_field_vec2(item, "src", &source) || !weft_field_integer(item, "f", 0, 3, &flips) ||
        !weft_field_number(item, "a", &alpha) || !find_tile(t, source, &placed.tile))
        return false;
    placed.position = weft_vec2_add(position, t->shift);
    placed.flips_x = flips & 1;
    placed.flips_y = flips & 2;
    placed.alpha = (uint8_t)lroundf(255 * weft_clamp(alpha, 0, 1));
    const float side = (float)t->tileset->set.tile_width;
    const weft_rect clip = t->layer->clip;
    bool is_in_level =
        placed.position.x < clip.x + clip.width && placed.position.x + side > clip.x &&
        placed.position.y < clip.y + clip.height && placed.position.y + side > clip.y;
    return !placed.tile || !is_in_level || add_to_stack(t, placed, cell_of(t->layer, position));
}

/* The first tile of a layer is its bottom one, and they are stored from the top down. */
static bool read_tiles(json_t *tiles, void *context)
{
    bool ok = json_is_array(tiles) || weft_value_mismatch(tiles, "an array");
    for (size_t i = json_array_size(tiles); ok && i-- > 0;) {
        weft_error_context place;
        weft_context_push_index(&place, i);
        ok = read_tile(context, json_array_get(tiles, i));
        weft_context_pop(&place);
    }
    return ok;
}

typedef struct value_reader {
    weft_map_data *map;
    weft_map_layer *layer;
    int count; /* of the items so far */
} value_reader;

/* Before version 0.8, a definition's values are numbered by their places. */
static bool define_value(json_t *item, const char *name, void *context)
{
    value_reader *v = context;
    int number = ++v->count;
    name = "";
    if (!weft_field_integer(item, "value", 0, (int)WEFT_TILE_ID, &number) ||
        !weft_field_text(item, "identifier", &name))
        return false;
    weft_grid_value value = {
        v->layer->value_set,
        (uint32_t)number,
        {(uint32_t)json_array_size(v->map->json_values),
         .solidity = SDL_strcasecmp(name, "one_way") ? WEFT_TILE_SOLID : WEFT_TILE_ONE_WAY,
         .is_solid_by_default = true}};
    return weft_tile_traits_of(v->map, value.set, value.value) ||
           (weft_map_data_keep(v->map, json_pack("{s:s, s:O*}", "name", name, "color",
                                                 weft_field(item, "color"))) &&
            weft_map_data_add_value(v->map, value));
}

static bool store_value(const value_reader *v, int index, int number)
{
    const int columns = v->layer->info.columns;
    const weft_tile tile = (weft_tile)number;
    if (index / columns >= v->layer->info.rows)
        return weft_fail(WEFT_ERROR_FORMAT, "the layer has only %d x %d cells", columns,
                         v->layer->info.rows);
    return !tile ||
           (weft_map_data_add_value(v->map, (weft_grid_value){v->layer->value_set,
                                                              tile,
                                                              {.solidity = WEFT_TILE_SOLID,
                                                               .is_solid_by_default = true}}) &&
            weft_cells_write(&v->layer->cells, (weft_cell){index % columns, index / columns}, &tile,
                             1, &v->map->allocated_cells));
}

static bool read_value(json_t *item, const char *name, void *context)
{
    (void)name;
    value_reader *v = context;
    int number = 0;
    return weft_value_integer(item, 0, (int)WEFT_TILE_ID, &number) &&
           store_value(v, v->count++, number);
}

/* Before version 0.8 a layer lists the cells that have a value, and stores one less than that. */
static bool read_old_value(json_t *item, const char *name, void *context)
{
    (void)name;
    int index = 0, number = 0;
    return WEFT_REQUIRE(item, "coordId", "v") &&
           weft_field_integer(item, "coordId", 0, INT32_MAX, &index) &&
           weft_field_integer(item, "v", -1, (int)WEFT_TILE_ID - 1, &number) &&
           store_value(context, index, number + 1);
}

static bool read_values(weft_ldtk_reader *ldtk, const json_t *instance, const json_t *definition)
{
    value_reader v = {ldtk->map, .layer = weft_array_last(&ldtk->map->layers)};
    int uid = 0;
    if (!weft_field_integer(instance, "layerDefUid", 0, INT32_MAX, &uid))
        return false;
    v.layer->value_set = (uint32_t)uid + 1;
    /* The value 0 marks the set as defined. */
    if (!weft_tile_traits_of(v.map, v.layer->value_set, 0) &&
        !(weft_map_data_add_value(v.map, (weft_grid_value){.set = v.layer->value_set}) &&
          weft_field_each(definition, "intGridValues", WEFT_IN_ARRAY, define_value, &v)))
        return false;
    v.count = 0;
    return weft_field(instance, "intGridCsv")
               ? weft_field_each(instance, "intGridCsv", WEFT_IN_ARRAY, read_value, &v)
               : weft_field_each(instance, "intGrid", WEFT_IN_ARRAY, read_old_value, &v);
}

bool weft_ldtk_read_cells(weft_ldtk_reader *ldtk, const json_t *instance, const json_t *definition)
{
    tile_reader t = {ldtk, .layer = weft_array_last(&ldtk->map->layers)};
    const char *type = json_string_value(weft_field(instance, "__type"));
    if (!weft_map_count_cells(ldtk->reader, t.layer->info.columns, t.layer->info.rows) ||
        (type && strcmp(type, "IntGrid") == 0 && !read_values(ldtk, instance, definition)) ||
        !weft_ldtk_need_tileset(ldtk, instance, "__tilesetDefUid", &t.tileset) ||
        !weft_field_number(definition, "tilePivotX", &t.shift.x) ||
        !weft_field_number(definition, "tilePivotY", &t.shift.y))
        return false;
    if (!t.tileset)
        return true;
    t.shift =
        weft_vec2_scale(t.shift, t.layer->info.cell_size.x - (float)t.tileset->set.tile_width);
    return weft_field_with(instance, "gridTiles", read_tiles, &t) &&
           weft_field_with(instance, "autoLayerTiles", read_tiles, &t);
}
