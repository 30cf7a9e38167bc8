/* weft_director_run() on the desktop. tests/export/ runs it in a browser. */
#include "support.h"

static void quit_at_the_third(weft_engine running, void *context)
{
    int *frames = context;
    if (++*frames == 3)
        assert_true(weft_engine_quit(running));
}

TEST(runs_until_the_game_quits)
{
    int frames = 0;
    weft_director_add_listener(engine, WEFT_EVENT_AFTER_DRAW, quit_at_the_third, &frames);
    assert_true(weft_director_run(engine));
    assert_int_equal(frames, 3);
    assert_near(weft_director_time(engine), 3 / 60.0);
}

TEST(ends_at_a_frame_that_fails)
{
    assert_true(weft_renderer_begin(engine, NULL));
    assert_fails(weft_director_run(engine), WEFT_ERROR_STATE, "inside a callback or a frame");
    assert_true(weft_renderer_end(engine));
}

static void run_again(weft_engine running, void *context)
{
    assert_true(weft_engine_quit(running));
    *(bool *)context = weft_director_run(running);
}

TEST(refuses_to_run_inside_a_callback)
{
    bool has_run = true;
    weft_director_add_listener(engine, WEFT_EVENT_AFTER_UPDATE, run_again, &has_run);
    assert_true(weft_director_update(engine, 0));
    assert_fails(has_run, WEFT_ERROR_STATE, "inside a callback");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(runs_until_the_game_quits),
        ENGINE_TEST(ends_at_a_frame_that_fails),
        ENGINE_TEST(refuses_to_run_inside_a_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
