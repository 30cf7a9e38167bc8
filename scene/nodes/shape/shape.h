/* What the shape node shares with the reader of scene files. */
#ifndef SCENE_NODES_SHAPE_SHAPE_H
#define SCENE_NODES_SHAPE_SHAPE_H

#include "tessellation.h"

/* Whether the descriptor asks for a stroke, explicitly or by default. */
bool weft_shape_is_stroked(const weft_shape_desc *desc);

#endif
