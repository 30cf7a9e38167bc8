/* A sprite sheet as plain data, in Weft's conventions. The readers fill it, and know nothing of GL.
 * Files that name each other are read into the same data. A page is one of the sheet's images. */
#ifndef SCENE_NODES_SHEET_SHEET_DATA_H
#define SCENE_NODES_SHEET_SHEET_DATA_H

#include "engine/base/array.h"
#include "engine/base/hash_map.h"
#include "engine/base/suggestion.h"
#include "engine/io/aseprite.h"

#include <weft/draw.h>

#define WEFT_NO_DURATION (-1.0f)
#define WEFT_NOT_FOUND UINT32_MAX

/* The offset of a NUL-terminated string in the sheet's `strings`. */
typedef uint32_t weft_string_offset;

typedef struct weft_sheet_page {
    weft_string_offset image; /* as the file names it; may be empty */
    uint32_t file;            /* the index of the file that names it */
    weft_texture_desc sampling;
    weft_image pixels; /* of a file that holds its own, until they are a texture */
} weft_sheet_page;

/* How the packer rotated the frame to store it. */
typedef enum weft_packed_rotation {
    WEFT_PACKED_UPRIGHT,
    WEFT_PACKED_CLOCKWISE,
    WEFT_PACKED_ANTICLOCKWISE
} weft_packed_rotation;

typedef struct weft_sheet_frame_data {
    weft_string_offset name;
    uint32_t page;
    weft_vec2 corner; /* the top left of its rectangle in the page */
    weft_packed_rotation rotation;
    weft_rect trimmed; /* the part that the packer kept, upright, within the untrimmed frame */
    weft_vec2 size;    /* of the untrimmed frame */
    weft_vec2 pivot;   /* from 0 to 1 */
    weft_rect middle;  /* the part of a nine-patch that stretches, or all zeros */
    float seconds;
    uint32_t properties; /* an index into the sheet's sets */
    /* The frame's polygon, if it has one. Positions are in the untrimmed frame. UVs are in texels
     * until the page is loaded. */
    uint32_t first_vertex, vertex_count, first_index, index_count;
} weft_sheet_frame_data;

typedef struct weft_sheet_step {
    uint32_t frame; /* or WEFT_NOT_FOUND, to look `name` up when it is played */
    weft_string_offset name;
    float seconds;
} weft_sheet_step;

typedef struct weft_sheet_animation {
    weft_string_offset name;
    uint32_t first_step, step_count;
    int loops; /* 0 if the file does not say */
    bool restores;
} weft_sheet_animation;

/* A slice of Aseprite's. Each key holds from its frame until the next key, or until `end_frame`. */
typedef struct weft_sheet_slice {
    uint32_t first_key, key_count, end_frame;
} weft_sheet_slice;

typedef struct weft_sheet_name {
    weft_string_offset text;
    uint32_t number; /* of a frame, an animation, a slice or a set of properties */
} weft_sheet_name;

/* Maps names to numbers. If a name is added twice, the first one wins. */
typedef struct weft_sheet_names {
    WEFT_ARRAY(weft_sheet_name) all;
    weft_hash_map by_name; /* to an index into `all`, plus one */
} weft_sheet_names;

typedef struct weft_sheet_data {
    WEFT_ARRAY(char) strings;
    weft_indices files; /* normalised paths in `strings`: those read, then those still to be read */
    uint32_t file;      /* the index of the one being read */
    const weft_mounts *mounts;
    WEFT_ARRAY(weft_sheet_page) pages;
    WEFT_ARRAY(weft_sheet_frame_data) frames;
    WEFT_ARRAY(weft_vertex) vertices;
    weft_indices indices;
    weft_sheet_names frame_names, animation_names;
    WEFT_ARRAY(weft_sheet_animation) animations;
    WEFT_ARRAY(weft_sheet_step) steps;
    float scale; /* texels to a unit, if a file says */

    WEFT_ARRAY(weft_sheet_slice) slices;
    WEFT_ARRAY(weft_slice_key) slice_keys;
    weft_sheet_names slice_names, property_names;
    json_t *properties; /* an array of sets, or NULL; see scene/nodes/properties/ */
} weft_sheet_data;

static inline const char *weft_sheet_string(const weft_sheet_data *data, weft_string_offset text)
{
    return data->strings.items + text;
}

bool weft_sheet_add_string(weft_sheet_data *data, const char *text, weft_string_offset *added);

/* Queues a file to be read, unless it is known already. The path must be normalised. */
bool weft_sheet_add_file(weft_sheet_data *data, const char *path);
bool weft_sheet_add_page(weft_sheet_data *data, const char *image, weft_texture_desc sampling);

/* An untrimmed, upright frame on the last page. Its polygon starts at the current ends of the
 * vertex and index arrays. */
weft_sheet_frame_data weft_sheet_default_frame(const weft_sheet_data *data, weft_rect rect);

bool weft_sheet_check_frame_count(size_t count);

/* Checks and adds a frame. Its polygon is the vertices and indices that were added since
 * weft_sheet_default_frame() returned it. */
bool weft_sheet_add_frame(weft_sheet_data *data, const char *name, weft_sheet_frame_data frame);

bool weft_sheet_add_name(weft_sheet_data *data, weft_sheet_names *names, const char *name,
                         uint32_t number);

/* Adds a set of properties, and gives its index. With NULL that is the index of the empty set. */
bool weft_sheet_add_properties(weft_sheet_data *data, json_t *set, uint32_t *index);

/* The number of the frame or animation with this name, or WEFT_NOT_FOUND. */
uint32_t weft_sheet_lookup(const weft_sheet_data *data, const weft_sheet_names *names,
                           const char *name);

/* Offers every name as a candidate for a "did you mean" message. */
void weft_sheet_suggest(const weft_sheet_data *data, const weft_sheet_names *names,
                        weft_suggestion *suggestion);

/* Steps are added to the last animation. A step gives a frame's number or its name. */
bool weft_sheet_add_animation(weft_sheet_data *data, const char *name, int loops, bool restores);
bool weft_sheet_add_step(weft_sheet_data *data, uint32_t frame, const char *name, float seconds);

void weft_sheet_data_free(weft_sheet_data *data);

#endif
