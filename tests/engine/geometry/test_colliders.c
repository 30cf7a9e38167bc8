/* Tests of hitboxes, and of collider sets against a brute-force search. */
#include "support.h"

#include <weft/collision.h>

static weft_hitbox circle(float x, float y, float radius)
{
    return weft_hitbox_circle((weft_vec2){x, y}, radius);
}

static weft_hitbox box(float x, float y, float width, float height)
{
    return weft_hitbox_rect((weft_rect){x, y, width, height});
}

TEST(shapes_that_only_touch_do_not_overlap)
{
    assert_true(weft_hitbox_overlaps(box(0, 0, 10, 10), box(9.5f, 9.5f, 4, 4)));
    assert_false(weft_hitbox_overlaps(box(0, 0, 10, 10), box(10, 0, 4, 4)));
    assert_true(weft_hitbox_overlaps(circle(0, 0, 3), circle(3, 4, 2.1f)));
    assert_false(weft_hitbox_overlaps(circle(0, 0, 3), circle(3, 4, 2)));
    assert_true(weft_hitbox_overlaps(box(0, 0, 10, 10), circle(13, 14, 5.1f)));
    assert_false(weft_hitbox_overlaps(box(0, 0, 10, 10), circle(13, 14, 4.9f)));
    assert_true(weft_hitbox_overlaps(box(0, 0, 10, 10), circle(5, 5, 0)));
}

TEST(a_cast_gives_the_place_and_the_normal)
{
    weft_hit hit;
    assert_true(weft_hitbox_cast(circle(-10, 3, 0), (weft_vec2){12, 0}, circle(0, 0, 5), &hit));
    assert_near(hit.fraction, 0.5f);
    assert_near(hit.point.x, -4);
    assert_near(hit.normal.x, -0.8f);
    assert_near(hit.normal.y, 0.6f);
    assert_true(weft_hitbox_cast(box(0, 20, 2, 2), (weft_vec2){0, -40}, box(0, 0, 10, 10), &hit));
    assert_true(hit.fraction == 0.25f && hit.normal.x == 0 && hit.normal.y == 1);
    assert_true(weft_hitbox_cast(circle(1, 1, 0), (weft_vec2){0}, circle(0, 0, 5), &hit));
    assert_true(hit.fraction == 0 && hit.normal.x == 0 && hit.normal.y == 0);
    assert_true(weft_hitbox_cast(circle(0, 5, 0), (weft_vec2){9, 0}, box(4, 0, 0, 10), NULL));
    /* Neither sliding along a side nor leaving it is a hit. */
    assert_false(weft_hitbox_cast(box(0, 10, 2, 2), (weft_vec2){9, 0}, box(0, 0, 10, 10), NULL));
    assert_false(weft_hitbox_cast(box(0, 10, 2, 2), (weft_vec2){0, 9}, box(0, 0, 10, 10), NULL));
}

static weft_hitbox random_hitbox(uint32_t *seed, float spread, float size)
{
    weft_hitbox h = {0};
    uint32_t kind = random_below(seed, 3);
    h.center.x = random_between(seed, -spread, spread);
    h.center.y = random_between(seed, -spread, spread);
    h.half_size.x = kind != 0 ? random_between(seed, 0, size) : 0;
    h.half_size.y = kind != 0 ? random_between(seed, 0, size) : 0;
    h.radius = kind != 1 ? random_between(seed, 0, size) : 0;
    return h;
}

static weft_hitbox moved(weft_hitbox h, weft_vec2 motion, float fraction)
{
    h.center = (weft_vec2){h.center.x + motion.x * fraction, h.center.y + motion.y * fraction};
    return h;
}

TEST(a_cast_stops_where_an_overlap_would_begin)
{
    uint32_t seed = 1;
    int hits = 0;
    for (int i = 0; i < 5000; i++) {
        weft_hitbox a = random_hitbox(&seed, 20, 5), b = random_hitbox(&seed, 10, 5);
        weft_vec2 motion = random_hitbox(&seed, 50, 0).center;
        weft_hit hit = {.fraction = 1};
        bool met = weft_hitbox_cast(a, motion, b, &hit);
        for (int step = 0; step < 100 && (float)step / 100 < hit.fraction - 1e-4f; step++)
            assert_false(weft_hitbox_overlaps(moved(a, motion, (float)step / 100), b));
        a.radius += 1e-3f;
        assert_true(!met || weft_hitbox_overlaps(moved(a, motion, hit.fraction), b));
        hits += met && hit.fraction > 0;
    }
    assert_true(hits > 300);
}

enum {
    CROWD = 600
};

typedef struct crowd {
    weft_colliders set;
    weft_hitbox hitboxes[CROWD];
    uint32_t count, mask;
} crowd;

static bool is_wanted(const crowd *c, uint32_t i)
{
    return !c->mask || c->mask & 1u << i % 3;
}

