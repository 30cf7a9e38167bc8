/* Inline maths for posing: angles in degrees, and the 2x3 matrix of a bone. */
#ifndef SCENE_NODES_SKELETON_DATA_BONE_MATRIX_H
#define SCENE_NODES_SKELETON_DATA_BONE_MATRIX_H

#include "engine/math/vec2.h"

/* Wraps an angle into [-180, 180). */
static inline float weft_wrap_degrees(float degrees)
{
    return degrees >= -180 && degrees < 180 ? degrees
                                            : degrees - 360 * floorf((degrees + 180) / 360);
}

/* A cheaper wrap, which adds or subtracts at most 360 degrees. */
static inline float weft_wrap_degrees_once(float degrees)
{
    return degrees > 180 ? degrees - 360 : degrees < -180 ? degrees + 360 : degrees;
}

/* atan2() in degrees, to the precision of a float and several times faster. The polynomial is
 * Abramowitz and Stegun's 4.4.49. */
static inline float weft_angle_of(weft_vec2 v)
{
    float x = fabsf(v.x), y = fabsf(v.y);
    float t = weft_min(x, y) / weft_max(weft_max(x, y), 1e-37f);
    float t2 = t * t, t4 = t2 * t2, t8 = t4 * t4;
    float low = (-0.3333314528f + 0.1999355085f * t2) + t4 * (-0.1420889944f + 0.1065626393f * t2);
    float high = (-0.0752896400f + 0.0429096138f * t2) + t4 * (-0.0161657367f + 0.0028662257f * t2);
    float angle = (t + t * t2 * (low + t8 * high)) * (1 / WEFT_RADIANS_PER_DEGREE);
    angle = y > x ? 90 - angle : angle;
    angle = v.x < 0 ? 180 - angle : angle;
    return v.y < 0 ? -angle : angle;
}

/* A bone's axes and position in the skeleton's space. */
typedef struct weft_bone_matrix {
    weft_vec2 x, y, origin;
} weft_bone_matrix;

static inline float weft_bone_determinant(const weft_bone_matrix *m)
{
    return vec2_cross(m->x, m->y);
}

static inline weft_vec2 weft_bone_to_world_vector(const weft_bone_matrix *m, weft_vec2 v)
{
    return vec2_mul_add(weft_vec2_scale(m->x, v.x), m->y, v.y);
}

static inline weft_vec2 weft_bone_to_world_point(const weft_bone_matrix *m, weft_vec2 point)
{
    return weft_vec2_add(m->origin, weft_bone_to_world_vector(m, point));
}

/* Transforms a vector by the inverse matrix. The result is zero if the matrix is singular. */
static inline weft_vec2 weft_world_to_bone_vector(const weft_bone_matrix *m, weft_vec2 v)
{
    float area = weft_bone_determinant(m);
    return weft_vec2_scale((weft_vec2){vec2_cross(v, m->y), vec2_cross(m->x, v)},
                           fabsf(area) > 1e-20f ? 1 / area : 0);
}

static inline weft_vec2 weft_world_to_bone_point(const weft_bone_matrix *m, weft_vec2 point)
{
    return weft_world_to_bone_vector(m, weft_vec2_subtract(point, m->origin));
}

#endif
