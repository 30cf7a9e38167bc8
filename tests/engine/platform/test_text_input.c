/* When SDL's text input is on, and where it is told that the caret is. This program stands in for
 * the function that takes the caret, and for a display with two pixels to a point. */
#include "gestures.h"

#include <SDL.h>

static SDL_Rect caret;
static int carets_sent;

WEFT_VISIBLE void SDL_SetTextInputRect(const SDL_Rect *rect)
{
    caret = *rect;
    carets_sent++;
}

WEFT_VISIBLE void SDL_GL_GetDrawableSize(SDL_Window *window, int *w, int *h)
{
    SDL_GetWindowSize(window, w, h);
    *w *= 2;
    *h *= 2;
}

/* A change reaches SDL in the poll after the frame that made it. */
static void settle(void)
{
    assert_true(weft_director_frame(engine) && weft_director_frame(engine));
}

/* A design unit is two points, and four pixels. */
static int open_window(void **state)
{
    open_checks(state);
    engine = weft_engine_create(&(weft_engine_desc){.width = 600, .height = 200});
    root = weft_scene_root(engine);
    weft_screen_configure(engine, &(weft_screen_desc){.size = {300, 100}});
    for (int i = 0; i < 300 && !SDL_GetKeyboardFocus(); i++)
        settle();
    return !SDL_GetKeyboardFocus();
}

static int close_window(void **state)
{
    weft_engine_destroy(engine);
    return close_checks(state);
}

#define WINDOW_TEST(function) cmocka_unit_test_setup_teardown(function, open_window, close_window)

static void assert_text_input(bool is_on)
{
    settle();
    assert_int_equal(SDL_IsTextInputActive(), is_on);
    assert_int_equal(weft_input_text_active(engine), is_on);
}

#define assert_caret(left, top, across, down)                                                      \
    assert_memory_equal(&caret, (&(SDL_Rect){left, top, across, down}), sizeof caret)

TEST(text_input_is_on_only_while_a_field_has_the_focus)
{
    assert_text_input(false);
    weft_node button = weft_button_create(root, NULL), field = weft_text_field_create(root, NULL);
    assert_text_input(false);
    weft_widget_focus(field);
    assert_text_input(true);
    weft_widget_focus(button);
    assert_text_input(false);
    weft_node_destroy(button);
    assert_text_input(true);
    weft_node_destroy(field);
    assert_text_input(false);
}

/* With a font size of 18, the caret is 2 x 22 units, at (14, 9) in an empty field 40 units tall. */
TEST(the_input_method_follows_the_caret_through_the_camera)
{
    weft_text_field_create(root, &(weft_widget_desc){.position = {20, 30}});
    settle();
    assert_caret(68, 78, 4, 44);
    carets_sent = 0;
    settle();
    assert_int_equal(carets_sent, 0);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){160, 50});
    settle();
    assert_caret(48, 78, 4, 44);
    type("MM");
    settle();
    assert_true(caret.x > 48 + 2 * 18 && caret.y == 78);
}

TEST(a_game_can_ask_for_text_without_a_widget)
{
    assert_true(weft_input_start_text(engine, (weft_rect){10, 20, 1, 8}));
    assert_text_input(true);
    assert_caret(20, 40, 2, 16);
    weft_node field = weft_text_field_create(root, NULL);
    settle();
    weft_node_destroy(field);
    assert_text_input(true);
    assert_caret(20, 40, 2, 16);
    assert_true(weft_input_stop_text(engine));
    assert_fails(weft_input_start_text(engine, (weft_rect){0, 0, -1, 8}), WEFT_ERROR_ARGUMENT,
                 "caret");
    assert_text_input(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(text_input_is_on_only_while_a_field_has_the_focus),
        WINDOW_TEST(the_input_method_follows_the_caret_through_the_camera),
        WINDOW_TEST(a_game_can_ask_for_text_without_a_widget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
