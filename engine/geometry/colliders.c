/* Sets of colliders, and the queries on them. */
#include "broad_phase.h"

#include "engine/base/failure.h"
#include "engine/base/pool.h"
#include "engine/base/services.h"
#include "engine/math/vec2.h"

enum {
    STRIDE = 64,      /* units of a cast that are searched at once, */
    MAX_STRIDES = 256 /* unless it is longer than this many */
};

static void release(weft_services *services, void *state)
{
    (void)services;
    weft_pool *sets = state;
    for (uint32_t i = 0; (i = weft_pool_next(sets, i));)
        weft_broad_phase_free(weft_pool_at(sets, i));
    weft_pool_free(sets);
}

static const weft_service colliders_service = {WEFT_SERVICE_COLLIDERS,
                                               .state_size = sizeof(weft_pool), .release = release};

weft_colliders weft_colliders_create(weft_engine engine)
{
    weft_services *services = weft_services_of(engine);
    weft_pool *sets = services ? weft_service_need(services, &colliders_service) : NULL;
    if (!sets)
        return (weft_colliders){0};
    if (!sets->engine)
        *sets = weft_pool_make(services->slot, "set of colliders", sizeof(weft_broad_phase));
    return (weft_colliders){weft_pool_id(sets, weft_pool_add(sets))};
}

static weft_pool *pool_of(weft_colliders colliders)
{
    return weft_service_state(colliders.id, &colliders_service);
}

/* NULL after a report. */
static weft_broad_phase *phase_of(weft_colliders colliders)
{
    const weft_pool *sets = pool_of(colliders);
    if (!sets)
        weft_report_handle(colliders.id, "set of colliders");
    uint32_t index = sets ? weft_pool_resolve(sets, colliders.id) : 0;
    return index ? weft_pool_at(sets, index) : NULL;
}

static const weft_broad_phase *sorted_phase_of(weft_colliders colliders)
{
    weft_broad_phase *phase = phase_of(colliders);
    return phase && (phase->is_sorted || weft_broad_phase_sort(phase)) ? phase : NULL;
}

bool weft_colliders_destroy(weft_colliders colliders)
{
    weft_broad_phase *phase = phase_of(colliders);
    if (!phase)
        return false;
    weft_broad_phase_free(phase);
    weft_pool_remove(pool_of(colliders), weft_id_index(colliders.id));
    return true;
}

bool weft_colliders_clear(weft_colliders colliders)
{
    weft_broad_phase *phase = phase_of(colliders);
    if (phase)
        weft_broad_phase_clear(phase);
    return phase != NULL;
}

static uint32_t or_all(uint32_t bits)
{
    return bits ? bits : UINT32_MAX;
}

bool weft_colliders_add(weft_colliders colliders, weft_hitbox hitbox, uint64_t id, uint32_t groups)
{
    weft_broad_phase *phase = phase_of(colliders);
    if (!phase || !weft_check_hitbox(&hitbox))
        return false;
    if (phase->added.count == WEFT_MAX_COLLIDERS)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the set is at its limit of %d colliders; is it cleared each step?",
                         WEFT_MAX_COLLIDERS);
    return weft_broad_phase_add(phase, (weft_collider){hitbox, or_all(groups), id});
}

static weft_box box_around(weft_vec2 center, weft_vec2 reach)
{
    return weft_box_make(center.x - reach.x, center.y - reach.y, center.x + reach.x,
                         center.y + reach.y);
}

typedef struct overlap_query {
    weft_hitbox hitbox;
    uint32_t mask;
    uint64_t *ids;
    size_t count, capacity;
} overlap_query;

WEFT_ALWAYS_INLINE bool gather(const weft_collider *next, const weft_collider *end, void *context)
{
    overlap_query *q = context;
    /* In a crowd, whether the next overlaps is a coin's toss, so no branch depends on it. */
    for (uint64_t unwanted; next < end && q->count < q->capacity; next++) {
        bool wanted = weft_hitboxes_overlap(&q->hitbox, &next->hitbox);
        wanted &= (next->groups & q->mask) != 0;
        uint64_t *places[] = {&unwanted, &q->ids[q->count]};
        *places[wanted] = next->id;
        q->count += wanted;
    }
    return q->count < q->capacity;
}

