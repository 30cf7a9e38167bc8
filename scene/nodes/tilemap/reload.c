/* Merges a map that was saved again into its nodes. A layer keeps its node if its name, kind and
 * group are the same, and so keeps the game's children, and the cells that the game has set. No
 * node is destroyed, since the game may hold it: a layer that is gone is emptied, and an object
 * hidden. */
#include "map_nodes.h"

bool weft_tile_layer_note_edit(weft_tile_node *state, weft_cell cell)
{
    size_t marks = 0;
    return !state->is_from_file || weft_cells_get(&state->is_edited, cell) ||
           (weft_array_make_room(&state->edits, 1) &&
            weft_cells_write(&state->is_edited, cell, &(weft_tile){1}, 1, &marks) &&
            weft_array_push(&state->edits, cell));
}

static bool contains(const weft_hash_map *set, uint32_t node)
{
    weft_hash_map_search search = weft_hash_map_find(set, weft_hash_number(node));
    return weft_hash_map_next(&search) != 0;
}

/* Of siblings with one z, the one that was given it last is on top. */
static void bring_to_front(weft_node node)
{
    int z = weft_node_z(node);
    weft_node_set_z(node, z ^ 1);
    weft_node_set_z(node, z);
}

bool weft_order_children(weft_scene *scene, uint32_t parent, const weft_nodes *order)
{
    weft_nodes wanted = {0};
    weft_hash_map is_wanted = {0};
    bool ok = true, is_in_order = true;
    for (uint32_t i = 0; ok && i < order->count; i++) {
        const uint32_t node = weft_node_index(order->items[i]);
        if (weft_node_lookup(order->items[i]) && weft_parent_of(scene, node) == parent)
            ok = weft_array_push(&wanted, order->items[i]) &&
                 weft_hash_map_insert(&is_wanted, weft_hash_number(node), 1);
    }
    uint32_t seen = 0;
    weft_tree_sort_children(scene, parent);
    for (uint32_t child = weft_first_child_of(scene, parent); ok && child;
         child = weft_next_sibling_of(scene, child)) {
        if (seen < wanted.count && contains(&is_wanted, child))
            is_in_order &= weft_node_index(wanted.items[seen++]) == child;
        else if (seen)
            ok = weft_array_push(&wanted, weft_node_handle(scene, child));
    }
    for (uint32_t i = 0; ok && !is_in_order && i < wanted.count; i++)
        bring_to_front(wanted.items[i]);
    weft_array_free(&wanted);
    weft_hash_map_free(&is_wanted);
    return ok;
}

/* The tiles that the game has put into a layer must still have entries. */
static bool keep_tiles_of(const weft_tile_node *state, weft_map_data *fresh)
{
    const weft_cell_store *cells = &state->layer.cells;
    const weft_tileset none = weft_tileset_make(fresh, 0);
    bool ok = true;
    for (uint32_t i = 0; ok && !state->is_from_file && i < cells->blocks.count * WEFT_BLOCK_CELLS;
         i++) {
        const weft_tile id =
            cells->blocks.items[i / WEFT_BLOCK_CELLS][i % WEFT_BLOCK_CELLS] & WEFT_TILE_ID;
        ok = !id || weft_tiles_add_blank(fresh, &none, id);
    }
    for (uint32_t i = 0; ok && !state->layer.value_set && i < state->edits.count; i++) {
        const weft_tile id = weft_cells_get(cells, state->edits.items[i]) & WEFT_TILE_ID;
        ok = !id || weft_tiles_add_blank(fresh, &none, id);
    }
    return ok;
}

static bool keep_traits(const weft_map_data *old, const weft_tile_traits *was, weft_map_data *fresh,
                        weft_tile_traits *traits)
{
    if (was->has_own_solidity) {
        traits->solidity = was->solidity;
        traits->has_own_solidity = true;
    }
    if (!was->has_own_polygons)
        return true;
    traits->has_own_polygons = true;
    traits->polygon_count = 0;
    const weft_tile_polygon *polygon =
        was->polygon_count ? &old->polygons.items[was->first_polygon] : NULL;
    return !polygon ||
           weft_tile_add_polygon(fresh, traits, old->polygon_points.items + polygon->first_point,
                                 polygon->point_count, false);
}

static bool keep_collision(const weft_map_data *old, weft_map_data *fresh)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < old->tiles.count + old->values.count; i++) {
        const weft_tile_entry *tile = i < old->tiles.count ? &old->tiles.items[i] : NULL;
        const weft_grid_value was = tile ? (weft_grid_value){0, tile->id, tile->traits}
                                         : old->values.items[i - old->tiles.count];
        weft_tile_traits *traits = weft_tile_traits_of(fresh, was.set, was.value);
        ok = !traits || keep_traits(old, &was.traits, fresh, traits);
    }
    return ok;
}

