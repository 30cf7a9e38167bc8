/* A map as plain data, which the readers fill and the map's nodes share. It knows nothing of GL. */
#ifndef SCENE_NODES_TILEMAP_MAP_DATA_H
#define SCENE_NODES_TILEMAP_MAP_DATA_H

#include "cells.h"
#include "engine/io/fields.h"
#include "engine/io/surface_files.h"
#include "engine/math/affine.h"

#include <weft/collision.h>
#include <weft/label.h>
#include <weft/sprite.h>
#include <weft/tile_collision.h>

enum {
    WEFT_MAX_TILE_ID = (1 << 20) - 1
};

typedef struct weft_tile_frame {
    uint32_t tile; /* an index into the map's tiles */
    uint32_t end;  /* in milliseconds from the start of the animation */
} weft_tile_frame;

/* One collision shape of a tile, from the corner of its cell. */
typedef struct weft_tile_polygon {
    uint32_t first_point, point_count;
    bool is_open;
} weft_tile_polygon;

/* A normal map or a glow map of a source image. */
typedef struct weft_surface_image {
    uint32_t image;
    int which;
    weft_image pixels;
} weft_surface_image;

/* What a game can ask of a tile, or of an IntGrid value. */
typedef struct weft_tile_traits {
    uint32_t properties;
    weft_solidity solidity;
    bool has_own_solidity, has_own_polygons; /* which the game has set */
    bool is_solid_by_default;                /* nothing in the file says so */
    bool casts_no_shadow;
    uint32_t first_polygon, polygon_count; /* with none, it fills its cell */
} weft_tile_traits;

typedef struct weft_tile_entry {
    /* Drawing a cell reads only these. */
    float corners[8]; /* in a quad's order, from the corner of its cell */
    float uv[4];
    uint32_t page;
    uint32_t displayed; /* the index of the tile to draw: the current frame, if it is animated */
    uint32_t first_frame, frame_count;
    bool stands; /* it is sorted by y if its layer's children are */
    float foot;  /* the y that it is sorted by, from that of its cell */

    /* The tile's texels: in a source image until the atlas is packed, and then in its page. */
    uint32_t image;
    int x, y, width, height;
    bool is_blank; /* its image is missing, so it shares the texel of the map's `blank_tile` */

    uint32_t id, first_id; /* its own, or 0, and its tileset's */
    weft_vec2 offset;
    weft_vec2 alignment; /* the point that lies on a tile object's position, from 0 to 1 */
    bool keeps_aspect;   /* in a tile object of another shape */
    uint32_t first_shape, shape_count;
    weft_tile_traits traits;
} weft_tile_entry;

/* A tile of LDtk's, which may share its cell with others, lie off the grid, or be translucent. */
typedef struct weft_placed_tile {
    uint32_t tile; /* an index into the map's tiles */
    uint32_t next; /* the index plus one of the tile over it in its cell, or 0 */
    weft_vec2 position;
    bool flips_x, flips_y;
    uint8_t alpha;
} weft_placed_tile;

/* A value of an IntGrid layer. */
typedef struct weft_grid_value {
    uint32_t set, value; /* the layer's `value_set` */
    weft_tile_traits traits;
} weft_grid_value;

typedef enum weft_map_layer_type {
    WEFT_MAP_TILES,
    WEFT_MAP_OBJECTS,
    WEFT_MAP_IMAGE,
    WEFT_MAP_GROUP
} weft_map_layer_type;

/* The modes from the overlay on are in the order of weft_backdrop_blend. */
typedef enum weft_map_blend {
    WEFT_MAP_BLEND_NORMAL,
    WEFT_MAP_BLEND_ADD,
    WEFT_MAP_BLEND_MULTIPLY,
    WEFT_MAP_BLEND_SCREEN,
    WEFT_MAP_BLEND_EXCLUSION,
    WEFT_MAP_BLEND_OVERLAY
} weft_map_blend;

