/* Swarm's screens and rules, as a player meets them. */
#include <weft/test.h>

#include "bot.h"
#include "support.h"

#include "swarm/vectors.h"

#include <sys/stat.h>

static void wait_frames(int frames)
{
    while (frames-- > 0)
        assert_true(weft_director_update(engine, 1.0f / 60));
}

static void hold(const char *control, int frames)
{
    assert_true(weft_input_set(engine, control, 1));
    wait_frames(frames);
    assert_true(weft_input_set(engine, control, 0));
    wait_frames(1);
}

static void launch(int count)
{
    assert_true(weft_engine_resize(engine, 320, 180));
    assert_true(demo_start(&demo_swarm, engine, count));
    wait_frames(1);
}

static void relaunch(void)
{
    assert_int_equal(close_engine(NULL), 0);
    assert_int_equal(open_engine(NULL), 0);
    launch(0);
}

static weft_node find(const char *path)
{
    weft_node node = weft_node_find(weft_stage_top(engine), path);
    assert_true(node.id);
    return node;
}

static int number_in(weft_node label)
{
    const char *text = weft_label_text(label);
    return (int)strtol(text + strcspn(text, "0123456789"), NULL, 10);
}

/* Takes the first card of each deal, but never moves. Gives the score. */
static int idle_until_lost(void)
{
    weft_node score = find("world/hud/score");
    for (int second = 0; !on_screen(engine, "lost"); second++) {
        assert_true(second < 150);
        if (on_screen(engine, "grow"))
            hold("enter", 1);
        wait_frames(60);
    }
    return number_in(score);
}

static void assert_looks_like(const char *reference)
{
    draw();
    assert_true(
        weft_test_image(engine, &(weft_reference_desc){.path = source_path(reference),
                                                       .tolerance = {24, 60},
                                                       .update = getenv("WEFT_TEST_UPDATE")}));
    assert_law_holds();
}

TEST(the_title_and_the_swarm_look_as_they_should)
{
    launch(0);
    assert_looks_like("tests/demos/swarm/title.png");
    launch(1500);
    wait_frames(200);
    assert_looks_like("tests/demos/swarm/swarm.png");
}

TEST(a_player_who_stays_still_loses_and_can_play_again)
{
    launch(0);
    hold("enter", 1);
    assert_true(idle_until_lost() > 0);
    wait_frames(30);
    hold("enter", 1);
    assert_true(on_screen(engine, "play"));
    assert_int_equal(number_in(find("world/hud/score")), 0);
}

TEST(pausing_stops_the_play_until_it_is_resumed)
{
    launch(300);
    weft_node hero = find("world/hero"), clock = find("world/hud/clock");
    const char *const keys[][2] = {{"escape", "escape"}, {"p", "p"}, {"pad_start", "pad_a"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        hold(keys[i][0], 1);
        assert_true(on_screen(engine, "pause"));
        float x = weft_node_position(hero).x;
        hold("d", 120);
        assert_true(weft_node_position(hero).x == x);
        assert_string_equal(weft_label_text(clock), "0:00");

        hold(keys[i][1], 1);
        assert_true(on_screen(engine, "play"));
        hold("d", 8);
        assert_true(weft_node_position(hero).x > x + 10);
    }
}

TEST(a_controller_starts_swims_dashes_and_aims)
{
    launch(0);
    hold("pad_a", 1);
    weft_node hero = find("world/hero");
    hold("stick_left", 30);
    float swum = -weft_node_position(hero).x;
    assert_true(swum > 80 && swum < 130);
    hold("pad_a", 15);
    assert_true(-weft_node_position(hero).x > swum + 180);

    hold("right_stick_down", 60);
    weft_node shot = weft_node_first_child(find("world/shots"));
    assert_true(shot.id);
    for (; shot.id; shot = weft_node_next_sibling(shot))
        assert_float_equal(weft_node_rotation(shot), 90, 10);
}

TEST(growing_offers_cards_that_ignore_a_key_meant_for_play)
{
    launch(0);
    hold("enter", 1);
    weft_node level = find("world/hud/level");
    for (int frame = 0; !on_screen(engine, "grow"); frame++) {
        assert_true(frame < 30 * 60);
        bot_play(engine, frame);
        wait_frames(1);
    }
    hold("space", 1);
    assert_true(on_screen(engine, "grow"));
    wait_frames(30);
    hold("space", 1);
    assert_true(on_screen(engine, "play"));
    assert_int_equal(number_in(level), 2);
}

TEST(a_held_swarm_keeps_its_size_and_does_not_pile_up)
{
    static weft_vec2 places[2000];
    launch(COUNT_OF(places));
    wait_frames(900);
    size_t count = 0, stacked = 0;
    weft_node enemy = weft_node_first_child(find("world/enemies"));
    for (; enemy.id && count < COUNT_OF(places); enemy = weft_node_next_sibling(enemy))
        places[count++] = weft_node_position(enemy);
    assert_false(enemy.id);
    assert_in_range(count, COUNT_OF(places) - 50, COUNT_OF(places));
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++)
            stacked += within(places[i], places[j], 6);
    }
    assert_in_range(stacked, 0, count / 25);
}

TEST(the_best_score_survives_a_restart_and_an_interrupted_write)
{
    assert_int_equal(mkdir(scratch_path("saves"), 0700), 0);
    assert_int_equal(setenv("WEFT_SAVE_FOLDER", scratch_path("saves"), 1), 0);
    launch(0);
    assert_int_equal(number_in(find("panel/best")), 0);
    hold("enter", 1);
    int score = idle_until_lost();
    relaunch();
    assert_int_equal(number_in(find("panel/best")), score);

    weft_save save = weft_save_open(engine, &(weft_save_desc){.game = "weft-swarm"});
    assert_true(weft_save_set_number(save, "best", 7) && weft_save_write(save));
    hold("enter", 1);
    obstruct_writes(weft_save_path(save));
    score = idle_until_lost();
    allow_writes();
    assert_true(score > 7);
    assert_int_equal(forgive_failures(), 1);
    size_t size;
    char *kept = read_whole_file(weft_save_path(save), &size);
    assert_int_equal(strtol(strchr(strstr(kept, "best"), ':') + 1, NULL, 10), 7);
    free(kept);

    /* The engine tries again when it ends. */
    relaunch();
    assert_int_equal(number_in(find("panel/best")), score);
    assert_int_equal(unsetenv("WEFT_SAVE_FOLDER"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_title_and_the_swarm_look_as_they_should),
        ENGINE_TEST(a_player_who_stays_still_loses_and_can_play_again),
        ENGINE_TEST(pausing_stops_the_play_until_it_is_resumed),
        ENGINE_TEST(a_controller_starts_swims_dashes_and_aims),
        ENGINE_TEST(growing_offers_cards_that_ignore_a_key_meant_for_play),
        ENGINE_TEST(a_held_swarm_keeps_its_size_and_does_not_pile_up),
        ENGINE_TEST(the_best_score_survives_a_restart_and_an_interrupted_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
