/* The forest demo on either side of 65,535 indices, and far past 65,535 vertices. */
#include "demos.h"
#include "support.h"

enum {
    VERTICES = 1792,
    INDICES = 5832
};

_Static_assert(11 * INDICES <= 65535 && 12 * INDICES > 65535, "the twelfth is the one that tells");

static void check_forest(int count, size_t max_draws)
{
    const demo *const *forest = demos;
    while (strcmp((*forest)->name, "forest") != 0)
        forest++;
    weft_vec2 half = {(float)(*forest)->width / 2, (float)(*forest)->height / 2};
    assert_true(weft_engine_resize(engine, (int)half.x, (int)half.y) &&
                weft_node_set_scale(root, (weft_vec2){0.5f, 0.5f}) &&
                demo_start(*forest, engine, count) && weft_director_update(engine, 0.7f));
    const weft_batching levels[] = {WEFT_BATCHING_CONSECUTIVE, WEFT_BATCHING_FULL};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        weft_renderer_set_batching(engine, levels[i]);
        const weft_stats *stats = draw();
        assert_int_equal(stats->vertices, count * VERTICES);
        assert_int_equal(stats->indices, count * INDICES);
        assert_in_range(stats->draw_calls, 1, max_draws);
    }
    assert_law_holds();
}

TEST(eleven_creatures_are_one_draw)
{
    check_forest(11, 1);
    assert_non_null(
        strstr(weft_inspector_describe(engine, WEFT_DESCRIBE_DRAWS), " 68      1792      5832  "));
}

TEST(twelve_creatures_are_one_draw)
{
    check_forest(12, 1);
}

TEST(thirteen_creatures_are_one_draw)
{
    check_forest(13, 1);
}

TEST(two_hundred_take_no_more_draws_than_their_vertices_need)
{
    check_forest(200, (200 * VERTICES + 65534) / 65535);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(eleven_creatures_are_one_draw),
        ENGINE_TEST(twelve_creatures_are_one_draw),
        ENGINE_TEST(thirteen_creatures_are_one_draw),
        ENGINE_TEST(two_hundred_take_no_more_draws_than_their_vertices_need),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
