/* Writes the quads of a tile layer or an image layer. */
#include "map_nodes.h"

#include "engine/math/vec2.h"

enum {
    MAX_CELLS_DRAWN = 1 << 23 /* by one layer */
};

typedef struct layer_drawer {
    weft_scene *scene;
    weft_tile_node *state;
    weft_simd_affine transform;
    weft_color color;
    weft_cell_cursor cursor, stack_cursor;
    weft_tile_layer_list *list;
    size_t cells;
    weft_command_builder builder;
    bool skips_standing;
    uint32_t page; /* of the command that is being built */
} layer_drawer;

/* Tiled keeps the bottom left in place when it flips a non-square tile diagonally. */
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

static void orient_corners(const weft_map_grid *grid, const weft_tile_entry *tile, weft_tile flips,
                           float *corners)
{
    float degrees = weft_map_grid_extract_rotation(grid, &flips);
    flip_corners(tile, flips, corners);
    if (degrees == 0)
        return;
    weft_vec2 rotation = weft_sincos(degrees);
    weft_vec2 center = {(corners[0] + corners[6]) / 2, (corners[1] + corners[7]) / 2};
    for (size_t i = 0; i < 8; i += 2) {
        float x = corners[i] - center.x, y = corners[i + 1] - center.y;
        corners[i] = center.x + rotation.x * x - rotation.y * y;
        corners[i + 1] = center.y + rotation.y * x + rotation.x * y;
    }
}

weft_box weft_tile_overhang(const weft_map_data *map)
{
    static const weft_tile flips[] = {0, WEFT_TILE_FLIP_DIAGONAL, WEFT_TILE_TURN_120};
    weft_box box = weft_box_make(0, 0, map->info.cell_size.x, map->info.cell_size.y);
    for (uint32_t id = 1; id < map->tile_by_id.count; id++) {
        for (size_t i = 0; weft_tile_index(map, id) && i < WEFT_COUNT_OF(flips); i++) {
            float corners[8];
            orient_corners(&map->grid, &map->tiles.items[weft_tile_index(map, id)], flips[i],
                           corners);
            box =
                weft_box_union(box, weft_box_around(f32x4_load(corners), f32x4_load(corners + 4)));
        }
    }
    return box;
}

static bool end_command(layer_drawer *drawer)
{
    if (!weft_builder_quad_count(&drawer->builder))
        return true;
    weft_material_key key = weft_material_key_of(drawer->scene, drawer->state->node);
    key.texture = drawer->state->shared->pages.items[drawer->page];
    uint32_t material = weft_material_intern(weft_scene_renderer(drawer->scene), key);
    return material && weft_builder_end_quads(&drawer->builder, material);
}

/* The sum with the cell's corner is exact, so neighbours give the transform the same points and
 * leave no seam. The queue must have room. */
WEFT_ALWAYS_INLINE bool add_quad(layer_drawer *drawer, const weft_tile_entry *tile,
                                 const float *corners, f32x4 cell, const float *uv,
                                 weft_color color)
{
    if ((tile->page != drawer->page && !end_command(drawer)) ||
        !weft_builder_begin_primitive(&drawer->builder, tile->uv, (weft_color){0}))
        return false;
    drawer->page = tile->page;
    weft_packed_quad *quad = weft_builder_add_quads(&drawer->builder, 1);
    f32x4_store(quad->corners,
                weft_transform_pair(&drawer->transform, f32x4_add(f32x4_load(corners), cell)));
    f32x4_store(quad->corners + 4,
                weft_transform_pair(&drawer->transform, f32x4_add(f32x4_load(corners + 4), cell)));
    memcpy(quad->uv, uv, sizeof quad->uv);
    quad->color = color;
    quad->primitive = drawer->builder.primitive;
    return true;
}

static bool reserve_cells(layer_drawer *drawer, size_t cells)
{
    drawer->cells += cells;
    if (drawer->cells > MAX_CELLS_DRAWN)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the cells of one layer in view are past the limit of %d; zoom in",
                         MAX_CELLS_DRAWN);
    return weft_builder_reserve_quads(&drawer->builder, cells);
}

/* Narrows one axis of a quad to a range, and its UVs with it. A flipped quad runs backwards. */
static bool clip_axis(float ends[2], float *low_uv, float *high_uv, float low, float high)
{
    const float from = ends[0], length = ends[1] - from, uv = *low_uv, uv_length = *high_uv - uv;
    if (weft_min(ends[0], ends[1]) >= low && weft_max(ends[0], ends[1]) <= high)
        return true;
    ends[0] = weft_clamp(ends[0], low, high);
    ends[1] = weft_clamp(ends[1], low, high);
    *low_uv = uv + uv_length * (ends[0] - from) / length;
    *high_uv = uv + uv_length * (ends[1] - from) / length;
    return ends[0] != ends[1];
}

