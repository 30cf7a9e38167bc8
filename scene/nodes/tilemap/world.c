/* Makes a map for each member of a Tiled world, and places them. */
#include "map_nodes.h"

#include "engine/io/path.h"

/* Takes the node of the old member with this path, if it has not been taken. */
static weft_node take_old_member(weft_nodes *nodes, const weft_map_data *old, const char *path)
{
    for (uint32_t i = 0; old && i < nodes->count; i++) {
        const weft_node node = nodes->items[i];
        if (node.id && strcmp(old->members.items[i].path, path) == 0) {
            nodes->items[i] = (weft_node){0};
            return node;
        }
    }
    return (weft_node){0};
}

/* A world is held to the limits of one map, as it can name a large map many times. */
static bool check_totals(const weft_shared_map *member, size_t *cells, size_t *items)
{
    *cells += member->data.allocated_cells;
    *items += member->data.tiles.count + member->data.objects.count + member->data.points.count;
    return (*cells <= 2 * (size_t)WEFT_MAX_CELLS && *items <= 4 * (size_t)WEFT_MAX_TILE_ID) ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "the world's maps are past the limit of %d cells, or of %d tiles and objects, "
                     "in all",
                     WEFT_MAX_CELLS, 4 * WEFT_MAX_TILE_ID);
}

static bool create_members(weft_shared_map *world, weft_nodes *old_nodes, const weft_map_data *old)
{
    weft_known_pages pages = {0};
    size_t cells = 0, items = 0;
    bool ok = weft_array_reserve(&world->members, world->data.members.count);
    for (uint32_t i = 0; ok && i < world->data.members.count; i++) {
        weft_tilemap_desc desc = world->desc;
        desc.file = world->data.members.items[i].path;
        desc.name = weft_path_name(desc.file);
        weft_node map = take_old_member(old_nodes, old, desc.file);
        if (!map.id)
            map = weft_map_create(world->scene, weft_node_index(world->map), &desc,
                                  WEFT_FILE_WORLD_MEMBER, &pages);
        world->members.items[world->members.count++] = map;
        ok = map.id && (!weft_node_lookup(map) ||
                        check_totals(weft_tile_node_of(map)->shared, &cells, &items));
    }
    weft_array_free(&pages);
    return ok;
}

/* Where the member's bounds lie in the world. */
static weft_rect area_of(const weft_shared_map *world, uint32_t index)
{
    const weft_map_data *map = &weft_tile_node_of(world->members.items[index])->shared->data;
    const weft_vec2 corner =
        weft_vec2_subtract(world->data.members.items[index].position, map->editor_origin);
    return (weft_rect){corner.x, corner.y, map->info.size.x, map->info.size.y};
}

bool weft_world_place_members(weft_shared_map *world, const weft_map_data *old)
{
    weft_nodes old_nodes = world->members;
    world->members = (weft_nodes){0};
    bool ok = create_members(world, &old_nodes, old);
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t i = 0; i < world->members.count; i++) {
        if (weft_node_lookup(world->members.items[i]))
            box = weft_box_union(box, weft_box_of_rect(WEFT_IDENTITY, area_of(world, i)));
    }
    const weft_rect bounds = weft_box_rect(box).width >= 0 ? weft_box_rect(box) : (weft_rect){0};
    world->data.editor_origin = old ? old->editor_origin : (weft_vec2){-bounds.x, -bounds.y};
    weft_tile_node_of(world->map)->layer.info.size = world->data.info.size =
        (weft_vec2){bounds.width, bounds.height};
    for (uint32_t i = 0; i < world->members.count; i++) {
        const weft_node map = world->members.items[i];
        const weft_rect area = weft_node_lookup(map) ? area_of(world, i) : (weft_rect){0};
        if (weft_node_lookup(map))
            weft_node_set_position(
                map, weft_vec2_add((weft_vec2){area.x, area.y}, world->data.editor_origin));
    }
    for (uint32_t i = 0; i < old_nodes.count; i++) {
        if (weft_node_lookup(old_nodes.items[i]))
            weft_node_set_visible(old_nodes.items[i], false);
    }
    weft_array_free(&old_nodes);
    return ok;
}
