/* The best score outlives the game, however it ends. */
#include "player.h"

#include <sys/stat.h>
#include <unistd.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#endif

static void launch_saving_in(const char *folder)
{
    assert_int_equal(mkdir(scratch_path(folder), 0700), 0);
    assert_int_equal(setenv("WEFT_SAVE_FOLDER", scratch_path(folder), 1), 0);
    launch();
}

static int best_after_restart(void)
{
    relaunch();
    return (int)strtol(text_at("hud/best") + strlen("Best "), NULL, 10);
}

/* Runs through the row of coins for so long, and goes back to the title screen. */
static int collect_and_leave(int frames)
{
    press_play();
    hold("arrow_right", true);
    pass_frames(frames);
    hold("arrow_right", false);
    tap("escape");
    int score = score_shown();
    tap("arrow_up");
    tap("enter");
    assert_string_equal(screen_name(), "title");
    return score;
}

TEST(only_a_better_score_replaces_it)
{
    launch_saving_in("better");
    assert_int_equal(best_after_restart(), 0);
    assert_int_equal(collect_and_leave(42), 20);
    assert_int_equal(best_after_restart(), 20);
    assert_int_equal(collect_and_leave(34), 10);
    assert_int_equal(best_after_restart(), 20);
    assert_int_equal(collect_and_leave(80), 40);
    assert_int_equal(best_after_restart(), 40);
}

#ifndef _WIN32
/* Has a copy of this process play on, and be killed once it has written so much of a file. */
static void die_writing(rlim_t bytes)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        (void)signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
        for (int frame = 0; frame < 90; frame++)
            weft_director_update(engine, 1.0f / 60);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), SIGXFSZ);
}

TEST(an_interrupted_write_leaves_the_old_one)
{
    launch_saving_in("interrupted");
    assert_int_equal(collect_and_leave(42), 20);
    for (rlim_t bytes = 0; bytes <= 20; bytes += 10) {
        press_play();
        lose_every_heart();
        die_writing(bytes);
        assert_int_equal(best_after_restart(), 20);
    }
    assert_string_equal(warnings(), "");

    press_play();
    lose_every_heart();
    int score = score_shown();
    assert_true(score > 20);
    pass_frames(90);
    assert_non_null(strstr(text_at("hud/result"), "A new best"));
    assert_int_equal(best_after_restart(), score);
}
#endif

TEST(a_save_that_cannot_be_opened_does_not_stop_the_game)
{
    const char later[] = "{\"weft_save\": 2}";
    launch_saving_in("later");
    write_scratch("later/wick.json", later, strlen(later));
    assert_int_equal(best_after_restart(), 0);
    assert_int_equal(collect_and_leave(42), 20);
    assert_fails(false, WEFT_ERROR_UNSUPPORTED, "wick.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(only_a_better_score_replaces_it),
#ifndef _WIN32
        ENGINE_TEST(an_interrupted_write_leaves_the_old_one),
#endif
        ENGINE_TEST(a_save_that_cannot_be_opened_does_not_stop_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
