/* What the two halves of the JSON sheet reader share. */
#ifndef SCENE_NODES_SHEET_JSON_SHEET_H
#define SCENE_NODES_SHEET_JSON_SHEET_H

#include "readers.h"

/* Members of the form {"x": 1, "y": 2}, and with "w" and "h". */
bool weft_field_xy(const json_t *object, const char *key, weft_vec2 *out);
bool weft_field_xywh(const json_t *object, const char *key, weft_rect *out);

/* Tags and slices, which count frames from the file's first. */
bool weft_read_aseprite_meta(weft_sheet_data *data, const json_t *meta, uint32_t first_frame);

#endif
