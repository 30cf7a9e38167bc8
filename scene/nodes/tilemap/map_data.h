/* A map as plain data, which its nodes share. It knows nothing of GL. */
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
    uint32_t tile; /* an index */
    uint32_t end;  /* in milliseconds from the start of the animation */
} weft_tile_frame;

typedef struct weft_tile_entry {
    /* What drawing a cell reads. */
    float corners[8]; /* in a quad's order, from the corner of its cell */
    float uv[4];
    uint32_t page;
    uint32_t shown; /* the index of the tile that stands for it now */
    uint32_t first_frame, frame_count;

    /* Its texels: in an image until the atlas is packed, and from then on in its page. */
    uint32_t image;
    int x, y, width, height;

    weft_vec2 offset;
    weft_vec2 alignment; /* the point of it that a tile object's position names, from 0 to 1 */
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
    uint32_t group; /* the layer that holds it, which comes before it */
    weft_vec2 offset;
    weft_vec2 parallax; /* with its groups' */
    weft_color tint;
    float opacity;
    bool visible;
    uint32_t properties;
    uint32_t first_object, end_object;
    bool sorts_objects;

    weft_cell_store cells; /* until its node takes them */
    uint32_t picture;      /* of an image layer: a tile's index, or 0 */
    bool repeats_x, repeats_y;
} weft_map_layer;

typedef struct weft_map_data {
    weft_tilemap_info info;
    weft_lattice lattice;
    weft_vec2 editor_origin; /* where Tiled's own (0, 0) lies */
    weft_vec2 parallax_origin;
    size_t held_cells;

    WEFT_ARRAY(weft_tile_entry) tiles; /* from index 1 */
    weft_indices tile_by_id;           /* 0 where no tile has the id */
    WEFT_ARRAY(weft_tile_frame) frames;
    WEFT_ARRAY(weft_image) images; /* until the atlas is packed */
    uint64_t image_texels, tile_texels;

    WEFT_ARRAY(weft_map_layer) layers; /* the first is the map itself, as a group */
    WEFT_ARRAY(weft_map_object) objects;
    WEFT_ARRAY(weft_vec2) points; /* of each object in turn */
    /* An array that owns every text, and every set of properties. The first set is empty. */
    json_t *kept;
} weft_map_data;

/* map_data.c */

bool weft_map_data_open(weft_map_data *map);
void weft_map_data_free(weft_map_data *map);
void weft_map_data_drop_images(weft_map_data *map);

/* Sets the info and places the lattice. */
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

/* Where a tile object's picture lies around its position, before it is turned. */
weft_rect weft_tile_object_rect(const weft_tile_entry *tile, weft_vec2 size);

/* tiles.c */

/* What the tiles of one tileset have in common. */
typedef struct weft_tileset {
    uint32_t first_id;
    int tile_width, tile_height, margin, spacing;
    weft_vec2 offset, alignment;
    bool fills_cell, keeps_aspect;
} weft_tileset;

/* With Tiled's defaults for the map's orientation. */
weft_tileset weft_tileset_make(const weft_map_data *map, uint32_t first_id);

/* Takes over the image, whatever happens. It becomes the last. */
bool weft_tiles_add_image(weft_map_data *map, weft_image image);

/* Adds the tile that has the image and the texels of `cut`. An id of 0 is none. */
bool weft_tiles_add(weft_map_data *map, const weft_tileset *set, uint32_t id, weft_tile_entry cut);

/* Adds all the tiles that fit in an image. */
bool weft_tiles_cut(weft_map_data *map, const weft_tileset *set, uint32_t image);

/* read_map.c */

bool weft_is_tiled_map(const weft_document *document);

/* Reads a whole map, or a tileset for one whose bounds are set. */
bool weft_map_data_read(weft_map_data *map, const weft_mounts *mounts, const char *path,
                        bool tileset_only);

#endif
