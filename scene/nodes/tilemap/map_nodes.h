/* The tile map module: the state that the nodes of one map share, and the state of each.
 *
 * The reader (map_reader.h) turns Tiled's files into plain data (map_data.h), and atlas.c packs the
 * tiles into textures. tilemap.c then makes a node for the map and one for each layer, and
 * sprites.c makes a sprite for each tile object. A layer draws only the cells in its window, which
 * is the visible area plus a margin. Before each frame layer.c moves the window if the view has
 * left it, so a layer's cost follows what is in view, and its quads stay cached while the camera
 * scrolls. accessors.c and collision.c answer a game's queries. */
#ifndef SCENE_NODES_TILEMAP_MAP_NODES_H
#define SCENE_NODES_TILEMAP_MAP_NODES_H

#include "map_data.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"

typedef struct weft_tile_sprite {
    weft_node node;
    uint32_t tile; /* an index into the map's tiles */
} weft_tile_sprite;

/* The map's nodes count references to this, since a layer may be moved out of its map. */
typedef struct weft_shared_map {
    weft_map_data data;
    uint32_t references;
    weft_node map;
    weft_indices pages; /* textures */
    weft_box overhang;  /* bounds any tile, however it is flipped, from its cell's corner */

    double seconds;
    uint32_t animation_version; /* counts the updates in which an animated tile changed its frame */
    weft_indices animated_tiles;
    WEFT_ARRAY(weft_tile_sprite) animated_sprites;
} weft_shared_map;

/* The state of a map's node, or of a layer's. */
typedef struct weft_tile_node {
    weft_shared_map *shared;
    weft_map_layer layer;
    uint32_t node;
    uint32_t list_slot; /* its index in the scene's layer list plus one, or 0 */

    /* In the layer's own space. `visible` is the part of the view that lies within the extent, and
     * the window contains it. */
    weft_box extent, view, visible, window;
    bool shows_animation;
    uint32_t animation_version;
    weft_vec2 base_position;     /* without parallax */
    weft_vec2 parallax_position; /* as parallax last set it */
} weft_tile_node;

extern const weft_node_class weft_tilemap_class, weft_tilemap_layer_class;

/* accessors.c. Both return NULL after a report. The second accepts only a tile layer. */
weft_tile_node *weft_tile_node_of(weft_node map_or_layer);
weft_tile_node *weft_tile_layer_of(weft_node layer);

/* The cells of a layer that are drawn, and that collide. */
weft_cell_range weft_tile_layer_range(const weft_tile_node *state);

/* atlas.c. Copies the tiles into atlas pages, and frees the source images. */
bool weft_tile_atlas_pack(weft_renderer *renderer, weft_shared_map *shared,
                          const weft_tilemap_desc *desc);

/* layer.c */

/* The scene's layers, other than groups. They are updated before each frame. */
typedef WEFT_ARRAY(weft_tile_node *) weft_tile_layer_list;

bool weft_tile_layer_register(weft_scene *scene, weft_tile_node *state);
void weft_tile_layer_unregister(weft_scene *scene, weft_tile_node *state);

/* Recomputes the layer's extent, and invalidates it. */
void weft_tile_layer_update_extent(weft_scene *scene, weft_tile_node *state);

/* The box around any tile, however it is flipped, relative to the corner of its cell. */
weft_box weft_tile_overhang(const weft_map_data *map);
bool weft_tile_layer_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer);

/* sprites.c */

bool weft_tile_objects_create(weft_scene *scene, weft_tile_node *layer);
bool weft_tiles_start_animating(weft_scene *scene, weft_shared_map *shared);
bool weft_tiles_advance(weft_scene *scene, uint32_t map, float seconds);

extern const weft_feature weft_tilemap_feature;

#endif
