/* Draws the cells of a layer that lie in a box. */
#include "tile_world.h"

enum {
    MAX_CELLS_DRAWN = 1 << 23 /* by one layer */
};

typedef struct drawing {
    weft_scene *scene;
    weft_tile_node *state;
    weft_simd_affine transform;
    weft_color color;
    weft_cell_cursor cursor;
    size_t cells;
    weft_command_builder builder;
    uint32_t page; /* of the command that is being built */
} drawing;

/* Tiled keeps the bottom left in place when it swaps the sides of an oblong tile. */
static void flip_corners(const weft_tile_entry *tile, weft_tile flips, float *corners)
{
    const float *upright = tile->corners;
    float xs[2] = {upright[0], upright[6]}, ys[2] = {upright[1], upright[7]};
    bool swaps = flips & WEFT_TILE_FLIP_DIAGONAL;
    if (swaps) {
        xs[1] = upright[0] + (upright[7] - upright[1]);
        ys[0] = upright[7] - (upright[6] - upright[0]);
    }
    for (size_t i = 0; i < 4; i++) {
        bool right = i & (swaps ? 1 : 2), lower = i & (swaps ? 2 : 1);
        corners[2 * i] = xs[right != !!(flips & WEFT_TILE_FLIP_X)];
        corners[2 * i + 1] = ys[lower != !!(flips & WEFT_TILE_FLIP_Y)];
    }
}

static void orient_corners(const weft_lattice *lattice, const weft_tile_entry *tile,
                           weft_tile flips, float *corners)
{
    float degrees = weft_lattice_take_turn(lattice, &flips);
    flip_corners(tile, flips, corners);
    if (degrees == 0)
        return;
    weft_vec2 turn = weft_sincos(degrees);
    weft_vec2 center = {(corners[0] + corners[6]) / 2, (corners[1] + corners[7]) / 2};
    for (size_t i = 0; i < 8; i += 2) {
        float x = corners[i] - center.x, y = corners[i + 1] - center.y;
        corners[i] = center.x + turn.x * x - turn.y * y;
        corners[i + 1] = center.y + turn.y * x + turn.x * y;
    }
}

weft_box weft_tile_overhang(const weft_map_data *map)
{
    static const weft_tile ways[] = {0, WEFT_TILE_FLIP_DIAGONAL, WEFT_TILE_TURN_120};
    weft_box box = weft_box_make(0, 0, map->info.cell_size.x, map->info.cell_size.y);
    for (uint32_t id = 1; id < map->tile_by_id.count; id++) {
        for (size_t i = 0; weft_tile_index(map, id) && i < WEFT_COUNT_OF(ways); i++) {
            float corners[8];
            orient_corners(&map->lattice, &map->tiles.items[weft_tile_index(map, id)], ways[i],
                           corners);
            box =
                weft_box_union(box, weft_box_around(f32x4_load(corners), f32x4_load(corners + 4)));
        }
    }
    return box;
}

/* The blend, shader and filter of the map's node apply to the layers that set none. */
static weft_material_key key_of_page(const drawing *d)
{
    weft_material_key key = weft_material_key_of(d->scene, d->state->node), map = d->state->map_key;
    return (weft_material_key){
        d->state->world->pages.items[d->page], key.shader ? key.shader : map.shader,
        key.blend ? key.blend : map.blend, key.filter ? key.filter : map.filter};
}

static bool close_command(drawing *d)
{
    if (!weft_builder_quad_count(&d->builder))
        return true;
    uint32_t material = weft_material_intern(weft_scene_renderer(d->scene), key_of_page(d));
    return material && weft_builder_end_quads(&d->builder, material);
}

/* The sum with the cell's corner is exact, so neighbours give the transform the same points and
 * leave no seam. The queue must have room. */
WEFT_ALWAYS_INLINE bool add_quad(drawing *d, const weft_tile_entry *tile, const float *corners,
                                 f32x4 cell)
{
    if (tile->page != d->page && !close_command(d))
        return false;
    d->page = tile->page;
    weft_packed_quad *quad = weft_builder_add_quads(&d->builder, 1);
    f32x4_store(quad->corners,
                weft_transform_pair(&d->transform, f32x4_add(f32x4_load(corners), cell)));
    f32x4_store(quad->corners + 4,
                weft_transform_pair(&d->transform, f32x4_add(f32x4_load(corners + 4), cell)));
    memcpy(quad->uv, tile->uv, sizeof quad->uv);
    quad->color = d->color;
    quad->source = d->builder.source;
    return true;
}

