/* Reads the node table on the CPU, as the vertex shader does on the GPU. Where the results decide
 * anything, such as which commands overlap, they are given a margin, so the two need not agree to
 * the last bit. */
#ifndef RENDERER_QUEUE_NODE_ROWS_H
#define RENDERER_QUEUE_NODE_ROWS_H

#include "engine/math/tint.h"
#include "packed_quad.h"
#include "renderer/resources/table.h"

/* The quad of a node that is one, in its own space and untinted. Its primitive is left 0. */
static inline weft_packed_quad weft_row_quad(const weft_table *nodes, uint32_t node)
{
    const weft_node_state *states = nodes->columns[WEFT_NODE_STATES].cells;
    const weft_node_rect *rects = nodes->columns[WEFT_NODE_RECTS].cells,
                         *uvs = nodes->columns[WEFT_NODE_UVS].cells;
    weft_node_rect r = rects[node], uv = uvs[node];
    weft_packed_quad quad = {{r.x0, r.y0, r.x0, r.y1, r.x1, r.y0, r.x1, r.y1},
                             {uv.x0, uv.y0, uv.x1, uv.y1},
                             WEFT_WHITE,
                             0};
    if (states[node].flags & WEFT_ROW_TRANSPOSED)
        memcpy(quad.corners + 2, (const float[]){r.x1, r.y0, r.x0, r.y1}, 4 * sizeof(float));
    return quad;
}

static inline weft_primitive weft_row_primitive(const weft_table *nodes, uint32_t node)
{
    const weft_node_style *styles = nodes->columns[WEFT_NODE_STYLES].cells;
    weft_node_rect uv = ((const weft_node_rect *)nodes->columns[WEFT_NODE_UVS].cells)[node];
    return (weft_primitive){
        {uv.x0, uv.y0, uv.x1, uv.y1}, node, styles[node].material, {0}, WEFT_PRIMITIVE_LOCAL};
}

/* From a primitive's vertices to the space of its view. */
weft_affine weft_primitive_transform(const weft_table *nodes, const weft_primitive *primitive);

/* What multiplies their colours. */
weft_tint weft_primitive_tint(const weft_table *nodes, const weft_primitive *primitive);

/* Whether the shader may shift it by up to half a pixel, given its transform to pixels. */
bool weft_primitive_may_shift(const weft_table *nodes, const weft_primitive *primitive,
                              weft_affine to_pixels);

#endif
