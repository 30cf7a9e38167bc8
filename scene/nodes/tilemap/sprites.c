/* Makes sprites from tiles and tile objects, and animates tiles both in layers and in sprites. */
#include "map_nodes.h"

#include <weft/sprite.h>

static weft_texture page_of(const weft_scene *scene, const weft_shared_map *shared,
                            const weft_tile_entry *tile)
{
    return weft_texture_handle(weft_scene_renderer(scene), shared->pages.items[tile->page]);
}

static weft_rect texels_of(const weft_tile_entry *tile)
{
    return (weft_rect){(float)tile->x, (float)tile->y, (float)tile->width, (float)tile->height};
}

/* A diagonal flip is a mirror and a rotation by 90 degrees. */
static bool orient(weft_node sprite, weft_tile tile, float rotation)
{
    bool x = tile & WEFT_TILE_FLIP_X, y = tile & WEFT_TILE_FLIP_Y;
    bool swaps = tile & WEFT_TILE_FLIP_DIAGONAL;
    return weft_sprite_set_flip(sprite, swaps ? y : x, swaps ? !x : y) &&
           weft_node_set_rotation(sprite, rotation + (swaps ? 90.0f : 0));
}

static weft_node create(weft_scene *scene, weft_shared_map *shared, weft_node parent,
                        weft_tile tile, weft_sprite_desc desc)
{
    const weft_map_data *map = &shared->data;
    const uint32_t index = weft_tile_index(map, tile);
    const weft_tile_entry *displayed = &map->tiles.items[map->tiles.items[index].displayed];
    const bool animated = map->tiles.items[index].frame_count;
    desc.texture = page_of(scene, shared, displayed);
    desc.rect = texels_of(displayed);
    weft_node sprite = weft_array_make_room(&shared->animated_sprites, animated)
                           ? weft_sprite_create(parent, &desc)
                           : (weft_node){0};
    if (sprite.id && animated)
        shared->animated_sprites.items[shared->animated_sprites.count++] =
            (weft_tile_sprite){sprite, index};
    return sprite;
}

weft_node weft_tilemap_create_sprite(weft_node map, weft_node parent, weft_tile tile,
                                     weft_vec2 position)
{
    weft_tile_node *state = weft_tile_node_of(map);
    if (!state || !weft_check_tile(&state->shared->data, tile, WEFT_ERROR_ARGUMENT))
        return (weft_node){0};
    weft_node sprite = create(weft_node_lookup(map), state->shared, parent, tile,
                              (weft_sprite_desc){.position = position});
    float rotation = weft_map_grid_extract_rotation(&state->shared->data.grid, &tile);
    if (sprite.id)
        orient(sprite, tile, rotation);
    return sprite;
}

static bool create_object(weft_scene *scene, weft_shared_map *shared, weft_map_object *object)
{
    const weft_map_data *map = &shared->data;
    const weft_tile_entry *tile = &map->tiles.items[weft_tile_index(map, object->tile)];
    const weft_tile_entry *displayed = &map->tiles.items[tile->displayed];
    const weft_rect rect = weft_tile_object_rect(tile, object->size);
    weft_vec2 anchor = {-rect.x / rect.width, -rect.y / rect.height};
    if (object->tile & WEFT_TILE_FLIP_DIAGONAL)
        anchor = (weft_vec2){1 - (rect.y + rect.height) / rect.width, 1 + rect.x / rect.height};
    weft_sprite_desc desc = {.name = object->name, .position = object->position};
    if (tile->frame_count) /* the frames may differ in size, but the object must not */
        desc.size = (weft_vec2){(float)displayed->width, (float)displayed->height};
    weft_node sprite = object->sprite = create(scene, shared, object->layer, object->tile, desc);
    return sprite.id && orient(sprite, object->tile, object->rotation) &&
           weft_sprite_set_anchor(sprite, anchor) &&
           weft_node_set_scale(sprite, (weft_vec2){rect.width / (float)displayed->width,
                                                   rect.height / (float)displayed->height}) &&
           weft_node_set_visible(sprite, object->visible);
}