bool weft_map_keep_game_state(const weft_shared_map *shared, weft_map_data *fresh)
{
    const weft_tile_layer_list *list = weft_feature_state(shared->scene, &weft_tilemap_feature);
    bool ok = true;
    for (uint32_t i = 0; ok && list && i < list->layers.count; i++)
        ok = list->layers.items[i]->shared != shared || keep_tiles_of(list->layers.items[i], fresh);
    return ok && keep_collision(&shared->data, fresh);
}

static size_t allocated_in(const weft_map_layer *layer)
{
    return ((size_t)layer->cells.blocks.count + layer->stacks.blocks.count) * WEFT_BLOCK_CELLS;
}

/* Gives the node another layer's cells, with the game's edits made again. */
static bool replace_layer(weft_tile_node *state, weft_map_layer *layer)
{
    weft_map_data *data = &state->shared->data;
    weft_map_layer old = state->layer;
    state->layer = *layer;
    layer->cells = layer->stacks = (weft_cell_store){0};
    bool ok = true;
    for (uint32_t i = 0; ok && old.value_set == layer->value_set && i < state->edits.count; i++)
        ok = weft_tile_layer_write(state, state->edits.items[i],
                                   weft_cells_get(&old.cells, state->edits.items[i]));
    ok =
        (state->node == weft_node_index(state->shared->map) || weft_map_apply_layer(state, &old)) &&
        ok;
    weft_map_layer_free(data, &old);
    return ok;
}

static uint32_t key_of(const weft_map_layer *layer, weft_node group)
{
    return weft_hash_pair(weft_hash_text(layer->name ? layer->name : "") + layer->type,
                          weft_node_index(group));
}

typedef struct merger {
    weft_shared_map *shared;
    weft_old_objects old;
    weft_nodes old_layers;    /* those that have not been taken */
    weft_hash_map old_by_key; /* to an index */
} merger;

static bool index_old(merger *m)
{
    const weft_map_data *old = m->old.data;
    bool ok = true;
    for (uint32_t i = 1; ok && i < m->old_layers.count; i++)
        ok = weft_hash_map_insert(
            &m->old_by_key,
            key_of(&old->layers.items[i], m->old_layers.items[old->layers.items[i].group]), i);
    for (uint32_t i = 0; ok && i < old->objects.count; i++)
        ok = weft_hash_map_insert(&m->old.by_key, weft_hash_number(old->objects.items[i].key),
                                  i + 1);
    return ok;
}

/* Of several layers with one name, the lowest is taken first. */
static weft_node take_old_layer(merger *m, const weft_map_layer *layer, weft_node group)
{
    weft_hash_map_search search = weft_hash_map_find(&m->old_by_key, key_of(layer, group));
    uint32_t lowest = 0;
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        if (m->old_layers.items[found].id && m->old.data->layers.items[found].type == layer->type &&
            (!lowest || found < lowest))
            lowest = found;
    }
    const weft_node node = lowest ? m->old_layers.items[lowest] : (weft_node){0};
    m->old_layers.items[lowest] = (weft_node){0};
    return node;
}

/* A layer that the game has destroyed stays destroyed, with all that is in it. */
static bool merge_layer(merger *m, uint32_t index)
{
    weft_shared_map *shared = m->shared;
    weft_map_layer *layer = &shared->data.layers.items[index];
    const weft_node group = shared->layers.items[layer->group];
    weft_node *node = &shared->layers.items[index];
    *node = take_old_layer(m, layer, group);
    if (!weft_node_lookup(node->id ? *node : group))
        return true;
    if (!(node->id ? replace_layer(weft_tile_node_of(*node), layer)
                   : weft_map_add_layer(shared, index)))
        return false;
    return layer->type != WEFT_MAP_OBJECTS ||
           weft_tile_objects_show(weft_tile_node_of(*node), &m->old);
}

static bool order_layers(const weft_shared_map *shared)
{
    const weft_map_data *data = &shared->data;
    weft_sort_pairs by_group = {0}, scratch = {0};
    weft_nodes siblings = {0};
    bool ok = true;
    for (uint32_t i = 1; ok && i < data->layers.count; i++)
        ok = weft_array_push(&by_group, (weft_sort_pair){data->layers.items[i].group, i});
    ok = ok && weft_sort(&by_group, &scratch);
    for (uint32_t i = 0; ok && i < by_group.count; i++) {
        const weft_node group = shared->layers.items[by_group.items[i].key];
        ok = weft_array_push(&siblings, shared->layers.items[by_group.items[i].value]);
        if (i + 1 < by_group.count && by_group.items[i + 1].key == by_group.items[i].key)
            continue;
        ok = ok && (!weft_node_lookup(group) ||
                    weft_order_children(shared->scene, weft_node_index(group), &siblings));
        siblings.count = 0;
    }
    weft_array_free(&by_group);
    weft_array_free(&scratch);
    weft_array_free(&siblings);
    return ok;
}

