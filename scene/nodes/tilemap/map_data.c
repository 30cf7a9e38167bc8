/* The life of a map's data, its bounds, and the checking of tiles. */
#include "map_data.h"

bool weft_map_data_open(weft_map_data *map)
{
    const weft_map_layer whole = {.type = WEFT_MAP_GROUP, .parallax = {1, 1}};
    map->kept = weft_json_made(json_pack("[{}]"));
    return map->kept && weft_array_push(&map->tiles, (weft_tile_entry){0}) &&
           weft_array_push(&map->layers, whole);
}

void weft_map_data_drop_images(weft_map_data *map)
{
    for (uint32_t i = 0; i < map->images.count; i++)
        weft_image_destroy(map->images.items[i]);
    weft_array_free(&map->images);
}

void weft_map_data_free(weft_map_data *map)
{
    weft_map_data_drop_images(map);
    for (uint32_t i = 0; i < map->layers.count; i++)
        weft_cells_free(&map->layers.items[i].cells, &map->held_cells);
    weft_array_free(&map->points);
    weft_array_free(&map->tiles);
    weft_array_free(&map->tile_by_id);
    weft_array_free(&map->frames);
    weft_array_free(&map->layers);
    weft_array_free(&map->objects);
    json_decref(map->kept);
}

bool weft_map_data_set_bounds(weft_map_data *map, weft_cell_range bounds)
{
    const float widest = 1 << 24; /* past this, a float cannot hold every edge */
    weft_tilemap_info *info = &map->info;
    info->orientation = map->lattice.orientation;
    info->first = (weft_cell){bounds.left, bounds.top};
    info->columns = bounds.right - bounds.left;
    info->rows = bounds.bottom - bounds.top;
    info->size = weft_lattice_place(&map->lattice, bounds);
    info->cell_size = (weft_vec2){(float)map->lattice.width, (float)map->lattice.height};
    if (!info->infinite && (int64_t)info->columns * info->rows > WEFT_MAX_CELLS)
        return weft_fail(WEFT_ERROR_LIMIT, "%d x %d cells are past the limit of %d a map",
                         info->columns, info->rows, WEFT_MAX_CELLS);
    return (info->size.x <= widest && info->size.y <= widest) ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "a map of %.0f x %.0f pixels is past the limit of %.0f a side",
                     (double)info->size.x, (double)info->size.y, (double)widest);
}

bool weft_check_tile(const weft_map_data *map, weft_tile tile, weft_error_code code)
{
    return weft_tile_index(map, tile) ||
           weft_fail(code, "no tileset of the map has the tile id %u", tile & WEFT_TILE_ID);
}

bool weft_map_data_fill(weft_map_data *map, weft_cell_store *cells, weft_cell_range range,
                        const weft_tile *tiles, weft_error_code code)
{
    int columns = range.right - range.left;
    for (int y = range.top; y < range.bottom; y++, tiles += columns) {
        for (int x = 0; x < columns; x++) {
            if (tiles[x] & WEFT_TILE_ID && !weft_tile_index(map, tiles[x]))
                return weft_fail(code,
                                 "cell (%d, %d) has the tile id %u, which no tileset of the map "
                                 "has; erase it, or restore the tileset",
                                 range.left + x, y, tiles[x] & WEFT_TILE_ID);
        }
        if (!weft_cells_write(cells, (weft_cell){range.left, y}, tiles, columns, &map->held_cells))
            return false;
    }
    return true;
}

weft_rect weft_tile_object_rect(const weft_tile_entry *tile, weft_vec2 size)
{
    return (weft_rect){(tile->offset.x / (float)tile->width - tile->alignment.x) * size.x,
                       (tile->offset.y / (float)tile->height - tile->alignment.y) * size.y, size.x,
                       size.y};
}
