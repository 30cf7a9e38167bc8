/* Sorts a layer's tall tiles with its children. Those in the window whose feet have one y make a
 * strip, which is an internal child of the layer at that y. The scene then sorts strips as it does
 * any other nodes, and they stay on the GPU until the window moves. */
#include "map_nodes.h"

#include "engine/math/vec2.h"

#include <weft/clock.h>

/* A strip lies this much above its tiles' feet, so that a child which is level with them is in
 * front.
 */
static const float bias = 1.0f / 64;

typedef struct strip_state {
    uint32_t first, count; /* of the layer's standing tiles */
} strip_state;

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    const strip_state *strip = weft_node_kind_state(scene, node);
    weft_geometry_writer in_layer = *writer;
    in_layer.transform = weft_affine_multiply(
        writer->transform, (weft_affine){1, 0, 0, 1, 0, -weft_position_of(scene, node).y});
    return weft_standing_tiles_draw(scene, weft_node_kind_state(scene, weft_parent_of(scene, node)),
                                    strip->first, strip->count, &in_layer);
}

static bool contains(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    (void)scene;
    (void)node;
    (void)point;
    return false;
}

static const weft_node_class strip_class = {"tile_strip", .draw = draw, .contains = contains,
                                            .is_internal = true};

typedef struct gatherer {
    weft_tile_node *state;
    weft_cell_cursor cells, stacks;
    WEFT_ARRAY(weft_standing_tile) found;
    weft_sort_pairs *by_foot;
} gatherer;

/* On an orthogonal map a tile stands on the bottom of its cell, and on any other in its middle. */
static float foot_of(const weft_tile_node *state, const weft_standing_tile *standing)
{
    const weft_map_data *map = &state->shared->data;
    const weft_map_grid *grid = &state->layer.grid;
    const uint32_t tile = standing->tile ? weft_tile_index(map, standing->tile)
                                         : map->placed_tiles.items[standing->placed].tile;
    const float base = grid->orientation == WEFT_ORIENTATION_ORTHOGONAL ? 1 : 0.5f;
    return standing->corner.y + base * (float)grid->height + map->tiles.items[tile].foot;
}

static bool add_tile(gatherer *g, weft_standing_tile standing)
{
    return weft_array_push(
               g->by_foot,
               (weft_sort_pair){weft_float_key(foot_of(g->state, &standing)), g->found.count}) &&
           weft_array_push(&g->found, standing);
}

static bool gather_cell(weft_cell cell, weft_vec2 corner, void *context)
{
    gatherer *g = context;
    const weft_map_data *map = &g->state->shared->data;
    uint32_t next = weft_cells_read(&g->stacks, cell);
    const weft_tile tile = next || g->state->layer.value_set ? 0 : weft_cells_read(&g->cells, cell);
    bool ok = !map->tiles.items[weft_tile_index(map, tile)].stands ||
              add_tile(g, (weft_standing_tile){tile, 0, corner});
    for (; ok && next; next = map->placed_tiles.items[next - 1].next)
        ok = !map->tiles.items[map->placed_tiles.items[next - 1].tile].stands ||
             add_tile(g, (weft_standing_tile){0, next - 1, corner});
    return ok;
}

static bool gather(weft_scene *scene, weft_tile_node *state)
{
    weft_tile_layer_list *list = weft_feature_state(scene, &weft_tilemap_feature);
    gatherer g = {state, weft_cells_cursor(&state->layer.cells),
                  weft_cells_cursor(&state->layer.stacks), .by_foot = &list->stacked};
    g.by_foot->count = 0;
    bool ok = weft_tile_layer_visit_window(scene, state, gather_cell, &g) &&
              weft_sort(g.by_foot, &list->scratch) &&
              weft_array_reserve(&state->standing, g.found.count);
    for (uint32_t i = 0; ok && i < g.found.count; i++)
        state->standing.items[state->standing.count++] = g.found.items[g.by_foot->items[i].value];
    weft_array_free(&g.found);
    return ok;
}

/* Makes the strip of the tiles from `*next` on that share a foot, and steps past them. */
static bool place_strip(weft_scene *scene, weft_tile_node *state, uint32_t index, uint32_t *next)
{
    if (index == state->strips.count) {
        const weft_node_init init = {&strip_class, WEFT_NODE_DRAWS,
                                     .state_size = sizeof(strip_state)};
        const uint32_t added =
            weft_array_make_room(&state->strips, 1) ? weft_node_add(scene, state->node, &init) : 0;
        if (!added)
            return false;
        state->strips.items[state->strips.count++] = weft_node_handle(scene, added);
    }
    const uint32_t node = weft_node_index(state->strips.items[index]), first = *next;
    const weft_standing_tile *tiles = state->standing.items;
    const float foot = foot_of(state, &tiles[first]);
    weft_box box = WEFT_EMPTY_BOX;
    for (; *next < state->standing.count && foot_of(state, &tiles[*next]) == foot; ++*next)
        box = weft_box_union(box, vec2_box(tiles[*next].corner));
    weft_rect extent = weft_box_rect(f32x4_add(box, state->overhang));
    extent.y -= foot - bias;
    *(strip_state *)weft_node_kind_state(scene, node) = (strip_state){first, *next - first};
    weft_node_set_extent(scene, node, extent);
    return weft_node_teleport(state->strips.items[index], (weft_vec2){0, foot - bias});
}

bool weft_tile_layer_update_strips(weft_scene *scene, weft_tile_node *state)
{
    const bool is_sorted = weft_node_sorting_by_y(weft_node_handle(scene, state->node));
    if (is_sorted != state->is_sorted)
        weft_tile_layer_invalidate(scene, state);
    state->is_sorted = is_sorted;
    if (!state->has_stale_strips)
        return true;
    uint32_t count = 0;
    state->standing.count = 0;
    bool ok = !is_sorted || gather(scene, state);
    for (uint32_t next = 0; ok && next < state->standing.count; count += ok)
        ok = place_strip(scene, state, count, &next);
    while (state->strips.count > count)
        weft_node_remove(scene, weft_node_index(state->strips.items[--state->strips.count]));
    state->has_stale_strips = !ok;
    return ok;
}
