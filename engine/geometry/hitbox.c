/* Overlap tests and casts between two hitboxes. */
#include "hitbox.h"

#include "engine/base/failure.h"

/* These declarations make the library export the inline functions of weft/collision.h. */
/* NOLINTBEGIN(readability-redundant-declaration) */
extern inline weft_hitbox weft_hitbox_circle(weft_vec2 center, float radius);
extern inline weft_hitbox weft_hitbox_rect(weft_rect rect);
/* NOLINTEND(readability-redundant-declaration) */

bool weft_report_bad_hitbox(const weft_hitbox *h)
{
    return weft_fail(WEFT_ERROR_ARGUMENT,
                     "a hitbox must be finite, within %g and of no negative size, not centre (%g, "
                     "%g), half size (%g, %g) and radius %g",
                     (double)WEFT_MAX_HITBOX_COORDINATE, (double)h->center.x, (double)h->center.y,
                     (double)h->half_size.x, (double)h->half_size.y, (double)h->radius);
}

bool weft_check_motion(weft_vec2 motion)
{
    return (fabsf(motion.x) <= WEFT_MAX_HITBOX_COORDINATE &&
            fabsf(motion.y) <= WEFT_MAX_HITBOX_COORDINATE) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a motion must be finite and within %g, not (%g, %g)",
                     (double)WEFT_MAX_HITBOX_COORDINATE, (double)motion.x, (double)motion.y);
}

/* A ray cast against a rounded box that is centred on the origin. Each array holds x and y. */
typedef struct ray_cast {
    double from[2], motion[2], half[2], radius;
    double fraction, normal[2];
} ray_cast;

/* The slab test, against the rounded box's bounding box. */
static bool enter_bounds(ray_cast *a)
{
    double exit_fraction = INFINITY;
    for (size_t axis = 0; axis < 2; axis++) {
        double extent = a->half[axis] + a->radius, speed = fabs(a->motion[axis]);
        double ahead = a->motion[axis] < 0 ? a->from[axis] : -a->from[axis];
        if (speed == 0 && fabs(ahead) >= extent)
            return false;
        if (speed == 0)
            continue;
        if ((ahead - extent) / speed >= a->fraction) {
            a->fraction = (ahead - extent) / speed;
            a->normal[axis] = a->motion[axis] < 0 ? 1 : -1;
            a->normal[!axis] = 0;
        }
        exit_fraction = fmin(exit_fraction, (ahead + extent) / speed);
    }
    /* A ray may cross a box of no thickness, but not graze a corner or leave a side. */
    bool is_flat = a->radius == 0 && (a->half[0] == 0 || a->half[1] == 0);
    return a->fraction <= 1 && (a->fraction < exit_fraction ||
                                (is_flat && a->fraction == exit_fraction && exit_fraction > 0));
}

/* A ray that enters the bounding box next to a corner hits that corner's circle, or nothing. */
static bool hit_corner(ray_cast *a)
{
    double offset[2];
    for (size_t axis = 0; axis < 2; axis++) {
        double at = a->from[axis] + a->fraction * a->motion[axis];
        if (fabs(at) < a->half[axis] || a->radius == 0)
            return true;
        offset[axis] = a->from[axis] - copysign(a->half[axis], at);
    }
    double speed = a->motion[0] * a->motion[0] + a->motion[1] * a->motion[1];
    double closing = -(offset[0] * a->motion[0] + offset[1] * a->motion[1]);
    double cross = offset[0] * a->motion[1] - offset[1] * a->motion[0];
    double discriminant = a->radius * a->radius * speed - cross * cross;
    if (closing <= 0 || discriminant <= 0)
        return false;
    a->fraction = fmax((closing - sqrt(discriminant)) / speed, 0);
    for (size_t axis = 0; axis < 2; axis++)
        a->normal[axis] = (offset[axis] + a->fraction * a->motion[axis]) / a->radius;
    return a->fraction <= 1;
}

bool weft_hitbox_sweep(const weft_hitbox *moving, weft_vec2 motion, const weft_hitbox *target,
                       weft_hit *hit)
{
    ray_cast a = {
        {moving->center.x - target->center.x, moving->center.y - target->center.y},
        {motion.x, motion.y},
        {moving->half_size.x + target->half_size.x, moving->half_size.y + target->half_size.y},
        .radius = moving->radius + target->radius};
    if (!weft_hitboxes_overlap(moving, target) && !(enter_bounds(&a) && hit_corner(&a)))
        return false;
    *hit = (weft_hit){.fraction = (float)a.fraction,
                      .point = {(float)(moving->center.x + a.fraction * motion.x),
                                (float)(moving->center.y + a.fraction * motion.y)},
                      .normal = {(float)a.normal[0], (float)a.normal[1]}};
    return true;
}

bool weft_hitbox_overlaps(weft_hitbox a, weft_hitbox b)
{
    return weft_check_hitbox(&a) && weft_check_hitbox(&b) && weft_hitboxes_overlap(&a, &b);
}

bool weft_hitbox_cast(weft_hitbox moving, weft_vec2 motion, weft_hitbox target, weft_hit *hit)
{
    weft_hit discarded;
    return weft_check_hitbox(&moving) && weft_check_motion(motion) && weft_check_hitbox(&target) &&
           weft_hitbox_sweep(&moving, motion, &target, hit ? hit : &discarded);
}