/* Stretches the tile between two x and two y. */
static bool add_clipped_quad(layer_drawer *drawer, const weft_tile_entry *tile, float xs[2],
                             float ys[2], weft_color color)
{
    const weft_map_layer *layer = &drawer->state->layer;
    const weft_rect clip = layer->clip;
    float uv[4];
    memcpy(uv, tile->uv, sizeof uv);
    if (layer->is_clipped && !(clip_axis(xs, &uv[0], &uv[2], clip.x, clip.x + clip.width) &&
                               clip_axis(ys, &uv[1], &uv[3], clip.y, clip.y + clip.height)))
        return true;
    const float corners[8] = {xs[0], ys[0], xs[0], ys[1], xs[1], ys[0], xs[1], ys[1]};
    return add_quad(drawer, tile, corners, f32x4_splat(0), uv, color);
}

static bool draw_placed_tile(layer_drawer *drawer, const weft_placed_tile *placed)
{
    const weft_tile_entry *tile = &drawer->state->shared->data.tiles.items[placed->tile];
    if (tile->stands && drawer->skips_standing)
        return true;
    float xs[2], ys[2];
    xs[placed->flips_x] = placed->position.x;
    xs[!placed->flips_x] = placed->position.x + (float)tile->width;
    ys[placed->flips_y] = placed->position.y;
    ys[!placed->flips_y] = placed->position.y + (float)tile->height;
    weft_color color = drawer->color;
    if (placed->alpha < 255) {
        color = weft_color_premultiply((weft_color){color.r, color.g, color.b, placed->alpha});
        color.a = (uint8_t)((drawer->color.a * placed->alpha + 127) / 255);
    }
    return weft_builder_reserve_quads(&drawer->builder, 1) &&
           add_clipped_quad(drawer, tile, xs, ys, color);
}

/* Tiles that may overlap those of other cells are only listed, and are drawn later in their order.
 */
static bool draw_stack(layer_drawer *drawer, uint32_t next)
{
    const weft_placed_tile *placed = drawer->state->shared->data.placed_tiles.items;
    bool ok = true;
    for (; ok && next; next = placed[next - 1].next)
        ok = drawer->state->layer.has_overlaps
                 ? weft_array_push(&drawer->list->stacked, (weft_sort_pair){~next, next - 1})
                 : draw_placed_tile(drawer, &placed[next - 1]);
    return ok;
}

/* Returns the number of frames in the tile's animation. */
WEFT_ALWAYS_INLINE uint32_t draw_cell(layer_drawer *drawer, const weft_map_data *map,
                                      weft_tile tile, f32x4 corner, bool *ok)
{
    const weft_tile_entry *entry = &map->tiles.items[map->tile_by_id.items[tile & WEFT_TILE_ID]];
    const weft_tile_entry *displayed = &map->tiles.items[entry->displayed];
    float flipped[8];
    if (WEFT_RARELY(drawer->skips_standing) && entry->stands)
        return entry->frame_count;
    if (tile & ~WEFT_TILE_ID)
        orient_corners(&map->grid, displayed, tile, flipped);
    *ok = add_quad(drawer, displayed, tile & ~WEFT_TILE_ID ? flipped : displayed->corners, corner,
                   displayed->uv, drawer->color);
    return entry->frame_count;
}

static bool draw_run(const weft_cell_run *run, void *context)
{
    layer_drawer *drawer = context;
    const weft_map_data *map = &drawer->state->shared->data;
    const f32x4 advance = f32x4_pair(run->advance.x, run->advance.y);
    f32x4 corner = f32x4_pair(run->corner.x, run->corner.y);
    weft_cell cell = run->first;
    uint32_t frames = 0;
    bool ok = reserve_cells(drawer, (size_t)run->count);
    for (int i = 0; ok && i < run->count; i++) {
        weft_tile tile = weft_cells_read(&drawer->cursor, cell);
        if (tile & WEFT_TILE_ID)
            frames |= draw_cell(drawer, map, tile, corner, &ok);
        cell = (weft_cell){cell.x + run->step.x, cell.y + run->step.y};
        corner = f32x4_add(corner, advance);
    }
    drawer->state->shows_animation |= frames != 0;
    return ok;
}

/* A row of an LDtk layer, where only the cells that the game has set have no stack. */
static bool draw_stacked_run(const weft_cell_run *run, void *context)
{
    layer_drawer *drawer = context;
    bool ok = reserve_cells(drawer, (size_t)run->count);
    for (int i = 0; ok && i < run->count; i++) {
        const weft_cell cell = {run->first.x + i, run->first.y};
        const uint32_t lowest = weft_cells_read(&drawer->stack_cursor, cell);
        const weft_tile tile =
            lowest || drawer->state->layer.value_set ? 0 : weft_cells_read(&drawer->cursor, cell);
        ok = draw_stack(drawer, lowest);
        if (tile & WEFT_TILE_ID && (ok = weft_builder_reserve_quads(&drawer->builder, 1)))
            draw_cell(drawer, &drawer->state->shared->data, tile,
                      f32x4_pair(run->corner.x + (float)i * run->advance.x, run->corner.y), &ok);
    }
    return ok;
}

