/* The hash map, the sort and pools, each checked against a simpler way to get the same answer. */
#include "support.h"

#include "engine/base/hash_map.h"
#include "engine/base/heap.h"
#include "engine/base/pool.h"
#include "engine/base/sort.h"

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

TEST(a_pool_finds_an_item_by_its_whole_key_until_it_is_revoked_or_removed)
{
    weft_pool pool = weft_pool_make(weft_process.engines, "asset", 1);
    const weft_pool_key keys[] = {{"a.png", 0}, {"a.png", 1}, {"b.png", 0}};
    assert_int_equal(weft_pool_add(&pool), 1); /* has no key */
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
        PLAIN_TEST(the_map_agrees_with_a_table_under_heavy_collision),
        PLAIN_TEST(the_sort_is_stable_at_every_size),
        PLAIN_TEST(float_keys_order_as_floats_do),
        PLAIN_TEST(a_pool_finds_an_item_by_its_whole_key_until_it_is_revoked_or_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
