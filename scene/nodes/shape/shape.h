/* The shape node. A figure (figures.c) or SVG path data (svg_path.c) becomes an outline of lines
 * and curves, which the node keeps. Whenever it is drawn at a new scale, the outline is tessellated
 * into coloured triangles, as tessellation.h describes.
 *
 * This header holds what the node shares with the reader of scene files. */
#ifndef SCENE_NODES_SHAPE_SHAPE_H
#define SCENE_NODES_SHAPE_SHAPE_H

#include "tessellation.h"

/* Whether the descriptor asks for a stroke, explicitly or by default. */
bool weft_shape_is_stroked(const weft_shape_desc *desc);

#endif
