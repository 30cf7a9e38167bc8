/* Pressed, held and released; bindings; events. */
#include "gestures.h"

/* Such as "PH" for pressed and held. */
static const char *state_of(const char *name)
{
    static char letters[4];
    (void)snprintf(letters, sizeof letters, "%s%s%s", weft_input_pressed(engine, name) ? "P" : "",
                   weft_input_held(engine, name) ? "H" : "",
                   weft_input_released(engine, name) ? "R" : "");
    return letters;
}

#define assert_next_state(name, expected)                                                          \
    do {                                                                                           \
        tick();                                                                                    \
        assert_string_equal(state_of(name), expected);                                             \
    } while (0)

TEST(each_edge_lasts_one_update)
{
    press("space");
    assert_string_equal(state_of("space"), "");
    assert_next_state("space", "PH");
    press("space");
    assert_next_state("space", "H");
    release("space");
    assert_next_state("space", "R");
    assert_next_state("space", "");
}

TEST(a_tap_within_one_update_is_not_lost)
{
    weft_input_bind(engine, "jump", "space");
    tap("space");
    assert_string_equal(state_of("space"), "PR");
    assert_string_equal(state_of("jump"), "PR");
}

TEST(a_binding_is_held_while_any_of_its_controls_is)
{
    weft_input_bind(engine, "jump", "space, w pad_a");
    press("w");
    assert_next_state("jump", "PH");
    press("pad_a:3");
    release("w");
    assert_next_state("jump", "H");
    release("pad_a:3");
    assert_next_state("jump", "R");
    press("jump");
    assert_next_state("space", "PH");
}

TEST(binding_again_replaces_the_controls_and_presses_nothing)
{
    weft_input_bind(engine, "jump", "space");
    press("j");
    tick();
    assert_true(weft_input_bind(engine, "jump", "j"));
    assert_string_equal(state_of("jump"), "H");
    assert_true(weft_input_bind(engine, "jump", weft_input_binding(engine, "jump")));
    assert_fails(weft_input_bind(engine, "jump", "k spcae"), WEFT_ERROR_NOT_FOUND,
                 "\"spcae\" (did you mean \"space\"?)");
    assert_string_equal(weft_input_binding(engine, "jump"), "j");
    release("j");
    press("space");
    assert_next_state("jump", "R");
}

TEST(controllers_are_told_apart_by_number)
{
    weft_input_bind(engine, "second", "pad_a:2");
    press("pad_a");
    assert_next_state("second", "");
    assert_string_equal(state_of("pad_a:1"), "PH");
    send((weft_input_event){WEFT_INPUT_PRESS, "pad_a", .device = 2});
    assert_next_state("second", "PH");
    assert_string_equal(state_of("pad_a"), "H");
}

TEST(a_stick_that_jitters_on_the_threshold_is_pressed_once)
{
    const float values[] = {0.3f, 0.5f, 0.45f, 0.55f, 0.39f};
    const char *const states[] = {"", "PH", "H", "H", "R"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        weft_input_set(engine, "stick_up", values[i]);
        assert_next_state("stick_up", states[i]);
        assert_near(weft_input_value(engine, "stick_up"), values[i]);
    }
}

TEST(opposites_cancel_and_diagonals_are_no_faster)
{
    weft_input_bind(engine, "left", "a stick_left");
    weft_input_set(engine, "stick_left", 0.25f);
    tick();
    assert_near(weft_input_axis(engine, "left", "d"), -0.25f);
    assert_near(weft_input_vector(engine, "left", "d", "w", "s").x, -0.25f);
    press("a");
    press("s");
    tick();
    weft_vec2 both = weft_input_vector(engine, "left", "d", "w", "s");
    assert_near(both.x, -sqrtf(0.5f));
    assert_near(both.y, sqrtf(0.5f));
    press("d");
    tick();
    assert_near(weft_input_axis(engine, "left", "d"), 0);
}

TEST(events_come_in_order_with_their_pointers_position)
{
    move_to(3, 4);
    send((weft_input_event){WEFT_INPUT_MOVE, .device = 2, .position = {7, 8}});
    press("touch:2");
    press("mouse_right");
    press("mouse_right");
    type("né\n");
    const weft_input_event *touch = weft_input_event_at(engine, 2),
                           *button = weft_input_event_at(engine, 3);
    assert_true(touch->type == WEFT_INPUT_PRESS && touch->device == 2 && touch->position.x == 7);
    assert_string_equal(button->control, "mouse_right");
    assert_near(button->position.y, 4);
    weft_input_bind(engine, "poke", "space touch:2");
    assert_true(weft_input_matches(engine, touch, "poke") &&
                weft_input_matches(engine, touch, "touch"));
    assert_false(weft_input_matches(engine, touch, "touch:1") ||
                 weft_input_matches(engine, button, "poke"));
    assert_string_equal(weft_input_event_at(engine, 4)->text, "né ");
    assert_null(weft_input_event_at(engine, 5));
    assert_near(weft_input_pointer(engine, 2).y, 8);
    tick();
    assert_null(weft_input_event_at(engine, 0));
}

