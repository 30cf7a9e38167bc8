/* Sprite sheets. Loading one takes three steps: a reader turns its files into plain data (readers.h
 * and sheet_data.h), its pages are loaded as textures, and each of its frames becomes a
 * weft_frame_entry in a pool that the scene owns. A frame has a number within its sheet, and an
 * index in that pool.
 *
 * Sheets are cached by path and are reference counted. A reference to a frame is a reference to its
 * whole sheet, so a destroyed sheet stays in memory until no sprite uses any of its frames.
 *
 * Live reload loads new contents, whose frames take the pool indices of the old ones of the same
 * name. So handles and sprites follow the file.
 *
 * To play an animation, it is first resolved into a frame sequence: its frames and their
 * durations. */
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

/* What one load of a sheet's files gives. */
typedef struct weft_sheet_contents {
    weft_sheet_data data;
    weft_indices textures, frames; /* by page number and by frame number */
    uint32_t
        frame_count; /* any later frames are blank, and stand in for those that a reload lost */
    float density;
    weft_named_frames sorted_frames; /* by name; filled by the first search for a prefix */
    uint64_t properties;             /* the handle of the data's sets, once they are asked for */
} weft_sheet_contents;

typedef struct weft_sheet_entry {
    weft_sheet_contents contents;
    /* What reloads have replaced, kept for the strings that the user may hold. */
    WEFT_ARRAY(weft_sheet_contents) earlier;
    weft_sheet_desc desc; /* which points at the three copies below */
    char *path, *image;
    const char **layers;
    weft_watch *watch;
} weft_sheet_entry;

typedef struct weft_sheet_cache {
    weft_pool sheets;
    weft_indices loaded; /* those that have not been destroyed, oldest first */
} weft_sheet_cache;

/* sheets.c */

/* The cache is empty in a scene that has never loaded a sheet. */
const weft_sheet_cache *weft_sheets_of(const weft_scene *scene);

weft_sheet_contents *weft_sheet_at(const weft_scene *scene, uint32_t sheet);

/* The sheet's index, or 0 after a report. */
uint32_t weft_sheet_resolve(weft_sheet sheet, weft_scene **scene);

/* The texture of the sheet's first page, or 0 after a report. */
uint32_t weft_sheet_first_texture(const weft_scene *scene, uint32_t sheet);

/* Both do nothing for frame 0. */
void weft_frame_retain(weft_scene *scene, uint32_t frame);
void weft_frame_release(weft_scene *scene, uint32_t frame);

/* frames.c */

/* Finds a frame in `sheet` or, if that is 0, in the newest sheet that has one of this name. Returns
 * 0, with nothing reported, if there is none. */
uint32_t weft_frame_named(const weft_scene *scene, uint32_t sheet, const char *name);

/* The triangles of a polygon frame. They point into its sheet. */
weft_triangles_desc weft_frame_polygon(const weft_scene *scene, uint32_t frame);

/* What to call the sheet in a message. */
const char *weft_sheet_display_name(const weft_sheet_contents *sheet);

/* pages.c */

/* Loads the textures of a sheet whose files have been read. */
bool weft_sheet_load_pages(weft_scene *scene, weft_sheet_contents *sheet,
                           const weft_sheet_desc *desc);

/* Fills a sheet that has no file, by cutting a texture into equal cells. */
bool weft_sheet_load_grid(weft_scene *scene, weft_sheet_contents *sheet,
                          const weft_sheet_desc *desc);

/* Checks that the frames lie within their textures. */
bool weft_sheet_check_frames(const weft_scene *scene, const weft_sheet_contents *sheet);

/* Fills in the entry of each of the sheet's frames, which must be in the scene's pool. */
void weft_sheet_set_frames(weft_scene *scene, uint32_t index);

/* The path of the image that `file` names, as weft_file_find() gives it. If there is no such image
 * and it is the file's only page, the file's own name with ".png" is tried too. */
char *weft_find_page_image(const weft_mounts *mounts, const char *file, const char *name,
                           bool only_page);

/* The same, for a page of a sheet. */
char *weft_sheet_page_path(const weft_sheet_data *data, uint32_t number);

/* nine_patch.c */

/* Reads the stretch markers of each frame named "X.9.png", and removes the border that holds
 * them. */
bool weft_sheet_read_nine_patches(weft_scene *scene, weft_sheet_contents *sheet);

/* sequences.c */

typedef struct weft_timed_frame {
    uint32_t frame;
    float seconds; /* or WEFT_NO_DURATION */
} weft_timed_frame;

/* The frames of an animation, in the order in which they play. It holds no references to them. */
typedef struct weft_frame_sequence {
    WEFT_ARRAY(weft_timed_frame) steps;
    int loops;     /* 0 if the file does not say */
    bool restores; /* the sprite shows its original frame again at the end */
} weft_frame_sequence;

/* Resolves the sheet's animation of this name or, if it has none, the frames whose names begin with
 * it. On success the sequence is never empty. The caller frees its steps, even after a failure. */
bool weft_sheet_sequence(weft_scene *scene, weft_sheet sheet, const char *name,
                         weft_frame_sequence *sequence);

#endif
