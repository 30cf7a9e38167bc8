/* The public accessors of a map: its tiles, its geometry, its objects and their properties. */
#include "map_nodes.h"

#include "engine/base/suggestion.h"
#include "engine/math/vec2.h"

weft_tile_node *weft_tile_node_of(weft_node map_or_layer)
{
    const uint32_t node = weft_node_index(map_or_layer);
    const weft_scene *scene = weft_node_lookup(map_or_layer);
    if (!scene || weft_class_of(scene, node) != &weft_tilemap_layer_class)
        scene = weft_node_scene_as(map_or_layer, &weft_tilemap_class);
    return scene ? weft_node_kind_state(scene, node) : NULL;
}

weft_tile_node *weft_tile_layer_of(weft_node layer)
{
    weft_tile_node *state = weft_tile_node_of(layer);
    if (!state || state->layer.type == WEFT_MAP_TILES)
        return state;
    weft_report(
        WEFT_ERROR_ARGUMENT,
        "this call takes a layer of tiles; find one with weft_node_find(map, \"its name\")");
    return NULL;
}

weft_cell_range weft_tile_layer_range(const weft_tile_node *state)
{
    const weft_map_layer *layer = &state->layer;
    return layer->info.infinite ? layer->cells.filled : weft_tilemap_bounds(&layer->info);
}

weft_tile_traits *weft_tile_layer_traits(const weft_tile_node *state, weft_tile tile)
{
    const weft_map_data *map = &state->shared->data;
    weft_tile_traits *traits = weft_tile_traits_of(map, state->layer.value_set, tile);
    if (!traits && state->layer.value_set)
        weft_report(WEFT_ERROR_ARGUMENT, "the IntGrid layer has no value %u", tile);
    else if (!traits)
        weft_check_tile(map, tile, WEFT_ERROR_ARGUMENT);
    return traits;
}

const weft_tilemap_info *weft_tilemap_details(weft_node map)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    return state ? &state->layer.info : NULL;
}

weft_tile weft_tilemap_tile(weft_node layer, weft_cell cell)
{
    const weft_tile_node *state = weft_tile_layer_of(layer);
    return state && weft_cell_is_in(cell, weft_tile_layer_range(state))
               ? weft_cells_get(&state->layer.cells, cell)
               : 0;
}

static bool check_cell(const weft_tilemap_info *info, weft_cell cell)
{
    const int far = WEFT_MAX_CELL_COORDINATE;
    weft_cell_range bounds =
        info->infinite ? (weft_cell_range){-far, -far, far, far} : weft_tilemap_bounds(info);
    return weft_cell_is_in(cell, bounds) ||
           weft_fail(WEFT_ERROR_ARGUMENT,
                     "cell (%d, %d) is outside the map, which runs from (%d, %d) to (%d, %d)",
                     cell.x, cell.y, bounds.left, bounds.top, bounds.right - 1, bounds.bottom - 1);
}

/* An IntGrid cell keeps its picture until it is emptied. */
bool weft_tile_layer_write(weft_tile_node *state, weft_cell cell, weft_tile tile)
{
    weft_map_layer *layer = &state->layer;
    size_t *allocated = &state->shared->data.allocated_cells;
    return weft_cells_write(&layer->cells, cell, &tile, 1, allocated) &&
           (!layer->is_clipped || (tile && layer->value_set) ||
            weft_cells_write(&layer->stacks, cell, &(weft_tile){0}, 1, allocated));
}

bool weft_tilemap_set_tile(weft_node layer, weft_cell cell, weft_tile tile)
{
    weft_tile_node *state = weft_tile_layer_of(layer);
    if (!state || !check_cell(&state->layer.info, cell) ||
        ((state->layer.value_set ? tile : tile & WEFT_TILE_ID) &&
         !weft_tile_layer_traits(state, tile)))
        return false;
    if (weft_cells_get(&state->layer.cells, cell) == tile &&
        !weft_cells_get(&state->layer.stacks, cell))
        return true;
    bool grows_layer = !weft_cell_is_in(cell, weft_tile_layer_range(state));
    if (!weft_tile_layer_note_edit(state, cell) || !weft_tile_layer_write(state, cell, tile))
        return false;
    weft_box covered =
        f32x4_add(vec2_box(weft_map_grid_corner(&state->layer.grid, cell)), state->overhang);
    if (grows_layer)
        weft_tile_layer_update_extent(weft_node_lookup(layer), state);
    else if (weft_box_overlaps(covered, weft_box_query(state->window)))
        weft_tile_layer_invalidate(weft_node_lookup(layer), state);
    return true;
}

