/* Builds and frees a map's data: its bounds, its layers and their cells. */
#include "map_data.h"

#include "engine/math/tint.h"

weft_map_layer weft_map_layer_make(const weft_map_data *map, weft_map_layer_type type,
                                   const char *name)
{
    return (weft_map_layer){type,
                            name,
                            .info = map->info,
                            .grid = map->grid,
                            .parallax = {1, 1},
                            .tint = WEFT_WHITE,
                            .opacity = 1,
                            .visible = true,
                            .first_object = map->objects.count,
                            .end_object = map->objects.count};
}

void weft_map_layer_free(weft_map_data *map, weft_map_layer *layer)
{
    weft_cells_free(&layer->cells, &map->allocated_cells);
    weft_cells_free(&layer->stacks, &map->allocated_cells);
}

bool weft_map_data_keep(weft_map_data *map, json_t *value)
{
    return weft_json_check_result(json_array_append_new(map->json_values, value));
}

bool weft_map_data_init(weft_map_data *map)
{
    map->json_values = weft_json_check_value(json_pack("[{}]"));
    return map->json_values && weft_array_push(&map->tiles, (weft_tile_entry){0}) &&
           weft_array_push(&map->layers, weft_map_layer_make(map, WEFT_MAP_GROUP, NULL));
}

void weft_map_data_drop_images(weft_map_data *map)
{
    for (uint32_t i = 0; i < map->images.count; i++)
        weft_image_destroy(map->images.items[i]);
    weft_array_free(&map->images);
    for (uint32_t i = 0; i < map->surface_images.count; i++)
        weft_image_destroy(map->surface_images.items[i].pixels);
    weft_array_free(&map->surface_images);
}

void weft_map_data_free(weft_map_data *map)
{
    weft_map_data_drop_images(map);
    for (uint32_t i = 0; i < map->layers.count; i++)
        weft_map_layer_free(map, &map->layers.items[i]);
    weft_array_free(&map->points);
    weft_array_free(&map->polygons);
    weft_array_free(&map->polygon_points);
    weft_array_free(&map->tiles);
    weft_array_free(&map->tile_by_id);
    weft_array_free(&map->frames);
    weft_array_free(&map->layers);
    weft_array_free(&map->objects);
    weft_array_free(&map->shapes);
    weft_array_free(&map->placed_tiles);
    weft_array_free(&map->values);
    weft_hash_map_free(&map->value_by_key);
    weft_array_free(&map->members);
    json_decref(map->json_values);
}

bool weft_map_data_set_bounds(weft_map_data *map, weft_cell_range bounds)
{
    const float max_side = 1 << 24; /* past this, a float cannot represent every cell's edge */
    weft_tilemap_info *info = &map->info;
    info->orientation = map->grid.orientation;
    info->first = (weft_cell){bounds.left, bounds.top};
    info->columns = bounds.right - bounds.left;
    info->rows = bounds.bottom - bounds.top;
    info->size = weft_map_grid_place(&map->grid, bounds);
    info->cell_size = (weft_vec2){(float)map->grid.width, (float)map->grid.height};
    if (!info->infinite && (int64_t)info->columns * info->rows > WEFT_MAX_CELLS)
        return weft_fail(WEFT_ERROR_LIMIT, "%d x %d cells are past the limit of %d a map",
                         info->columns, info->rows, WEFT_MAX_CELLS);
    return (info->size.x <= max_side && info->size.y <= max_side) ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "a map of %.0f x %.0f pixels is past the limit of %.0f a side",
                     (double)info->size.x, (double)info->size.y, (double)max_side);
}

bool weft_check_tile(const weft_map_data *map, weft_tile tile, weft_error_code code)
{
    return weft_tile_index(map, tile) ||
           weft_fail(code, "no tileset of the map has the tile id %u", tile & WEFT_TILE_ID);
}

weft_tile_traits *weft_tile_traits_of(const weft_map_data *map, uint32_t value_set, weft_tile tile)
{
    if (!value_set)
        return weft_tile_index(map, tile) ? &map->tiles.items[weft_tile_index(map, tile)].traits
                                          : NULL;
    weft_hash_map_search search =
        weft_hash_map_find(&map->value_by_key, weft_hash_pair(tile, value_set));
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        weft_grid_value *value = &map->values.items[found - 1];
        if (value->set == value_set && value->value == tile)
            return &value->traits;
    }
    return NULL;
}

bool weft_map_data_add_value(weft_map_data *map, weft_grid_value value)
{
    return weft_tile_traits_of(map, value.set, value.value) ||
           (weft_array_push(&map->values, value) &&
            weft_hash_map_insert(&map->value_by_key, weft_hash_pair(value.value, value.set),
                                 map->values.count));
}

bool weft_map_data_fill(weft_map_data *map, weft_cell_store *cells, weft_cell_range range,
                        const weft_tile *tiles)
{
    int columns = range.right - range.left;
    for (int y = range.top; y < range.bottom; y++, tiles += columns) {
        if (!weft_cells_write(cells, (weft_cell){range.left, y}, tiles, columns,
                              &map->allocated_cells))
            return false;
    }
    return true;
}
