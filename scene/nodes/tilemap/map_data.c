/* Builds and frees a map's data: its bounds, its cells, and the tiles that are cut from its
 * images. */
#include "map_data.h"

#include <math.h>

bool weft_map_data_init(weft_map_data *map)
{
    const weft_map_layer root = {.type = WEFT_MAP_GROUP, .parallax = {1, 1}};
    map->json_values = weft_json_check_value(json_pack("[{}]"));
    return map->json_values && weft_array_push(&map->tiles, (weft_tile_entry){0}) &&
           weft_array_push(&map->layers, root);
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
        weft_cells_free(&map->layers.items[i].cells, &map->allocated_cells);
    weft_array_free(&map->points);
    weft_array_free(&map->tiles);
    weft_array_free(&map->tile_by_id);
    weft_array_free(&map->frames);
    weft_array_free(&map->layers);
    weft_array_free(&map->objects);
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
        if (!weft_cells_write(cells, (weft_cell){range.left, y}, tiles, columns,
                              &map->allocated_cells))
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

static bool check_texels(uint64_t count)
{
    return count <= (uint64_t)1 << 28 ||
           weft_fail(
               WEFT_ERROR_LIMIT,
               "the map's tiles and images are past the limit of 16384 x 16384 texels in all");
}

weft_tileset weft_tileset_make(const weft_map_data *map, uint32_t first_id)
{
    return (weft_tileset){
        .first_id = first_id,
        .alignment = {map->grid.orientation == WEFT_ORIENTATION_ISOMETRIC ? 0.5f : 0, 1},
    };
}

bool weft_tiles_add_image(weft_map_data *map, weft_image image)
{
    map->image_texels += (uint64_t)image.width * (uint64_t)image.height;
    if (image.pixels && check_texels(map->image_texels) && weft_array_push(&map->images, image))
        return true;
    weft_image_destroy(image);
    return false;
}

/* A tile is aligned with the bottom left of its cell, unless it is scaled to fill the cell. */
static void place_in_cell(weft_tile_entry *tile, const weft_tileset *set, weft_vec2 cell)
{
    weft_vec2 size = {(float)tile->width, (float)tile->height};
    weft_vec2 room = set->fills_cell ? cell : size, scale = {room.x / size.x, room.y / size.y};
    weft_vec2 drawn = room;
    if (set->keeps_aspect && scale.x != scale.y) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        drawn = (weft_vec2){size.x * scale.x, size.y * scale.y};
    }
    float left = set->offset.x * scale.x + (room.x - drawn.x) / 2;
    float top = set->offset.y * scale.y + cell.y - (room.y + drawn.y) / 2;
    for (size_t i = 0; i < 4; i++) {
        tile->corners[2 * i] = left + (i & 2 ? drawn.x : 0);
        tile->corners[2 * i + 1] = top + (i & 1 ? drawn.y : 0);
    }
}

static bool check_limits(const weft_map_data *map, uint64_t count, uint64_t last_id, int width,
                         int height)
{
    if (last_id > WEFT_MAX_TILE_ID || map->tiles.count + count > WEFT_MAX_TILE_ID + 1)
        return weft_fail(WEFT_ERROR_LIMIT, "the tiles, or their ids, run past the limit of %d",
                         WEFT_MAX_TILE_ID);
    return check_texels(map->tile_texels + count * (uint64_t)width * (uint64_t)height);
}

bool weft_tiles_add(weft_map_data *map, const weft_tileset *set, uint32_t id, weft_tile_entry entry)
{
    weft_image image = map->images.items[entry.image];
    if (entry.width > image.width - entry.x || entry.height > image.height - entry.y)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "%d x %d texels at (%d, %d) do not fit in an image of %d x %d",
                         entry.width, entry.height, entry.x, entry.y, image.width, image.height);
    weft_indices *by_id = &map->tile_by_id;
    if (!check_limits(map, 1, id, entry.width, entry.height) ||
        !weft_array_reserve(by_id, id + 1) || !weft_array_make_room(&map->tiles, 1))
        return false;
    while (by_id->count <= id)
        by_id->items[by_id->count++] = 0;
    by_id->items[id] = id ? map->tiles.count : 0;

    entry.displayed = map->tiles.count;
    entry.offset = set->offset;
    entry.alignment = set->alignment;
    entry.solidity = WEFT_TILE_SOLID;
    place_in_cell(&entry, set, map->info.cell_size);
    map->tiles.items[map->tiles.count++] = entry;
    map->tile_texels += (uint64_t)entry.width * (uint64_t)entry.height;
    return true;
}

bool weft_tiles_slice(weft_map_data *map, const weft_tileset *set, uint32_t image)
{
    const weft_image sheet = map->images.items[image];
    const int pitch_x = set->tile_width + set->spacing, pitch_y = set->tile_height + set->spacing;
    const int columns = (sheet.width - set->margin + set->spacing) / pitch_x;
    const int rows = (sheet.height - set->margin + set->spacing) / pitch_y;
    if (columns <= 0 || rows <= 0)
        return weft_fail(WEFT_ERROR_FORMAT, "no tile of %d x %d fits in an image of %d x %d",
                         set->tile_width, set->tile_height, sheet.width, sheet.height);
    const uint64_t count = (uint64_t)columns * (uint64_t)rows;
    bool ok =
        check_limits(map, count, set->first_id + count - 1, set->tile_width, set->tile_height);
    for (int i = 0; ok && i < columns * rows; i++)
        ok = weft_tiles_add(map, set, set->first_id + (uint32_t)i,
                            (weft_tile_entry){.image = image,
                                              .x = set->margin + i % columns * pitch_x,
                                              .y = set->margin + i / columns * pitch_y,
                                              .width = set->tile_width,
                                              .height = set->tile_height});
    return ok;
}
