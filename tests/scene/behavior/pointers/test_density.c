/* Pointers on a high-density display. An X server has none, so a headless engine is told that it is
 * on one, and is handed SDL's events. */
#include "engine/platform/core.h"

#include "gestures.h"

#include <SDL.h>

static int clicks;

static void count_click(weft_node node, weft_pointer_event *event, void *context)
{
    (void)node, (void)event, (void)context;
    clicks++;
}

static void assert_click_lands(int x, int y, weft_vec2 expected, bool is_inside)
{
    clicks = 0;
    for (int down = 1; down >= 0; down--) {
        SDL_Event event = {.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                      .button = SDL_BUTTON_LEFT, .state = (Uint8)down, .x = x,
                                      .y = y}};
        weft_devices_handle_event(weft_core_of(engine), &event);
    }
    assert_true(weft_director_update(engine, 0));
    assert_near(weft_input_pointer(engine, 0).x, expected.x);
    assert_near(weft_input_pointer(engine, 0).y, expected.y);
    assert_int_equal(clicks, is_inside);
}

static void open_dense_window(void)
{
    assert_true(weft_engine_set_density(engine, 2));
    weft_engine_resize(engine, 2000, 1200);
    weft_node_listen(add_rect(root, (weft_rect){-500, -500, 2000, 2000}, RED),
                     &(weft_pointer_desc){.clicked = count_click});
}

TEST(clicks_land_in_design_units_and_miss_in_the_bars)
{
    open_dense_window();
    weft_screen_configure(engine, &(weft_screen_desc){.size = {800, 600}});
    assert_click_lands(100, 0, (weft_vec2){0, 0}, true);
    assert_click_lands(500, 300, (weft_vec2){400, 300}, true);
    assert_click_lands(50, 300, (weft_vec2){-50, 300}, false);
    weft_engine_resize(engine, 800, 1000);
    assert_click_lands(200, 250, (weft_vec2){400, 300}, true);
    assert_click_lands(0, 50, (weft_vec2){0, -100}, false);
}

TEST(with_no_design_size_a_unit_is_a_point_in_a_replay_too)
{
    open_dense_window();
    weft_replay_record(engine, scratch_path("dense.txt"));
    assert_click_lands(30, 40, (weft_vec2){30, 40}, true);
    weft_replay_stop(engine);
    assert_true(weft_engine_set_density(engine, 1));
    assert_true(weft_replay_play(engine, scratch_path("dense.txt")));
    assert_near(weft_screen_area(engine).width, 1000);
}

TEST(a_density_that_is_set_scales_the_picture_and_a_bad_one_is_refused)
{
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    assert_true(weft_engine_set_density(engine, 2));
    assert_fails(weft_engine_set_density(engine, NAN), WEFT_ERROR_ARGUMENT, "from 0.25 to 16");
    assert_fails(weft_engine_set_density(engine, 0), WEFT_ERROR_ARGUMENT, "from 0.25 to 16");
    draw();
    assert_pixel(picture(), 15, 15, RED);
    assert_pixel(picture(), 16, 15, CLEAR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(clicks_land_in_design_units_and_miss_in_the_bars),
        ENGINE_TEST(with_no_design_size_a_unit_is_a_point_in_a_replay_too),
        ENGINE_TEST(a_density_that_is_set_scales_the_picture_and_a_bad_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
