/* From SDL to input, in a window under a real X server, with SDL's virtual controllers. */
#include "gestures.h"

#include <SDL.h>

static void frame(void)
{
    assert_true(weft_director_frame(engine));
}

static int open_window(void **state)
{
    open_checks(state);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    engine = weft_engine_create(&(weft_engine_desc){.width = 200, .height = 100});
    frame();
    return 0;
}

static int close_window(void **state)
{
    weft_engine_destroy(engine);
    return close_checks(state);
}

#define WINDOW_TEST(function) cmocka_unit_test_setup_teardown(function, open_window, close_window)

static SDL_Joystick *plug_in(void)
{
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(pad);
    frame();
    return pad;
}

static void pull_out(SDL_Joystick *pad)
{
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(pad))
            assert_int_equal(SDL_JoystickDetachVirtual(i), 0);
    }
    SDL_JoystickClose(pad);
    frame();
}

static int count_events(weft_input_type type)
{
    int count = 0;
    for (size_t i = 0; weft_input_event_at(engine, i); i++)
        count += weft_input_event_at(engine, i)->type == type;
    return count;
}

TEST(controllers_come_and_go_and_keep_their_numbers)
{
    assert_false(weft_input_connected(engine, 0));
    SDL_Joystick *first = plug_in();
    assert_int_equal(count_events(WEFT_INPUT_CONNECT), 1);
    SDL_Joystick *second = plug_in();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
    frame();
    assert_true(weft_input_pressed(engine, "pad_a:1") && weft_input_pressed(engine, "pad_left:2"));
    assert_false(weft_input_held(engine, "pad_a:2"));

    pull_out(first);
    assert_int_equal(count_events(WEFT_INPUT_DISCONNECT), 1);
    assert_true(weft_input_released(engine, "pad_a") && weft_input_held(engine, "pad_left:2"));
    assert_true(!weft_input_connected(engine, 1) && weft_input_connected(engine, 2));
    first = plug_in();
    assert_true(weft_input_connected(engine, 1));
    pull_out(first);
    pull_out(second);
}

/* SDL's database has two mappings for each Nintendo controller, and a hint chooses one. Button 0 is
 * the bottom one, which is labelled B. */
TEST(pad_a_is_the_bottom_button_whatever_its_label)
{
    SDL_Joystick *pad = plug_in();
    char guid[33], mapping[160];
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(pad), guid, sizeof guid);
    const char *const layouts[] = {"a:b0,b:b1,hint:!", "a:b1,b:b0,hint:"};
    char *original = SDL_GameControllerMappingForGUID(SDL_JoystickGetGUID(pad));
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        (void)snprintf(mapping, sizeof mapping,
                       "%s,Nintendo,%sSDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,", guid, layouts[i]);
        assert_true(SDL_GameControllerAddMapping(mapping) >= 0);
    }
    SDL_JoystickSetVirtualButton(pad, 0, 1);
    frame();
    assert_true(weft_input_pressed(engine, "pad_a") && !weft_input_held(engine, "pad_b"));
    SDL_GameControllerAddMapping(original);
    SDL_free(original);
    pull_out(pad);
}

static weft_vec2 tilt(SDL_Joystick *pad, Sint16 x, Sint16 y)
{
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, x);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, y);
    frame();
    return weft_input_vector(engine, "stick_left", "stick_right", "stick_up", "stick_down");
}

TEST(a_sticks_dead_zone_is_round)
{
    SDL_Joystick *pad = plug_in();
    assert_near(tilt(pad, -32768, 0).x, -1);
    weft_vec2 resting = tilt(pad, 4000, -4000), shallow = tilt(pad, 20000, -2000);
    assert_true(resting.x == 0 && resting.y == 0);
    assert_near(shallow.y / shallow.x, -0.1f);
    assert_near(tilt(pad, 0, 19660).y, 0.5f);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    frame();
    assert_near(weft_input_value(engine, "pad_right_trigger"), 1);
    pull_out(pad);
    assert_near(weft_input_value(engine, "stick_down"), 0);
}

static void touch(Uint32 type, SDL_FingerID id, float x)
{
    SDL_Event event = {.tfinger = {type, .touchId = 5, .fingerId = id, .x = x, .y = 0.5f,
                                   .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow())}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

TEST(fingers_take_the_lowest_free_number_and_are_not_the_mouse)
{
    touch(SDL_FINGERDOWN, 700, 0.1f);
    touch(SDL_FINGERDOWN, 300, 0.2f);
    touch(SDL_FINGERUP, 700, 0.1f);
    touch(SDL_FINGERMOTION, 300, 0.25f);
    SDL_PushEvent(&(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID,
                                          .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow()),
                                          .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED}});
    frame();
    assert_true(weft_input_released(engine, "touch:1") && weft_input_held(engine, "touch:2"));
    assert_false(weft_input_held(engine, "mouse_left"));
    assert_near(weft_input_pointer(engine, 2).x, 50);
    touch(SDL_FINGERDOWN, 900, 1);
    frame();
    assert_near(weft_input_pointer(engine, 1).x, 200);
}

