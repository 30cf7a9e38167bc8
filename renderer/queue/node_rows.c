/* Climbs from a node to the root. */
#include "node_rows.h"

static const weft_node_state *state_of(const weft_table *nodes, uint32_t node)
{
    return (const weft_node_state *)nodes->columns[WEFT_NODE_STATES].cells + node;
}

static const weft_node_style *style_of(const weft_table *nodes, uint32_t node)
{
    return (const weft_node_style *)nodes->columns[WEFT_NODE_STYLES].cells + node;
}

static uint32_t first_row(const weft_primitive *primitive)
{
    return primitive->flags & WEFT_PRIMITIVE_LOCAL ? primitive->source : 0;
}

weft_affine weft_primitive_transform(const weft_table *nodes, const weft_primitive *primitive)
{
    weft_affine m = WEFT_IDENTITY;
    for (uint32_t node = first_row(primitive);
         node && !(state_of(nodes, node)->flags & WEFT_ROW_ENDS_SPACE);
         node = style_of(nodes, node)->parent) {
        weft_node_linear l =
            ((const weft_node_linear *)nodes->columns[WEFT_NODE_LINEARS].cells)[node];
        weft_vec2 at = state_of(nodes, node)->position;
        m = weft_affine_multiply((weft_affine){l.a, l.b, l.c, l.d, at.x, at.y}, m);
    }
    return m;
}

weft_tint weft_primitive_tint(const weft_table *nodes, const weft_primitive *primitive)
{
    weft_tint tint = WEFT_NO_TINT;
    for (uint32_t node = first_row(primitive);
         node && !(state_of(nodes, node)->flags & WEFT_ROW_ENDS_TINT);
         node = style_of(nodes, node)->parent) {
        weft_color color = style_of(nodes, node)->color;
        if (node == primitive->source && primitive->flags & WEFT_PRIMITIVE_UNCOLORED)
            color = (weft_color){255, 255, 255, color.a};
        tint = weft_tint_multiply(tint, color, style_of(nodes, node)->opacity);
    }
    return tint;
}

static bool is_near_whole(float value, float tolerance)
{
    return fabsf(value - rintf(value)) < tolerance;
}

bool weft_primitive_may_shift(const weft_table *nodes, const weft_primitive *primitive,
                              weft_affine to_pixels)
{
    if (primitive->flags & WEFT_PRIMITIVE_ALIGNED)
        return true;
    if (!first_row(primitive) || !(state_of(nodes, primitive->source)->flags & WEFT_ROW_ALIGNED))
        return false;
    const weft_node_rect *rects = nodes->columns[WEFT_NODE_RECTS].cells;
    weft_node_rect rect = rects[primitive->source];
    weft_affine m = to_pixels;
    return is_near_whole(m.a, 1e-3f) && is_near_whole(m.b, 1e-3f) && is_near_whole(m.c, 1e-3f) &&
           is_near_whole(m.d, 1e-3f) &&
           !(is_near_whole(rintf(m.a) * rect.x0 + rintf(m.c) * rect.y0, 0.01f) &&
             is_near_whole(rintf(m.b) * rect.x0 + rintf(m.d) * rect.y0, 0.01f));
}