static bool make_room(drawing *d, size_t cells)
{
    d->cells += cells;
    if (d->cells > MAX_CELLS_DRAWN)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the cells of one layer in view are past the limit of %d; zoom in",
                         MAX_CELLS_DRAWN);
    return weft_builder_reserve_quads(&d->builder, cells);
}

static bool draw_run(const weft_cell_run *run, void *context)
{
    drawing *d = context;
    const weft_map_data *map = &d->state->world->data;
    const f32x4 advance = f32x4_pair(run->advance, 0);
    f32x4 corner = f32x4_pair(run->corner.x, run->corner.y);
    weft_cell cell = run->first;
    uint32_t frames = 0;
    bool ok = make_room(d, (size_t)run->count);
    for (int i = 0; ok && i < run->count; i++) {
        weft_tile tile = weft_cells_read(&d->cursor, cell);
        if (tile & WEFT_TILE_ID) {
            const weft_tile_entry *entry =
                &map->tiles.items[map->tile_by_id.items[tile & WEFT_TILE_ID]];
            const weft_tile_entry *shown = &map->tiles.items[entry->shown];
            float flipped[8];
            if (tile & ~WEFT_TILE_ID)
                orient_corners(&map->lattice, shown, tile, flipped);
            ok = add_quad(d, shown, tile & ~WEFT_TILE_ID ? flipped : shown->corners, corner);
            frames |= entry->frame_count;
        }
        cell = (weft_cell){cell.x + run->step.x, cell.y + run->step.y};
        corner = f32x4_add(corner, advance);
    }
    d->state->shows_animation |= frames != 0;
    return ok;
}

static bool draw_cells(drawing *d, weft_box area)
{
    const weft_tile_world *world = d->state->world;
    float sides[4]; /* of the area in which a cell's corner must lie for its tile to show */
    f32x4_store(sides, f32x4_mul(f32x4_sub(area, weft_box_query(world->overhang)),
                                 f32x4_make(1, 1, -1, -1)));
    return weft_lattice_sweep(&world->data.lattice, weft_tile_layer_range(d->state), sides,
                              draw_run, d);
}

static bool draw_copies(const weft_cell_run *run, void *context)
{
    drawing *d = context;
    const weft_tile_entry *picture = &d->state->world->data.tiles.items[d->state->layer.picture];
    bool ok = make_room(d, (size_t)run->count);
    for (int i = 0; ok && i < run->count; i++)
        ok = add_quad(d, picture, picture->corners,
                      f32x4_pair(run->corner.x + (float)i * run->advance, run->corner.y));
    return ok;
}

/* An image layer is a lattice of its own, with one cell along an axis that does not repeat. */
static bool draw_picture(drawing *d, weft_box area)
{
    const weft_map_data *map = &d->state->world->data;
    const weft_map_layer *layer = &d->state->layer;
    const weft_tile_entry *picture = &map->tiles.items[layer->picture];
    const weft_vec2 size = {(float)picture->width, (float)picture->height};
    const weft_lattice copies = {.pitch = size, .origin = map->editor_origin};
    int x = layer->repeats_x ? 4 * WEFT_FARTHEST_CELL : 0;
    int y = layer->repeats_y ? 4 * WEFT_FARTHEST_CELL : 0;
    float sides[4];
    f32x4_store(sides, f32x4_mul(f32x4_sub(area, f32x4_make(size.x, size.y, 0, 0)),
                                 f32x4_make(1, 1, -1, -1)));
    return weft_lattice_sweep(&copies, (weft_cell_range){-x, -y, x + 1, y + 1}, sides, draw_copies,
                              d);
}

/* What is kept serves every camera for many frames; what is streamed serves this one, now. */
static weft_box area_to_draw(const weft_scene *scene, const weft_tile_node *state,
                             const weft_geometry_writer *writer)
{
    return writer->is_cached ? state->window
                             : f32x4_max(state->seen, weft_writer_view(scene, writer));
}

bool weft_tile_layer_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    weft_tile_node *state = weft_node_kind_state(scene, node);
    drawing d = {scene,
                 state,
                 weft_simd_affine_make(writer->transform),
                 weft_tint_premultiply(writer->tint),
                 weft_cells_cursor(&state->layer.cells),
                 .builder = weft_builder_begin(writer)};
    weft_box area = area_to_draw(scene, state, writer);
    state->shows_animation = false;
    if ((state->layer.picture ? draw_picture(&d, area) : draw_cells(&d, area)) && close_command(&d))
        return true;
    weft_builder_truncate_quads(&d.builder, 0);
    return false;
}
