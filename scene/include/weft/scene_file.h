/* Scene files, which docs/scene-files.md describes. A load that fails changes nothing. */
#ifndef WEFT_SCENE_FILE_H
#define WEFT_SCENE_FILE_H

#include <weft/node.h>

/* Adds the file's nodes to the root, and applies its size, background and cameras to the engine.
 * Any other file that Weft reads, such as an image, a sheet or a map, is shown by itself at its
 * natural size. */
WEFT_API bool weft_scene_load(weft_engine engine, const char *path);

/* Adds the file's nodes to `parent`, and ignores its size, background and cameras. */
WEFT_API bool weft_node_load(weft_node parent, const char *path);

#endif
