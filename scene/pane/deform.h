/* Drawing a texture through a bent grid, for grid nodes and for transitions. */
#ifndef WEFT_DEFORM_H
#define WEFT_DEFORM_H

#include "node/nodes.h"

#include <weft/layer.h>

/* Gives the triangles with the pen. `grid` has its defaults filled in. */
bool weft_deform_draw(weft_scene *scene, weft_grid_desc grid, float time, uint32_t material,
                      weft_rect area);

#endif
