/* The readers of sheet files. Each adds one file to the data. */
#ifndef SCENE_NODES_SHEET_READERS_H
#define SCENE_NODES_SHEET_READERS_H

#include "engine/io/fields.h"
#include "sheet_data.h"

bool weft_read_cocos_sheet(weft_sheet_data *data, json_t *tree);
bool weft_read_json_sheet(weft_sheet_data *data, json_t *tree);
bool weft_read_starling_sheet(weft_sheet_data *data, json_t *tree);

/* Cuts up `text`, and keeps `place`'s line number current. */
bool weft_read_libgdx_sheet(weft_sheet_data *data, char *text, weft_error_context *place);

/* Reads the file at `path`, and every file that it names. */
bool weft_sheet_read(weft_sheet_data *data, const weft_mounts *mounts, const char *path);

/* A weft_item_fn for a list of further files; the context is the data. */
bool weft_read_sheet_name(json_t *item, const char *name, void *context);

/* A duration in the file's own unit, which cannot be negative. */
bool weft_field_duration(const json_t *object, const char *key, float *out);

#endif
