/* Buttons, toggles, sliders and text fields. */
#include "menus.h"

TEST(a_button_answers_to_every_device_and_keeps_the_press_from_the_game)
{
    int presses = 0;
    weft_node button = add_button(root, "Play", &presses);
    weft_input_bind(engine, "jump", "space pad_a mouse_left touch");
    send((weft_input_event){WEFT_INPUT_MOVE, .device = 1, .position = {20, 20}});
    move_over(button);
    const char *const controls[] = {"mouse_left", "touch", "space", "pad_a:2", "enter"};
    for (int i = 0; i < (int)COUNT_OF(controls); i++) {
        press(controls[i]);
        tick();
        assert_false(weft_input_pressed(engine, "jump") || weft_input_held(engine, "jump"));
        release(controls[i]);
        tick();
        assert_false(weft_input_released(engine, "jump"));
        assert_int_equal(presses, i + 1);
    }
    assert_true(weft_widget_enabled(button));
    weft_widget_set_enabled(button, false);
    assert_false(weft_widget_enabled(button));
    click_on(button);
    tap("space");
    assert_int_equal(presses, 5);
    assert_true(weft_input_pressed(engine, "jump"));
}

TEST(a_toggle_flips_and_only_the_player_calls_back)
{
    int changes = 0;
    weft_node toggle =
        weft_toggle_create(root, &(weft_widget_desc){.changed = count, .context = &changes});
    click_on(toggle);
    assert_near(weft_widget_value(toggle), 1);
    tap("pad_a");
    assert_near(weft_widget_value(toggle), 0);
    weft_widget_set_value(toggle, 7);
    assert_near(weft_widget_value(toggle), 1);
    assert_int_equal(changes, 2);
}

TEST(a_slider_follows_the_pointer_and_the_keys_on_its_steps)
{
    int changes = 0;
    weft_widget_desc desc = {
        .size = {244, 40}, .min = -10, .max = 10, .step = 2, .changed = count, .context = &changes};
    weft_node slider = weft_slider_create(root, &desc); /* its track is from 22 to 222 */
    move_to(165, 20);
    press("mouse_left");
    tick();
    assert_near(weft_widget_value(slider), 4);
    move_to(-50, 250);
    release("mouse_left");
    tick();
    assert_near(weft_widget_value(slider), -10);
    tap("arrow_left");
    tap("pad_right");
    assert_near(weft_widget_value(slider), -8);
    assert_int_equal(changes, 3);
    press("stick_right");
    for (int frame = 0; frame < 20; frame++)
        tick();
    assert_near(weft_widget_value(slider), -6);
    for (int frame = 0; frame < 60; frame++)
        tick();
    assert_near(weft_widget_value(slider), 10);
}

#define assert_holds(field, text) assert_string_equal(weft_widget_text(field), text)

TEST(a_text_field_edits_whole_characters)
{
    int entries = 0;
    weft_node field = weft_text_field_create(
        root, &(weft_widget_desc){.text = "ab", .activated = count, .context = &entries});
    type("e\xCC\x81語");
    tap("arrow_left");
    tap("backspace");
    assert_holds(field, "ab語");
    tap("delete");
    tap("home");
    tap("backspace");
    type("<");
    assert_holds(field, "<ab");
    press("left_shift");
    tap("end");
    release("left_shift");
    type("x");
    assert_holds(field, "<x");
    press("backspace");
    send((weft_input_event){WEFT_INPUT_REPEAT, .control = "backspace"});
    tap("enter");
    assert_holds(field, "");
    assert_int_equal(entries, 1);
}

TEST(a_text_field_takes_no_more_than_its_length)
{
    weft_node field = weft_text_field_create(root, &(weft_widget_desc){.max_length = 3});
    type("日本語です");
    type("x");
    assert_holds(field, "日本語");
    assert_fails(weft_widget_set_text(field, "abcd"), WEFT_ERROR_LIMIT, "max_length of 3");
    assert_holds(field, "日本語");
}

TEST(typing_reaches_neither_the_game_nor_the_menu)
{
    weft_node column = weft_column_create(root, NULL);
    add_button(column, "above", NULL);
    weft_node field = weft_text_field_create(column, &(weft_widget_desc){.name = "field"});
    const char *const keys[] = {"s", "w", "space", "p"}, *const texts[] = {"s", "w", " ", "p"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        press(keys[i]);
        type(texts[i]);
        assert_false(weft_input_pressed(engine, keys[i]));
        release(keys[i]);
    }
    assert_holds(field, "w p");
    assert_tap_focuses("arrow_up", "above");
}

TEST(a_drag_selects_text)
{
    weft_node field = weft_text_field_create(root, &(weft_widget_desc){.text = "one two"});
    move_to(14 + weft_label_measure(engine, &(weft_label_desc){.text = "one", .font_size = 18}).x,
            20);
    press("mouse_left");
    move_to(390, 20);
    release("mouse_left");
    tap("delete");
    assert_holds(field, "one");
}

