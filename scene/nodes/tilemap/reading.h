/* What the readers of a Tiled map's parts share. They read the shape of Tiled's JSON, into which
 * tmx.c first turns its XML. */
#ifndef SCENE_NODES_TILEMAP_READING_H
#define SCENE_NODES_TILEMAP_READING_H

#include "map_data.h"

typedef struct weft_map_reading {
    weft_map_data *map;
    const weft_mounts *mounts;
    const char *path; /* of the file being read, which others are relative to */
    uint32_t layer;   /* being read */
    int64_t claimed_cells;
    size_t details; /* properties and points, counted for each object that inherits them */
    /* What is loaded already, by path: images' indices, tilesets' first ids, templates' objects. */
    json_t *images, *tilesets, *templates;
} weft_map_reading;

/* Without a limit, many objects of one large template would need memory far beyond their file's
 * size. */
static inline bool weft_map_count_details(weft_map_reading *reading, size_t count)
{
    const size_t limit = 1 << 22;
    reading->details += count;
    return reading->details <= limit ||
           weft_fail(WEFT_ERROR_LIMIT, "the map's properties and points are past the limit of %zu",
                     limit);
}

/* tmx.c. A new reference, or NULL. */
json_t *weft_tmx_as_json(json_t *element);

/* read_map.c */

/* Calls `read` on the tree of a file that holds a `type`: "map", "tileset" or "template". */
bool weft_map_read_file(weft_map_reading *reading, const char *path, const char *type,
                        weft_value_fn read, void *context);

/* A text member that lasts as long as the map. */
bool weft_map_read_text(weft_map_data *map, const json_t *object, const char *key,
                        const char **out);

/* read_cells.c */

bool weft_map_read_cells(weft_map_reading *reading, json_t *layer);
bool weft_value_tile(const json_t *value, weft_tile *out);

/* read_tilesets.c */

bool weft_map_read_tileset(json_t *object, const char *name, void *reading);

/* The first id of the tileset in a file, which joins the map if it is not in it. */
bool weft_map_need_tileset(weft_map_reading *reading, const char *path, uint32_t *first_id);

/* The members "image" and "transparentcolor", as the index of an image. */
bool weft_map_read_image(weft_map_reading *reading, const json_t *object, uint32_t *image);

/* read_objects.c */

bool weft_map_read_object(json_t *object, const char *name, void *reading);

/* Moves the objects from Tiled's coordinates to the map's, once its bounds are known. */
void weft_map_place_objects(weft_map_data *map);

/* read_properties.c */

/* Lays the object's properties and class over the set at `*index`, as a new set if it has any. */
bool weft_map_read_properties(weft_map_reading *reading, const json_t *object, uint32_t *index);

/* Tiled's "#rrggbb" or "#aarrggbb". `color` is a weft_color. */
bool weft_map_read_color(json_t *value, void *color);

#endif
