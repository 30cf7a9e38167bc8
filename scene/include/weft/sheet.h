/* Sprite sheets: named frames and animations on one or more textures. docs/sheets.md lists the
 * formats. */
#ifndef WEFT_SHEET_H
#define WEFT_SHEET_H

#include <weft/texture.h>

typedef struct weft_sheet {
    uint64_t id;
} weft_sheet;

/* It belongs to its sheet. */
typedef struct weft_frame {
    uint64_t id;
} weft_frame;

typedef struct weft_sheet_desc {
    /* A sheet file. Asking again with the same descriptor gives the same sheet. */
    const char *path;
    const char *image; /* with a path: used in place of the first image that the file names */

    /* Or a grid over `image` or `texture`, whose frames are named "0", "1"... along each row. */
    weft_texture texture;
    weft_vec2 cell;            /* in texels */
    weft_vec2 margin, spacing; /* before the first cell, and between cells */

    weft_filter filter; /* default: what the file says, else linear */
    bool mipmaps;       /* neither applies to a `texture`, which has its own */
} weft_sheet_desc;

WEFT_API weft_sheet weft_sheet_create(weft_engine engine, const weft_sheet_desc *desc);

/* Its frames' handles go stale with it. */
WEFT_API bool weft_sheet_destroy(weft_sheet sheet);

/* Frames are numbered in the order of the file. */
WEFT_API size_t weft_sheet_frame_count(weft_sheet sheet);
WEFT_API weft_frame weft_sheet_frame_at(weft_sheet sheet, size_t index);

/* By name or alias. */
WEFT_API weft_frame weft_sheet_frame(weft_sheet sheet, const char *name);

/* The frame cache: looks in all of the engine's sheets, the newest first. */
WEFT_API weft_frame weft_frame_find(weft_engine engine, const char *name);

/* Valid as long as the sheet. */
WEFT_API const char *weft_frame_name(weft_frame frame);

/* In texels, upright, and before any trimming. */
WEFT_API weft_vec2 weft_frame_size(weft_frame frame);
WEFT_API weft_texture weft_frame_texture(weft_frame frame);

#endif
