/* The tile map module: the state that the nodes of one map share, and the state of each.
 *
 * A reader (map_reader.h) turns an editor's files into plain data (map_data.h), and atlas.c packs
 * the tiles into textures. tilemap.c then makes a node for the map and one for each layer,
 * objects.c a sprite or a label for each object that shows, and world.c a map for each member of a
 * Tiled world. A layer draws only the cells in its window, which is the visible area plus a margin.
 * Before each frame layer.c moves the window if the view has left it, so a layer's cost follows
 * what is in view, and the quads that drawing.c writes stay cached while the camera scrolls.
 * Within the window, strips.c gives tall tiles nodes of their own, and shadows.c solid tiles an
 * occluder. accessors.c and collision.c answer a game's queries, and reload.c merges a file that
 * was saved into the nodes. */
#ifndef SCENE_NODES_TILEMAP_MAP_NODES_H
#define SCENE_NODES_TILEMAP_MAP_NODES_H

#include "engine/base/watches.h"
#include "map_data.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"
#include "scene/nodes/containers/backdrop.h"

typedef struct weft_tile_sprite {
    weft_node node;
    uint32_t tile; /* an index into the map's tiles */
} weft_tile_sprite;

typedef WEFT_ARRAY(weft_tile_sprite) weft_tile_sprites;
typedef WEFT_ARRAY(weft_node) weft_nodes;

/* The maps of a world mostly have the same tiles, and then share their pages. */
typedef struct weft_known_page {
    uint64_t digest[2];
    uint32_t texture;
} weft_known_page;

typedef WEFT_ARRAY(weft_known_page) weft_known_pages;

/* The map's nodes count references to this, since a layer may be moved out of its map. */
typedef struct weft_shared_map {
    weft_map_data data;
    uint32_t references;
    weft_scene *scene;
    weft_node map;
    weft_nodes layers;  /* by their index in the data */
    weft_nodes members; /* of a world, likewise */
    weft_indices pages; /* textures */
    weft_box overhang;  /* bounds any tile, however it is flipped, from its cell's corner */

    double seconds;
    uint32_t animation_version; /* counts the updates in which an animated tile changed its frame */
    uint32_t traits_version;    /* counts the game's changes to solidity and shapes */
    weft_indices animated_tiles;
    weft_tile_sprites animated_sprites;

    /* For live reload. */
    weft_tilemap_desc desc; /* which points at the two copies below */
    char *path, *level;
    weft_map_file_kind kind;
    weft_watch *watch;
    weft_tile_sprites loose_sprites;   /* that the game has made of its tiles */
    WEFT_ARRAY(weft_map_data) earlier; /* kept for the objects and strings that the game may hold */
} weft_shared_map;

/* A tile that is sorted by y: that of a cell, or else a placed one. */
typedef struct weft_standing_tile {
    weft_tile tile;
    uint32_t placed;
    weft_vec2 corner;
} weft_standing_tile;

typedef enum weft_tile_casting {
    WEFT_CASTING_UNKNOWN,
    WEFT_CASTING_NONE,
    WEFT_CASTING_MARKED, /* not the tiles that are solid only by default */
    WEFT_CASTING_ALL
} weft_tile_casting;

/* The state of a map's node, or of a layer's. */
typedef struct weft_tile_node {
    weft_shared_map *shared;
    weft_map_layer layer;
    uint32_t node;
    uint32_t list_slot; /* its index in the scene's layer list plus one, or 0 */

    /* In the layer's own space. `visible` is the part of the view that lies within the extent, and
     * the window contains it. */
    weft_box overhang; /* the map's, and that of its own placed tiles */
    weft_box extent, view, visible, window;
    bool shows_animation;
    uint32_t animation_version;
    weft_vec2 base_position;     /* without parallax */
    weft_vec2 parallax_position; /* as parallax last set it */

    /* Its internal children. They are made again when its cells or its window have changed. */
    bool has_stale_strips, has_stale_occluder;
    bool is_sorted;                          /* the strips draw the tiles that stand */
    WEFT_ARRAY(weft_standing_tile) standing; /* in the window, by their feet */
    weft_nodes strips;
    weft_node occluder;
    uint32_t traits_version;
    weft_tile_casting casting;
    bool has_own_casting; /* which the game has set */

    /* The cells that the game has set in a layer from a file, as a list and as a set. */
    bool is_from_file;
    WEFT_ARRAY(weft_cell) edits;
    weft_cell_store is_edited;
} weft_tile_node;

extern const weft_node_class weft_tilemap_class, weft_tilemap_layer_class;

/* accessors.c. Both return NULL after a report. The second accepts only a tile layer. */
weft_tile_node *weft_tile_node_of(weft_node map_or_layer);
weft_tile_node *weft_tile_layer_of(weft_node layer);

/* Stores a tile or a value, and takes away the placed tiles that it replaces. */
bool weft_tile_layer_write(weft_tile_node *state, weft_cell cell, weft_tile tile);

/* NULL after a report if the layer's map has no such tile, or its IntGrid no such value. */
weft_tile_traits *weft_tile_layer_traits(const weft_tile_node *state, weft_tile tile);

static inline bool weft_map_layer_needs_backdrop(const weft_map_layer *layer)
{
    return layer->type != WEFT_MAP_GROUP && layer->blend >= WEFT_MAP_BLEND_OVERLAY;
}

static inline weft_backdrop_blend weft_backdrop_blend_of(const weft_map_layer *layer)
{
    return (weft_backdrop_blend)(layer->blend - WEFT_MAP_BLEND_OVERLAY);
}

