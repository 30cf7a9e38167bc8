/* Updates and draws tile and image layers. Before each frame a layer applies its parallax and finds
 * its visible area. It is invalidated only when that area leaves its window, so a scrolling map
 * stays on the GPU for many frames at a time. */
#include "map_nodes.h"

#include "engine/math/vec2.h"

enum {
    MAX_CELLS_DRAWN = 1 << 23, /* by one layer */
    MAX_WINDOW_RATIO = 8,      /* a window this many times the view's area is shrunk */
    MAX_MARGIN_CELLS = 1 << 20 /* a view of more cells than this gets no margin */
};

bool weft_tile_layer_register(weft_scene *scene, weft_tile_node *state)
{
    weft_tile_layer_list *list = weft_feature_need(scene, &weft_tilemap_feature);
    if (!list || !weft_array_push(list, state))
        return false;
    state->list_slot = list->count;
    return true;
}

void weft_tile_layer_unregister(weft_scene *scene, weft_tile_node *state)
{
    weft_tile_layer_list *list = weft_feature_state(scene, &weft_tilemap_feature);
    if (!state->list_slot)
        return;
    weft_tile_node *last = list->items[--list->count];
    list->items[state->list_slot - 1] = last;
    last->list_slot = state->list_slot;
}

static weft_box cells_extent(const weft_tile_node *state)
{
    const weft_map_grid *grid = &state->shared->data.grid;
    const weft_cell_range range = weft_tile_layer_range(state);
    weft_box corners = WEFT_EMPTY_BOX;
    /* Each corner of the range, and the cell inside it, in case that one is staggered. */
    for (int i = 0; i < 8; i++) {
        int in_x = i & 4 && range.right - range.left > 1,
            in_y = i & 4 && range.bottom - range.top > 1;
        weft_vec2 at = weft_map_grid_corner(
            grid, (weft_cell){i & 1 ? range.right - 1 - in_x : range.left + in_x,
                              i & 2 ? range.bottom - 1 - in_y : range.top + in_y});
        corners = weft_box_union(corners, vec2_box(at));
    }
    return f32x4_add(corners, state->shared->overhang);
}

void weft_tile_layer_update_extent(weft_scene *scene, weft_tile_node *state)
{
    const weft_map_data *map = &state->shared->data;
    const weft_map_layer *layer = &state->layer;
    const weft_tile_entry *image_tile = &map->tiles.items[layer->image_tile];
    const weft_vec2 at = map->editor_origin;
    state->extent = layer->image_tile ? weft_box_make(at.x, at.y, at.x + (float)image_tile->width,
                                                      at.y + (float)image_tile->height)
                                      : cells_extent(state);
    weft_node_set_flags(scene, state->node, WEFT_NODE_UNBOUNDED,
                        layer->repeats_x || layer->repeats_y);
    weft_node_set_extent(scene, state->node, weft_box_rect(state->extent));
    state->extent = f32x4_sub(state->extent, f32x4_pair(layer->repeats_x ? INFINITY : 0,
                                                        layer->repeats_y ? INFINITY : 0));
}

static void apply_parallax(weft_scene *scene, weft_tile_node *state)
{
    const weft_shared_map *shared = state->shared;
    weft_vec2 now = weft_position_of(scene, state->node);
    if (!weft_node_lookup(shared->map))
        return;
    /* A position that the game has set takes the place of the file's offset. */
    if (!vec2_equal(now, state->parallax_position))
        state->base_position = now;
    weft_vec2 shift = weft_node_parallax_shift(scene, weft_node_index(shared->map),
                                               state->layer.parallax, shared->data.parallax_origin);
    weft_vec2 next = weft_vec2_add(state->base_position, shift);
    state->parallax_position = weft_vec2_is_finite(next) ? next : now;
    if (!vec2_equal(now, state->parallax_position))
        weft_node_set_position(weft_node_handle(scene, state->node), state->parallax_position);
}

/* Updates the visible area, and returns whether the window had to move. */
static bool update_window(weft_scene *scene, weft_tile_node *state)
{
    const weft_map_data *map = &state->shared->data;
    const weft_tile_entry *image_tile = &map->tiles.items[state->layer.image_tile];
    const weft_views views = weft_node_views(scene, state->node);
    const weft_box last_view = state->view, view = state->view = views.box;
    /* One window for cameras that are far apart would hold all that lies between them. The two
     * thresholds differ, so that cameras near one do not switch it in every frame. */
    float max_ratio = weft_node_has_flag(scene, state->node, WEFT_NODE_VOLATILE) ? 4 : 8;
    weft_node_set_flags(scene, state->node, WEFT_NODE_VOLATILE,
                        views.largest_area > 0 &&
                            weft_box_area(view) > max_ratio * views.largest_area);
    if (!weft_box_overlaps(state->extent, weft_box_query(view))) {
        state->visible = WEFT_EMPTY_BOX;
        return false;
    }
    state->visible = f32x4_max(view, state->extent);
    if (weft_box_contains(state->window, state->visible) &&
        !(weft_box_area(state->window) > MAX_WINDOW_RATIO * weft_box_area(view)))
        return false;
    float cell_area = state->layer.image_tile ? (float)image_tile->width * (float)image_tile->height
                                              : map->grid.pitch.x * map->grid.pitch.y;
    bool has_margin = weft_box_area(view) < MAX_MARGIN_CELLS * cell_area;
    state->window = has_margin ? f32x4_max(weft_view_ahead(view, last_view, 0.125f), state->extent)
                               : state->visible;
    return true;
}

/* Whether the map's animations have changed what the layer shows. */
static bool sync_animations(weft_tile_node *state)
{
    bool changed =
        state->shows_animation && state->animation_version != state->shared->animation_version;
    state->animation_version = state->shared->animation_version;
    return changed;
}

