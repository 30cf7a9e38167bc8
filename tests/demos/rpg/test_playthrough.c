/* Replays a whole game, from the title screen to the ending. */
#include <weft/test.h>

#include "player.h"

enum {
    SAMPLE_EVERY = 240, /* frames */
    MAX_SAMPLES = 64
};

static void start_replay(void)
{
    launch();
    assert_true(weft_replay_play(engine, source_path(PLAYTHROUGH)));
}

/* Draws the last of so many frames. False once the recording has ended. */
static bool replay_frames(size_t count)
{
    const size_t remaining = weft_replay_remaining(engine);
    pass_frames((int)(count < remaining ? count : remaining) - 1);
    return remaining && weft_director_step(engine, 1.0f / 60);
}

/* WEFT_TEST_UPDATE makes its game the recording. */
TEST(the_bot_wins)
{
    launch();
    assert_true(weft_replay_record(engine, getenv("WEFT_TEST_UPDATE")
                                               ? source_path(PLAYTHROUGH)
                                               : scratch_path("rpg.replay")));
    win();
    assert_true(weft_replay_stop(engine));
}

TEST(the_recording_ends_twice_with_the_same_frames)
{
    weft_image frames[MAX_SAMPLES];
    size_t count = 0;
    for (start_replay(); replay_frames(SAMPLE_EVERY); count++) {
        assert_true(count < MAX_SAMPLES);
        frames[count] = weft_renderer_read_pixels(engine);
        assert_true(count == 0 || !same_bytes(frames[count], frames[count - 1]));
    }
    assert_string_equal(screen_name(), "ending");
    start_replay();
    for (size_t i = 0; i < count; i++) {
        assert_true(replay_frames(SAMPLE_EVERY));
        assert_true(same_bytes(picture(), frames[i]));
        weft_image_destroy(frames[i]);
    }
    assert_string_equal(screen_name(), "ending");
}

TEST(every_level_of_batching_draws_it_alike)
{
    for (size_t frames = 300; frames < 3000; frames += 1100) {
        start_replay();
        replay_frames(frames);
        assert_true(weft_replay_stop(engine));
        assert_law_holds();
    }
}

int main(void)
{
    unsetenv("WEFT_SAVE_FOLDER");
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_bot_wins),
        ENGINE_TEST(the_recording_ends_twice_with_the_same_frames),
        ENGINE_TEST(every_level_of_batching_draws_it_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
