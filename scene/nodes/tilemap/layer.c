/* Before each frame a layer takes its parallax and finds what is seen of it. It counts as changed
 * only when that leaves its window, so a scrolling map stays on the GPU for many frames at a time.
 */
#include "tile_world.h"

#include "engine/math/vec2.h"

enum {
    LONG_STAY = 32,        /* frames */
    WASTED_AREA = 8,       /* a window this many times the view's area is shrunk */
    CROWDED_VIEW = 1 << 20 /* cells; a view of more gets no margin */
};

bool weft_tile_layer_watch(weft_scene *scene, weft_tile_node *state)
{
    weft_watched_layers *watched = weft_feature_need(scene, &weft_tilemap_feature);
    if (!watched || !weft_array_push(watched, state))
        return false;
    state->place = watched->count;
    return true;
}

void weft_tile_layer_unwatch(weft_scene *scene, weft_tile_node *state)
{
    weft_watched_layers *watched = weft_feature_state(scene, &weft_tilemap_feature);
    if (!state->place)
        return;
    weft_tile_node *last = watched->items[--watched->count];
    watched->items[state->place - 1] = last;
    last->place = state->place;
}

static weft_box cells_extent(const weft_tile_node *state)
{
    const weft_lattice *lattice = &state->world->data.lattice;
    const weft_cell_range range = weft_tile_layer_range(state);
    weft_box corners = WEFT_EMPTY_BOX;
    /* Each corner of the range, and the cell inside it, in case that one is staggered. */
    for (int i = 0; i < 8; i++) {
        int in_x = i & 4 && range.right - range.left > 1,
            in_y = i & 4 && range.bottom - range.top > 1;
        weft_vec2 at = weft_lattice_corner(
            lattice, (weft_cell){i & 1 ? range.right - 1 - in_x : range.left + in_x,
                                 i & 2 ? range.bottom - 1 - in_y : range.top + in_y});
        corners = weft_box_union(corners, vec2_box(at));
    }
    return f32x4_add(corners, state->world->overhang);
}

void weft_tile_layer_measure(weft_scene *scene, weft_tile_node *state)
{
    const weft_map_data *map = &state->world->data;
    const weft_map_layer *layer = &state->layer;
    const weft_tile_entry *picture = &map->tiles.items[layer->picture];
    const weft_vec2 at = map->editor_origin;
    state->extent = layer->picture ? weft_box_make(at.x, at.y, at.x + (float)picture->width,
                                                   at.y + (float)picture->height)
                                   : cells_extent(state);
    weft_node_set_flags(scene, state->node, WEFT_NODE_UNBOUNDED,
                        layer->repeats_x || layer->repeats_y);
    weft_node_set_extent(scene, state->node, weft_box_rect(state->extent));
    state->extent = f32x4_sub(state->extent, f32x4_pair(layer->repeats_x ? INFINITY : 0,
                                                        layer->repeats_y ? INFINITY : 0));
}

static void take_parallax(weft_scene *scene, weft_tile_node *state)
{
    const weft_tile_world *world = state->world;
    weft_vec2 now = weft_position_of(scene, state->node);
    if (!weft_node_lookup(world->map))
        return;
    /* A position that the game has set takes the place of the file's offset. */
    if (!vec2_equal(now, state->placed))
        state->home = now;
    weft_vec2 shift = weft_node_parallax_shift(scene, weft_node_index(world->map),
                                               state->layer.parallax, world->data.parallax_origin);
    weft_vec2 next = weft_vec2_add(state->home, shift);
    state->placed = weft_vec2_is_finite(next) ? next : now;
    if (!vec2_equal(now, state->placed))
        weft_node_set_position(weft_node_handle(scene, state->node), state->placed);
}

/* Whether the window had to move. */
static bool follow_view(const weft_scene *scene, weft_tile_node *state)
{
    const weft_map_data *map = &state->world->data;
    const weft_tile_entry *picture = &map->tiles.items[state->layer.picture];
    const weft_box last_view = state->view,
                   view = state->view = weft_node_in_view(scene, state->node);
    if (!weft_box_overlaps(state->extent, weft_box_query(view))) {
        state->seen = WEFT_EMPTY_BOX;
        return false;
    }
    state->seen = f32x4_max(view, state->extent);
    if (weft_box_contains(state->window, state->seen) &&
        !(weft_box_area(state->window) > WASTED_AREA * weft_box_area(view)))
        return false;
    float cell_area = state->layer.picture ? (float)picture->width * (float)picture->height
                                           : map->lattice.pitch.x * map->lattice.pitch.y;
    bool has_margin = weft_box_area(view) < CROWDED_VIEW * cell_area;
    state->window = has_margin ? f32x4_max(weft_view_ahead(view, last_view, 0.125f), state->extent)
                               : state->seen;
    return true;
}

/* Whether the map's animations or its material have changed what the layer shows. */
static bool follow_map(const weft_scene *scene, weft_tile_node *state)
{
    const weft_tile_world *world = state->world;
    weft_material_key key = weft_node_lookup(world->map)
                                ? weft_material_key_of(scene, weft_node_index(world->map))
                                : (weft_material_key){0};
    bool changed = (state->shows_animation && state->epoch != world->epoch) ||
                   !weft_same_bytes(&key, &state->map_key, sizeof key);
    state->epoch = world->epoch;
    state->map_key = key;
    return changed;
}

bool weft_tile_layers_follow_view(weft_scene *scene, void *watched)
{
    const weft_watched_layers *layers = watched;
    const uint64_t frame = weft_scene_frame_number(scene);
    for (uint32_t i = 0; i < layers->count; i++) {
        if (!vec2_equal(layers->items[i]->layer.parallax, (weft_vec2){1, 1}))
            take_parallax(scene, layers->items[i]);
    }
    for (uint32_t i = 0; i < layers->count; i++) {
        weft_tile_node *state = layers->items[i];
        if (!weft_node_has_flag(scene, state->node, WEFT_NODE_DRAWS))
            continue;
        bool moved = follow_view(scene, state);
        /* After a window that lasted, the next is worth keeping at once, as a new node is. */
        if (moved && frame - state->moved_at >= LONG_STAY)
            weft_node_invalidate_once(scene, state->node);
        if (follow_map(scene, state) || moved)
            weft_node_invalidate(scene, state->node);
        state->moved_at = moved ? frame : state->moved_at;
    }
    return true;
}

static void release(weft_scene *scene, void *watched)
{
    (void)scene;
    weft_array_free((weft_watched_layers *)watched);
}

const weft_feature weft_tilemap_feature = {
    WEFT_FEATURE_TILEMAP,
    .state_size = sizeof(weft_watched_layers),
    .before_visit = weft_tile_layers_follow_view,
    .release = release,
};
