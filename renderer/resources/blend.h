/* What a weft_blend stands for. */
#ifndef RENDERER_RESOURCES_BLEND_H
#define RENDERER_RESOURCES_BLEND_H

#include <weft/material.h>

/* Of the WEFT_BLEND_ values, as files and reports spell them. It ends with NULL. */
extern const char *const weft_blend_names[];

bool weft_check_blend(weft_blend blend);

/* Factor 0 to 3, in the order of weft_blend_custom()'s arguments. */
weft_blend_factor weft_blend_factor_at(weft_blend blend, int position);

#endif
