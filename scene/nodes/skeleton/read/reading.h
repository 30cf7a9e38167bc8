/* From the bytes of an export and its atlas to a rig. Nothing here knows of GL. */
#ifndef SCENE_NODES_SKELETON_READ_READING_H
#define SCENE_NODES_SKELETON_READ_READING_H

#include "building.h"

#include "engine/io/fields.h"
#include "scene/nodes/sheet/libgdx.h"

/* reading.c. Takes over the bytes. The rig starts as zeros, and must be freed whatever happens. */
bool weft_rig_read(weft_rig *rig, weft_bytes bytes);

/* The clean path of the atlas that belongs to the export at `path`, or NULL after a report. */
char *weft_find_atlas(const weft_mounts *mounts, const char *path);

/* binary_setup.c */
bool weft_is_binary_rig(const void *bytes, size_t size);
bool weft_read_binary_rig(weft_builder *builder, const void *bytes, size_t size);

/* json_setup.c */
bool weft_is_json_rig(const json_t *tree);
bool weft_read_json_rig(weft_builder *builder, json_t *tree);

/* images.c: gives every region and mesh its place in the atlas, whose pages have their sizes. */
bool weft_rig_bind(weft_rig *rig, const weft_libgdx_atlas *atlas);

#endif
