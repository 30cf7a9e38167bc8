/* Cuts tiles from images, and works out where each lies in a cell. */
#include "map_data.h"

#include <math.h>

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
        .alignment = {map->lattice.orientation == WEFT_ORIENTATION_ISOMETRIC ? 0.5f : 0, 1},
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

/* A tile stands on the bottom left of its cell, unless it is scaled to fill it. */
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

static bool check_room(const weft_map_data *map, uint64_t count, uint64_t last_id, int width,
                       int height)
{
    if (last_id > WEFT_MAX_TILE_ID || map->tiles.count + count > WEFT_MAX_TILE_ID + 1)
        return weft_fail(WEFT_ERROR_LIMIT, "the tiles, or their ids, run past the limit of %d",
                         WEFT_MAX_TILE_ID);
    return check_texels(map->tile_texels + count * (uint64_t)width * (uint64_t)height);
}

bool weft_tiles_add(weft_map_data *map, const weft_tileset *set, uint32_t id, weft_tile_entry cut)
{
    weft_image image = map->images.items[cut.image];
    if (cut.width > image.width - cut.x || cut.height > image.height - cut.y)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "%d x %d texels at (%d, %d) do not fit in an image of %d x %d", cut.width,
                         cut.height, cut.x, cut.y, image.width, image.height);
    weft_indices *by_id = &map->tile_by_id;
    if (!check_room(map, 1, id, cut.width, cut.height) || !weft_array_reserve(by_id, id + 1) ||
        !weft_array_make_room(&map->tiles, 1))
        return false;
    while (by_id->count <= id)
        by_id->items[by_id->count++] = 0;
    by_id->items[id] = id ? map->tiles.count : 0;

    cut.shown = map->tiles.count;
    cut.offset = set->offset;
    cut.alignment = set->alignment;
    cut.solidity = WEFT_TILE_SOLID;
    place_in_cell(&cut, set, map->info.cell_size);
    map->tiles.items[map->tiles.count++] = cut;
    map->tile_texels += (uint64_t)cut.width * (uint64_t)cut.height;
    return true;
}

bool weft_tiles_cut(weft_map_data *map, const weft_tileset *set, uint32_t image)
{
    const weft_image sheet = map->images.items[image];
    const int pitch_x = set->tile_width + set->spacing, pitch_y = set->tile_height + set->spacing;
    const int columns = (sheet.width - set->margin + set->spacing) / pitch_x;
    const int rows = (sheet.height - set->margin + set->spacing) / pitch_y;
    if (columns <= 0 || rows <= 0)
        return weft_fail(WEFT_ERROR_FORMAT, "no tile of %d x %d fits in an image of %d x %d",
                         set->tile_width, set->tile_height, sheet.width, sheet.height);
    const uint64_t count = (uint64_t)columns * (uint64_t)rows;
    bool ok = check_room(map, count, set->first_id + count - 1, set->tile_width, set->tile_height);
    for (int i = 0; ok && i < columns * rows; i++)
        ok = weft_tiles_add(map, set, set->first_id + (uint32_t)i,
                            (weft_tile_entry){.image = image,
                                              .x = set->margin + i % columns * pitch_x,
                                              .y = set->margin + i / columns * pitch_y,
                                              .width = set->tile_width,
                                              .height = set->tile_height});
    return ok;
}
