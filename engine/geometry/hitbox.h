/* The narrow phase: tests between two hitboxes. Their Minkowski sum is a hitbox too, so every pair
 * of shapes reduces to a point, or a ray, against one rounded box. */
#ifndef ENGINE_GEOMETRY_HITBOX_H
#define ENGINE_GEOMETRY_HITBOX_H

#include "engine/math/affine.h"

#include <weft/collision.h>

#define WEFT_MAX_HITBOX_COORDINATE 1e9f

static inline bool weft_hitboxes_overlap(const weft_hitbox *a, const weft_hitbox *b)
{
    float x = fabsf(a->center.x - b->center.x) - (a->half_size.x + b->half_size.x);
    float y = fabsf(a->center.y - b->center.y) - (a->half_size.y + b->half_size.y);
    float radius = a->radius + b->radius;
    /* This uses | and & so that there are no branches to mispredict. */
    return (x < radius) & (y < radius) & ((x <= 0) | (y <= 0) | (x * x + y * y < radius * radius));
}

/* Returns the distance from the hitbox's centre to its sides, on each axis. */
static inline weft_vec2 weft_hitbox_half_extents(const weft_hitbox *hitbox)
{
    return (weft_vec2){hitbox->half_size.x + hitbox->radius, hitbox->half_size.y + hitbox->radius};
}

/* Casts `moving` against `target`, with no validation. It does not find the hit's id or cell. */
bool weft_hitbox_sweep(const weft_hitbox *moving, weft_vec2 motion, const weft_hitbox *target,
                       weft_hit *hit);

/* Reports an invalid hitbox, and returns false. */
bool weft_report_bad_hitbox(const weft_hitbox *hitbox);

static inline bool weft_check_hitbox(const weft_hitbox *hitbox)
{
    const float far = WEFT_MAX_HITBOX_COORDINATE;
    f32x4 numbers = f32x4_load(hitbox);
    return (f32x4_all_at_most(numbers, f32x4_splat(far)) &&
            f32x4_all_at_most(f32x4_make(-far, -far, 0, 0), numbers) && hitbox->radius >= 0 &&
            hitbox->radius <= far) ||
           weft_report_bad_hitbox(hitbox);
}

bool weft_check_motion(weft_vec2 motion);

#endif
