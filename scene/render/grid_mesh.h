/* Draws a texture on a deformed grid, for grid nodes and for transitions. */
#ifndef SCENE_RENDER_GRID_MESH_H
#define SCENE_RENDER_GRID_MESH_H

#include "scene/graph/node_kind.h"

#include <weft/layer.h>

/* Writes the triangles with the renderer's writer. `grid` has its defaults filled in. */
bool weft_grid_mesh_draw(weft_scene *scene, weft_grid_desc grid, float time, uint32_t material,
                         weft_rect area);

#endif
