/* The reader of Tiled's files, whose parts are in read_*.c. They read the structure of Tiled's JSON
 * format, and tmx.c first converts XML to that. */
#ifndef SCENE_NODES_TILEMAP_MAP_READER_H
#define SCENE_NODES_TILEMAP_MAP_READER_H

#include "map_data.h"

typedef struct weft_map_reader {
    weft_map_data *map;
    const weft_mounts *mounts;
    const char *path; /* of the file being read, which others are relative to */
    uint32_t layer;   /* the index of the layer being read */
    int64_t declared_cells;
    size_t details; /* properties and points, counted for each object that inherits them */
    /* Caches by path: the indices of images, the first ids of tilesets, and the objects of
     * templates. */
    json_t *images, *tilesets, *templates;
} weft_map_reader;

/* Counts properties and points against a limit. Without one, many objects of one large template
 * would need memory far beyond their file's size. */
static inline bool weft_map_count_details(weft_map_reader *reader, size_t count)
{
    const size_t limit = 1 << 22;
    reader->details += count;
    return reader->details <= limit ||
           weft_fail(WEFT_ERROR_LIMIT, "the map's properties and points are past the limit of %zu",
                     limit);
}

/* tmx.c. Returns a new reference, or NULL after a report. */
json_t *weft_tmx_as_json(json_t *element);

/* read_map.c */

/* Calls `read` on the tree of a file that holds a `type`: "map", "tileset" or "template". */
bool weft_map_read_file(weft_map_reader *reader, const char *path, const char *type,
                        weft_value_fn read, void *context);

/* Reads a string member, and keeps it alive as long as the map. */
bool weft_map_read_text(weft_map_data *map, const json_t *object, const char *key,
                        const char **out);

/* read_cells.c */

bool weft_map_read_cells(weft_map_reader *reader, json_t *layer);
bool weft_value_tile(const json_t *value, weft_tile *out);

/* read_tilesets.c */

bool weft_map_read_tileset(json_t *object, const char *name, void *reader);

/* Finds the first id of the tileset in a file, and adds the tileset to the map if it is not
 * there. */
bool weft_map_need_tileset(weft_map_reader *reader, const char *path, uint32_t *first_id);

/* Loads the image given by the members "image" and "transparentcolor", and gives its index. */
bool weft_map_read_image(weft_map_reader *reader, const json_t *object, uint32_t *image);

/* read_objects.c */

bool weft_map_read_object(json_t *object, const char *name, void *reader);

/* Converts the objects from Tiled's coordinates to the map's, once its bounds are known. */
void weft_map_place_objects(weft_map_data *map);

/* Custom properties, in read_map.c */

/* If the object has properties or a class, merges them over a copy of the set at `*index`, and
 * points `*index` at the copy. */
bool weft_map_read_properties(weft_map_reader *reader, const json_t *object, uint32_t *index);

/* Reads Tiled's "#rrggbb" or "#aarrggbb". `color` points to a weft_color. */
bool weft_map_read_color(json_t *value, void *color);

#endif
