/* Scene files, which docs/scene-files.md describes. A load that fails changes nothing. */
#ifndef WEFT_SCENE_FILE_H
#define WEFT_SCENE_FILE_H

#include <weft/node.h>
#include <weft/properties.h>

/* Adds the file's nodes to the root, and applies its size, background and cameras to the engine.
 * Any other file that Weft reads, such as an image, a sheet or a map, is shown by itself at its
 * natural size. */
WEFT_API bool weft_scene_load(weft_engine engine, const char *path);

/* Adds the file's nodes to `parent`, and ignores its size, background and cameras. */
WEFT_API bool weft_node_load(weft_node parent, const char *path);

/* The same for a file that is instanced many times: it is read and parsed only the first time.
 * Returns the file's one top node or, if it has any other number, a new group around them. */
WEFT_API weft_node weft_prefab_instantiate(weft_node parent, const char *path);

/* What a scene file gave the node under the key "properties", which may be nothing. */
WEFT_API weft_properties weft_node_properties(weft_node node);

#endif
