/* Reads an export into a skeleton definition. The syntax is detected from the bytes, and the JSON
 * or binary reader passes what it parses to the builder (builder.h). The attachments are then bound
 * to the regions of an atlas. Nothing here knows of GL. */
#ifndef SCENE_NODES_SKELETON_READ_READER_H
#define SCENE_NODES_SKELETON_READ_READER_H

#include "builder.h"

#include "engine/io/fields.h"
#include "scene/nodes/sheet/libgdx.h"

/* Takes ownership of the bytes. `def` must start zeroed, and be freed even after a failure. */
bool weft_def_read(weft_skeleton_def *def, weft_bytes bytes);

/* find_atlas.c: returns the allocated path of the atlas beside the export at `path`, or NULL after
 * reporting an error. */
char *weft_find_atlas(const weft_mounts *mounts, const char *path, const weft_skeleton_def *def);

/* binary_setup.c */
bool weft_is_binary_skeleton(const void *bytes, size_t size);
bool weft_read_binary_skeleton(weft_def_builder *builder, const void *bytes, size_t size);

/* json_setup.c */
bool weft_is_json_skeleton(const json_t *tree);
bool weft_read_json_skeleton(weft_def_builder *builder, json_t *tree);

/* atlas_binding.c: finds every region and mesh in the atlas, whose page sizes must be set. */
bool weft_def_bind_atlas(weft_skeleton_def *def, const weft_libgdx_atlas *atlas);

/* Whether the atlas has the first image of every region and mesh. */
bool weft_atlas_has_regions(const weft_libgdx_atlas *atlas, const weft_skeleton_def *def);

#endif
