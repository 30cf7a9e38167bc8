/* Loaded sheets and their frames. A frame keeps its whole sheet alive. */
#ifndef SCENE_NODES_SHEET_SHEETS_H
#define SCENE_NODES_SHEET_SHEETS_H

#include "engine/base/pool.h"
#include "engine/io/file.h"
#include "scene/director/feature.h"
#include "scene/graph/node_image.h"
#include "sheet_data.h"

#include <weft/sheet.h>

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
    weft_pool sheets;
    weft_indices loaded; /* those that have not been destroyed, oldest first */
} weft_sheet_cache;

/* sheets.c */

/* Empty in a scene that has never loaded a sheet. */
const weft_sheet_cache *weft_sheets_of(const weft_scene *scene);

static inline weft_sheet_entry *weft_sheet_at(const weft_scene *scene, uint32_t sheet)
{
    return weft_pool_at(&weft_sheets_of(scene)->sheets, sheet);
}

/* The sheet's index, or 0 after a report. */
uint32_t weft_sheet_resolve(weft_sheet sheet, weft_scene **scene);
uint32_t weft_sheet_first_texture(const weft_scene *scene, uint32_t sheet);

/* Both do nothing for frame 0. */
void weft_frame_retain(weft_scene *scene, uint32_t frame);
void weft_frame_release(weft_scene *scene, uint32_t frame);

/* grid.c: makes the whole of a sheet that has no file. */
bool weft_sheet_cut_grid(weft_scene *scene, uint32_t sheet, const weft_sheet_desc *desc);

/* pages.c: loads the textures of a sheet that has been read, or has been given them, and makes its
 * frames. */
bool weft_sheet_load_pages(weft_scene *scene, uint32_t sheet, const weft_sheet_desc *desc);
bool weft_sheet_make_frames(weft_scene *scene, uint32_t sheet);

/* The path of the image that `file` names, which the caller frees. Such a name is often stale, or
 * holds the folder that it was exported to. So after the name as given come its last part alone,
 * and then, for an only page, the file's own name. */
char *weft_find_page_image(const weft_mounts *mounts, const char *file, const char *name,
                           bool only_page);

/* nine_patch.c: reads and strips the border of marks of each frame that is named as Android's are.
 */
bool weft_sheet_take_marks(weft_scene *scene, uint32_t sheet);

/* frames.c */

/* In `sheet`, or with 0 in the newest sheet that has it. 0, unreported, if there is none. */
uint32_t weft_frame_named(const weft_scene *scene, uint32_t sheet, const char *name);
weft_triangles_desc weft_frame_polygon(const weft_scene *scene, uint32_t frame);

/* What to call the sheet in a message. */
const char *weft_sheet_label(const weft_sheet_entry *sheet);

/* clips.c */

typedef struct weft_timed_frame {
    uint32_t frame;
    float seconds; /* or WEFT_NO_DURATION */
} weft_timed_frame;

/* An animation with its frames found. It holds no references to them. */
typedef struct weft_frame_sequence {
    WEFT_ARRAY(weft_timed_frame) steps;
    int loops;
    bool restores;
} weft_frame_sequence;

/* Never gives an empty clip. */
bool weft_sheet_sequence(weft_scene *scene, weft_sheet sheet, const char *name,
                         weft_frame_sequence *clip);

#endif