static bool update_layers(weft_scene *scene, void *list)
{
    const weft_tile_layer_list *layers = list;
    for (uint32_t i = 0; i < layers->count; i++) {
        if (!vec2_equal(layers->items[i]->layer.parallax, (weft_vec2){1, 1}))
            apply_parallax(scene, layers->items[i]);
    }
    for (uint32_t i = 0; i < layers->count; i++) {
        weft_tile_node *state = layers->items[i];
        if (!weft_node_has_flag(scene, state->node, WEFT_NODE_DRAWS))
            continue;
        bool moved = update_window(scene, state);
        if (sync_animations(state) || moved)
            weft_node_invalidate(scene, state->node);
    }
    return true;
}

static void release(weft_scene *scene, void *list)
{
    (void)scene;
    weft_array_free((weft_tile_layer_list *)list);
}

const weft_feature weft_tilemap_feature = {
    WEFT_FEATURE_TILEMAP,
    .state_size = sizeof(weft_tile_layer_list),
    .before_visit = update_layers,
    .release = release,
};

/* Drawing */

typedef struct layer_drawer {
    weft_scene *scene;
    weft_tile_node *state;
    weft_simd_affine transform;
    weft_color color;
    weft_cell_cursor cursor;
    size_t cells;
    weft_command_builder builder;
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
                                 const float *corners, f32x4 cell)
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
    memcpy(quad->uv, tile->uv, sizeof quad->uv);
    quad->color = drawer->color;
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

static bool draw_run(const weft_cell_run *run, void *context)
{
    layer_drawer *drawer = context;
    const weft_map_data *map = &drawer->state->shared->data;
    const f32x4 advance = f32x4_pair(run->advance, 0);
    f32x4 corner = f32x4_pair(run->corner.x, run->corner.y);
    weft_cell cell = run->first;
    uint32_t frames = 0;
    bool ok = reserve_cells(drawer, (size_t)run->count);
    for (int i = 0; ok && i < run->count; i++) {
        weft_tile tile = weft_cells_read(&drawer->cursor, cell);
        if (tile & WEFT_TILE_ID) {
            const weft_tile_entry *entry =
                &map->tiles.items[map->tile_by_id.items[tile & WEFT_TILE_ID]];
            const weft_tile_entry *displayed = &map->tiles.items[entry->displayed];
            float flipped[8];
            if (tile & ~WEFT_TILE_ID)
                orient_corners(&map->grid, displayed, tile, flipped);
            ok = add_quad(drawer, displayed, tile & ~WEFT_TILE_ID ? flipped : displayed->corners,
                          corner);
            frames |= entry->frame_count;
        }
        cell = (weft_cell){cell.x + run->step.x, cell.y + run->step.y};
        corner = f32x4_add(corner, advance);
    }
    drawer->state->shows_animation |= frames != 0;
    return ok;
}

static bool draw_cells(layer_drawer *drawer, weft_box area)
{
    const weft_shared_map *shared = drawer->state->shared;
    float sides[4]; /* of the area in which a cell's corner must lie for its tile to show */
    f32x4_store(sides, f32x4_mul(f32x4_sub(area, weft_box_query(shared->overhang)),
                                 f32x4_make(1, 1, -1, -1)));
    return weft_map_grid_visit(&shared->data.grid, weft_tile_layer_range(drawer->state), sides,
                               draw_run, drawer);
}

static bool draw_copies(const weft_cell_run *run, void *context)
{
    layer_drawer *drawer = context;
    const weft_tile_entry *image_tile =
        &drawer->state->shared->data.tiles.items[drawer->state->layer.image_tile];
    bool ok = reserve_cells(drawer, (size_t)run->count);
    for (int i = 0; ok && i < run->count; i++)
        ok = add_quad(drawer, image_tile, image_tile->corners,
                      f32x4_pair(run->corner.x + (float)i * run->advance, run->corner.y));
    return ok;
}

/* An image layer is drawn as a grid of copies, with one cell along an axis that does not repeat. */
static bool draw_image(layer_drawer *drawer, weft_box area)
{
    const weft_map_data *map = &drawer->state->shared->data;
    const weft_map_layer *layer = &drawer->state->layer;
    const weft_tile_entry *image_tile = &map->tiles.items[layer->image_tile];
    const weft_vec2 size = {(float)image_tile->width, (float)image_tile->height};
    const weft_map_grid copies = {.pitch = size, .origin = map->editor_origin};
    int x = layer->repeats_x ? 4 * WEFT_MAX_CELL_COORDINATE : 0;
    int y = layer->repeats_y ? 4 * WEFT_MAX_CELL_COORDINATE : 0;
    float sides[4];
    f32x4_store(sides, f32x4_mul(f32x4_sub(area, f32x4_make(size.x, size.y, 0, 0)),
                                 f32x4_make(1, 1, -1, -1)));
    return weft_map_grid_visit(&copies, (weft_cell_range){-x, -y, x + 1, y + 1}, sides, draw_copies,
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

bool weft_tile_layer_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    weft_tile_node *state = weft_node_kind_state(scene, node);
    layer_drawer drawer = {scene,
                           state,
                           weft_simd_affine_make(writer->transform),
                           weft_tint_premultiply(writer->tint),
                           weft_cells_cursor(&state->layer.cells),
                           .builder = weft_builder_begin(writer)};
    weft_box area = area_to_draw(scene, state, writer);
    state->shows_animation = false;
    if ((state->layer.image_tile ? draw_image(&drawer, area) : draw_cells(&drawer, area)) &&
        end_command(&drawer))
        return true;
    weft_builder_truncate_quads(&drawer.builder, 0);
    return false;
}
