/* What the shape node shares with its reader, and with trails. */
#ifndef WEFT_SHAPES_H
#define WEFT_SHAPES_H

#include "file/loading.h"
#include "tessellation.h"

extern const weft_feature weft_shape_feature;
extern const weft_file_type weft_shape_file_types[];

/* The grain for geometry that is drawn through `transform`. */
weft_grain weft_grain_of_pen(const weft_scene *scene, weft_affine transform);

#endif
