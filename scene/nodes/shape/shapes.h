/* What the shape node shares with its reader, and with trails. */
#ifndef SCENE_NODES_SHAPE_SHAPES_H
#define SCENE_NODES_SHAPE_SHAPES_H

#include "scene/director/feature.h"
#include "tessellation.h"

/* shape.c */
bool weft_shape_is_stroked(const weft_shape_desc *desc);

/* grain.c */

/* For geometry that `transform` maps to that space. */
weft_pixel_scale weft_pixel_scale_through(weft_affine transform, float view_scale);

#endif
