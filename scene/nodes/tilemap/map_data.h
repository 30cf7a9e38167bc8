/* A map as plain data, which the readers fill and the map's nodes share. It knows nothing of GL. */
#ifndef SCENE_NODES_TILEMAP_MAP_DATA_H
#define SCENE_NODES_TILEMAP_MAP_DATA_H

#include "cells.h"
#include "engine/io/fields.h"

#include <weft/collision.h>
#include <weft/tile_collision.h>

enum {
    WEFT_MAX_TILE_ID = (1 << 20) - 1
};

typedef struct weft_tile_frame {
    uint32_t tile; /* an index into the map's tiles */
    uint32_t end;  /* in milliseconds from the start of the animation */
} weft_tile_frame;

typedef struct weft_tile_entry {
    /* Drawing a cell reads only these. */
    float corners[8]; /* in a quad's order, from the corner of its cell */
    float uv[4];
    uint32_t page;
    uint32_t displayed; /* the index of the tile to draw: the current frame, if it is animated */
    uint32_t first_frame, frame_count;

    /* The tile's texels: in a source image until the atlas is packed, and then in its page. */
    uint32_t image;
    int x, y, width, height;

    weft_vec2 offset;
    weft_vec2 alignment; /* the point that lies on a tile object's position, from 0 to 1 */
    uint32_t properties;
    weft_solidity solidity;
} weft_tile_entry;

typedef enum weft_map_layer_type {
    WEFT_MAP_TILES,
    WEFT_MAP_OBJECTS,
    WEFT_MAP_IMAGE,
    WEFT_MAP_GROUP
} weft_map_layer_type;

typedef struct weft_map_layer {
    weft_map_layer_type type;
    const char *name;
    uint32_t group; /* the index of its parent group, which comes before it */
    weft_vec2 offset;
    weft_vec2 parallax; /* multiplied by that of its groups */
    weft_color tint;
    float opacity;
    bool visible;
    uint32_t properties;
    uint32_t first_object, end_object;
    bool sorts_objects;

    weft_cell_store cells; /* until its node takes them */
    uint32_t image_tile;   /* of an image layer: a tile's index, or 0 */
    bool repeats_x, repeats_y;
} weft_map_layer;

typedef struct weft_map_data {
    weft_tilemap_info info;
    weft_map_grid grid;
    weft_vec2 editor_origin; /* where Tiled's own (0, 0) lies */
    weft_vec2 parallax_origin;
    size_t allocated_cells;

    WEFT_ARRAY(weft_tile_entry) tiles; /* from index 1 */
    weft_indices tile_by_id;           /* 0 where no tile has the id */
    WEFT_ARRAY(weft_tile_frame) frames;
    WEFT_ARRAY(weft_image) images; /* until the atlas is packed */
    uint64_t image_texels, tile_texels;

    WEFT_ARRAY(weft_map_layer) layers; /* the first is the map itself, as a group */
    WEFT_ARRAY(weft_map_object) objects;
    WEFT_ARRAY(weft_vec2) points; /* of each object in turn */
    /* A JSON array that owns every string and every set of properties. The first set is empty. */
    json_t *json_values;
} weft_map_data;

/* map_data.c */

bool weft_map_data_init(weft_map_data *map);
void weft_map_data_free(weft_map_data *map);
void weft_map_data_drop_images(weft_map_data *map);

/* Fills in the map's info, and places the grid. */
bool weft_map_data_set_bounds(weft_map_data *map, weft_cell_range bounds);

static inline weft_cell_range weft_map_data_bounds(const weft_map_data *map)
{
    const weft_tilemap_info *info = &map->info;
    return (weft_cell_range){info->first.x, info->first.y, info->first.x + info->columns,
                             info->first.y + info->rows};
}

/* 0 if no tile has that id. */
static inline uint32_t weft_tile_index(const weft_map_data *map, weft_tile tile)
{
    return (tile & WEFT_TILE_ID) < map->tile_by_id.count
               ? map->tile_by_id.items[tile & WEFT_TILE_ID]
               : 0;
}

bool weft_check_tile(const weft_map_data *map, weft_tile tile, weft_error_code code);

/* Checks and stores the tiles of `range`, which come row by row. */
bool weft_map_data_fill(weft_map_data *map, weft_cell_store *cells, weft_cell_range range,
                        const weft_tile *tiles, weft_error_code code);

/* The rectangle of a tile object's image, relative to its position and before rotation. */
weft_rect weft_tile_object_rect(const weft_tile_entry *tile, weft_vec2 size);

/* What the tiles of one tileset have in common. */
typedef struct weft_tileset {
    uint32_t first_id;
    int tile_width, tile_height, margin, spacing;
    weft_vec2 offset, alignment;
    bool fills_cell, keeps_aspect;
} weft_tileset;

/* Returns a tileset with Tiled's defaults for the map's orientation. */
weft_tileset weft_tileset_make(const weft_map_data *map, uint32_t first_id);

/* Appends a source image, and owns it even if that fails. */
bool weft_tiles_add_image(weft_map_data *map, weft_image image);

/* Adds a tile with the image and the rectangle of `entry`. An id of 0 means that it has no id. */
bool weft_tiles_add(weft_map_data *map, const weft_tileset *set, uint32_t id,
                    weft_tile_entry entry);

/* Slices an image into tiles, and adds them all. */
bool weft_tiles_slice(weft_map_data *map, const weft_tileset *set, uint32_t image);

/* read_map.c */

bool weft_is_tiled_map(const weft_document *document);

/* Reads a whole map, or else only a tileset, into a map whose bounds are already set. */
bool weft_map_data_read(weft_map_data *map, const weft_mounts *mounts, const char *path,
                        bool tileset_only);

#endif
