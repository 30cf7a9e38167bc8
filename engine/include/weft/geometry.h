/* Points, rectangles, transforms and colours. The origin is top left, y runs down, units are design
 * pixels and angles are degrees clockwise. */
#ifndef WEFT_GEOMETRY_H
#define WEFT_GEOMETRY_H

#include <weft/base.h>

typedef struct weft_vec2 {
    float x, y;
} weft_vec2;

typedef struct weft_rect {
    float x, y, width, height;
} weft_rect;

/* Maps (x, y) to (a x + c y + tx, b x + d y + ty). In a descriptor, all zeros is the identity. */
typedef struct weft_affine {
    float a, b, c, d, tx, ty;
} weft_affine;

/* sRGB with straight alpha. */
typedef struct weft_color {
    uint8_t r, g, b, a;
} weft_color;

WEFT_API weft_vec2 weft_affine_apply(weft_affine transform, weft_vec2 point);

/* The transform that applies `inner` first and `outer` second. */
WEFT_API weft_affine weft_affine_multiply(weft_affine outer, weft_affine inner);

/* Fails when `transform` flattens the plane, as a scale of zero does. */
WEFT_API bool weft_affine_invert(weft_affine transform, weft_affine *inverse);

#endif
