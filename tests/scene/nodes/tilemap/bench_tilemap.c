/* A camera that bounces about a full layer of 16 x 16 tiles, at 8 pixels a frame along x. */
#include "tests/bench/scenes.h"

#include <weft/tilemap.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CELL = 16,
    SMALL = 128,
    LARGE = 4096
};

static float extent;
static double frames;

static bool build_map(weft_engine engine, int side)
{
    static uint8_t texels[8 * CELL * 8 * CELL];
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)(i * 7);
    const weft_texture_desc sheet = {
        .width = 8 * CELL, .height = 8 * CELL, .pixels = texels, .format = WEFT_PIXELS_GRAY};
    const weft_tilemap_desc desc = {.columns = side,
                                    .rows = side,
                                    .cell_width = CELL,
                                    .cell_height = CELL,
                                    .texture = weft_texture_create(engine, &sheet)};
    weft_tile *tiles = calloc((size_t)side * (size_t)side, sizeof *tiles);
    for (int i = 0; tiles && i < side * side; i++)
        tiles[i] = 1 + ((seed = seed * 1664525u + 1013904223u) >> 26);
    weft_node map = weft_tilemap_create(weft_scene_root(engine), &desc);
    bool ok = tiles && weft_tilemap_add_layer(map, "ground", tiles).id;
    free(tiles);
    extent = (float)(side * CELL);
    return ok;
}

static bool build_small(weft_engine engine)
{
    return build_map(engine, SMALL);
}

static bool build_large(weft_engine engine)
{
    return build_map(engine, LARGE);
}

/* The same small map, with the same count of tiles, as an LDtk level. */
static bool build_ldtk(weft_engine engine)
{
    static uint8_t image[18 + 8 * CELL * 8 * CELL] = {[2] = 3, [12] = 8 * CELL, 0, 8 * CELL, 0,
                                                      8}; /* TGA */
    static char text[SMALL * SMALL * 48];
    uint32_t seed = 1;
    for (size_t i = 18; i < sizeof image; i++)
        image[i] = (uint8_t)(i * 7);
    char *end =
        text + sprintf(text,
                       "{\"jsonVersion\":\"1.5.3\",\"defs\":{\"tilesets\":[{\"uid\":1,\"relPath\":"
                       "\"tiles.tga\",\"pxWid\":%d,\"pxHei\":%d,\"tileGridSize\":%d}]},\"levels\":["
                       "{\"pxWid\":%d,\"pxHei\":%d,\"layerInstances\":[{\"__type\":\"Tiles\",\"__"
                       "gridSize\":%d,\"__tilesetDefUid\":1,\"gridTiles\":[",
                       8 * CELL, 8 * CELL, CELL, SMALL * CELL, SMALL * CELL, CELL);
    for (int i = 0; i < SMALL * SMALL; i++) {
        const int tile = (int)((seed = seed * 1664525u + 1013904223u) >> 26);
        end += sprintf(end, "%s{\"px\":[%d,%d],\"src\":[%d,%d]}", i ? "," : "", i % SMALL * CELL,
                       i / SMALL * CELL, tile % 8 * CELL, tile / 8 * CELL);
    }
    end += sprintf(end, "]}]}]}");
    extent = SMALL * CELL;
    return weft_engine_mount(engine, "tiles.tga", image, sizeof image) &&
           weft_engine_mount(engine, "a.ldtk", text, (size_t)(end - text)) &&
           weft_tilemap_create(weft_scene_root(engine), &(weft_tilemap_desc){.file = "a.ldtk"}).id;
}

/* The centre of a view that has gone so far, turning back at the map's edges. */
static float bounce(double distance, float view)
{
    double room = extent - view, phase = fmod(distance, 2 * room);
    return view / 2 + (float)(phase < room ? phase : 2 * room - phase);
}

static bool pan(weft_engine engine)
{
    frames++;
    const weft_vec2 center = {bounce(8 * frames, SCREEN_WIDTH), bounce(3 * frames, SCREEN_HEIGHT)};
    return weft_camera_set_center(weft_scene_camera(engine), center) &&
           weft_director_step(engine, 1.0f / 60);
}

static void print_map_targets(const scoreboard *board)
{
    result small = scene_result(board, "map-128"), large = scene_result(board, "map-4096");
    print_target("panning a map of 4096 x 4096, over one of 128 x 128",
                 large.mean_ms / small.mean_ms, 1.5);
    print_target("panning an LDtk level, over a map of the same size",
                 scene_result(board, "map-ldtk").mean_ms / small.mean_ms, 1.5);
    print_target("bytes a cell, with the whole engine", large.heap_bytes / LARGE / LARGE, 8);
}

static const bench_scene scenes[] = {{"map-128", build_small, pan, NULL},
                                     {"map-4096", build_large, pan, NULL},
                                     {"map-ldtk", build_ldtk, pan, NULL},
                                     {0}};

const bench_feature bench_tilemap = {scenes, print_map_targets};