bool weft_tile_objects_create(weft_scene *scene, weft_tile_node *state)
{
    weft_map_object *objects = state->shared->data.objects.items;
    weft_sort_pairs order = {0}, scratch = {0};
    bool ok = true;
    for (uint32_t i = state->layer.first_object; ok && i < state->layer.end_object; i++) {
        uint32_t key = state->layer.sorts_objects ? weft_float_key(objects[i].position.y) : 0;
        objects[i].layer = weft_node_handle(scene, state->node);
        objects[i].properties.map = state->shared->map;
        if (objects[i].shape == WEFT_OBJECT_TILE)
            ok = weft_array_push(&order, (weft_sort_pair){key, i});
    }
    ok = ok && weft_sort(&order, &scratch);
    for (uint32_t i = 0; ok && i < order.count; i++)
        ok = create_object(scene, state->shared, &objects[order.items[i].value]);
    weft_array_free(&order);
    weft_array_free(&scratch);
    return ok;
}

/* As in Tiled, a frame still shows at the moment that it ends. */
static uint32_t frame_at(const weft_map_data *map, const weft_tile_entry *tile, double seconds)
{
    const weft_tile_frame *frame = &map->frames.items[tile->first_frame];
    double length = frame[tile->frame_count - 1].end, now = round(seconds * 1000);
    uint32_t within = length > 0 && now > 0 ? (uint32_t)fmod(now - 1, length) + 1 : 0;
    while (frame->end < within)
        frame++;
    return frame->tile;
}

/* Shows each animated sprite's current frame. Sprites that were destroyed, or that the game has
 * given another texture, are dropped from the list. */
static void update_sprites(weft_scene *scene, weft_shared_map *shared)
{
    const weft_tile_entry *tiles = shared->data.tiles.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shared->animated_sprites.count; i++) {
        weft_tile_sprite sprite = shared->animated_sprites.items[i];
        const weft_tile_entry *displayed = &tiles[tiles[sprite.tile].displayed];
        uint32_t texture = weft_node_lookup(sprite.node)
                               ? weft_material_key_of(scene, weft_node_index(sprite.node)).texture
                               : 0;
        bool is_ours = false;
        for (uint32_t page = 0; page < shared->pages.count; page++)
            is_ours |= shared->pages.items[page] == texture;
        if (is_ours && weft_sprite_set_texture(sprite.node, page_of(scene, shared, displayed),
                                               texels_of(displayed)))
            shared->animated_sprites.items[kept++] = sprite;
    }
    shared->animated_sprites.count = kept;
}

bool weft_tiles_advance(weft_scene *scene, uint32_t map, float seconds)
{
    weft_shared_map *shared = ((weft_tile_node *)weft_node_kind_state(scene, map))->shared;
    bool changed = false;
    shared->seconds += seconds;
    for (uint32_t i = 0; i < shared->animated_tiles.count; i++) {
        weft_tile_entry *tile = &shared->data.tiles.items[shared->animated_tiles.items[i]];
        uint32_t displayed = frame_at(&shared->data, tile, shared->seconds);
        changed |= displayed != tile->displayed;
        tile->displayed = displayed;
    }
    shared->animation_version += changed;
    if (changed)
        update_sprites(scene, shared);
    return shared->animated_tiles.count;
}

bool weft_tiles_start_animating(weft_scene *scene, weft_shared_map *shared)
{
    for (uint32_t i = 1; i < shared->data.tiles.count; i++) {
        if (shared->data.tiles.items[i].frame_count && !weft_array_push(&shared->animated_tiles, i))
            return false;
    }
    uint32_t map = weft_node_index(shared->map);
    return !weft_tiles_advance(scene, map, 0) || weft_node_start_ticking(scene, map);
}
