/* The readers of map files. read_file.c chooses one, and has what they share. Tiled's, in the other
 * read_*.c, take the structure of its JSON format, and tmx.c first converts XML to that. LDtk's is
 * in ldtk.h. What an editor forgives, such as a missing image, is a warning, and the tiles that it
 * concerns are blank. */
#ifndef SCENE_NODES_TILEMAP_MAP_READER_H
#define SCENE_NODES_TILEMAP_MAP_READER_H

#include "map_data.h"
#include "scene/nodes/properties/properties.h"

#define WEFT_NO_IMAGE UINT32_MAX

typedef struct weft_map_reader {
    weft_map_data *map;
    const weft_mounts *mounts;
    weft_map_file file;
    const char *path; /* of the file being read, which others are relative to */
    uint32_t layer;   /* the index of the layer being read */
    int64_t declared_cells;
    size_t details; /* properties and points, counted for each object that inherits them */
    bool has_warned_of_tiles;
    /* Caches by path: the indices of images, the first ids of tilesets, and the objects of
     * templates. */
    json_t *images, *tilesets, *templates;
} weft_map_reader;

/* read_file.c */

/* Calls `read` on the tree of a file of Tiled's that holds a `type`: "tileset" or "template". */
bool weft_map_read_file(weft_map_reader *reader, const char *path, const char *type,
                        weft_value_fn read, void *context);

/* Gives the path of a file that the current one names, which the caller frees. If there is no such
 * file, it warns with `outcome` and gives NULL. */
bool weft_map_find_file(const weft_map_reader *reader, const char *name, const char *outcome,
                        char **path);

/* Loads an image once, and gives its index, or WEFT_NO_IMAGE if it is missing. A key with an alpha
 * is the colour that stands for clear. */
bool weft_map_load_image(weft_map_reader *reader, const char *name, weft_color key,
                         uint32_t *image);

/* Reads a string member, and keeps it alive as long as the map. */
bool weft_map_read_text(weft_map_data *map, const json_t *object, const char *key,
                        const char **out);

/* Returns the path of a file that a property names, as a JSON string, or NULL after a report. */
json_t *weft_map_file_property(const weft_map_reader *reader, const char *name);

/* Counts properties and points against a limit. Without one, many objects of one large template
 * would need memory far beyond their file's size. */
bool weft_map_count_details(weft_map_reader *reader, size_t count);

/* Counts the cells that a layer states against the limit, before any are stored. */
bool weft_map_count_cells(weft_map_reader *reader, int columns, int rows);

/* tmx.c. Returns a new reference, or NULL after a report. */
json_t *weft_tmx_as_json(json_t *element);

/* read_map.c */

bool weft_map_read_tiled(weft_map_reader *reader, json_t *tree);

/* Both warn of a value that they do not know, and leave `out` as it is. */
bool weft_map_read_choice(const json_t *object, const char *key, const char *const *names,
                          int *out);
bool weft_map_read_color(const json_t *object, const char *key, weft_color *out);

/* read_world.c */

bool weft_map_read_world(weft_map_reader *reader, json_t *tree);
bool weft_world_add_member(weft_map_reader *reader, const char *name, double x, double y);

/* world_patterns.c: adds the maps in the world's folder whose names match one of its patterns. */
bool weft_world_match_pattern(weft_map_reader *reader, const json_t *pattern);

/* read_cells.c */

bool weft_map_read_cells(weft_map_reader *reader, json_t *layer);
bool weft_value_tile(const json_t *value, weft_tile *out);

/* Adds a blank tile for an id that no tileset has, and warns of the first. */
bool weft_map_need_tile(weft_map_reader *reader, weft_tile tile);

/* read_tilesets.c */

bool weft_map_read_tileset(json_t *object, const char *name, void *reader);

/* Finds the first id of the tileset in a file, and adds the tileset to the map if it is not
 * there. */
bool weft_map_need_tileset(weft_map_reader *reader, const char *path, uint32_t *first_id);

/* Loads the image given by the members "image" and "transparentcolor", as weft_map_load_image(). */
bool weft_map_read_image(weft_map_reader *reader, const json_t *object, uint32_t *image);

/* read_objects.c */

bool weft_map_read_object(weft_map_reader *reader, json_t *source, weft_object_entry *entry);

/* Converts an object from Tiled's coordinates on a grid to the grid's space. */
void weft_map_place_object(weft_map_data *map, const weft_map_grid *grid, weft_object_entry *entry);

/* read_properties.c */

/* If the object has properties or a class, merges them over a copy of the set at `*index`, and
 * points `*index` at the copy. */
bool weft_map_read_properties(weft_map_reader *reader, const json_t *object, uint32_t *index);

#endif
