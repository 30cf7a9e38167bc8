/* Adds tiles to a map's data: cuts them from its images, and places them in their cells. */
#include "map_data.h"

#include "engine/io/image.h"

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

bool weft_tiles_find_surface_images(weft_map_data *map, const weft_mounts *mounts, const char *path,
                                    const weft_surface_files *files)
{
    const weft_image image = *weft_array_last(&map->images);
    map->green_is_down = files->green_is_down;
    for (int which = 0; which < (int)WEFT_COUNT_OF(files->suffixes); which++) {
        char found[WEFT_MAX_PATH];
        if (!weft_surface_file_find(mounts, path, files->suffixes[which], found))
            continue;
        const weft_surface_image added = {map->images.count - 1, which,
                                          weft_image_read(mounts, found)};
        if (!added.pixels.pixels || !weft_array_push(&map->surface_images, added)) {
            weft_image_destroy(added.pixels);
            return false;
        }
        if (added.pixels.width != image.width || added.pixels.height != image.height)
            return weft_fail(WEFT_ERROR_FORMAT,
                             "%s: a surface map must be the size of its image, %d x %d", found,
                             image.width, image.height);
    }
    return true;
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
    /* A tileset whose image has grown must not take the ids of the next. */
    if (id && map->tiles.items[by_id->items[id]].first_id <= set->first_id)
        by_id->items[id] = map->tiles.count;

    entry.id = id;
    entry.first_id = set->first_id;
    entry.keeps_aspect = set->keeps_aspect;
    entry.displayed = map->tiles.count;
    entry.offset = set->offset;
    entry.alignment = set->alignment;
    entry.traits.solidity = WEFT_TILE_SOLID;
    entry.traits.is_solid_by_default = true;
    place_in_cell(&entry, set,
                  set->aligns_top ? (weft_vec2){(float)entry.width, (float)entry.height}
                                  : map->info.cell_size);
    map->tiles.items[map->tiles.count++] = entry;
    map->tile_texels += (uint64_t)entry.width * (uint64_t)entry.height;
    return true;
}

bool weft_tiles_add_blank(weft_map_data *map, const weft_tileset *set, uint32_t id)
{
    if (weft_tile_index(map, id) &&
        map->tiles.items[weft_tile_index(map, id)].first_id >= set->first_id)
        return true;
    weft_tile_entry entry = {.image = map->images.count, .width = 1, .height = 1};
    if (!map->blank_tile) {
        if (!weft_tiles_add_image(map, weft_image_allocate(1, 1)) ||
            !weft_tiles_add(map, set, 0, entry))
            return false;
        map->blank_tile = map->tiles.count - 1;
    }
    entry.image = map->tiles.items[map->blank_tile].image;
    entry.is_blank = true;
    return weft_tiles_add(map, set, id, entry);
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

void weft_tiles_derive_solidity(weft_map_data *map, uint32_t first)
{
    bool is_any_marked = false;
    for (uint32_t i = first; i < map->tiles.count; i++)
        is_any_marked |= json_is_true(json_object_get(
            json_array_get(map->json_values, map->tiles.items[i].traits.properties), "solid"));
    for (uint32_t i = first; i < map->tiles.count; i++) {
        weft_tile_traits *traits = &map->tiles.items[i].traits;
        const json_t *properties = json_array_get(map->json_values, traits->properties);
        const json_t *solid = json_object_get(properties, "solid");
        const json_t *one_way = json_object_get(properties, "one_way");
        if ((solid && !json_is_boolean(solid)) || (one_way && !json_is_boolean(one_way)))
            weft_warn("collisions ignore a tile's \"solid\" or \"one_way\" unless it is a bool");
        bool has_shapes = map->tiles.items[i].shape_count > 0;
        bool is_solid = json_is_boolean(solid) ? json_is_true(solid) : has_shapes || !is_any_marked;
        traits->is_solid_by_default = !json_is_boolean(solid) && !has_shapes;
        traits->solidity = json_is_true(one_way) ? WEFT_TILE_ONE_WAY
                           : is_solid            ? WEFT_TILE_SOLID
                                                 : WEFT_TILE_OPEN;
    }
}
