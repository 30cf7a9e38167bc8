/* Updates tile and image layers. Before each frame a layer applies its parallax and finds
 * its visible area. It is invalidated only when that area leaves its window, so a scrolling map
 * stays on the GPU for many frames at a time. */
#include "map_nodes.h"

#include "engine/math/vec2.h"
#include "scene/render/view_context.h"

enum {
    MAX_WINDOW_RATIO = 8,      /* a window this many times the view's area is shrunk */
    MAX_MARGIN_CELLS = 1 << 20 /* a view of more cells than this gets no margin */
};

bool weft_tile_layer_register(weft_scene *scene, weft_tile_node *state)
{
    weft_tile_layer_list *list = weft_feature_need(scene, &weft_tilemap_feature);
    if (!list || !weft_array_push(&list->layers, state))
        return false;
    state->list_slot = list->layers.count;
    return true;
}

void weft_tile_layer_unregister(weft_scene *scene, weft_tile_node *state)
{
    weft_tile_layer_list *list = weft_feature_state(scene, &weft_tilemap_feature);
    if (!state->list_slot)
        return;
    weft_tile_node *last = list->layers.items[--list->layers.count];
    list->layers.items[state->list_slot - 1] = last;
    last->list_slot = state->list_slot;
}

static weft_box cells_extent(const weft_tile_node *state)
{
    const weft_map_grid *grid = &state->layer.grid;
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
    return f32x4_add(corners, state->overhang);
}

void weft_tile_layer_update_extent(weft_scene *scene, weft_tile_node *state)
{
    const weft_map_layer *layer = &state->layer;
    const bool repeats = layer->repeats_x || layer->repeats_y;
    const bool is_unbounded = (repeats && !layer->is_clipped) || layer->type == WEFT_MAP_OBJECTS;
    state->overhang = weft_box_union(state->shared->overhang, f32x4_load(layer->reach));
    state->extent =
        layer->type != WEFT_MAP_IMAGE
            ? cells_extent(state)
            : weft_box_of_rect(WEFT_IDENTITY, layer->is_clipped ? layer->clip : layer->image_area);
    state->has_stale_strips = state->has_stale_occluder = true;
    state->casting = state->has_own_casting ? state->casting : WEFT_CASTING_UNKNOWN;
    weft_node_set_flags(scene, state->node, WEFT_NODE_UNBOUNDED, is_unbounded);
    weft_node_set_extent(scene, state->node, weft_box_rect(state->extent));
    if (is_unbounded)
        state->extent = f32x4_sub(state->extent, f32x4_pair(layer->repeats_x ? INFINITY : 0,
                                                            layer->repeats_y ? INFINITY : 0));
}

void weft_tile_layer_invalidate(weft_scene *scene, weft_tile_node *state)
{
    state->has_stale_strips = state->has_stale_occluder = true;
    weft_node_invalidate(scene, state->node);
}

typedef struct window_walk {
    weft_box areas[WEFT_MAX_CAMERAS]; /* in which the cells' corners lie */
    uint32_t current;
    weft_window_cell_fn visit;
    void *context;
} window_walk;

static bool visit_run(const weft_cell_run *run, void *context)
{
    const window_walk *walk = context;
    bool ok = true;
    for (int i = 0; ok && i < run->count; i++) {
        const weft_vec2 corner = vec2_mul_add(run->corner, run->advance, (float)i);
        uint32_t first = 0;
        while (first <= walk->current && !weft_box_contains(walk->areas[first], vec2_box(corner)))
            first++;
        ok = first != walk->current || walk->visit((weft_cell){run->first.x + i * run->step.x,
                                                               run->first.y + i * run->step.y},
                                                   corner, walk->context);
    }
    return ok;
}

