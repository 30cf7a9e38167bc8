/* What the shape node shares with the reader of scene files, and with trails. */
#ifndef SCENE_NODES_SHAPE_SHAPE_H
#define SCENE_NODES_SHAPE_SHAPE_H

#include "tessellation.h"

/* Whether the descriptor asks for a stroke, explicitly or by default. */
bool weft_shape_is_stroked(const weft_shape_desc *desc);

/* Returns the scale of geometry that `transform` maps to a space of `view_scale` pixels per
 * unit. */
weft_pixel_scale weft_pixel_scale_through(weft_affine transform, float view_scale);

#endif
