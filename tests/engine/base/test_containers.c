/* The map, the sort, pools, paths and angles, each against a simpler way to get the same answer. */
#include "support.h"

#include "engine/base/hash_map.h"
#include "engine/base/heap.h"
#include "engine/base/pool.h"
#include "engine/base/sort.h"
#include "engine/io/path.h"
#include "engine/math/sincos.h"

static bool holds(const weft_hash_map *map, uint32_t hash, uint32_t index)
{
    weft_hash_map_search search = weft_hash_map_find(map, hash);
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        if (found == index)
            return true;
    }
    return false;
}

TEST(the_map_agrees_with_a_table_under_heavy_collision)
{
    weft_hash_map map = {0};
    bool present[200] = {0};
    uint32_t seed = 1;
    for (int step = 0; step < 3000; step++) {
        uint32_t index = 1 + random_below(&seed, 199);
        if (present[index])
            weft_hash_map_remove(&map, UINT32_MAX - index % 37, index);
        else
            assert_true(weft_hash_map_insert(&map, UINT32_MAX - index % 37, index));
        present[index] = !present[index];
        for (uint32_t i = 1; i < 200; i++)
            assert_int_equal(holds(&map, UINT32_MAX - i % 37, i), present[i]);
    }
    weft_hash_map_free(&map);
}

TEST(the_sort_is_stable_at_every_size)
{
    weft_sort_pairs pairs = {0}, scratch = {0};
    uint32_t seed = 2;
    for (uint32_t count = 0; count < 3000; count = 2 * count + 1) {
        uint64_t sum = 0;
        pairs.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint64_t key = (uint64_t)random_below(&seed, 8) << 61;
            assert_true(
                weft_array_push(&pairs, (weft_sort_pair){key | random_below(&seed, 5) << 9, i}));
            sum += i;
        }
        assert_true(weft_sort(&pairs, &scratch));
        for (uint32_t i = 0; i < count; i++) {
            const weft_sort_pair *pair = &pairs.items[i];
            sum -= pair->value;
            assert_true(!i || pair[-1].key < pair->key ||
                        (pair[-1].key == pair->key && pair[-1].value < pair->value));
        }
        assert_int_equal(sum, 0);
    }
    weft_array_free(&pairs);
    weft_array_free(&scratch);
}

TEST(float_keys_order_as_floats_do)
{
    const float rising[] = {-1e30f, -2, -1e-30f, 0, 1e-30f, 2, 1e30f};
    for (size_t i = 1; i < COUNT_OF(rising); i++)
        assert_true(weft_float_key(rising[i - 1]) < weft_float_key(rising[i]));
    assert_int_equal(weft_float_key(-0.0f), weft_float_key(0));
}

