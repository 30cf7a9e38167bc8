/* Swarm's recorded run, from the title to a victory and back. record.c says how to renew it. */
#include "bot.h"
#include "support.h"

enum {
    MAX_DRAWS = 8,
    SAMPLE_PERIOD = 600, /* frames */
    SAMPLE_FRAMES = 3,   /* in a row, so that some are drawn from what was retained */
    MAX_SAMPLES = 100,
    TEN_MINUTES = 10 * 60 * 60,
    /* Reviews of the scene fall on other frames in each lap, so other things are retained. A kept
     * array may then reach a new height, which has a ceiling. The rest of the engine, and the game,
     * get no such allowance: see assert_a_lap_leaves_nothing(). */
    SETTLING_BYTES = 16 * 1024
};

typedef struct lap {
    size_t frames, most_vertices;
    bool met_boss, won;
    uint64_t digests[MAX_SAMPLES];
    size_t samples;
} lap;

static uint64_t digest(weft_image image)
{
    uint64_t sum = 0;
    const uint8_t *bytes = (const uint8_t *)image.pixels;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height * 4; i++)
        sum = (sum ^ bytes[i]) * 0x100000001b3;
    return sum;
}

static void sample(lap *seen)
{
    const weft_stats *stats = weft_renderer_stats(engine);
    assert_true(weft_director_step(engine, 0));
    if (weft_renderer_batching(engine) == WEFT_BATCHING_FULL)
        assert_in_range(stats->draw_calls, 1, MAX_DRAWS);
    if (stats->vertices > seen->most_vertices)
        seen->most_vertices = stats->vertices;
    assert_true(seen->samples < MAX_SAMPLES);
    seen->digests[seen->samples++] = digest(picture());
    forget_picture();
    if (on_screen(engine, "play"))
        seen->met_boss |=
            weft_node_first_child(weft_node_find(weft_stage_top(engine), "world/boss")).id != 0;
}

static void start_replay(void)
{
    assert_true(weft_replay_play(engine, source_path("tests/demos/swarm/victory.replay")));
}

static lap finish_replay(void)
{
    lap seen = {0};
    for (; weft_replay_remaining(engine); seen.frames++) {
        bool first_of_victory = !seen.won && on_screen(engine, "won");
        seen.won |= first_of_victory;
        if (seen.frames % SAMPLE_PERIOD < SAMPLE_FRAMES || first_of_victory)
            sample(&seen);
        else
            assert_true(weft_director_update(engine, 0));
    }
    assert_true(seen.won);
    assert_true(on_screen(engine, "title"));
    return seen;
}

static lap first_lap(void)
{
    start_replay();
    assert_true(demo_start(&demo_swarm, engine, 0));
    return finish_replay();
}

/* At the plain level nothing is retained or reviewed, so laps are exactly alike. */
static void assert_a_lap_leaves_nothing(void)
{
    assert_true(weft_renderer_set_batching(engine, WEFT_BATCHING_PLAIN));
    start_replay();
    finish_replay();
    size_t bytes = heap.live_bytes;
    weft_stats before = *weft_renderer_stats(engine);
    start_replay();
    finish_replay();
    assert_int_equal(heap.live_bytes, bytes);
    assert_int_equal(weft_renderer_stats(engine)->textures, before.textures);
    assert_int_equal(weft_renderer_stats(engine)->buffers, before.buffers);
}

static void assert_flat_for_ten_minutes(size_t frames)
{
    size_t bytes = heap.live_bytes;
    weft_stats settled = *weft_renderer_stats(engine);
    while (frames < TEN_MINUTES) {
        start_replay();
        frames += finish_replay().frames;
        assert_in_range(heap.live_bytes, 1, bytes + SETTLING_BYTES);
        assert_int_equal(weft_renderer_stats(engine)->textures, settled.textures);
        assert_in_range(weft_renderer_stats(engine)->buffers, 1, settled.buffers);
    }
}

/* One test, so that each of the two runs is also the first lap of a check of memory. */
TEST(is_won_twice_with_the_same_frames_and_then_stays_flat)
{
    lap first = first_lap();
    assert_true(first.met_boss);
    assert_in_range(first.frames, 150 * 60, 240 * 60);
    assert_true(first.most_vertices > (size_t)4 * 3000);
    assert_a_lap_leaves_nothing();

    assert_int_equal(close_engine(NULL), 0);
    assert_int_equal(open_engine(NULL), 0);
    lap second = first_lap();
    assert_int_equal(second.samples, first.samples);
    assert_memory_equal(second.digests, first.digests, sizeof first.digests);
    assert_flat_for_ten_minutes(second.frames);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(is_won_twice_with_the_same_frames_and_then_stays_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
