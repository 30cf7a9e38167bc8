/* Affine transforms, and validation of vectors, rectangles and transforms. */
#include "affine.h"

#include "engine/base/failure.h"
#include "vec2.h"

weft_vec2 weft_vec2_rotate(weft_vec2 v, float degrees)
{
    return vec2_rotate_by(v, weft_sincos(degrees));
}

float weft_vec2_angle(weft_vec2 v)
{
    return atan2f(v.y, v.x) / WEFT_RADIANS_PER_DEGREE;
}

weft_vec2 weft_affine_apply(weft_affine transform, weft_vec2 point)
{
    return (weft_vec2){transform.a * point.x + transform.c * point.y + transform.tx,
                       transform.b * point.x + transform.d * point.y + transform.ty};
}

weft_affine weft_affine_multiply(weft_affine outer, weft_affine inner)
{
    return (weft_affine){outer.a * inner.a + outer.c * inner.b,
                         outer.b * inner.a + outer.d * inner.b,
                         outer.a * inner.c + outer.c * inner.d,
                         outer.b * inner.c + outer.d * inner.d,
                         outer.a * inner.tx + outer.c * inner.ty + outer.tx,
                         outer.b * inner.tx + outer.d * inner.ty + outer.ty};
}

static double determinant(weft_affine m)
{
    return (double)m.a * (double)m.d - (double)m.b * (double)m.c;
}

bool weft_try_invert(weft_affine transform, weft_affine *inverse)
{
    double scale = 1 / determinant(transform);
    if (!isfinite(scale))
        return false;
    double a = (double)transform.d * scale, b = (double)-transform.b * scale;
    double c = (double)-transform.c * scale, d = (double)transform.a * scale;
    double x = transform.tx, y = transform.ty;
    *inverse = (weft_affine){
        (float)a, (float)b, (float)c, (float)d, (float)-(a * x + c * y), (float)-(b * x + d * y)};
    return true;
}

bool weft_affine_invert(weft_affine transform, weft_affine *inverse)
{
    return (inverse && weft_try_invert(transform, inverse)) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "the transform has no inverse: is a scale zero?");
}

weft_box weft_box_of_rect(weft_affine transform, weft_rect rect)
{
    weft_simd_affine wide = weft_simd_affine_make(transform);
    float right = rect.x + rect.width, bottom = rect.y + rect.height;
    return weft_box_around(weft_transform_pair(&wide, f32x4_make(rect.x, rect.y, rect.x, bottom)),
                           weft_transform_pair(&wide, f32x4_make(right, rect.y, right, bottom)));
}

float weft_snap_margin(weft_affine view)
{
    /* GL snaps vertices to a grid of at worst 1/16 pixel. The quotient is an upper bound on the
     * units per pixel in the direction that the view shrinks most. */
    float stretch = hypotf(hypotf(view.a, view.b), hypotf(view.c, view.d));
    double margin = (double)stretch / fabs(determinant(view)) / 16;
    return margin < 1e30 ? (float)margin : INFINITY;
}

bool weft_check_vec2(weft_vec2 value, const char *what)
{
    return weft_vec2_is_finite(value) ||
           weft_check_finite((const float[]){value.x, value.y}, 2, what);
}

bool weft_check_rect(weft_rect rect, const char *what)
{
    if (!weft_check_finite((const float[]){rect.x, rect.y, rect.width, rect.height}, 4, what))
        return false;
    if (rect.width < 0 || rect.height < 0)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%s cannot be negative in size, but is %g x %g", what,
                         (double)rect.width, (double)rect.height);
    return true;
}

bool weft_resolve_affine(weft_affine *transform)
{
    weft_affine m = *transform;
    if (m.a == 0 && m.b == 0 && m.c == 0 && m.d == 0 && m.tx == 0 && m.ty == 0)
        *transform = WEFT_IDENTITY;
    return weft_check_finite((const float[]){m.a, m.b, m.c, m.d, m.tx, m.ty}, 6, "a transform");
}
