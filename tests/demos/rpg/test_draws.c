/* Counts the draw calls of every frame of the recorded game. */
#include "player.h"

TEST(no_frame_takes_over_twelve_draws)
{
    launch();
    assert_true(weft_replay_play(engine, source_path(PLAYTHROUGH)));
    size_t most = 0;
    while (weft_replay_remaining(engine)) {
        const size_t draws = draw()->draw_calls;
        assert_in_range(draws, 1, 12);
        most = draws > most ? draws : most;
    }
    assert_string_equal(screen_name(), "ending");
    print_message("# at most %d draws\n", (int)most);
}

int main(void)
{
    unsetenv("WEFT_SAVE_FOLDER");
    setenv("LP_NO_RAST", "1", 1); /* llvmpipe then fills no pixels */
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(no_frame_takes_over_twelve_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
