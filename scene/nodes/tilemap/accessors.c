/* The public accessors of a map: its tiles, its geometry, its objects and their properties. */
#include "map_nodes.h"

#include "engine/base/suggestion.h"
#include "engine/math/vec2.h"
#include "map_reader.h"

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
    const weft_map_data *map = &state->shared->data;
    return map->info.infinite ? state->layer.cells.filled : weft_map_data_bounds(map);
}

const weft_tilemap_info *weft_tilemap_details(weft_node map)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    return state ? &state->shared->data.info : NULL;
}

weft_tile weft_tilemap_tile(weft_node layer, weft_cell cell)
{
    const weft_tile_node *state = weft_tile_layer_of(layer);
    return state && weft_cell_is_in(cell, weft_tile_layer_range(state))
               ? weft_cells_get(&state->layer.cells, cell)
               : 0;
}

static bool check_cell(const weft_map_data *map, weft_cell cell)
{
    const int far = WEFT_MAX_CELL_COORDINATE;
    weft_cell_range bounds =
        map->info.infinite ? (weft_cell_range){-far, -far, far, far} : weft_map_data_bounds(map);
    return weft_cell_is_in(cell, bounds) ||
           weft_fail(WEFT_ERROR_ARGUMENT,
                     "cell (%d, %d) is outside the map, which runs from (%d, %d) to (%d, %d)",
                     cell.x, cell.y, bounds.left, bounds.top, bounds.right - 1, bounds.bottom - 1);
}

bool weft_tilemap_set_tile(weft_node layer, weft_cell cell, weft_tile tile)
{
    weft_tile_node *state = weft_tile_layer_of(layer);
    weft_map_data *map = state ? &state->shared->data : NULL;
    if (!map || !check_cell(map, cell) ||
        (tile & WEFT_TILE_ID && !weft_check_tile(map, tile, WEFT_ERROR_ARGUMENT)))
        return false;
    if (weft_cells_get(&state->layer.cells, cell) == tile)
        return true;
    bool grows_layer = !weft_cell_is_in(cell, weft_tile_layer_range(state));
    if (!weft_cells_write(&state->layer.cells, cell, &tile, 1, &map->allocated_cells))
        return false;
    weft_vec2 at = weft_map_grid_corner(&map->grid, cell);
    weft_box covered = f32x4_add(vec2_box(at), state->shared->overhang);
    if (grows_layer)
        weft_tile_layer_update_extent(weft_node_lookup(layer), state);
    else if (weft_box_overlaps(covered, weft_box_query(state->window)))
        weft_node_invalidate(weft_node_lookup(layer), state->node);
    return true;
}

weft_cell weft_tilemap_to_cell(weft_node map, weft_vec2 point)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    return state && weft_check_vec2(point, "a point")
               ? weft_map_grid_cell_at(&state->shared->data.grid, point)
               : (weft_cell){0};
}

weft_vec2 weft_tilemap_cell_center(weft_node map, weft_cell cell)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    return state ? weft_map_grid_center(&state->shared->data.grid, cell) : (weft_vec2){0};
}

const weft_map_object *weft_tilemap_object_at(weft_node map_or_layer, size_t index)
{
    const weft_tile_node *state = weft_tile_node_of(map_or_layer);
    return state && index < state->layer.end_object - state->layer.first_object
               ? &state->shared->data.objects.items[state->layer.first_object + index]
               : NULL;
}

const weft_map_object *weft_tilemap_find_object(weft_node map_or_layer, const char *name)
{
    if (!weft_tile_node_of(map_or_layer))
        return NULL;
    weft_suggestion suggestion = weft_suggest_for(name ? name : "");
    const weft_map_object *object;
    for (size_t i = 0; (object = weft_tilemap_object_at(map_or_layer, i)); i++) {
        if (strcmp(object->name, suggestion.wanted) == 0)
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
    return state ? (weft_properties){map_or_layer, state->layer.properties} : (weft_properties){0};
}

weft_properties weft_tilemap_tile_properties(weft_node map, weft_tile tile)
{
    const weft_tile_node *state = weft_tile_node_of(map);
    const weft_map_data *data = state ? &state->shared->data : NULL;
    if (!data || (tile & WEFT_TILE_ID && !weft_check_tile(data, tile, WEFT_ERROR_ARGUMENT)))
        return (weft_properties){0};
    return (weft_properties){map, data->tiles.items[weft_tile_index(data, tile)].properties};
}

/* Returns NULL if there is no such set. */
static const json_t *set_of(weft_properties properties)
{
    const weft_tile_node *state = weft_tile_node_of(properties.map);
    return state ? json_array_get(state->shared->data.json_values, properties.index) : NULL;
}

bool weft_property_bool(weft_properties properties, const char *name, bool otherwise)
{
    bool value = otherwise;
    return weft_field_bool(set_of(properties), name, &value) ? value : otherwise;
}

static bool read_double(json_t *value, void *out)
{
    if (!json_is_number(value))
        return weft_value_mismatch(value, "a number");
    *(double *)out = json_number_value(value);
    return true;
}

double weft_property_number(weft_properties properties, const char *name, double otherwise)
{
    weft_field_with(set_of(properties), name, read_double, &otherwise);
    return otherwise;
}

const char *weft_property_text(weft_properties properties, const char *name, const char *otherwise)
{
    weft_field_text(set_of(properties), name, &otherwise);
    return otherwise;
}

/* Tiled saves a colour that is not set as an empty string. */
static bool read_color_if_set(json_t *value, void *color)
{
    return (json_is_string(value) && !json_string_length(value)) ||
           weft_map_read_color(value, color);
}

weft_color weft_property_color(weft_properties properties, const char *name, weft_color otherwise)
{
    weft_field_with(set_of(properties), name, read_color_if_set, &otherwise);
    return otherwise;
}
