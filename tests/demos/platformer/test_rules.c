/* The controls, pausing and losing, at the start of the first level. */
#include "player.h"

static const float GROUND = 208, LEDGE = 192, TILE = 16;

static void begin(void)
{
    launch();
    press_play();
}

static float height_of_jump(int frames_held)
{
    float top = GROUND;
    for (int frame = 0; frame < 60; frame++) {
        hold("space", frame < frames_held);
        pass_frames(1);
        top = fminf(top, hero_position().y);
    }
    assert_near(hero_position().y, GROUND);
    return GROUND - top;
}

TEST(a_longer_press_jumps_higher)
{
    begin();
    float hop = height_of_jump(1), middle = height_of_jump(8), full = height_of_jump(50);
    assert_true(hop > TILE && hop < 1.5f * TILE);
    assert_true(middle > hop + 10 && middle < full - 10);
    assert_true(full > 3 * TILE && full < 4 * TILE);
}

static bool jumps_again_if_pressed_at(float height)
{
    hold("space", true);
    pass_frames(23);
    hold("space", false);
    for (int frame = 0; frame < 60 && hero_position().y < GROUND - height; frame++)
        pass_frames(1);
    hold("space", true);
    pass_frames(25);
    bool jumped = hero_position().y < GROUND - TILE;
    hold("space", false);
    pass_frames(60);
    return jumped;
}

TEST(a_press_just_before_landing_is_remembered)
{
    begin();
    assert_true(jumps_again_if_pressed_at(20));
    assert_false(jumps_again_if_pressed_at(52));
}

static bool jumps_after_leaving_the_ledge(int frames_late)
{
    hold("arrow_right", true);
    pass_frames(90);
    tap("space");
    pass_frames(20);
    assert_near(hero_position().y, LEDGE);
    hold("arrow_right", false);
    hold("arrow_left", true);
    for (int frame = 0; frame < 60 && hero_position().y <= LEDGE; frame++)
        pass_frames(1);
    pass_frames(frames_late);

    float before = hero_position().y;
    assert_true(before > LEDGE && before < GROUND);
    tap("space");
    return hero_position().y < before;
}

TEST(a_press_just_after_a_ledge_still_jumps)
{
    begin();
    assert_true(jumps_after_leaving_the_ledge(2));
    relaunch();
    press_play();
    assert_false(jumps_after_leaving_the_ledge(6));
}

TEST(the_edge_of_the_map_is_a_wall)
{
    begin();
    hold("a", true);
    pass_frames(120);
    assert_near(hero_position().x, 5);
    assert_near(hero_position().y, GROUND);
}

TEST(pausing_stops_the_picture_in_mid_air)
{
    begin();
    pass_frames(60);
    hold("z", true);
    pass_frames(10);
    tap("escape");
    assert_string_equal(screen_name(), "pause");
    float height = hero_position().y;
    assert_true(height < GROUND);

    pass_frames(30);
    draw();
    weft_image before = weft_renderer_read_pixels(engine);
    pass_frames(100);
    draw();
    assert_true(same_bytes(picture(), before));
    weft_image_destroy(before);

    tap("escape");
    assert_string_equal(screen_name(), "level");
    assert_true(hero_position().y < height);
}

TEST(every_way_out_of_the_pause_resumes_without_a_jump)
{
    static const char *const controls[] = {"p", "pad_start", "pad_b", "pad_a", "space", "enter"};
    begin();
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        tap("p");
        assert_string_equal(screen_name(), "pause");
        tap(controls[i]);
        assert_string_equal(screen_name(), "level");
        assert_near(hero_position().y, GROUND);
    }
}

TEST(losing_offers_the_level_afresh)
{
    begin();
    weft_vec2 start = hero_position();
    lose_every_heart();
    assert_true(score_shown() > 0);
    pass_frames(90);
    assert_string_equal(screen_name(), "defeat");

    press_play();
    assert_int_equal(hearts_shown(), 3);
    assert_int_equal(score_shown(), 0);
    assert_near(hero_position().x, start.x);
}

TEST(a_controller_alone_plays_and_leaves)
{
    launch();
    assert_true(
        weft_input_send(engine, &(weft_input_event){.type = WEFT_INPUT_CONNECT, .device = 1}));
    tap("pad_a");
    assert_true(weft_input_set(engine, "stick_right", 0.5f));
    pass_frames(20);
    float x = hero_position().x;
    pass_frames(30);
    float walked = hero_position().x - x;

    hold("stick_right", false);
    hold("pad_right", true);
    pass_frames(10);
    x = hero_position().x;
    pass_frames(30);
    assert_true(walked > TILE);
    assert_float_equal(hero_position().x - x, 2 * walked, 0.1f);
    hold("pad_right", false);

    tap("pad_a");
    assert_true(hero_position().y < GROUND);
    tap("pad_start");
    tap("pad_up");
    tap("pad_a");
    assert_string_equal(screen_name(), "title");
}

int main(void)
{
    unsetenv("WEFT_SAVE_FOLDER");
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_longer_press_jumps_higher),
        ENGINE_TEST(a_press_just_before_landing_is_remembered),
        ENGINE_TEST(a_press_just_after_a_ledge_still_jumps),
        ENGINE_TEST(the_edge_of_the_map_is_a_wall),
        ENGINE_TEST(pausing_stops_the_picture_in_mid_air),
        ENGINE_TEST(every_way_out_of_the_pause_resumes_without_a_jump),
        ENGINE_TEST(losing_offers_the_level_afresh),
        ENGINE_TEST(a_controller_alone_plays_and_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
