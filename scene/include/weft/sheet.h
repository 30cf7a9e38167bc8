/* Sprite sheets: named frames and animations on one or more textures. docs/sheets.md lists the
 * formats. */
#ifndef WEFT_SHEET_H
#define WEFT_SHEET_H

#include <weft/properties.h>
#include <weft/texture.h>

typedef struct weft_sheet {
    uint64_t id;
} weft_sheet;

/* A frame belongs to its sheet, and is not destroyed by itself. */
typedef struct weft_frame {
    uint64_t id;
} weft_frame;

typedef struct weft_sheet_desc {
    /* The path of a sheet file, an Aseprite file, or an animated GIF or WebP. Creating a sheet
     * again with the same descriptor returns the same one. */
    const char *path;
    const char *image; /* with a path: used in place of the first image that the file names */

    /* Without a path, `image` or `texture` is cut into a grid. Its frames are named "0", "1" and so
     * on, row by row. */
    weft_texture texture;
    weft_vec2 cell;            /* in texels */
    weft_vec2 margin, spacing; /* before the first cell, and between cells */

    weft_filter filter; /* default: what the file says, else linear */
    bool mipmaps;       /* this and `filter` do not apply to a `texture`, which has its own */

    /* As for a texture. */
    float density;
    const char *const *layers;
} weft_sheet_desc;

WEFT_API weft_sheet weft_sheet_create(weft_engine engine, const weft_sheet_desc *desc);

/* The handles of its frames become invalid too. Sprites that use the frames keep showing them. */
WEFT_API bool weft_sheet_destroy(weft_sheet sheet);

/* Frames are numbered in the order of the file. */
WEFT_API size_t weft_sheet_frame_count(weft_sheet sheet);
WEFT_API weft_frame weft_sheet_frame_at(weft_sheet sheet, size_t index);

/* Finds a frame by its name or an alias. */
WEFT_API weft_frame weft_sheet_frame(weft_sheet sheet, const char *name);

/* Finds a frame in any of the engine's sheets, searching the newest first. */
WEFT_API weft_frame weft_frame_find(weft_engine engine, const char *name);

/* The string is valid for as long as the sheet is. */
WEFT_API const char *weft_frame_name(weft_frame frame);

/* The size of the original image, before the packer rotated or trimmed it. It is in texels, divided
 * by the sheet's density. */
WEFT_API weft_vec2 weft_frame_size(weft_frame frame);

/* The texture of the page that holds the frame. */
WEFT_API weft_texture weft_frame_texture(weft_frame frame);

/* Where one of Aseprite's slices is in this frame, from the frame's top left. It is all zeros if
 * the slice is hidden there. */
WEFT_API weft_rect weft_frame_slice(weft_frame frame, const char *name);

/* Aseprite's user data has "text", "color" and any typed properties. These give that of the tag,
 * slice or layer with a name, or with NULL that of the sprite, and that of the cels of a frame. */
WEFT_API weft_properties weft_sheet_properties(weft_sheet sheet, const char *name);
WEFT_API weft_properties weft_frame_properties(weft_frame frame);

#endif