/* The cells of a layer that are drawn, and that collide. */
weft_cell_range weft_tile_layer_range(const weft_tile_node *state);

/* tilemap.c */

/* Makes a map as weft_tilemap_create() does. `pages` may be NULL. */
weft_node weft_map_create(weft_scene *scene, uint32_t parent, const weft_tilemap_desc *desc,
                          weft_map_file_kind kind, weft_known_pages *pages);

/* Reads the map that `shared` describes into new data, and packs its tiles into new pages. Both
 * must be freed even after a failure. */
bool weft_map_load(const weft_shared_map *shared, weft_map_data *data, weft_indices *pages,
                   weft_known_pages *known);
void weft_map_unload(weft_scene *scene, weft_map_data *data, weft_indices *pages);

/* Makes the node of the data's layer of that index, under the node of its group. */
bool weft_map_add_layer(weft_shared_map *shared, uint32_t index);

/* Gives the node what the layer says, wherever that differs from `old`, which may be NULL. */
bool weft_map_apply_layer(weft_tile_node *state, const weft_map_layer *old);

/* world.c: makes or moves the node of each member. `old` is the data before a reload, or NULL. */
bool weft_world_place_members(weft_shared_map *shared, const weft_map_data *old);

/* reload.c */

bool weft_map_reload(void *shared, uint32_t unused);

/* Gives new data the tiles that the game has used, and the solidity that it has set. */
bool weft_map_keep_game_state(const weft_shared_map *shared, weft_map_data *fresh);

/* Notes that the game has set a cell, so that a reload sets it again. */
bool weft_tile_layer_note_edit(weft_tile_node *state, weft_cell cell);

/* Puts some children of a node into this order, unless they are in it. Its other children then
 * follow them, or stay in front if they were before all of them. */
bool weft_order_children(weft_scene *scene, uint32_t parent, const weft_nodes *order);

/* atlas.c: copies the tiles into textures, and frees the source images. `known` may be NULL. */
bool weft_tile_atlas_pack(weft_renderer *renderer, weft_map_data *map,
                          const weft_tilemap_desc *desc, weft_indices *pages,
                          weft_known_pages *known);

/* layer.c */

/* The scene's layers, other than groups. They are updated before each frame. */
typedef struct weft_tile_layer_list {
    WEFT_ARRAY(weft_tile_node *) layers;
    weft_sort_pairs stacked, scratch; /* for drawing placed tiles that overlap */
} weft_tile_layer_list;

bool weft_tile_layer_register(weft_scene *scene, weft_tile_node *state);
void weft_tile_layer_unregister(weft_scene *scene, weft_tile_node *state);

/* Recomputes the layer's extent, and invalidates it. */
void weft_tile_layer_update_extent(weft_scene *scene, weft_tile_node *state);

/* Says that the layer's cells in its window have changed. */
void weft_tile_layer_invalidate(weft_scene *scene, weft_tile_node *state);

typedef bool (*weft_window_cell_fn)(weft_cell cell, weft_vec2 corner, void *context);

/* Visits each cell whose tile may reach into the window once, in drawing order. With cameras that
 * are far apart, it visits those in their views instead. */
bool weft_tile_layer_visit_window(const weft_scene *scene, const weft_tile_node *state,
                                  weft_window_cell_fn visit, void *context);

/* strips.c and shadows.c: both are called before each frame. */

bool weft_tile_layer_update_strips(weft_scene *scene, weft_tile_node *state);
bool weft_tile_layer_update_occluder(weft_scene *scene, weft_tile_node *state);

/* drawing.c */

/* Writes a run of the layer's standing tiles, in the layer's space. */
bool weft_standing_tiles_draw(weft_scene *scene, weft_tile_node *state, uint32_t first,
                              uint32_t count, const weft_geometry_writer *writer);

/* The box around any tile, however it is flipped, relative to the corner of its cell. */
weft_box weft_tile_overhang(const weft_map_data *map);
bool weft_tile_layer_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer);

/* objects.c */

/* In a reload: the objects as they were, and the index plus one of each by its key. */
typedef struct weft_old_objects {
    weft_map_data *data;
    const weft_indices *pages;
    weft_hash_map by_key;
} weft_old_objects;

/* Shows the layer's objects. Each takes over the node of the old one with its key, if `old` is not
 * NULL. */
bool weft_tile_objects_show(weft_tile_node *layer, const weft_old_objects *old);

/* Completes an object or a tile's shape for the game to read. */
void weft_object_publish(const weft_map_data *map, weft_object_entry *entry);

/* sprites.c */

/* Creates a sprite that shows the tile of that index, and keeps it animated if the tile is. */
weft_node weft_tile_sprite_create(weft_shared_map *shared, weft_node parent, uint32_t tile,
                                  weft_sprite_desc desc);
bool weft_tile_sprite_show(weft_shared_map *shared, weft_node sprite, uint32_t tile);
bool weft_tile_sprite_orient(weft_node sprite, weft_tile flips, float rotation);

/* Whether the sprite is alive, and shows one of these pages. */
bool weft_is_on_pages(const weft_scene *scene, weft_node sprite, const weft_indices *pages);

bool weft_tiles_start_animating(weft_scene *scene, weft_shared_map *shared);
bool weft_tiles_advance(weft_scene *scene, uint32_t map, float seconds);

extern const weft_feature weft_tilemap_feature;

#endif
