/* The names of blends, and the check of a blend that a user gives. */
#ifndef RENDERER_RESOURCES_BLEND_H
#define RENDERER_RESOURCES_BLEND_H

#include "renderer/backend/draw_state.h"

/* The names of the WEFT_BLEND_ values in files and reports. The list ends with NULL. */
extern const char *const weft_blend_names[];

bool weft_check_blend(weft_blend blend);

#endif