TEST(paths_are_joined_and_cleaned)
{
    static const char *const cases[][3] = {
        {"a/b.json", "c.png", "a/c.png"},
        {"a/b.json", "..\\art\\c.png", "art/c.png"},
        {"b.json", "./x//c.png", "x/c.png"},
        {"../b.json", "../c.png", "../../c.png"},
        {"a/b.json", "/abs/c.png", "/abs/c.png"},
        {"/b.json", "../c.png", "/../c.png"},
        {"a\\b c\\d.json", "図.png", "a/b c/図.png"},
        {"a/b.json", "", "a/"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *path = weft_path_relative_to_file(cases[i][0], cases[i][1]);
        assert_string_equal(path, cases[i][2]);
        weft_free(path);
    }
}

TEST(the_compass_is_close_everywhere_and_exact_at_right_angles)
{
    weft_sincos_table compass;
    weft_sincos_table_fill(&compass);
    uint32_t seed = 3;
    float lanes[4];
    for (int i = 0; i < 20000; i++) {
        float degrees = random_between(&seed, -1, 1) * (i % 2 ? 400.0f : i % 4 ? 9e4f : 1e9f);
        double radians = fmod(degrees, 360) * 3.14159265358979323846 / 180;
        f32x4_store(lanes, weft_sincos_lookup(&compass, degrees));
        assert_true(fabs(lanes[0] - cos(radians)) < 5e-7 && fabs(lanes[1] - sin(radians)) < 5e-7);
    }
    for (int quarter = -9; quarter <= 9; quarter++) {
        f32x4_store(lanes, weft_sincos_lookup(&compass, 90 * (float)quarter));
        assert_true((lanes[0] == (const float[]){1, 0, -1, 0}[quarter & 3]));
        assert_true((lanes[1] == (const float[]){0, 1, 0, -1}[quarter & 3]));
    }
}

TEST(vectors_turn_clockwise_and_zero_has_no_direction)
{
    weft_vec2 v = weft_vec2_rotate((weft_vec2){3, 4}, 90);
    assert_true(v.x == -4 && v.y == 3);
    assert_near(weft_vec2_angle((weft_vec2){0, 2}), 90);
    assert_near(weft_vec2_normalize(v).x, -0.8f);
    assert_near(weft_vec2_length(weft_vec2_lerp(v, (weft_vec2){0, 0}, 0.2f)), 4);
    assert_near(weft_vec2_normalize((weft_vec2){0, 0}).x, 0);
}

TEST(transforms_compose_inner_first_and_invert)
{
    const weft_affine turn = {0, 2, -2, 0, 0, 0}, move = {1, 0, 0, 1, 10, 0};
    weft_affine both = weft_affine_multiply(turn, move), inverse;
    weft_vec2 there = weft_affine_apply(both, (weft_vec2){1, 3});
    assert_true(there.x == -6 && there.y == 22);
    assert_true(weft_affine_invert(both, &inverse));
    weft_vec2 back = weft_affine_apply(inverse, there);
    assert_true(back.x == 1 && back.y == 3);
    assert_fails(weft_affine_invert((weft_affine){1, 2, 2, 4, 0, 0}, &inverse), WEFT_ERROR_ARGUMENT,
                 "no inverse");
}

TEST(a_turned_vector_is_right_to_the_last_digit_or_two)
{
    for (int i = -8000; i <= 8000; i++) {
        float degrees = (float)i * 0.137f;
        double radians = (double)degrees * 3.14159265358979323846 / 180;
        weft_vec2 v = weft_vec2_rotate((weft_vec2){1, 0}, degrees);
        assert_true(fabs(v.x - cos(radians)) < 1e-7 && fabs(v.y - sin(radians)) < 1e-7);
    }
}

TEST(a_pool_finds_an_item_by_its_whole_key_until_it_is_revoked_or_removed)
{
    weft_pool pool = weft_pool_make(weft_process.engines, "asset", 1);
    const weft_pool_key keys[] = {{"a.png", 0}, {"a.png", 1}, {"b.png", 0}};
    assert_int_equal(weft_pool_add(&pool), 1); /* never filed */
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(weft_pool_find(&pool, keys[i]), 0);
        assert_true(weft_pool_set_key(&pool, weft_pool_add(&pool), keys[i]));
        assert_int_equal(weft_pool_find(&pool, keys[i]), i + 2);
    }
    weft_pool_revoke(&pool, 2);
    weft_pool_remove(&pool, 4);
    assert_int_equal(weft_pool_add(&pool), 4);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(weft_pool_find(&pool, keys[i]), i == 1 ? 3 : 0);
    weft_pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(vectors_turn_clockwise_and_zero_has_no_direction),
        PLAIN_TEST(the_map_agrees_with_a_table_under_heavy_collision),
        PLAIN_TEST(the_sort_is_stable_at_every_size),
        PLAIN_TEST(float_keys_order_as_floats_do),
        PLAIN_TEST(a_pool_finds_an_item_by_its_whole_key_until_it_is_revoked_or_removed),
        PLAIN_TEST(paths_are_joined_and_cleaned),
        PLAIN_TEST(the_compass_is_close_everywhere_and_exact_at_right_angles),
        PLAIN_TEST(transforms_compose_inner_first_and_invert),
        PLAIN_TEST(a_turned_vector_is_right_to_the_last_digit_or_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
