/* Makes sprites from tiles, and animates tiles both in layers and in sprites. */
#include "map_nodes.h"

static weft_texture page_of(const weft_shared_map *shared, const weft_tile_entry *tile)
{
    return weft_texture_handle(weft_scene_renderer(shared->scene), shared->pages.items[tile->page]);
}

static weft_rect texels_of(const weft_tile_entry *tile)
{
    return (weft_rect){(float)tile->x, (float)tile->y, (float)tile->width, (float)tile->height};
}

static const weft_tile_entry *displayed_of(const weft_shared_map *shared, uint32_t tile)
{
    return &shared->data.tiles.items[shared->data.tiles.items[tile].displayed];
}

/* A diagonal flip is a mirror and a rotation by 90 degrees. */
bool weft_tile_sprite_orient(weft_node sprite, weft_tile flips, float rotation)
{
    bool x = flips & WEFT_TILE_FLIP_X, y = flips & WEFT_TILE_FLIP_Y;
    bool swaps = flips & WEFT_TILE_FLIP_DIAGONAL;
    return weft_sprite_set_flip(sprite, swaps ? y : x, swaps ? !x : y) &&
           weft_node_set_rotation(sprite, rotation + (swaps ? 90.0f : 0));
}

bool weft_is_on_pages(const weft_scene *scene, weft_node sprite, const weft_indices *pages)
{
    uint32_t texture =
        weft_node_lookup(sprite) ? weft_material_key_of(scene, weft_node_index(sprite)).texture : 0;
    for (uint32_t i = 0; i < pages->count; i++) {
        if (pages->items[i] == texture)
            return true;
    }
    return false;
}

static bool show(const weft_shared_map *shared, weft_node sprite, uint32_t tile)
{
    const weft_tile_entry *displayed = displayed_of(shared, tile);
    return weft_sprite_set_texture(sprite, page_of(shared, displayed), texels_of(displayed));
}

bool weft_tile_sprite_show(weft_shared_map *shared, weft_node sprite, uint32_t tile)
{
    return show(shared, sprite, tile) &&
           (!shared->data.tiles.items[tile].frame_count ||
            weft_array_push(&shared->animated_sprites, (weft_tile_sprite){sprite, tile}));
}

weft_node weft_tile_sprite_create(weft_shared_map *shared, weft_node parent, uint32_t tile,
                                  weft_sprite_desc desc)
{
    const bool is_animated = shared->data.tiles.items[tile].frame_count;
    desc.texture = page_of(shared, displayed_of(shared, tile));
    desc.rect = texels_of(displayed_of(shared, tile));
    weft_node sprite = weft_array_make_room(&shared->animated_sprites, is_animated)
                           ? weft_sprite_create(parent, &desc)
                           : (weft_node){0};
    if (sprite.id && is_animated)
        shared->animated_sprites.items[shared->animated_sprites.count++] =
            (weft_tile_sprite){sprite, tile};
    return sprite;
}

/* A full list first forgets its sprites that are gone, and grows only if most are not. */
static bool make_room(weft_tile_sprites *sprites)
{
    if (sprites->count < sprites->capacity)
        return true;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sprites->count; i++) {
        if (weft_node_lookup(sprites->items[i].node))
            sprites->items[kept++] = sprites->items[i];
    }
    sprites->count = kept;
    return weft_array_reserve(sprites, 2 * kept + 1);
}

weft_node weft_tilemap_create_sprite(weft_node map, weft_node parent, weft_tile tile,
                                     weft_vec2 position)
{
    weft_tile_node *state = weft_tile_node_of(map);
    weft_shared_map *shared = state ? state->shared : NULL;
    if (!shared || !weft_check_tile(&shared->data, tile, WEFT_ERROR_ARGUMENT) ||
        !make_room(&shared->loose_sprites))
        return (weft_node){0};
    const uint32_t index = weft_tile_index(&shared->data, tile);
    weft_node sprite =
        weft_tile_sprite_create(shared, parent, index, (weft_sprite_desc){.position = position});
    float rotation = weft_map_grid_extract_rotation(&shared->data.grid, &tile);
    if (sprite.id && weft_tile_sprite_orient(sprite, tile, rotation))
        shared->loose_sprites.items[shared->loose_sprites.count++] =
            (weft_tile_sprite){sprite, index};
    return sprite;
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
static void update_sprites(weft_shared_map *shared)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shared->animated_sprites.count; i++) {
        weft_tile_sprite sprite = shared->animated_sprites.items[i];
        if (weft_is_on_pages(shared->scene, sprite.node, &shared->pages) &&
            show(shared, sprite.node, sprite.tile))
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
        update_sprites(shared);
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
