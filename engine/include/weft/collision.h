/* Collision queries: overlap tests, and casts of rays and shapes. They need no scene, and nothing
 * here moves a node or keeps a velocity. For collisions with tile maps, see tile_collision.h.
 * Shapes that only touch do not overlap. Positions, sizes and motions are limited to 1e9 on each
 * axis. */
#ifndef WEFT_COLLISION_H
#define WEFT_COLLISION_H

#include <weft/engine.h>

/* An axis-aligned box, expanded on every side by a radius. It can describe a box, a circle, a
 * capsule or a point. */
typedef struct weft_hitbox {
    weft_vec2 center, half_size;
    float radius;
} weft_hitbox;

WEFT_INLINE weft_hitbox weft_hitbox_circle(weft_vec2 center, float radius)
{
    weft_hitbox circle = {center, {0, 0}, radius};
    return circle;
}

WEFT_INLINE weft_hitbox weft_hitbox_rect(weft_rect rect)
{
    weft_vec2 half = {rect.width / 2, rect.height / 2};
    weft_hitbox box = {{rect.x + half.x, rect.y + half.y}, half, 0};
    return box;
}

/* Where a cast hit something. A cast that starts inside its target has a fraction and a normal of
 * zero. */
typedef struct weft_hit {
    float fraction;   /* of the motion, from 0 to 1 */
    weft_vec2 point;  /* the end of the ray, or the moving hitbox's centre, at the hit */
    weft_vec2 normal; /* of the surface; its length is 1 */
    uint64_t id;      /* of the collider, or the tile */
    weft_cell cell;   /* of the tile */
} weft_hit;

WEFT_API bool weft_hitbox_overlaps(weft_hitbox a, weft_hitbox b);

/* Whether `moving` hits `target` as it moves by `motion`. To cast a ray, move a point. In every
 * cast, `hit` may be NULL, and a miss leaves it unchanged. */
WEFT_API bool weft_hitbox_cast(weft_hitbox moving, weft_vec2 motion, weft_hitbox target,
                               weft_hit *hit);

/* A set of hitboxes, sorted into a grid for fast queries. It belongs to the engine, not to a scene.
 * For objects that move, clear the set and add them again in every step: that is the fast path, and
 * it allocates nothing once the set has grown. */
typedef struct weft_colliders {
    uint64_t id;
} weft_colliders;

WEFT_API weft_colliders weft_colliders_create(weft_engine engine);
WEFT_API bool weft_colliders_destroy(weft_colliders colliders);
WEFT_API bool weft_colliders_clear(weft_colliders colliders);

/* `id` is any value that you choose, such as an index or a node's id. Each bit of `groups` is a
 * collision group. A query finds the colliders that share a bit with its `mask`. In both, 0 means
 * all bits. */
WEFT_API bool weft_colliders_add(weft_colliders colliders, weft_hitbox hitbox, uint64_t id,
                                 uint32_t groups);

/* Writes the ids of up to `capacity` colliders that overlap `hitbox`, and returns how many it
 * wrote. Their order is arbitrary, but is the same in every run. */
WEFT_API size_t weft_colliders_overlapping(weft_colliders colliders, weft_hitbox hitbox,
                                           uint32_t mask, uint64_t *ids, size_t capacity);

/* Finds the first collider that `moving` hits, however long the motion is. */
WEFT_API bool weft_colliders_cast(weft_colliders colliders, weft_hitbox moving, weft_vec2 motion,
                                  uint32_t mask, weft_hit *hit);

/* Finds the collider whose centre is closest to `point`, within `range`. `id` may be NULL. */
WEFT_API bool weft_colliders_nearest(weft_colliders colliders, weft_vec2 point, float range,
                                     uint32_t mask, uint64_t *id);

#endif
