/* The reader of LDtk projects, from version 0.7 on. A project becomes one map, whose levels are
 * groups of layers and share its tiles. ldtk.c reads the levels and their layers, ldtk_tiles.c the
 * tilesets, tiles and IntGrid values, and ldtk_entities.c the entities and all fields. The editor
 * stores the tiles that its rules produce, so the rules are not read. */
#ifndef SCENE_NODES_TILEMAP_LDTK_H
#define SCENE_NODES_TILEMAP_LDTK_H

#include "map_reader.h"

typedef struct weft_ldtk_tileset {
    const json_t *definition;
    weft_tileset set;
    int columns, rows;
    bool is_loaded; /* which it is only once something uses it */
    uint32_t image;
} weft_ldtk_tileset;

typedef struct weft_ldtk_reader {
    weft_map_reader *reader;
    weft_map_data *map;
    json_t *by_uid;       /* the definitions and the levels, by their kind and uid, and by iid */
    json_t *tile_by_rect; /* the indices of the tiles that have no id */
    WEFT_ARRAY(weft_ldtk_tileset) tilesets;
    weft_hash_map tileset_by_uid; /* to an index plus one */
    uint32_t white_tile;          /* or 0 until it is needed */
} weft_ldtk_reader;

/* ldtk.c */

bool weft_is_ldtk_project(const json_t *tree);
bool weft_ldtk_read(weft_map_reader *reader, json_t *tree);

/* The "layers", "entities" or "levels" whose uid the member `key` has, or NULL. */
json_t *weft_ldtk_find(const weft_ldtk_reader *ldtk, const char *kind, const json_t *object,
                       const char *key);

/* ldtk_tiles.c */

bool weft_ldtk_define_tileset(json_t *definition, const char *name, void *ldtk);

/* Gives the loaded tileset whose uid the member `key` has, or NULL if there is none to draw with.
 */
bool weft_ldtk_need_tileset(weft_ldtk_reader *ldtk, const json_t *object, const char *key,
                            const weft_ldtk_tileset **tileset);

/* Gives the index of a tile for the part of a rectangle that lies in an image, or 0 if none does.
 */
bool weft_ldtk_need_tile(weft_ldtk_reader *ldtk, uint32_t image, weft_rect rect, uint32_t *tile);

/* Reads the tiles and the values of the map's last layer. */
bool weft_ldtk_read_cells(weft_ldtk_reader *ldtk, const json_t *instance, const json_t *definition);

/* ldtk_entities.c */

bool weft_ldtk_read_entity(json_t *instance, const char *name, void *ldtk);

/* Adds a set of properties with the object's fields and its iid, and gives its index. */
bool weft_ldtk_read_fields(weft_ldtk_reader *ldtk, const json_t *object, uint32_t *index);

#endif