TEST(with_no_scene_polling_takes_the_input)
{
    weft_engine bare = weft_engine_create(&(weft_engine_desc){.headless = true});
    weft_input_set(bare, "x", 1);
    weft_engine_poll(bare);
    assert_true(weft_input_pressed(bare, "x"));
    assert_next_state("x", "");
    weft_engine_poll(bare);
    assert_true(weft_input_held(bare, "x") && !weft_input_pressed(bare, "x"));
    weft_engine_destroy(bare);
    assert_fails(weft_input_axis(bare, "x", "y") != 0, WEFT_ERROR_HANDLE, "engine");
}

static void count_presses(weft_node node, float seconds, void *presses)
{
    (void)node, (void)seconds;
    *(int *)presses += weft_input_pressed(engine, "space");
}

static weft_node add_counter(int *presses)
{
    return weft_node_create(root, &(weft_node_desc){.user_data = presses});
}

TEST(each_press_is_seen_once_at_any_rate_of_frames_and_fixed_steps)
{
    const float steps[] = {1.0f / 500, 1.0f / 144, 1.0f / 60, 1.0f / 7}, scales[] = {0.3f, 1, 4};
    int presses[COUNT_OF(scales)] = {0}, per_frame = 0, taps = 0;
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        weft_node node = add_counter(&presses[i]);
        weft_node_set_time_scale(node, scales[i]);
        weft_node_set_fixed_update(node, count_presses);
    }
    weft_node_set_update(add_counter(&per_frame), count_presses);
    for (; taps < 40; taps++) {
        float step = steps[taps % 4];
        press("space");
        release("space");
        for (int frame = 0; (float)frame * step < 0.1f; frame++)
            weft_director_update(engine, step);
    }
    assert_true(presses[0] == taps && presses[1] == taps && presses[2] == taps);
    assert_int_equal(per_frame, taps);
}

TEST(a_fixed_update_sees_no_press_from_before_it_or_from_its_pause)
{
    int presses = 0;
    tap("space");
    weft_node node = add_counter(&presses);
    weft_node_set_fixed_update(node, count_presses);
    tick();
    weft_node_set_paused(node, true);
    tap("space");
    weft_node_set_paused(node, false);
    tick();
    assert_int_equal(presses, 0);
}

TEST(mistakes_are_named)
{
    weft_input_bind(engine, "jump", "");
    assert_fails(weft_input_held(engine, "jmup"), WEFT_ERROR_NOT_FOUND, "did you mean \"jump\"");
    assert_fails(weft_input_bind(engine, "hop", "up"), WEFT_ERROR_NOT_FOUND, "mean \"arrow_up\"");
    assert_fails(weft_input_held(engine, "Shift"), WEFT_ERROR_NOT_FOUND, "mean \"left_shift\"");
    assert_fails(weft_input_pressed(engine, NULL), WEFT_ERROR_NOT_FOUND, "no binding or control");
    assert_fails(weft_input_held(engine, "pad_a:11"), WEFT_ERROR_NOT_FOUND, "pad_a:11");
    assert_fails(weft_input_held(engine, "space:1"), WEFT_ERROR_NOT_FOUND, "space:1");
    assert_fails(weft_input_set(engine, "jump", 1), WEFT_ERROR_STATE, "bound to nothing");
    assert_fails(weft_input_bind(engine, "space", "a"), WEFT_ERROR_ARGUMENT, "a control's name");
    assert_fails(weft_input_set(engine, "a", NAN), WEFT_ERROR_ARGUMENT, "from 0 to 1");
    assert_fails(weft_input_connected(engine, 11), WEFT_ERROR_ARGUMENT, "from 1 to 10");
    assert_fails(weft_input_send(engine, &(weft_input_event){.type = WEFT_INPUT_CONNECT}),
                 WEFT_ERROR_ARGUMENT, "not 0");
    for (int i = 0; i < 65536; i++)
        press("a");
    assert_fails(weft_input_set(engine, "a", 1), WEFT_ERROR_LIMIT, "65536 events");
}

TEST(steady_input_allocates_nothing)
{
    weft_input_bind(engine, "jump", "space");
    size_t calls = 0;
    for (int i = 0; i < 20; i++) {
        calls = i == 5 ? heap.calls : calls;
        weft_input_set(engine, "jump", (float)(i % 2));
        move_to((float)i, 0);
        type("a");
    }
    assert_int_equal(heap.calls, calls);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(each_edge_lasts_one_update),
        ENGINE_TEST(a_tap_within_one_update_is_not_lost),
        ENGINE_TEST(a_binding_is_held_while_any_of_its_controls_is),
        ENGINE_TEST(binding_again_replaces_the_controls_and_presses_nothing),
        ENGINE_TEST(controllers_are_told_apart_by_number),
        ENGINE_TEST(a_stick_that_jitters_on_the_threshold_is_pressed_once),
        ENGINE_TEST(opposites_cancel_and_diagonals_are_no_faster),
        ENGINE_TEST(events_come_in_order_with_their_pointers_position),
        ENGINE_TEST(with_no_scene_polling_takes_the_input),
        ENGINE_TEST(each_press_is_seen_once_at_any_rate_of_frames_and_fixed_steps),
        ENGINE_TEST(a_fixed_update_sees_no_press_from_before_it_or_from_its_pause),
        ENGINE_TEST(mistakes_are_named),
        ENGINE_TEST(steady_input_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
