/* The renderer as an opaque type, which is all that node kinds see of it. */
#ifndef RENDERER_RESOURCES_RENDERER_H
#define RENDERER_RESOURCES_RENDERER_H

#include <weft/engine.h>

typedef struct weft_renderer weft_renderer;

weft_engine weft_renderer_engine(const weft_renderer *renderer);

/* The engine's mounted folders and archives, through which every file is read. */
const struct weft_mounts *weft_renderer_mounts(const weft_renderer *renderer);

#endif
