/* The readers of sheet files, one for each format. Each adds the contents of one file to the
 * sheet's data, and queues any further files that it names. */
#ifndef SCENE_NODES_SHEET_READERS_H
#define SCENE_NODES_SHEET_READERS_H

#include "engine/io/fields.h"
#include "sheet_data.h"

bool weft_read_cocos_sheet(weft_sheet_data *data, json_t *tree);
bool weft_read_json_sheet(weft_sheet_data *data, json_t *tree);
bool weft_read_starling_sheet(weft_sheet_data *data, json_t *tree);

/* Modifies `text` in place, and keeps the line number of `error_context` current. */
bool weft_read_libgdx_sheet(weft_sheet_data *data, char *text, weft_error_context *error_context);

/* image_sheet.c: these files hold their own pixels, and their frames are named "0", "1" and so on.
 */
bool weft_read_aseprite_sheet(weft_sheet_data *data, weft_bytes bytes, const char *const *layers);
bool weft_read_animated_image(weft_sheet_data *data, weft_bytes bytes);

/* tags.c: what Aseprite's files and its JSON exports share. Frames are numbers within the sheet. */

/* Adds an animation of the tag's frames. */
bool weft_sheet_add_tag(weft_sheet_data *data, const weft_aseprite_tag *tag);

/* Adds a slice whose keys are those of the data from `first_key` on, and a frame of its first key.
 */
bool weft_sheet_add_slice(weft_sheet_data *data, const char *name, uint32_t first_key,
                          uint32_t end_frame, json_t *user_data);

/* Lets weft_sheet_properties() find the user data, which may be NULL. */
bool weft_sheet_name_properties(weft_sheet_data *data, const char *name, json_t *user_data);

/* Reads the file at `path`, and every file that it names. `layers` is as in weft_sheet_desc. */
bool weft_sheet_read(weft_sheet_data *data, const weft_mounts *mounts, const char *path,
                     const char *const *layers);

/* A weft_item_fn that queues each file of a list. Its context is the sheet's data. */
bool weft_read_linked_file(json_t *item, const char *name, void *context);

/* Reads a duration in the file's own unit. It cannot be negative. */
bool weft_field_duration(const json_t *object, const char *key, float *out);

#endif