size_t weft_colliders_overlapping(weft_colliders colliders, weft_hitbox hitbox, uint32_t mask,
                                  uint64_t *ids, size_t capacity)
{
    const weft_broad_phase *phase = sorted_phase_of(colliders);
    if (!phase || !weft_check_hitbox(&hitbox) || !capacity)
        return 0;
    if (!ids)
        return weft_fail(WEFT_ERROR_ARGUMENT, "room for %zu ids was promised, but NULL given",
                         capacity);
    overlap_query q = {hitbox, or_all(mask), ids, 0, capacity};
    weft_broad_phase_search(phase, box_around(hitbox.center, weft_hitbox_reach(&hitbox)), q.mask,
                            gather, &q);
    return q.count;
}

typedef struct cast_query {
    weft_hitbox moving;
    weft_vec2 motion;
    uint32_t mask;
    f32x4 stride_reach;
    weft_hit first;
} cast_query;

WEFT_ALWAYS_INLINE bool find_first(const weft_collider *next, const weft_collider *end,
                                   void *context)
{
    cast_query *q = context;
    for (weft_hit hit; next < end; next++) {
        weft_box box = box_around(next->hitbox.center, weft_hitbox_reach(&next->hitbox));
        if (weft_box_overlaps(box, q->stride_reach) && next->groups & q->mask &&
            weft_hitbox_sweep(&q->moving, q->motion, &next->hitbox, &hit) &&
            hit.fraction < q->first.fraction) {
            q->first = hit;
            q->first.id = next->id;
        }
    }
    return true;
}

bool weft_colliders_cast(weft_colliders colliders, weft_hitbox moving, weft_vec2 motion,
                         uint32_t mask, weft_hit *hit)
{
    const weft_broad_phase *phase = sorted_phase_of(colliders);
    if (!phase || !weft_check_hitbox(&moving) || !weft_check_motion(motion))
        return false;
    cast_query q = {moving, motion, or_all(mask), .first.fraction = INFINITY};
    const weft_vec2 from = moving.center, reach = weft_hitbox_reach(&moving);
    const float length = fabsf(motion.x) + fabsf(motion.y);
    const int strides = length < STRIDE * MAX_STRIDES ? 1 + (int)length / STRIDE : MAX_STRIDES;
    weft_box behind = box_around(from, reach);
    float searched = 0;
    for (int i = 1; i <= strides && q.first.fraction > searched; i++) {
        searched = (float)i / (float)strides;
        weft_box ahead = box_around(vec2_along(from, motion, searched), reach);
        weft_box stride = weft_box_pad(weft_box_union(behind, ahead), length * 0x1p-20f);
        q.stride_reach = weft_box_query(stride);
        weft_broad_phase_search(phase, stride, q.mask, find_first, &q);
        behind = ahead;
    }
    if (hit && q.first.fraction <= 1)
        *hit = q.first;
    return q.first.fraction <= 1;
}

typedef struct nearest_query {
    weft_vec2 point;
    uint32_t mask;
    float squared_range;
    const weft_collider *nearest;
} nearest_query;

WEFT_ALWAYS_INLINE bool find_nearest(const weft_collider *next, const weft_collider *end,
                                     void *context)
{
    nearest_query *q = context;
    for (; next < end; next++) {
        float x = next->hitbox.center.x - q->point.x, y = next->hitbox.center.y - q->point.y;
        if (x * x + y * y <= q->squared_range && next->groups & q->mask) {
            q->squared_range = x * x + y * y;
            q->nearest = next;
        }
    }
    return true;
}

bool weft_colliders_nearest(weft_colliders colliders, weft_vec2 point, float range, uint32_t mask,
                            uint64_t *id)
{
    const weft_broad_phase *phase = sorted_phase_of(colliders);
    range = range > WEFT_FARTHEST_HITBOX ? WEFT_FARTHEST_HITBOX : range;
    if (!phase || !weft_check_hitbox(&(weft_hitbox){point, .radius = range}))
        return false;
    nearest_query q = {point, or_all(mask), 0, NULL};
    /* In widening circles, since in a crowd the nearest is close by. */
    for (float radius = 0; !q.nearest;) {
        radius = fminf(radius * 4 + STRIDE, range);
        q.squared_range = radius * radius;
        weft_broad_phase_search(phase, box_around(point, (weft_vec2){radius, radius}), q.mask,
                                find_nearest, &q);
        if (radius == range)
            break;
    }
    if (id && q.nearest)
        *id = q.nearest->id;
    return q.nearest != NULL;
}
