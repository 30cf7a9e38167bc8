/* Small maps for tests. */
#ifndef WEFT_TEST_MAPS_H
#define WEFT_TEST_MAPS_H

#include "support.h"

#include <weft/tilemap.h>

/* Mounts "tiles.png": a red, a green, a blue and a white tile of 8 x 8, in a row. */
static inline void mount_tiles(void)
{
    const weft_color colors[] = {RED, GREEN, BLUE, WHITE};
    weft_color pixels[8 * 32];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = colors[i % 32 / 8];
    mount_image("tiles.png", (weft_image){32, 8, pixels});
}

#define TILESET_OPENING                                                                            \
    "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
#define TILESET TILESET_OPENING "</tileset>"
#define SQUARE_MAP(attributes, contents)                                                           \
    "<map orientation='orthogonal' tilewidth='8' tileheight='8' " attributes ">" contents "</map>"

static inline weft_node load_map(const char *text)
{
    mount_tiles();
    mount_text("level.tmx", text);
    return weft_tilemap_create(root, &(weft_tilemap_desc){.file = "level.tmx"});
}

/* The one, empty layer of a new map of those tiles. */
static inline weft_node blank_layer(int columns, int rows)
{
    const weft_tilemap_desc desc = {
        .columns = columns, .rows = rows, .cell_width = 8, .cell_height = 8, .image = "tiles.png"};
    mount_tiles();
    weft_node layer = weft_tilemap_add_layer(weft_tilemap_create(root, &desc), "ground", NULL);
    assert_true(layer.id);
    return layer;
}

static inline void put_tile(weft_node layer, int x, int y, weft_tile tile)
{
    assert_true(weft_tilemap_set_tile(layer, (weft_cell){x, y}, tile));
}

#endif
