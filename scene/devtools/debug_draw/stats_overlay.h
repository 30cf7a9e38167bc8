/* What debug drawing shares with the statistics overlay. */
#ifndef SCENE_DEVTOOLS_DEBUG_DRAW_STATS_OVERLAY_H
#define SCENE_DEVTOOLS_DEBUG_DRAW_STATS_OVERLAY_H

#include "scene/director/director.h"

/* Queues a buffer of untextured quads, in pixels, on top of everything queued so far. */
bool weft_submit_screen_quads(weft_scene *scene, uint32_t buffer, float scale);

#endif
