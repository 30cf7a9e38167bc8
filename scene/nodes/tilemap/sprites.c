/* Tiles as ordinary sprites, and the animation of tiles wherever they show. */
#include "tile_world.h"

#include <weft/sprite.h>

static weft_texture page_of(const weft_scene *scene, const weft_tile_world *world,
                            const weft_tile_entry *tile)
{
    return weft_texture_handle(weft_scene_renderer(scene), world->pages.items[tile->page]);
}

static weft_rect texels_of(const weft_tile_entry *tile)
{
    return (weft_rect){(float)tile->x, (float)tile->y, (float)tile->width, (float)tile->height};
}

/* A diagonal flip is a quarter turn of a mirrored picture. */
static bool orient(weft_node sprite, weft_tile tile, float rotation)
{
    bool x = tile & WEFT_TILE_FLIP_X, y = tile & WEFT_TILE_FLIP_Y;
    bool swaps = tile & WEFT_TILE_FLIP_DIAGONAL;
    return weft_sprite_set_flip(sprite, swaps ? y : x, swaps ? !x : y) &&
           weft_node_set_rotation(sprite, rotation + (swaps ? 90.0f : 0));
}

static weft_node create(weft_scene *scene, weft_tile_world *world, weft_node parent, weft_tile tile,
                        weft_sprite_desc desc)
{
    const weft_map_data *map = &world->data;
    const uint32_t index = weft_tile_index(map, tile);
    const weft_tile_entry *shown = &map->tiles.items[map->tiles.items[index].shown];
    const bool animated = map->tiles.items[index].frame_count;
    desc.texture = page_of(scene, world, shown);
    desc.rect = texels_of(shown);
    weft_node sprite = weft_array_make_room(&world->animated_sprites, animated)
                           ? weft_sprite_create(parent, &desc)
                           : (weft_node){0};
    if (sprite.id && animated)
        world->animated_sprites.items[world->animated_sprites.count++] =
            (weft_tile_sprite){sprite, index};
    return sprite;
}

weft_node weft_tilemap_create_sprite(weft_node map, weft_node parent, weft_tile tile,
                                     weft_vec2 position)
{
    weft_tile_node *state = weft_tile_node_of(map);
    if (!state || !weft_check_tile(&state->world->data, tile, WEFT_ERROR_ARGUMENT))
        return (weft_node){0};
    weft_node sprite = create(weft_node_lookup(map), state->world, parent, tile,
                              (weft_sprite_desc){.position = position});
    float turn = weft_lattice_take_turn(&state->world->data.lattice, &tile);
    if (sprite.id)
        orient(sprite, tile, turn);
    return sprite;
}

static bool create_object(weft_scene *scene, weft_tile_world *world, weft_map_object *object)
{
    const weft_map_data *map = &world->data;
    const weft_tile_entry *tile = &map->tiles.items[weft_tile_index(map, object->tile)];
    const weft_tile_entry *shown = &map->tiles.items[tile->shown];
    const weft_rect rect = weft_tile_object_rect(tile, object->size);
    weft_vec2 anchor = {-rect.x / rect.width, -rect.y / rect.height};
    if (object->tile & WEFT_TILE_FLIP_DIAGONAL)
        anchor = (weft_vec2){1 - (rect.y + rect.height) / rect.width, 1 + rect.x / rect.height};
    weft_sprite_desc desc = {.name = object->name, .position = object->position};
    if (tile->frame_count) /* whose frames may differ in size, as the object does not */
        desc.size = (weft_vec2){(float)shown->width, (float)shown->height};
    weft_node sprite = object->sprite = create(scene, world, object->layer, object->tile, desc);
    return sprite.id && orient(sprite, object->tile, object->rotation) &&
           weft_sprite_set_anchor(sprite, anchor) &&
           weft_node_set_scale(sprite, (weft_vec2){rect.width / (float)shown->width,
                                                   rect.height / (float)shown->height}) &&
           weft_node_set_visible(sprite, object->visible);
}

bool weft_tile_objects_create(weft_scene *scene, weft_tile_node *state)
{
    weft_map_object *objects = state->world->data.objects.items;
    weft_sort_pairs order = {0}, scratch = {0};
    bool ok = true;
    for (uint32_t i = state->layer.first_object; ok && i < state->layer.end_object; i++) {
        uint32_t key = state->layer.sorts_objects ? weft_float_key(objects[i].position.y) : 0;
        objects[i].layer = weft_node_handle(scene, state->node);
        objects[i].properties.map = state->world->map;
        if (objects[i].shape == WEFT_OBJECT_TILE)
            ok = weft_array_push(&order, (weft_sort_pair){key, i});
    }
    ok = ok && weft_sort(&order, &scratch);
    for (uint32_t i = 0; ok && i < order.count; i++)
        ok = create_object(scene, state->world, &objects[order.items[i].value]);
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

/* Forgets the sprites that are gone, and those that the game has given another picture. */
static void update_sprites(weft_scene *scene, weft_tile_world *world)
{
    const weft_tile_entry *tiles = world->data.tiles.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->animated_sprites.count; i++) {
        weft_tile_sprite sprite = world->animated_sprites.items[i];
        const weft_tile_entry *shown = &tiles[tiles[sprite.tile].shown];
        uint32_t texture = weft_node_lookup(sprite.node)
                               ? weft_material_key_of(scene, weft_node_index(sprite.node)).texture
                               : 0;
        bool is_ours = false;
        for (uint32_t page = 0; page < world->pages.count; page++)
            is_ours |= world->pages.items[page] == texture;
        if (is_ours &&
            weft_sprite_set_texture(sprite.node, page_of(scene, world, shown), texels_of(shown)))
            world->animated_sprites.items[kept++] = sprite;
    }
    world->animated_sprites.count = kept;
}

bool weft_tiles_advance(weft_scene *scene, uint32_t map, float seconds)
{
    weft_tile_world *world = ((weft_tile_node *)weft_node_kind_state(scene, map))->world;
    bool changed = false;
    world->seconds += seconds;
    for (uint32_t i = 0; i < world->animated_tiles.count; i++) {
        weft_tile_entry *tile = &world->data.tiles.items[world->animated_tiles.items[i]];
        uint32_t shown = frame_at(&world->data, tile, world->seconds);
        changed |= shown != tile->shown;
        tile->shown = shown;
    }
    world->epoch += changed;
    if (changed)
        update_sprites(scene, world);
    return world->animated_tiles.count;
}

bool weft_tiles_start_animating(weft_scene *scene, weft_tile_world *world)
{
    for (uint32_t i = 1; i < world->data.tiles.count; i++) {
        if (world->data.tiles.items[i].frame_count && !weft_array_push(&world->animated_tiles, i))
            return false;
    }
    uint32_t map = weft_node_index(world->map);
    return !weft_tiles_advance(scene, map, 0) || weft_node_start_ticking(scene, map);
}