bool weft_tile_layer_visit_window(const weft_scene *scene, const weft_tile_node *state,
                                  weft_window_cell_fn visit, void *context)
{
    const weft_cameras *cameras = weft_scene_cameras(scene);
    const bool is_split = weft_node_has_flag(scene, state->node, WEFT_NODE_VOLATILE);
    window_walk walk = {.visit = visit, .context = context};
    bool ok = true;
    for (; ok && walk.current < (is_split ? cameras->count : 1); walk.current++) {
        weft_box area = state->window;
        if (is_split) {
            weft_view_context seen =
                weft_view_context_of(scene, &cameras->items[walk.current], state->node);
            area = seen.is_excluded ? WEFT_EMPTY_BOX : f32x4_max(seen.view, state->extent);
        }
        float sides[4];
        walk.areas[walk.current] = f32x4_sub(area, weft_box_query(state->overhang));
        f32x4_store(sides, f32x4_mul(walk.areas[walk.current], f32x4_make(1, 1, -1, -1)));
        ok = weft_map_grid_visit(&state->layer.grid, weft_tile_layer_range(state), sides, visit_run,
                                 &walk);
    }
    return ok;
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
                                               state->layer.parallax, state->layer.parallax_origin);
    weft_vec2 next = weft_vec2_add(state->base_position, shift);
    state->parallax_position = weft_vec2_is_finite(next) ? next : now;
    if (!vec2_equal(now, state->parallax_position))
        weft_node_set_position(weft_node_handle(scene, state->node), state->parallax_position);
}

/* Updates the visible area, and returns whether the window had to move. */
static bool update_window(weft_scene *scene, weft_tile_node *state)
{
    const weft_map_layer *layer = &state->layer;
    const weft_views views = weft_node_views(scene, state->node);
    const weft_box last_view = state->view, view = state->view = views.box;
    /* One window for cameras that are far apart would hold all that lies between them. The two
     * thresholds differ, so that cameras near one do not switch it in every frame. */
    float max_ratio = weft_node_has_flag(scene, state->node, WEFT_NODE_VOLATILE) ? 4 : 8;
    weft_node_set_flags(
        scene, state->node, WEFT_NODE_VOLATILE,
        weft_map_layer_needs_backdrop(layer) ||
            (views.largest_area > 0 && weft_box_area(view) > max_ratio * views.largest_area));
    if (!weft_box_overlaps(state->extent, weft_box_query(view))) {
        state->visible = WEFT_EMPTY_BOX;
        return false;
    }
    state->visible = f32x4_max(view, state->extent);
    if (weft_box_contains(state->window, state->visible) &&
        !(weft_box_area(state->window) > MAX_WINDOW_RATIO * weft_box_area(view)))
        return false;
    float cell_area = layer->image_tile ? layer->image_area.width * layer->image_area.height
                                        : layer->grid.pitch.x * layer->grid.pitch.y;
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

static bool update_layers(weft_scene *scene, void *context)
{
    const weft_tile_layer_list *list = context;
    for (uint32_t i = 0; i < list->layers.count; i++) {
        if (!vec2_equal(list->layers.items[i]->layer.parallax, (weft_vec2){1, 1}))
            apply_parallax(scene, list->layers.items[i]);
    }
    for (uint32_t i = 0; i < list->layers.count; i++) {
        weft_tile_node *state = list->layers.items[i];
        if (state->layer.type == WEFT_MAP_OBJECTS)
            continue;
        bool moved = update_window(scene, state);
        moved |= weft_node_has_flag(scene, state->node, WEFT_NODE_VOLATILE);
        state->has_stale_occluder |= moved;
        if (sync_animations(state) || moved) {
            state->has_stale_strips = true;
            weft_node_invalidate(scene, state->node);
        }
        if (state->layer.type == WEFT_MAP_TILES && !(weft_tile_layer_update_strips(scene, state) &&
                                                     weft_tile_layer_update_occluder(scene, state)))
            return false;
    }
    return true;
}

static void release(weft_scene *scene, void *context)
{
    (void)scene;
    weft_tile_layer_list *list = context;
    weft_array_free(&list->layers);
    weft_array_free(&list->stacked);
    weft_array_free(&list->scratch);
}

const weft_feature weft_tilemap_feature = {
    WEFT_FEATURE_TILEMAP,
    .state_size = sizeof(weft_tile_layer_list),
    .before_visit = update_layers,
    .release = release,
};