typedef struct weft_map_layer {
    weft_map_layer_type type;
    const char *name;
    uint32_t group; /* the index of its parent group, which comes before it */
    weft_tilemap_info info;
    weft_map_grid grid;
    weft_vec2 offset;
    weft_vec2 parallax;        /* multiplied by that of its groups */
    weft_vec2 parallax_origin; /* in the map's space */
    float parallax_scale;      /* or 0 */
    weft_color tint;
    float opacity;
    bool visible;
    weft_map_blend blend; /* its own, or else its group's */
    uint32_t properties;
    uint32_t first_object, end_object;
    bool sorts_objects;

    /* Its node takes both of these stores. A cell of the second holds the index plus one of its
     * lowest placed tile, and is then drawn in place of the same cell of the first. */
    weft_cell_store cells, stacks;
    uint32_t value_set; /* not 0 if its cells are IntGrid values, which are not drawn */
    float reach[4];     /* a weft_box around any placed tile, from its cell's corner */
    bool has_overlaps;  /* between the placed tiles of different cells */

    uint32_t image_tile;  /* of an image layer: a tile's index, or 0 */
    weft_rect image_area; /* of one copy */
    bool repeats_x, repeats_y;
    bool is_clipped; /* as LDtk's are */
    weft_rect clip;  /* of its image and its placed tiles */
} weft_map_layer;

/* How the text of an object is set. */
typedef struct weft_object_text {
    int size;
    weft_color color;
    weft_text_align align;
    float vertical_align; /* from 0 at the top to 1 */
    bool wraps, is_bold, is_italic, is_underlined, is_struck_out;
} weft_object_text;

/* An object, and how it is shown. */
typedef struct weft_object_entry {
    weft_map_object object;
    uint32_t key;       /* by which a reload knows it again */
    bool is_taken_over; /* its node now shows an object of a later load */
    uint32_t first_point;
    uint32_t tile;  /* an index into the map's tiles, or 0 */
    weft_rect area; /* of the tile's image, from the object's position and before rotation */
    bool is_tiled;
    weft_insets insets;
    float opacity;
    weft_object_text text;
} weft_object_entry;

/* A map of a Tiled world. */
typedef struct weft_world_member {
    const char *path;
    weft_vec2 position;
} weft_world_member;

typedef struct weft_map_data {
    /* Those of the map, which each of its layers is given once it has been read. */
    weft_tilemap_info info;
    weft_map_grid grid;
    weft_vec2 editor_origin; /* where the editor's own (0, 0) lies */
    size_t allocated_cells;

    WEFT_ARRAY(weft_tile_entry) tiles; /* from index 1 */
    weft_indices tile_by_id;           /* 0 where no tile has the id */
    uint32_t blank_tile;               /* or 0 until one is needed */
    WEFT_ARRAY(weft_tile_frame) frames;
    WEFT_ARRAY(weft_image) images;                 /* until the atlas is packed */
    WEFT_ARRAY(weft_surface_image) surface_images; /* likewise, in the order of their images */
    bool green_is_down;
    uint64_t image_texels, tile_texels;
    WEFT_ARRAY(weft_placed_tile) placed_tiles; /* of each layer from the top down */
    WEFT_ARRAY(weft_grid_value) values;
    weft_hash_map value_by_key; /* to an index plus one */

    WEFT_ARRAY(weft_map_layer) layers;             /* the first is the map itself, as a group */
    WEFT_ARRAY(weft_object_entry) objects, shapes; /* the second are the tiles' */
    WEFT_ARRAY(weft_vec2) points;
    WEFT_ARRAY(weft_tile_polygon) polygons;
    WEFT_ARRAY(weft_vec2) polygon_points;
    float polygon_reach; /* how far any of them may pass its cell */
    bool is_world;
    WEFT_ARRAY(weft_world_member) members;
    /* A JSON array that owns every string and every set of properties. The first set is empty. */
    json_t *json_values;
    uint64_t properties; /* the array's handle, once the map has nodes */
} weft_map_data;

/* map_data.c */

bool weft_map_data_init(weft_map_data *map);
void weft_map_data_free(weft_map_data *map);
void weft_map_data_drop_images(weft_map_data *map);

/* Fills in the map's info, and places the grid. */
bool weft_map_data_set_bounds(weft_map_data *map, weft_cell_range bounds);

static inline weft_cell_range weft_tilemap_bounds(const weft_tilemap_info *info)
{
    return (weft_cell_range){info->first.x, info->first.y, info->first.x + info->columns,
                             info->first.y + info->rows};
}