/* Nothing may still refer to the old data, whatever else has failed. */
static void retire_the_rest(merger *m)
{
    weft_shared_map *shared = m->shared;
    for (uint32_t i = 1; i < m->old_layers.count; i++) {
        weft_tile_node *state = weft_node_lookup(m->old_layers.items[i])
                                    ? weft_tile_node_of(m->old_layers.items[i])
                                    : NULL;
        if (!state)
            continue;
        weft_map_layer_free(&shared->data, &state->layer);
        state->layer.image_tile = state->layer.properties = 0;
        state->layer.first_object = state->layer.end_object = state->edits.count = 0;
        state->is_from_file = false;
    }
    for (uint32_t i = 0; i < m->old.data->objects.count; i++) {
        const weft_object_entry *entry = &m->old.data->objects.items[i];
        if (!entry->is_taken_over && weft_node_lookup(entry->object.sprite))
            weft_node_set_visible(entry->object.sprite, false);
    }
    weft_array_free(&m->old_layers);
    weft_hash_map_free(&m->old_by_key);
    weft_hash_map_free(&m->old.by_key);
}

static void show_loose_sprites(const merger *m)
{
    weft_shared_map *shared = m->shared;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shared->loose_sprites.count; i++) {
        weft_tile_sprite sprite = shared->loose_sprites.items[i];
        sprite.tile = weft_tile_index(&shared->data, m->old.data->tiles.items[sprite.tile].id);
        if (sprite.tile && weft_is_on_pages(shared->scene, sprite.node, m->old.pages) &&
            weft_tile_sprite_show(shared, sprite.node, sprite.tile))
            shared->loose_sprites.items[kept++] = sprite;
    }
    shared->loose_sprites.count = kept;
}

/* The cells that nodes hold count against the new data's limit from now on. */
static void update_layer_nodes(weft_shared_map *shared)
{
    const weft_tile_layer_list *list = weft_feature_state(shared->scene, &weft_tilemap_feature);
    for (uint32_t i = 0; list && i < list->layers.count; i++) {
        weft_tile_node *state = list->layers.items[i];
        if (state->shared != shared)
            continue;
        shared->data.allocated_cells += allocated_in(&state->layer);
        state->window = WEFT_EMPTY_BOX;
        if (weft_node_has_flag(shared->scene, state->node, WEFT_NODE_DRAWS))
            weft_tile_layer_update_extent(shared->scene, state);
    }
}

static bool merge(weft_shared_map *shared, weft_map_data *old, const weft_indices *old_pages,
                  weft_nodes layers)
{
    merger m = {shared, {old, .pages = old_pages}, .old_layers = shared->layers};
    shared->layers = layers;
    shared->layers.items[0] = shared->map;
    shared->overhang = weft_tile_overhang(&shared->data);
    shared->animated_tiles.count = shared->animated_sprites.count = 0;
    update_layer_nodes(shared);
    bool ok = replace_layer(weft_tile_node_of(shared->map), shared->data.layers.items) &&
              weft_tiles_start_animating(shared->scene, shared) && index_old(&m);
    for (uint32_t i = 1; ok && i < shared->layers.count; i++)
        ok = merge_layer(&m, i);
    show_loose_sprites(&m);
    retire_the_rest(&m);
    return ok && order_layers(shared) &&
           (!(shared->data.is_world || old->is_world) || weft_world_place_members(shared, old));
}

bool weft_map_reload(void *context, uint32_t unused)
{
    (void)unused;
    weft_shared_map *shared = context;
    if (!weft_node_lookup(shared->map))
        return true;
    weft_map_data fresh = {0};
    weft_indices pages = {0};
    weft_nodes layers = {0};
    if (!weft_array_make_room(&shared->earlier, 1) ||
        !weft_map_load(shared, &fresh, &pages, NULL) ||
        !(layers.items = weft_allocate(fresh.layers.count, sizeof *layers.items))) {
        weft_map_unload(shared->scene, &fresh, &pages);
        return false;
    }
    layers.count = layers.capacity = fresh.layers.count;
    weft_indices old_pages = shared->pages;
    shared->earlier.items[shared->earlier.count++] = shared->data;
    shared->data = fresh;
    shared->pages = pages;
    weft_map_data *old = weft_array_last(&shared->earlier);
    bool ok = merge(shared, old, &old_pages, layers);
    weft_map_unload(shared->scene, &(weft_map_data){0}, &old_pages);
    weft_array_free(&old->tiles);
    weft_array_free(&old->placed_tiles);
    return ok;
}
