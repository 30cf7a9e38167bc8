/* Loaded sheets and their frames. A frame keeps its whole sheet alive. */
#ifndef WEFT_SHEETS_H
#define WEFT_SHEETS_H

#include "file.h"
#include "pool.h"
#include "sheet_data.h"

#include <weft/sheet.h>

struct weft_scene;

enum {
    WEFT_MAX_FRAME = (1 << 22) - 1 /* what a node's pose can hold */
};

typedef struct weft_frame_entry {
    /* Where the corners of its rectangle in the texture go, within the whole frame. Turning and
     * trimming are both in these, so a sprite needs to know of neither. */
    float corners[8];
    float uv[4];
    weft_vec2 size, pivot;
    weft_rect middle; /* of a nine-patch, or all zeros */
    bool is_polygon;
    uint32_t texture, sheet, number;
} weft_frame_entry;

typedef struct weft_named_frame {
    const char *name;
    uint32_t number;
} weft_named_frame;

typedef WEFT_ARRAY(weft_named_frame) weft_named_frames;

typedef struct weft_sheet_entry {
    weft_sheet_data data;
    weft_indices textures, frames; /* by page and by number */
    weft_named_frames alphabet;    /* sorted by name, from the first search for a prefix on */
} weft_sheet_entry;

typedef struct weft_sheet_cache {
    weft_pool sheets, frames;
    weft_indices loaded; /* those that have not been destroyed, oldest first */
} weft_sheet_cache;

static inline weft_frame_entry *weft_frame_at(const weft_sheet_cache *cache, uint32_t frame)
{
    return (weft_frame_entry *)(void *)cache->frames.items + frame;
}

static inline weft_sheet_entry *weft_sheet_at(const weft_sheet_cache *cache, uint32_t sheet)
{
    return weft_pool_at(&cache->sheets, sheet);
}

/* sheets.c */

void weft_sheet_cache_open(struct weft_scene *scene);
void weft_sheet_cache_free(struct weft_scene *scene);

/* The sheet's index, or 0 after a report. */
uint32_t weft_sheet_resolve(weft_sheet sheet, struct weft_scene **scene);
uint32_t weft_sheet_first_texture(const struct weft_scene *scene, uint32_t sheet);

/* Both do nothing for frame 0. */
void weft_frame_retain(struct weft_scene *scene, uint32_t frame);
void weft_frame_release(struct weft_scene *scene, uint32_t frame);

/* grid.c: makes the whole of a sheet that has no file. */
bool weft_sheet_cut_grid(struct weft_scene *scene, uint32_t sheet, const weft_sheet_desc *desc);

/* pages.c: loads the textures of a sheet that has been read, or has been given them, and makes its
 * frames. */
bool weft_sheet_load_pages(struct weft_scene *scene, uint32_t sheet, const weft_sheet_desc *desc);
bool weft_sheet_make_frames(struct weft_scene *scene, uint32_t sheet);

/* The path of the image that `file` names, which the caller frees. Such a name is often stale, or
 * holds the folder that it was exported to. So after the name as given come its last part alone,
 * and then, for an only page, the file's own name. */
char *weft_find_page_image(const weft_mounts *mounts, const char *file, const char *name,
                           bool only_page);

/* nine_patch.c: reads and strips the border of marks of each frame that is named as Android's are.
 */
bool weft_sheet_take_marks(struct weft_scene *scene, uint32_t sheet);

/* frames.c */

/* In `sheet`, or with 0 in the newest sheet that has it. 0, unreported, if there is none. */
uint32_t weft_frame_named(const weft_sheet_cache *cache, uint32_t sheet, const char *name);
weft_triangles_desc weft_frame_polygon(const weft_sheet_cache *cache, uint32_t frame);

/* What to call the sheet in a message. */
const char *weft_sheet_label(const weft_sheet_entry *sheet);

/* clips.c */

typedef struct weft_clip_step {
    uint32_t frame;
    float seconds; /* or WEFT_NO_DURATION */
} weft_clip_step;

/* An animation with its frames found. It holds no references to them. */
typedef struct weft_clip {
    WEFT_ARRAY(weft_clip_step) steps;
    int loops;
    bool restores;
} weft_clip;

/* Never gives an empty clip. */
bool weft_sheet_clip(struct weft_scene *scene, weft_sheet sheet, const char *name, weft_clip *clip);

#endif
