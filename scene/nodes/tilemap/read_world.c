/* Reads a Tiled world: a list of maps and their positions. The maps are read when their nodes are
 * made. */
#include "map_reader.h"

enum {
    MAX_MEMBERS = 4096,
    MAX_POSITION = 1 << 23
};

bool weft_world_add_member(weft_map_reader *reader, const char *name, double x, double y)
{
    weft_map_data *map = reader->map;
    if (map->members.count == MAX_MEMBERS)
        return weft_fail(WEFT_ERROR_LIMIT, "a world can have at most %d maps", MAX_MEMBERS);
    if (fabs(x) > MAX_POSITION || fabs(y) > MAX_POSITION)
        return weft_fail(WEFT_ERROR_LIMIT, "%s lies at (%.0f, %.0f), past the limit of %d pixels",
                         name, x, y, MAX_POSITION);
    char *path;
    if (!weft_map_find_file(reader, name, "the world lacks that map", &path))
        return false;
    if (!path)
        return true;
    json_t *kept = json_string_nocheck(path);
    weft_free(path);
    return weft_map_data_keep(map, kept) &&
           weft_array_push(&map->members,
                           (weft_world_member){json_string_value(kept), {(float)x, (float)y}});
}

static bool read_listed_map(json_t *item, const char *name, void *reader)
{
    weft_vec2 position = {0};
    return WEFT_REQUIRE(item, "fileName") && weft_field_text(item, "fileName", &name) &&
           weft_field_number(item, "x", &position.x) && weft_field_number(item, "y", &position.y) &&
           weft_world_add_member(reader, name, position.x, position.y);
}

static bool read_pattern(json_t *item, const char *name, void *reader)
{
    (void)name;
    return weft_world_match_pattern(reader, item);
}

bool weft_map_read_world(weft_map_reader *reader, json_t *tree)
{
    weft_map_data *map = reader->map;
    map->is_world = true;
    map->grid = (weft_map_grid){.width = 1, .height = 1};
    if (!weft_map_data_set_bounds(map, (weft_cell_range){0}))
        return false;
    map->layers.items[0] = weft_map_layer_make(map, WEFT_MAP_GROUP, NULL);
    return weft_field_each(tree, "maps", WEFT_IN_ARRAY, read_listed_map, reader) &&
           weft_field_each(tree, "patterns", WEFT_IN_ARRAY, read_pattern, reader) &&
           weft_map_read_properties(reader, tree, &map->layers.items[0].properties);
}
