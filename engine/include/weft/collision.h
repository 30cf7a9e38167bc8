/* Collisions: what overlaps, and what a ray meets; tile_collision.h has the same for maps. Nothing
 * here moves a node or keeps a velocity. Shapes that only touch do not overlap. Places, sizes and
 * motions are at most 1e9 each way. */
#ifndef WEFT_COLLISION_H
#define WEFT_COLLISION_H

#include <weft/engine.h>

/* An upright box, grown all round by a radius: a box, a circle, a capsule or a point. */
typedef struct weft_hitbox {
    weft_vec2 center, half_size;
    float radius;
} weft_hitbox;

static inline weft_hitbox weft_hitbox_circle(weft_vec2 center, float radius)
{
    weft_hitbox circle = {center, {0, 0}, radius};
    return circle;
}

static inline weft_hitbox weft_hitbox_rect(weft_rect rect)
{
    weft_vec2 half = {rect.width / 2, rect.height / 2};
    weft_hitbox box = {{rect.x + half.x, rect.y + half.y}, half, 0};
    return box;
}

/* Where a motion was stopped. One that starts inside has a fraction and a normal of zero. */
typedef struct weft_hit {
    float fraction;   /* of the motion, from 0 to 1 */
    weft_vec2 point;  /* where the ray, or the centre of what moved, is then */
    weft_vec2 normal; /* of the surface; its length is 1 */
    uint64_t id;      /* of the collider, or the tile */
    weft_cell cell;   /* of the tile */
} weft_hit;

WEFT_API bool weft_hitbox_overlaps(weft_hitbox a, weft_hitbox b);

/* Whether `moving` meets `target` on its way. A ray is a moving point. Here and below, `hit` may be
 * NULL, and a miss leaves it as it was. */
WEFT_API bool weft_hitbox_cast(weft_hitbox moving, weft_vec2 motion, weft_hitbox target,
                               weft_hit *hit);

/* Many hitboxes, sorted by place. For things that move, clear it and add them again every step:
 * that is its fast path, and allocates nothing. */
typedef struct weft_colliders {
    uint64_t id;
} weft_colliders;

WEFT_API weft_colliders weft_colliders_create(weft_engine engine);
WEFT_API bool weft_colliders_destroy(weft_colliders colliders);
WEFT_API bool weft_colliders_clear(weft_colliders colliders);

/* `id` is yours to choose, such as an index or a node's id. Each bit of `groups` is a kind of
 * thing. A query finds those that share a bit with its `mask`; for either, 0 means all bits. */
WEFT_API bool weft_colliders_add(weft_colliders colliders, weft_hitbox hitbox, uint64_t id,
                                 uint32_t groups);

/* Writes the ids of those that overlap `hitbox`, stops at `capacity`, and returns how many it
 * wrote. Their order is arbitrary, but the same on every run. */
WEFT_API size_t weft_colliders_overlapping(weft_colliders colliders, weft_hitbox hitbox,
                                           uint32_t mask, uint64_t *ids, size_t capacity);

/* The first that `moving` meets on its way, however fast it goes. */
WEFT_API bool weft_colliders_cast(weft_colliders colliders, weft_hitbox moving, weft_vec2 motion,
                                  uint32_t mask, weft_hit *hit);

/* The one whose centre is closest to `point`, and no further than `range`. `id` may be NULL. */
WEFT_API bool weft_colliders_nearest(weft_colliders colliders, weft_vec2 point, float range,
                                     uint32_t mask, uint64_t *id);

#endif