TEST(each_window_receives_its_own_keys)
{
    weft_engine other = weft_engine_create(NULL);
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED,
                                       .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow()),
                                       .keysym = {SDL_SCANCODE_W, SDLK_z}}});
    frame();
    assert_true(weft_director_frame(other));
    assert_true(weft_input_pressed(other, "w") && !weft_input_held(other, "z"));
    assert_false(weft_input_held(engine, "w"));
    weft_engine_destroy(other);
}

TEST(pasting_types_the_clipboard_on_one_line)
{
    weft_node field = weft_text_field_create(weft_scene_root(engine), NULL);
    frame();
    assert_int_equal(SDL_SetClipboardText("Zoë\tx"), 0);
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED,
                                       .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow()),
                                       .keysym = {SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL}}});
    frame();
    assert_string_equal(weft_widget_text(field), "Zoë x");
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .state = SDL_PRESSED,
                                       .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow()),
                                       .keysym = {SDL_SCANCODE_V, U'м', KMOD_LCTRL}}});
    frame();
    assert_string_equal(weft_widget_text(field), "Zoë xZoë x");
}

TEST(minimising_releases_what_is_held)
{
    press("arrow_left");
    frame();
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_MINIMIZED,
                                          .windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow())}});
    assert_true(weft_engine_poll(engine) && weft_director_update(engine, 0));
    assert_true(weft_input_released(engine, "arrow_left"));
    assert_near(weft_engine_size(engine).x, 200);
}

static void await_width(int width)
{
    for (int i = 0; i < 300 && weft_engine_size(engine).x != (float)width; i++) {
        SDL_Delay(10);
        frame();
    }
    assert_near(weft_engine_size(engine).x, (float)width);
}

TEST(full_screen_covers_the_display)
{
    SDL_DisplayMode display;
    assert_int_equal(SDL_GetDesktopDisplayMode(0, &display), 0);
    assert_true(weft_engine_set_fullscreen(engine, true) && weft_engine_fullscreen(engine));
    await_width(display.w);
    assert_true(weft_engine_set_fullscreen(engine, false) && !weft_engine_fullscreen(engine));
    /* Giving the old size back is a window manager's job, and there may be none. */
    assert_true(weft_engine_resize(engine, 300, 100));
    frame();
    await_width(300);
    assert_fails(weft_engine_set_density(engine, 2), WEFT_ERROR_STATE, "from its display");
    assert_near(weft_engine_density(engine), 1);
}

/* To SDL, a window manager's full-screen command is only a move and a resize. */
TEST(full_screen_follows_the_window_manager)
{
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    SDL_Rect display;
    assert_int_equal(SDL_GetDisplayBounds(0, &display), 0);
    SDL_SetWindowPosition(window, display.x, display.y);
    SDL_SetWindowSize(window, display.w, display.h);
    await_width(display.w);
    assert_true(weft_engine_fullscreen(engine));
    SDL_SetWindowSize(window, 200, 100);
    await_width(200);
    assert_false(weft_engine_fullscreen(engine));
}

TEST(a_window_asks_for_every_pixel_unless_told_not_to)
{
    for (int density = -1; density <= 1; density++) {
        weft_engine other = weft_engine_create(&(weft_engine_desc){.high_density = density});
        Uint32 flags = SDL_GetWindowFlags(SDL_GL_GetCurrentWindow());
        assert_int_equal(!(flags & SDL_WINDOW_ALLOW_HIGHDPI), density == -1);
        weft_engine_destroy(other);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(controllers_come_and_go_and_keep_their_numbers),
        WINDOW_TEST(pad_a_is_the_bottom_button_whatever_its_label),
        WINDOW_TEST(a_sticks_dead_zone_is_round),
        WINDOW_TEST(fingers_take_the_lowest_free_number_and_are_not_the_mouse),
        WINDOW_TEST(each_window_receives_its_own_keys),
        WINDOW_TEST(pasting_types_the_clipboard_on_one_line),
        WINDOW_TEST(minimising_releases_what_is_held),
        WINDOW_TEST(full_screen_covers_the_display),
        WINDOW_TEST(full_screen_follows_the_window_manager),
        WINDOW_TEST(a_window_asks_for_every_pixel_unless_told_not_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