weft_cell weft_tilemap_to_cell(weft_node map, weft_vec2 point)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    return state && weft_check_vec2(point, "a point")
               ? weft_map_grid_cell_at(&state->layer.grid, point)
               : (weft_cell){0};
}

weft_vec2 weft_tilemap_cell_center(weft_node map, weft_cell cell)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    return state ? weft_map_grid_center(&state->layer.grid, cell) : (weft_vec2){0};
}

/* Returns the object, or else NULL and takes the number of objects from `*index`. */
static const weft_map_object *object_at(const weft_tile_node *state, size_t *index)
{
    const weft_shared_map *shared = state->shared;
    const size_t count = state->layer.end_object - state->layer.first_object;
    if (*index < count)
        return &shared->data.objects.items[state->layer.first_object + *index].object;
    *index -= count;
    const weft_map_object *found = NULL;
    for (uint32_t i = 0;
         !found && state->node == weft_node_index(shared->map) && i < shared->members.count; i++) {
        if (weft_node_lookup(shared->members.items[i]))
            found = object_at(weft_tile_node_of(shared->members.items[i]), index);
    }
    return found;
}

const weft_map_object *weft_tilemap_object_at(weft_node map_or_layer, size_t index)
{
    const weft_tile_node *state = weft_tile_node_of(map_or_layer);
    return state ? object_at(state, &index) : NULL;
}

static bool is_named(const weft_tile_node *state, const weft_map_object *object, const char *name)
{
    const weft_map_data *map = &state->shared->data;
    const json_t *set = object->properties.id == map->properties
                            ? json_array_get(map->json_values, object->properties.index)
                            : NULL;
    const char *iid = json_string_value(json_object_get(set, "__iid"));
    return strcmp(object->name, name) == 0 || (iid && strcmp(iid, name) == 0);
}

const weft_map_object *weft_tilemap_find_object(weft_node map_or_layer, const char *name)
{
    const weft_tile_node *state = weft_tile_node_of(map_or_layer);
    if (!state)
        return NULL;
    weft_suggestion suggestion = weft_suggest_for(name ? name : "");
    const weft_map_object *object;
    for (size_t i = 0; (object = weft_tilemap_object_at(map_or_layer, i)); i++) {
        if (is_named(state, object, suggestion.wanted))
            return object;
    }
    for (size_t i = 0; (object = weft_tilemap_object_at(map_or_layer, i)); i++)
        weft_suggestion_consider(&suggestion, object->name);
    weft_report(WEFT_ERROR_NOT_FOUND, "there is no object \"%.200s\"%s", suggestion.wanted,
                weft_suggestion_text(&suggestion));
    return NULL;
}

weft_properties weft_tilemap_properties(weft_node map_or_layer)
{
    const weft_tile_node *state = weft_tile_node_of(map_or_layer);
    return state ? (weft_properties){state->shared->data.properties, state->layer.properties}
                 : (weft_properties){0};
}

weft_properties weft_tilemap_tile_properties(weft_node map, weft_tile tile)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    const weft_tile_traits *traits =
        state && tile & WEFT_TILE_ID ? weft_tile_layer_traits(state, tile) : NULL;
    if (!state || (tile & WEFT_TILE_ID && !traits))
        return (weft_properties){0};
    return (weft_properties){state->shared->data.properties, traits ? traits->properties : 0};
}

const weft_map_object *weft_tilemap_tile_shape_at(weft_node map, weft_tile tile, size_t index)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    if (!state || !(tile & WEFT_TILE_ID) || !weft_tile_layer_traits(state, tile) ||
        state->layer.value_set)
        return NULL;
    const weft_map_data *data = &state->shared->data;
    const weft_tile_entry *entry = &data->tiles.items[weft_tile_index(data, tile)];
    return index < entry->shape_count ? &data->shapes.items[entry->first_shape + index].object
                                      : NULL;
}