/* A visible layer with no parallax, and with the map's grid as it is now. */
weft_map_layer weft_map_layer_make(const weft_map_data *map, weft_map_layer_type type,
                                   const char *name);
void weft_map_layer_free(weft_map_data *map, weft_map_layer *layer);

/* Keeps a new reference for as long as the map. NULL counts as running out of memory. */
bool weft_map_data_keep(weft_map_data *map, json_t *value);

/* 0 if no tile has that id. */
static inline uint32_t weft_tile_index(const weft_map_data *map, weft_tile tile)
{
    return (tile & WEFT_TILE_ID) < map->tile_by_id.count
               ? map->tile_by_id.items[tile & WEFT_TILE_ID]
               : 0;
}

bool weft_check_tile(const weft_map_data *map, weft_tile tile, weft_error_code code);

/* The traits of a tile or, with a `value_set`, of a value. NULL if there is none. */
weft_tile_traits *weft_tile_traits_of(const weft_map_data *map, uint32_t value_set, weft_tile tile);
bool weft_map_data_add_value(weft_map_data *map, weft_grid_value value);

/* Stores the tiles of `range`, which come row by row. */
bool weft_map_data_fill(weft_map_data *map, weft_cell_store *cells, weft_cell_range range,
                        const weft_tile *tiles);

/* tiles.c */

/* What the tiles of one tileset have in common. */
typedef struct weft_tileset {
    uint32_t first_id;
    int tile_width, tile_height, margin, spacing;
    weft_vec2 offset, alignment;
    bool fills_cell, keeps_aspect;
    bool aligns_top; /* in its cell, as in LDtk */
} weft_tileset;

/* Returns a tileset with Tiled's defaults for the map's orientation. */
weft_tileset weft_tileset_make(const weft_map_data *map, uint32_t first_id);

/* Appends a source image, and owns it even if that fails. */
bool weft_tiles_add_image(weft_map_data *map, weft_image image);

/* Adds a tile with the image and the rectangle of `entry`. An id of 0 means that it has no id. */
bool weft_tiles_add(weft_map_data *map, const weft_tileset *set, uint32_t id,
                    weft_tile_entry entry);

/* Adds a tile that draws nothing, unless the id has one already. */
bool weft_tiles_add_blank(weft_map_data *map, const weft_tileset *set, uint32_t id);

/* Adds the surface maps that lie beside the file of the last image. */
bool weft_tiles_find_surface_images(weft_map_data *map, const weft_mounts *mounts, const char *path,
                                    const weft_surface_files *files);

/* Slices an image into tiles, and adds them all. */
bool weft_tiles_slice(weft_map_data *map, const weft_tileset *set, uint32_t image);

/* Sets the solidity of the tiles from `first` on, from their properties. */
void weft_tiles_derive_solidity(weft_map_data *map, uint32_t first);

/* tile_traits.c */

/* Sets each tile's foot, shadow and polygons, from its size, its properties and its shapes. */
bool weft_tiles_derive_traits(weft_map_data *map);

/* Adds a polygon to the traits. Their others must be the last that were added. */
bool weft_tile_add_polygon(weft_map_data *map, weft_tile_traits *traits, const weft_vec2 *points,
                           uint32_t count, bool is_open);

/* From the space of a tile's polygons to that of its cell, once it has been flipped. */
weft_affine weft_tile_flip_transform(const weft_map_data *map, uint32_t value_set, weft_tile tile);

/* read_file.c */

/* Whether it is a map, a world or a project. */
bool weft_is_map_document(const weft_document *document);

typedef enum weft_map_file_kind {
    WEFT_FILE_ANY_MAP,
    WEFT_FILE_WORLD_MEMBER, /* which cannot be a world itself */
    WEFT_FILE_TILESET       /* for a map whose bounds are already set */
} weft_map_file_kind;

typedef struct weft_map_file {
    const char *path;
    weft_map_file_kind kind;
    const char *level;
    bool no_entities;
    const weft_surface_files *surface_files;
    const weft_map_data *previous; /* in a reload: the map whose origin must not move */
} weft_map_file;

bool weft_map_data_read(weft_map_data *map, const weft_mounts *mounts, weft_map_file file);

#endif
