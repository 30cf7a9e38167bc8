/* Aseprite's own files. aseprite.c parses the chunks into plain data, in which cels and tilesets
 * still point at the file's compressed bytes. aseprite_flatten.c expands the cels of one frame at a
 * time and composes them, with the arithmetic of aseprite_blend.c, so that the result is the same
 * as Aseprite's export to the last bit. User data becomes JSON in aseprite_user_data.c. */
#ifndef ENGINE_IO_ASEPRITE_H
#define ENGINE_IO_ASEPRITE_H

#include "document.h"
#include "engine/base/byte_reader.h"
#include "image.h"

#define WEFT_ASEPRITE_NO_PARENT UINT32_MAX

/* In the structures below, user data is an object or NULL, and the file owns it and the names. */

typedef struct weft_aseprite_layer {
    const char *name;
    uint32_t parent;
    uint32_t tileset; /* its id */
    uint16_t depth, blend;
    uint8_t opacity;
    bool is_group, is_visible, is_background, is_reference;
    bool is_drawn; /* see weft_aseprite_choose_layers() */
    json_t *user_data;
} weft_aseprite_layer;

typedef struct weft_aseprite_pixels {
    const uint8_t *bytes;
    size_t size;
    bool is_compressed;
    int width, height;  /* in tiles, if they are tiles */
    int bytes_per_tile; /* or 0 if they are pixels */
    uint32_t id_mask, x_flip_mask, y_flip_mask, diagonal_mask;
} weft_aseprite_pixels;

typedef struct weft_aseprite_cel {
    uint32_t frame, layer;
    int x, y, z;
    uint8_t opacity;
    weft_aseprite_pixels pixels;
    json_t *user_data;
} weft_aseprite_cel;

/* Its cels and its changes to the palette follow those of the frame before it. */
typedef struct weft_aseprite_frame {
    int milliseconds;
    uint32_t first_cel, end_cel, end_palette_change;
} weft_aseprite_frame;

typedef struct weft_aseprite_tileset {
    uint32_t id, tile_count;
    int tile_width, tile_height;
    weft_aseprite_pixels pixels; /* a column of tiles; no bytes if they are in another file */
    weft_bytes expanded;         /* once they are needed */
} weft_aseprite_tileset;

typedef struct weft_aseprite_tag {
    const char *name;
    int from, to, direction, repeats;
    json_t *user_data;
} weft_aseprite_tag;

/* The centre and the pivot are measured from the slice's top left. */
typedef struct weft_slice_key {
    uint32_t frame;
    weft_rect bounds, center;
    weft_vec2 pivot;
} weft_slice_key;

typedef struct weft_aseprite_slice {
    const char *name;
    uint32_t first_key, key_count;
    json_t *user_data;
} weft_aseprite_slice;

typedef struct weft_palette_change {
    uint8_t index;
    weft_color color;
} weft_palette_change;

typedef struct weft_aseprite {
    int width, height, bytes_per_pixel;
    int pixel_width, pixel_height; /* how many texels one pixel becomes, if it is not square */
    uint8_t transparent_index;
    bool composes_groups;
    WEFT_ARRAY(weft_aseprite_layer) layers; /* bottom first, and a group before its children */
    WEFT_ARRAY(weft_aseprite_frame) frames;
    WEFT_ARRAY(weft_aseprite_cel) cels;
    WEFT_ARRAY(weft_aseprite_tileset) tilesets;
    WEFT_ARRAY(weft_aseprite_tag) tags;
    WEFT_ARRAY(weft_aseprite_slice) slices;
    WEFT_ARRAY(weft_slice_key) slice_keys;
    WEFT_ARRAY(weft_palette_change) palette_changes;
    weft_hash_map tileset_by_id; /* to an index plus one */
    json_t *user_data;
    json_t *values; /* an array that owns the names and the user data */
} weft_aseprite;

/* aseprite.c */

bool weft_is_aseprite(const void *bytes, size_t size);

/* The bytes must outlive the result, which must be freed even after a failure. */
bool weft_aseprite_read(weft_aseprite *file, const void *bytes, size_t size);
void weft_aseprite_free(weft_aseprite *file);

/* NULL if there is none. */
weft_aseprite_tileset *weft_aseprite_find_tileset(const weft_aseprite *file, uint32_t id);

/* Returns a JSON string, or NULL after a report. If the bytes have run out, it is empty. */
json_t *weft_aseprite_read_string(weft_byte_reader *bytes);

/* aseprite_user_data.c: returns an object, or NULL after a report. */
json_t *weft_aseprite_read_user_data(weft_byte_reader *chunk);

/* aseprite_flatten.c */

/* Draws the layers of these names or paths, and what is visible in them. The list ends with NULL.
 * With no list, the visible layers are drawn. */
bool weft_aseprite_choose_layers(weft_aseprite *file, const char *const *names);

/* Fails if layers are chosen of a file that is not Aseprite's. */
bool weft_check_layer_choice(weft_bytes bytes, const char *const *names);

/* Gives the frames of the chosen layers to the sink. */
bool weft_aseprite_flatten(weft_aseprite *file, weft_frame_sink *sink);

/* Reads a file, chooses its layers and flattens them. */
bool weft_aseprite_decode(const void *bytes, size_t size, const char *const *layers,
                          weft_frame_sink *sink);

/* aseprite_blend.c */

enum {
    WEFT_ASEPRITE_BLEND_COUNT = 19
};

/* a * b / 255, rounded. */
static inline int weft_aseprite_multiply(int a, int b)
{
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/* Blends a row of straight colours onto another. */
void weft_aseprite_blend(weft_color *backdrop, const weft_color *source, int count, int mode,
                         int opacity);

#endif
