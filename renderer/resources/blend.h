/* What a weft_blend stands for. */
#ifndef RENDERER_RESOURCES_BLEND_H
#define RENDERER_RESOURCES_BLEND_H

#include "renderer/backend/draw_state.h"

/* Of the WEFT_BLEND_ values, as files and reports spell them. It ends with NULL. */
extern const char *const weft_blend_names[];

bool weft_check_blend(weft_blend blend);

#endif
