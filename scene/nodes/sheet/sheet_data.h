/* A sprite sheet as plain data, in Weft's conventions. The readers fill it and know nothing of GL.
 * Files that name each other are read into the same one. */
#ifndef SCENE_NODES_SHEET_SHEET_DATA_H
#define SCENE_NODES_SHEET_SHEET_DATA_H

#include "engine/base/array.h"
#include "engine/base/hash_map.h"
#include "engine/base/suggestion.h"

#include <weft/draw.h>

#define WEFT_NO_DURATION (-1.0f)
#define WEFT_NOT_FOUND UINT32_MAX

/* Where a NUL-terminated text starts in the sheet's `texts`. */
typedef uint32_t weft_text;

typedef struct weft_sheet_page {
    weft_text image; /* as the file names it; may be empty */
    uint32_t file;   /* that names it */
    weft_texture_desc sampling;
} weft_sheet_page;

/* How the packer turned the frame to store it. */
typedef enum weft_turn {
    WEFT_TURN_NONE,
    WEFT_TURN_CLOCKWISE,
    WEFT_TURN_ANTICLOCKWISE
} weft_turn;

typedef struct weft_sheet_frame_data {
    weft_text name;
    uint32_t page;
    weft_vec2 corner; /* of its rectangle in the page */
    weft_turn turn;
    weft_rect trimmed; /* what was kept, upright, within the whole frame */
    weft_vec2 size;    /* of the whole frame */
    weft_vec2 pivot;   /* from 0 to 1 */
    weft_rect middle;  /* of a nine-patch, within the whole frame; or all zeros */
    float seconds;
    /* A polygon, with positions in the whole frame and UVs in texels until the page is loaded. */
    uint32_t first_vertex, vertex_count, first_index, index_count;
} weft_sheet_frame_data;

typedef struct weft_sheet_step {
    uint32_t frame; /* or WEFT_NOT_FOUND, and then it is sought by name when it is played */
    weft_text name;
    float seconds;
} weft_sheet_step;

typedef struct weft_sheet_animation {
    weft_text name;
    uint32_t first_step, step_count;
    int loops; /* 0 if the file does not say */
    bool restores;
} weft_sheet_animation;

typedef struct weft_sheet_name {
    weft_text text;
    uint32_t number; /* of a frame or an animation */
} weft_sheet_name;

/* The first to claim a name keeps it. */
typedef struct weft_sheet_names {
    WEFT_ARRAY(weft_sheet_name) all;
    weft_hash_map by_text; /* to an index plus one */
} weft_sheet_names;

typedef struct weft_sheet_data {
    WEFT_ARRAY(char) texts;
    weft_indices files; /* clean paths, as texts: those read, then those still to be read */
    uint32_t file;      /* being read */
    WEFT_ARRAY(weft_sheet_page) pages;
    WEFT_ARRAY(weft_sheet_frame_data) frames;
    WEFT_ARRAY(weft_vertex) vertices;
    weft_indices indices;
    weft_sheet_names frame_names, animation_names;
    WEFT_ARRAY(weft_sheet_animation) animations;
    WEFT_ARRAY(weft_sheet_step) steps;
} weft_sheet_data;

static inline const char *weft_sheet_text(const weft_sheet_data *data, weft_text text)
{
    return data->texts.items + text;
}

bool weft_sheet_add_text(weft_sheet_data *data, const char *text, weft_text *added);

/* Queues a file that the current one names, unless it is known already. */
bool weft_sheet_add_file(weft_sheet_data *data, const char *name);
bool weft_sheet_add_page(weft_sheet_data *data, const char *image, weft_texture_desc sampling);

/* An untrimmed, upright frame of the last page, with a polygon that starts at the arrays' ends. */
weft_sheet_frame_data weft_sheet_plain_frame(const weft_sheet_data *data, weft_rect rect);

bool weft_sheet_check_frame_count(size_t count);

/* Checks the frame, and takes the vertices and indices added since it was made as its polygon. */
bool weft_sheet_add_frame(weft_sheet_data *data, const char *name, weft_sheet_frame_data frame);

bool weft_sheet_add_alias(weft_sheet_data *data, const char *name, uint32_t frame);

/* The number of what has the name, or WEFT_NOT_FOUND. */
uint32_t weft_sheet_look_up(const weft_sheet_data *data, const weft_sheet_names *names,
                            const char *name);

void weft_sheet_suggest(const weft_sheet_data *data, const weft_sheet_names *names,
                        weft_suggestion *suggestion);

/* Steps are added to the last animation. A step gives a frame's number or its name. */
bool weft_sheet_add_animation(weft_sheet_data *data, const char *name, int loops, bool restores);
bool weft_sheet_add_step(weft_sheet_data *data, uint32_t frame, const char *name, float seconds);

void weft_sheet_data_free(weft_sheet_data *data);

#endif