static bool draw_cells(layer_drawer *drawer, weft_box area)
{
    const weft_tile_node *state = drawer->state;
    weft_sort_pairs *stacked = &drawer->list->stacked;
    float sides[4]; /* of the area in which a cell's corner must lie for its tile to show */
    f32x4_store(sides, f32x4_mul(f32x4_sub(area, weft_box_query(state->overhang)),
                                 f32x4_make(1, 1, -1, -1)));
    stacked->count = 0;
    bool ok = weft_map_grid_visit(&state->layer.grid, weft_tile_layer_range(state), sides,
                                  state->layer.is_clipped ? draw_stacked_run : draw_run, drawer) &&
              weft_sort(stacked, &drawer->list->scratch);
    for (uint32_t i = 0; ok && i < stacked->count; i++)
        ok = draw_placed_tile(drawer,
                              &state->shared->data.placed_tiles.items[stacked->items[i].value]);
    return ok;
}

static bool draw_copies(const weft_cell_run *run, void *context)
{
    layer_drawer *drawer = context;
    const weft_map_layer *layer = &drawer->state->layer;
    const weft_tile_entry *tile = &drawer->state->shared->data.tiles.items[layer->image_tile];
    bool ok = reserve_cells(drawer, (size_t)run->count);
    for (int i = 0; ok && i < run->count; i++) {
        float xs[2] = {run->corner.x + (float)i * run->advance.x,
                       run->corner.x + (float)(i + 1) * run->advance.x};
        float ys[2] = {run->corner.y, run->corner.y + layer->image_area.height};
        ok = add_clipped_quad(drawer, tile, xs, ys, drawer->color);
    }
    return ok;
}

/* An image layer is drawn as a grid of copies, with one cell along an axis that does not repeat. */
static bool draw_image(layer_drawer *drawer, weft_box area)
{
    const weft_map_layer *layer = &drawer->state->layer;
    const weft_vec2 size = {layer->image_area.width, layer->image_area.height};
    const weft_map_grid copies = {.pitch = size,
                                  .origin = {layer->image_area.x, layer->image_area.y}};
    int x = layer->repeats_x ? 4 * WEFT_MAX_CELL_COORDINATE : 0;
    int y = layer->repeats_y ? 4 * WEFT_MAX_CELL_COORDINATE : 0;
    float sides[4];
    f32x4_store(sides, f32x4_mul(f32x4_sub(area, f32x4_make(size.x, size.y, 0, 0)),
                                 f32x4_make(1, 1, -1, -1)));
    return !layer->image_tile ||
           weft_map_grid_visit(&copies, (weft_cell_range){-x, -y, x + 1, y + 1}, sides, draw_copies,
                               drawer);
}

/* Retained geometry serves every camera for many frames, so it covers the window. Streamed geometry
 * need cover only what this camera sees now. */
static weft_box area_to_draw(const weft_scene *scene, const weft_tile_node *state,
                             const weft_geometry_writer *writer)
{
    return writer->is_retained ? state->window
                               : f32x4_max(state->visible, weft_writer_view(scene, writer));
}

static layer_drawer begin_drawing(weft_scene *scene, weft_tile_node *state,
                                  const weft_geometry_writer *writer)
{
    return (layer_drawer){scene,
                          state,
                          weft_simd_affine_make(writer->transform),
                          weft_tint_premultiply(writer->tint),
                          weft_cells_cursor(&state->layer.cells),
                          weft_cells_cursor(&state->layer.stacks),
                          weft_feature_state(scene, &weft_tilemap_feature),
                          .builder = weft_builder_begin(writer)};
}

static bool end_drawing(layer_drawer *drawer, bool ok)
{
    if (ok && end_command(drawer))
        return true;
    weft_builder_truncate_quads(&drawer->builder, 0);
    return false;
}

bool weft_standing_tiles_draw(weft_scene *scene, weft_tile_node *state, uint32_t first,
                              uint32_t count, const weft_geometry_writer *writer)
{
    const weft_map_data *map = &state->shared->data;
    layer_drawer drawer = begin_drawing(scene, state, writer);
    bool ok = weft_builder_reserve_quads(&drawer.builder, count);
    for (uint32_t i = first; ok && i < first + count; i++) {
        const weft_standing_tile *standing = &state->standing.items[i];
        if (standing->tile)
            draw_cell(&drawer, map, standing->tile, f32x4_load_pair(&standing->corner), &ok);
        else
            ok = draw_placed_tile(&drawer, &map->placed_tiles.items[standing->placed]);
    }
    return end_drawing(&drawer, ok);
}

bool weft_tile_layer_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    weft_tile_node *state = weft_node_kind_state(scene, node);
    if (weft_map_layer_needs_backdrop(&state->layer) &&
        !weft_backdrop_copy(scene, weft_backdrop_blend_of(&state->layer)))
        return false;
    if (state->layer.type == WEFT_MAP_OBJECTS)
        return true;
    layer_drawer drawer = begin_drawing(scene, state, writer);
    weft_box area = area_to_draw(scene, state, writer);
    drawer.skips_standing = state->is_sorted;
    state->shows_animation = false;
    return end_drawing(&drawer, state->layer.type == WEFT_MAP_IMAGE ? draw_image(&drawer, area)
                                                                    : draw_cells(&drawer, area));
}
