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

/* Reads the file at `path`, and every file that it names. */
bool weft_sheet_read(weft_sheet_data *data, const weft_mounts *mounts, const char *path);

/* A weft_item_fn that queues each file of a list. Its context is the sheet's data. */
bool weft_read_linked_file(json_t *item, const char *name, void *context);

/* Reads a duration in the file's own unit. It cannot be negative. */
bool weft_field_duration(const json_t *object, const char *key, float *out);

#endif