TEST(long_text_stays_inside_its_field_in_one_draw)
{
    weft_interface_set_style(root, &(weft_style_desc){.text = GREEN, .accent = RED});
    weft_text_field_create(root, &(weft_widget_desc){.position = {100, 0}, .size = {100, 40}});
    type("the quick brown fox jumps over the lazy dog");
    for (int step = 0; step < 45; step += 3) {
        weft_image image = picture();
        int inside = 0;
        for (int i = 0; i < 40 * image.width; i++) {
            bool is_text = image.pixels[i].g > 100;
            assert_false(is_text && (i % image.width < 112 || i % image.width > 188));
            inside += is_text;
        }
        assert_true(inside > 50);
        for (int i = 0; i < 3; i++)
            tap("arrow_left");
    }
    assert_int_equal(draw()->draw_calls, 1);
}

TEST(a_huds_text_field_has_the_keyboard_only_after_a_click)
{
    weft_node field =
        weft_text_field_create(root, &(weft_widget_desc){"chat", .pointer_only = true});
    const char *const ways_out[] = {"enter", "escape", "mouse_left"};
    for (size_t i = 0; i < COUNT_OF(ways_out); i++) {
        type("lost");
        click_on(field);
        type("a");
        move_to(390, 290);
        assert_tap_focuses(ways_out[i], "nothing");
    }
    assert_holds(field, "aaa");
}

static void destroy_parent(weft_node widget, void *context)
{
    (void)context;
    weft_node parent = weft_node_parent(widget);
    for (int i = 0; i < 50; i++)
        add_button(parent, "filler", NULL);
    weft_widget_box(widget);
    weft_node_destroy(parent);
}

TEST(any_callback_may_destroy_its_menu)
{
    weft_widget_desc desc = {.activated = destroy_parent, .changed = destroy_parent};
    for (int way = 0; way < 8; way++) {
        weft_node column = weft_column_create(root, NULL);
        weft_node widget = weft_widget_create(column, (weft_widget_kind)(way / 2), &desc);
        if (way % 2) {
            click_on(widget);
        } else {
            tap("arrow_right");
            tap("enter");
        }
        type("x");
        assert_false(weft_node_exists(column));
    }
}

TEST(each_kind_has_its_type_in_the_tree)
{
    static const char *const types[] = {"button", "toggle", "slider", "text_field",
                                        "column", "row",    "list"};
    for (weft_widget_kind kind = 0; kind < COUNT_OF(types); kind++) {
        weft_node widget = weft_widget_create(root, kind, &(weft_widget_desc){.size = {9, 9}});
        assert_string_equal(weft_node_type(widget), types[kind]);
        assert_fails(weft_clip_mask(widget).id, WEFT_ERROR_ARGUMENT, types[kind]);
    }
}

TEST(mistakes_are_named)
{
    assert_fails(weft_widget_set_text(root, "a"), WEFT_ERROR_ARGUMENT, "takes a widget");
    assert_fails(weft_widget_text(weft_row_create(root, NULL)), WEFT_ERROR_ARGUMENT, "no text");
    assert_fails(weft_list_create(root, NULL).id, WEFT_ERROR_ARGUMENT, "needs a height");
    assert_fails(weft_slider_create(root, &(weft_widget_desc){.min = 2}).id, WEFT_ERROR_ARGUMENT,
                 "below its max");
    assert_fails(weft_button_create(root, &(weft_widget_desc){.gap = NAN}).id, WEFT_ERROR_ARGUMENT,
                 "finite");
    assert_fails(weft_interface_set_style(root, &(weft_style_desc){.font_size = -1}),
                 WEFT_ERROR_ARGUMENT, "size");
}

TEST(running_out_of_memory_leaves_no_half_made_widget)
{
    for (size_t calls = 1; calls < 150; calls += 3) {
        heap.calls_until_failure = calls;
        weft_node field = weft_text_field_create(root, &(weft_widget_desc){.text = "a"});
        weft_director_step(engine, 0);
        heap.calls_until_failure = 0;
        assert_true(forgive_failures() > 0 || field.id);
        assert_int_equal(weft_node_first_child(root).id, field.id);
        type("b");
        if (field.id) {
            assert_holds(field, "ab");
            weft_node_destroy(field);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MENU_TEST(a_button_answers_to_every_device_and_keeps_the_press_from_the_game),
        MENU_TEST(a_toggle_flips_and_only_the_player_calls_back),
        MENU_TEST(a_slider_follows_the_pointer_and_the_keys_on_its_steps),
        MENU_TEST(a_text_field_edits_whole_characters),
        MENU_TEST(a_text_field_takes_no_more_than_its_length),
        MENU_TEST(typing_reaches_neither_the_game_nor_the_menu),
        MENU_TEST(a_drag_selects_text),
        MENU_TEST(long_text_stays_inside_its_field_in_one_draw),
        MENU_TEST(a_huds_text_field_has_the_keyboard_only_after_a_click),
        MENU_TEST(any_callback_may_destroy_its_menu),
        MENU_TEST(each_kind_has_its_type_in_the_tree),
        MENU_TEST(mistakes_are_named),
        MENU_TEST(running_out_of_memory_leaves_no_half_made_widget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
