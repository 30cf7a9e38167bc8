/* Tile maps in the random scene. */
#include "tests/scene/render/random_scene.h"

#include <weft/tilemap.h>

#include <string.h>

enum {
    SIDE = 14
};

/* Every texture is large enough for at least the first tile. */
static weft_tile random_tile(random_scene *scene)
{
    weft_tile id = random_pick(scene, 4) > 0;
    return id | random_pick(scene, 16) << 28;
}

static weft_node make(random_scene *scene, weft_node parent)
{
    weft_tilemap_desc desc = {
        .columns = SIDE, .rows = SIDE, .cell_width = 4, .cell_height = 2, .hex_side = 2};
    desc.texture = scene->textures[random_pick(scene, RANDOM_TEXTURES)];
    desc.tile_width = (int)fminf(weft_texture_size(desc.texture).x, 5);
    desc.tile_height = (int)fminf(weft_texture_size(desc.texture).y, 3);
    desc.orientation = (weft_orientation)random_pick(scene, 4);
    desc.stagger_x = random_pick(scene, 2);
    weft_node map = weft_tilemap_create(parent, &desc);
    weft_tile tiles[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(tiles); i++)
        tiles[i] = random_tile(scene);
    if (map.id)
        assert_true(weft_tilemap_add_layer(map, "ground", tiles).id);
    return map;
}

static void change(random_scene *scene, weft_node map)
{
    weft_cell cell;
    cell.x = (int)random_pick(scene, SIDE);
    cell.y = (int)random_pick(scene, SIDE);
    /* The random scene may have given the layer another parent. */
    weft_node ground = weft_node_first_child(map);
    while (ground.id && strcmp(weft_node_name(ground), "ground") != 0)
        ground = weft_node_next_sibling(ground);
    if (ground.id)
        assert_true(weft_tilemap_set_tile(ground, cell, random_tile(scene)));
}

const random_kind random_tilemap = {.type = "tilemap", .make = make, .change = change};
