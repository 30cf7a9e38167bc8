/* Under a lighting node, gives a layer an occluder for the solid tiles in its window. */
#include "map_nodes.h"

#include "scene/nodes/lighting/lighting.h"

static bool is_full(const weft_tile_node *state)
{
    const weft_cell_range range = weft_tile_layer_range(state);
    weft_cell_cursor cursor = weft_cells_cursor(&state->layer.cells);
    for (weft_cell cell = {0, range.top}; cell.y < range.bottom; cell.y++) {
        for (cell.x = range.left; cell.x < range.right; cell.x++) {
            if (!weft_cells_read(&cursor, cell))
                return false;
        }
    }
    return true;
}

/* In a tileset that marks no tile, all are solid. A layer that they fill is the ground. */
static weft_tile_casting choose_casting(const weft_tile_node *state)
{
    const json_t *stated = json_object_get(
        json_array_get(state->shared->data.json_values, state->layer.properties), "casts_shadow");
    if (json_is_boolean(stated))
        return json_is_true(stated) ? WEFT_CASTING_ALL : WEFT_CASTING_NONE;
    return is_full(state) ? WEFT_CASTING_MARKED : WEFT_CASTING_ALL;
}

typedef struct caster {
    const weft_tile_node *state;
    weft_cell_cursor cells;
    weft_quads *quads;
    WEFT_ARRAY(weft_vec2) points;
} caster;

/* A whole cell of an orthogonal map lengthens the quad of the one before it, if they touch. */
static bool add_box(caster *c, weft_vec2 corner)
{
    const weft_vec2 pitch = c->state->layer.grid.pitch;
    const weft_quad box =
        weft_quad_of_rect((weft_rect){corner.x, corner.y, pitch.x, pitch.y}, WEFT_WHITE);
    if (!c->quads->count)
        return weft_array_push(c->quads, box);
    weft_quad *last = weft_array_last(c->quads);
    if (!weft_same_bytes(last->corners + 2, box.corners, 2 * sizeof(weft_vec2)) ||
        last->corners[0].y != corner.y || last->corners[1].y != box.corners[1].y)
        return weft_array_push(c->quads, box);
    memcpy(last->corners + 2, box.corners + 2, 2 * sizeof(weft_vec2));
    return true;
}

/* A diamond is a hexagon whose straight sides have no length. */
static bool add_cell(caster *c, weft_vec2 at)
{
    const weft_map_grid *grid = &c->state->layer.grid;
    const float w = (float)grid->width, h = (float)grid->height;
    const float side =
        grid->orientation == WEFT_ORIENTATION_HEXAGONAL ? (float)grid->hex_side / 2 : 0;
    const float x = grid->stagger_x ? side : 0, y = grid->stagger_x ? 0 : side;
    const float skew_x = (float)grid->skew_x, skew_y = (float)grid->skew_y;
    weft_vec2 hexagon[] = {{w / 2 - x, 0}, {w / 2 + x, 0}, {w, h / 2 - y}, {w, h / 2 + y},
                           {w / 2 + x, h}, {w / 2 - x, h}, {0, h / 2 + y}, {0, h / 2 - y}};
    weft_vec2 slanted[] = {{-skew_x, 0}, {w - skew_x, skew_y}, {w, h + skew_y}, {0, h}};
    const bool is_oblique = grid->orientation == WEFT_ORIENTATION_OBLIQUE;
    weft_vec2 *points = is_oblique ? slanted : hexagon;
    const uint32_t count = is_oblique ? WEFT_COUNT_OF(slanted) : WEFT_COUNT_OF(hexagon);
    for (uint32_t i = 0; i < count; i++)
        points[i] = weft_vec2_add(points[i], at);
    return weft_quads_add_polygon(c->quads, points, count);
}

static bool add_polygon(caster *c, const weft_tile_polygon *polygon, weft_affine to_layer)
{
    const weft_vec2 *points = c->state->shared->data.polygon_points.items + polygon->first_point;
    if (!weft_array_reserve(&c->points, polygon->point_count))
        return false;
    for (uint32_t i = 0; i < polygon->point_count; i++)
        c->points.items[i] = weft_affine_apply(to_layer, points[i]);
    return polygon->is_open ||
           weft_quads_add_polygon(c->quads, c->points.items, polygon->point_count);
}

static bool cast_cell(weft_cell cell, weft_vec2 corner, void *context)
{
    caster *c = context;
    const weft_map_data *map = &c->state->shared->data;
    const weft_map_layer *layer = &c->state->layer;
    const weft_tile tile = weft_cells_read(&c->cells, cell);
    const weft_tile_traits *traits = tile ? weft_tile_traits_of(map, layer->value_set, tile) : NULL;
    if (!traits || traits->solidity != WEFT_TILE_SOLID || traits->casts_no_shadow ||
        (c->state->casting == WEFT_CASTING_MARKED && traits->is_solid_by_default &&
         !traits->has_own_solidity))
        return true;
    if (!traits->polygon_count)
        return (layer->grid.orientation == WEFT_ORIENTATION_ORTHOGONAL ? add_box
                                                                       : add_cell)(c, corner);
    weft_affine to_layer = weft_tile_flip_transform(map, layer->value_set, tile);
    to_layer.tx += corner.x;
    to_layer.ty += corner.y;
    bool ok = true;
    for (uint32_t i = 0; ok && i < traits->polygon_count; i++)
        ok = add_polygon(c, &map->polygons.items[traits->first_polygon + i], to_layer);
    return ok;
}

bool weft_tile_layer_update_occluder(weft_scene *scene, weft_tile_node *state)
{
    state->has_stale_occluder |= state->traits_version != state->shared->traits_version;
    state->traits_version = state->shared->traits_version;
    if (!state->has_stale_occluder || !weft_node_is_lit(scene, state->node))
        return true;
    if (!state->occluder.id)
        state->occluder = weft_node_handle(scene, weft_occluder_add_internal(scene, state->node));
    if (!state->occluder.id)
        return false;
    if (state->casting == WEFT_CASTING_UNKNOWN)
        state->casting = choose_casting(state);
    caster c = {state, weft_cells_cursor(&state->layer.cells),
                .quads = weft_occluder_quads(scene, weft_node_index(state->occluder))};
    c.quads->count = 0;
    bool ok = state->casting == WEFT_CASTING_NONE ||
              weft_tile_layer_visit_window(scene, state, cast_cell, &c);
    weft_occluder_changed(scene, weft_node_index(state->occluder));
    weft_array_free(&c.points);
    state->has_stale_occluder = !ok;
    return ok;
}

bool weft_tilemap_set_casts_shadow(weft_node layer, bool casts)
{
    weft_tile_node *state = weft_tile_layer_of(layer);
    if (state) {
        state->casting = casts ? WEFT_CASTING_ALL : WEFT_CASTING_NONE;
        state->has_own_casting = state->has_stale_occluder = true;
    }
    return state != NULL;
}