static size_t check_overlapping(const crowd *c, weft_hitbox probe)
{
    uint64_t ids[CROWD];
    int found[CROWD] = {0};
    size_t count = weft_colliders_overlapping(c->set, probe, c->mask, ids, CROWD);
    for (size_t i = 0; i < count; i++)
        found[ids[i]]++;
    for (uint32_t i = 0; i < c->count; i++)
        assert_int_equal(found[i], is_wanted(c, i) && weft_hitbox_overlaps(probe, c->hitboxes[i]));
    assert_int_equal(weft_colliders_overlapping(c->set, probe, c->mask, ids, 2),
                     count < 2 ? count : 2);
    return count;
}

static void check_cast(const crowd *c, weft_hitbox probe, weft_vec2 motion)
{
    weft_hit hit = {.fraction = 2}, each;
    float first = 2;
    for (uint32_t i = 0; i < c->count; i++) {
        if (is_wanted(c, i) && weft_hitbox_cast(probe, motion, c->hitboxes[i], &each))
            first = fminf(first, each.fraction);
    }
    assert_int_equal(weft_colliders_cast(c->set, probe, motion, c->mask, &hit), first < 2);
    assert_true(hit.fraction == first);
    assert_true(first == 2 || (weft_hitbox_cast(probe, motion, c->hitboxes[hit.id], &each) &&
                               each.fraction == first));
}

static void check_nearest(const crowd *c, weft_vec2 point, float range)
{
    uint64_t expected = CROWD, id = CROWD;
    double least = range;
    for (uint32_t i = 0; i < c->count; i++) {
        double distance =
            hypotf(c->hitboxes[i].center.x - point.x, c->hitboxes[i].center.y - point.y);
        expected = is_wanted(c, i) && distance <= least ? i : expected;
        least = expected == i ? distance : least;
    }
    assert_int_equal(weft_colliders_nearest(c->set, point, range, c->mask, &id), expected < CROWD);
    assert_int_equal(id, expected);
}

TEST(queries_find_what_testing_every_collider_finds)
{
    static const float spreads[] = {60, 700, 9000}, sizes[] = {4, 4, 4, 4, 4, 4, 30, 300};
    static crowd c;
    uint32_t seed = 2;
    size_t overlaps = 0;
    c.set = weft_colliders_create(engine);
    for (uint32_t round = 0; round < 24; round++) {
        const float spread = spreads[round % 3];
        weft_colliders_clear(c.set);
        c.count = round < 6 ? round : random_below(&seed, CROWD);
        for (uint32_t i = 0; i < c.count; i++) {
            c.hitboxes[i] =
                random_hitbox(&seed, i % 50 == 49 ? 1e8f : spread, sizes[i % (round % 2 ? 8 : 6)]);
            assert_true(weft_colliders_add(c.set, c.hitboxes[i], i, 1u << i % 3));
        }
        for (uint32_t i = 0; i < 100; i++) {
            weft_hitbox probe = random_hitbox(&seed, spread, sizes[i % 8]);
            c.mask = random_below(&seed, 8);
            overlaps += check_overlapping(&c, probe);
            check_cast(&c, probe, random_hitbox(&seed, i % 2 ? 20 : 3 * spread, 0).center);
            check_nearest(&c, probe.center, i % 2 ? 100 : INFINITY);
        }
    }
    assert_true(overlaps > 1000);
}

TEST(a_steady_crowd_allocates_nothing)
{
    weft_colliders set = weft_colliders_create(engine);
    uint32_t seed = 3;
    size_t calls = 0;
    for (int step = 0; step < 5; step++) {
        calls = step == 1 ? heap.calls : calls;
        weft_colliders_clear(set);
        for (uint64_t i = 0; i < 5000; i++)
            weft_colliders_add(set, random_hitbox(&seed, 1000, 6), i, 0);
        assert_true(weft_colliders_nearest(set, (weft_vec2){0}, 500, 0, NULL));
    }
    assert_int_equal(heap.calls, calls);
}

TEST(bad_hitboxes_and_stale_sets_are_refused)
{
    weft_colliders set = weft_colliders_create(engine);
    assert_fails(weft_colliders_add(set, circle(NAN, 0, 1), 0, 0), WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_colliders_add(set, box(0, 0, -1, 1), 0, 0), WEFT_ERROR_ARGUMENT, "negative");
    assert_fails(weft_colliders_cast(set, circle(0, 0, 1), (weft_vec2){INFINITY, 0}, 0, NULL),
                 WEFT_ERROR_ARGUMENT, "motion");
    assert_fails(weft_colliders_nearest(set, (weft_vec2){0}, NAN, 0, NULL), WEFT_ERROR_ARGUMENT,
                 "finite");
    assert_true(weft_colliders_destroy(set));
    assert_fails(weft_colliders_clear(set), WEFT_ERROR_HANDLE, "colliders");
    assert_fails(weft_colliders_clear((weft_colliders){0}), WEFT_ERROR_HANDLE, "colliders");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(shapes_that_only_touch_do_not_overlap),
        ENGINE_TEST(a_cast_gives_the_place_and_the_normal),
        ENGINE_TEST(a_cast_stops_where_an_overlap_would_begin),
        ENGINE_TEST(queries_find_what_testing_every_collider_finds),
        ENGINE_TEST(a_steady_crowd_allocates_nothing),
        ENGINE_TEST(bad_hitboxes_and_stale_sets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
