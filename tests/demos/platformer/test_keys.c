/* The game in a window, with keys that xdotool presses through the X server. */
#include "player.h"

#include <spawn.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

enum {
    PATIENCE = 60 /* seconds */
};

static void xdotool(const char *words)
{
    char line[128], *arguments[16] = {0}, *rest = NULL;
    (void)snprintf(line, sizeof line, "xdotool %s", words);
    size_t count = 0;
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        arguments[count++] = word;

    pid_t child = 0;
    int status = -1;
    assert_int_equal(posix_spawnp(&child, "xdotool", NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

/* Steps evenly, so that no state passes unseen on a busy machine. */
static bool play_frame(time_t start)
{
    assert_true(time(NULL) - start < PATIENCE);
    return weft_engine_poll(engine) && weft_director_step(engine, 1.0f / 60) &&
           weft_engine_present(engine);
}

#define PLAY_UNTIL(condition)                                                                      \
    for (time_t start = time(NULL); !(condition);)                                                 \
    assert_true(play_frame(start))

TEST(real_keys_start_run_jump_pause_and_quit)
{
    engine = weft_engine_create(&(weft_engine_desc){.title = "Wick", .width = 384, .height = 216});
    root = weft_scene_root(engine);
    launch();
    PLAY_UNTIL(weft_director_time(engine) > 0.1);
    xdotool("search --sync --onlyvisible --name ^Wick$ windowfocus --sync");
    PLAY_UNTIL(weft_director_time(engine) > 0.6);

    xdotool("key Return");
    PLAY_UNTIL(on_screen("level"));
    weft_vec2 home = hero_position();
    xdotool("keydown Right");
    PLAY_UNTIL(score_shown() == 40);
    xdotool("keyup Right keydown space");
    PLAY_UNTIL(hero_position().y < home.y - 48);

    xdotool("keyup space key Escape");
    PLAY_UNTIL(on_screen("pause"));
    xdotool("key Down Down Return");
    PLAY_UNTIL(on_screen("title"));
    assert_string_equal(text_at("hud/best"), "Best 40");

    xdotool("key Down Return");
    for (time_t start = time(NULL); play_frame(start);)
        continue;
    assert_true(weft_engine_destroy(engine));
}

int main(void)
{
    setenv("WEFT_SAVE_FOLDER", scratch_path(""), 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    const struct CMUnitTest tests[] = {PLAIN_TEST(real_keys_start_run_jump_pause_and_quit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
