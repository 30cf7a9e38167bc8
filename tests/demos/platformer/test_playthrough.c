/* Replays a whole game, from the title screen through three levels to victory. */
#include <weft/test.h>

#include "player.h"

enum {
    SAMPLE_EVERY = 45, /* frames */
    MAX_SAMPLES = 128,
    TEN_MINUTES = 600
};

static void start_replay(void)
{
    assert_true(weft_replay_play(engine, source_path("tests/demos/platformer/playthrough.txt")));
}

/* Draws the last of so many frames. False once the recording has ended. */
static bool replay_frames(size_t count)
{
    size_t remaining = weft_replay_remaining(engine);
    if (remaining == 0)
        return false;
    pass_frames((int)(count < remaining ? count : remaining) - 1);
    assert_true(weft_director_step(engine, 1.0f / 60));
    return true;
}

static void assert_won(void)
{
    assert_string_equal(screen_name(), "victory");
    assert_non_null(strstr(text_at("hud/result"), "Score 5510\n"));
}

TEST(wins_twice_with_the_same_frames)
{
    weft_image frames[MAX_SAMPLES];
    size_t count = 0;
    launch();
    start_replay();
    while (replay_frames(SAMPLE_EVERY)) {
        assert_true(count < MAX_SAMPLES);
        frames[count] = weft_renderer_read_pixels(engine);
        assert_true(count == 0 || !same_bytes(frames[count], frames[count - 1]));
        count++;
    }
    assert_won();

    relaunch();
    start_replay();
    for (size_t i = 0; i < count; i++) {
        assert_true(replay_frames(SAMPLE_EVERY));
        assert_true(same_bytes(picture(), frames[i]));
        weft_image_destroy(frames[i]);
    }
    assert_won();
}

TEST(takes_at_most_eight_draws)
{
    launch();
    start_replay();
    while (replay_frames(20))
        assert_in_range(weft_renderer_stats(engine)->draw_calls, 1, 8);
    assert_won();
}

TEST(every_level_of_batching_draws_it_alike)
{
    for (size_t frames = 80; frames < 4000; frames += 900) {
        relaunch();
        start_replay();
        replay_frames(frames);
        assert_true(weft_replay_stop(engine));
        assert_law_holds();
    }
}

static void assert_looks_like(const char *reference)
{
    /* Drivers differ at the edges of particles. */
    assert_true(
        weft_test_image(engine, &(weft_reference_desc){.path = source_path(reference),
                                                       .tolerance = {3, 200},
                                                       .update = getenv("WEFT_TEST_UPDATE")}));
}

TEST(looks_like_its_references)
{
    launch();
    start_replay();
    replay_frames(50);
    assert_looks_like("tests/demos/platformer/title.png");
    replay_frames(1900);
    assert_looks_like("tests/demos/platformer/cave.png");
}

/* The key that starts a game at the title screen starts another at the victory screen. */
static void win_a_game(void)
{
    start_replay();
    while (replay_frames(120))
        continue;
    assert_won();
}

TEST(ten_minutes_leave_memory_and_gl_objects_flat)
{
    launch();
    /* The first game starts at another screen, and ends with a new best score. */
    win_a_game();
    win_a_game();
    size_t settled_bytes = heap.live_bytes;
    weft_stats settled = *weft_renderer_stats(engine);

    double start = weft_director_time(engine);
    while (weft_director_time(engine) - start < TEN_MINUTES) {
        win_a_game();
        assert_int_equal(heap.live_bytes, settled_bytes);
        assert_int_equal(weft_renderer_stats(engine)->textures, settled.textures);
        assert_int_equal(weft_renderer_stats(engine)->buffers, settled.buffers);
    }
}

int main(void)
{
    unsetenv("WEFT_SAVE_FOLDER");
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(wins_twice_with_the_same_frames),
        ENGINE_TEST(takes_at_most_eight_draws),
        ENGINE_TEST(every_level_of_batching_draws_it_alike),
        ENGINE_TEST(looks_like_its_references),
        ENGINE_TEST(ten_minutes_leave_memory_and_gl_objects_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
