/* The saved game, the keys and defeat. */
#include "player.h"

TEST(a_saved_game_and_a_chosen_key_outlast_the_engine)
{
    setenv("WEFT_SAVE_FOLDER", scratch_path(""), 1);
    launch();
    unsetenv("WEFT_SAVE_FOLDER");
    choose("New game");
    visit("smith", 0);
    const weft_vec2 place = hero_position();
    tap("escape");
    choose("Keys");
    choose("go_down");
    tap("w");
    tap("escape");
    choose("Save and leave");
    assert_string_equal(screen_name(), "title");

    setenv("WEFT_SAVE_FOLDER", scratch_path(""), 1);
    launch();
    unsetenv("WEFT_SAVE_FOLDER");
    choose("Continue");
    assert_string_equal(goal(), "Go north, to the cave");
    assert_near(hero_position().y, place.y);
    tap("w");
    assert_true(hero_position().y > place.y + 2);
    tap("s");
    assert_near(hero_position().y, place.y);
}

TEST(an_unarmed_hero_is_defeated_and_wakes_at_home)
{
    launch();
    choose("New game");
    go_through_exit();
    weft_input_set(engine, "arrow_up", 1);
    pass_frames(90);
    weft_input_set(engine, "arrow_up", 0);
    pass_frames(1800);
    assert_string_equal(screen_name(), "defeat");
    choose("Wake at home");
    assert_string_equal(screen_name(), "village");
}

int main(void)
{
    unsetenv("WEFT_SAVE_FOLDER");
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_saved_game_and_a_chosen_key_outlast_the_engine),
        ENGINE_TEST(an_unarmed_hero_is_defeated_and_wakes_at_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
