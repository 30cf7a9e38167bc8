/* The renderer's resources. Textures (textures.h) and shaders (shaders.h) are counted by reference,
 * and are known inside Weft by their index. A material (materials.h) interns a combination of them
 * with a blend and a filter, so a command or a node carries one index for all of its draw state.
 *
 * The renderer owns these tables. It is opaque here, which is all that node kinds see of it; its
 * struct is in renderer_state.h. */
#ifndef RENDERER_RESOURCES_RENDERER_H
#define RENDERER_RESOURCES_RENDERER_H

#include <weft/engine.h>

typedef struct weft_renderer weft_renderer;

weft_engine weft_renderer_engine(const weft_renderer *renderer);

/* The engine's in-memory files and asset folder, through which every file is read. */
const struct weft_mounts *weft_renderer_mounts(const weft_renderer *renderer);

#endif
