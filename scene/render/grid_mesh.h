/* Draws a texture on a deformed grid, for grid nodes and for transitions. */
#ifndef SCENE_RENDER_GRID_MESH_H
#define SCENE_RENDER_GRID_MESH_H

#include "scene/graph/node_kind.h"

#include <weft/layer.h>

/* An image with its top left at the origin, whose texture reaches past it. */
typedef struct weft_padded_image {
    uint32_t material;
    weft_rect area; /* that the whole texture covers */
    weft_vec2 size;
    float margin; /* how far past each side it is drawn */
} weft_padded_image;

/* Writes the triangles with the renderer's writer. `grid` has its defaults filled in. The outermost
 * cells are enlarged to cover the margin. */
bool weft_grid_mesh_draw_padded(weft_scene *scene, weft_grid_desc grid, float time,
                                const weft_padded_image *image);

/* The same for a whole texture, at the size of `area`. */
bool weft_grid_mesh_draw(weft_scene *scene, weft_grid_desc grid, float time, uint32_t material,
                         weft_rect area);

#endif
