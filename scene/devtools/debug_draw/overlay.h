/* What the debug marks share with the statistics overlay. */
#ifndef SCENE_DEVTOOLS_DEBUG_DRAW_OVERLAY_H
#define SCENE_DEVTOOLS_DEBUG_DRAW_OVERLAY_H

#include "scene/director/director.h"

/* Queues a buffer of plain quads, in pixels, over all that the frame holds so far. */
bool weft_overlay_submit(weft_scene *scene, uint32_t buffer, float zoom);

#endif
