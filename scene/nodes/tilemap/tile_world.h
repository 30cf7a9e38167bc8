/* What the nodes of one map share, and what each holds.
 *
 * read_*.c, tmx.c  a file becomes map_data.h
 * atlas.c          its tiles become textures
 * tilemap.c        its layers become nodes, and sprites.c makes those of its objects
 * layer.c          a layer follows the view, and draws the cells in it
 * access.c         what a game asks of a map */
#ifndef SCENE_NODES_TILEMAP_TILE_WORLD_H
#define SCENE_NODES_TILEMAP_TILE_WORLD_H

#include "map_data.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"

typedef struct weft_tile_sprite {
    weft_node node;
    uint32_t tile; /* an index */
} weft_tile_sprite;

/* Lasts until the last of its nodes goes, since a layer may be moved out of its map. */
typedef struct weft_tile_world {
    weft_map_data data;
    uint32_t references;
    weft_node map;
    weft_indices pages; /* textures */
    weft_box overhang;  /* around any tile however it is flipped, from the corner of its cell */

    double seconds;
    uint32_t epoch; /* counts the steps in which an animated tile changed */
    weft_indices animated_tiles;
    WEFT_ARRAY(weft_tile_sprite) animated_sprites;
} weft_tile_world;

/* The state of a map's node, or of a layer's. */
typedef struct weft_tile_node {
    weft_tile_world *world;
    weft_map_layer layer;
    uint32_t node;
    uint32_t place; /* among the scene's watched layers, plus one */

    /* In its own space. What is seen is the view within the extent, and the window holds that. */
    weft_box extent, view, seen, window;
    uint64_t moved_at; /* the frame in which the window last moved */
    bool shows_animation;
    uint32_t epoch;
    weft_material_key map_key; /* of its map's node, when last looked at */
    weft_vec2 home, placed;    /* its position without parallax, and as that last left it */
} weft_tile_node;

extern const weft_node_class weft_tilemap_class, weft_tilemap_layer_class;

/* access.c. Both are NULL after a report; the second takes only a layer of tiles. */
weft_tile_node *weft_tile_node_of(weft_node map_or_layer);
weft_tile_node *weft_tile_layer_of(weft_node layer);

/* The cells of a layer that are drawn, and that collide. */
weft_cell_range weft_tile_layer_range(const weft_tile_node *state);

/* atlas.c. Moves the tiles from their images into pages. */
bool weft_tile_atlas_pack(weft_renderer *renderer, weft_tile_world *world, weft_filter filter);

/* layer.c */

typedef WEFT_ARRAY(weft_tile_node *) weft_watched_layers;

bool weft_tile_layer_watch(weft_scene *scene, weft_tile_node *state);
void weft_tile_layer_unwatch(weft_scene *scene, weft_tile_node *state);
bool weft_tile_layers_follow_view(weft_scene *scene, void *watched);

/* Sets the layer's bounds, and has it drawn again. */
void weft_tile_layer_measure(weft_scene *scene, weft_tile_node *state);

/* quads.c */

weft_box weft_tile_overhang(const weft_map_data *map);
bool weft_tile_layer_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer);

/* sprites.c */

bool weft_tile_objects_create(weft_scene *scene, weft_tile_node *layer);
bool weft_tiles_start_animating(weft_scene *scene, weft_tile_world *world);
bool weft_tiles_advance(weft_scene *scene, uint32_t map, float seconds);

extern const weft_feature weft_tilemap_feature;

#endif
