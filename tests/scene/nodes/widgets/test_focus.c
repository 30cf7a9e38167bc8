/* How the keyboard and controllers move the focus. */
#include "menus.h"

static weft_node add_menu(const weft_widget_desc *desc, const char *names)
{
    weft_node column = weft_column_create(root, desc);
    for (; *names; names++)
        add_button(column, (char[]){*names, '\0'}, NULL);
    return column;
}

TEST(the_focus_starts_on_the_first_skips_the_unusable_and_wraps)
{
    weft_node menu = add_menu(NULL, "abcde");
    weft_widget_set_enabled(weft_node_find(menu, "b"), false);
    weft_node_set_visible(weft_node_find(menu, "d"), false);
    assert_string_equal(focused(), "a");
    assert_tap_focuses("arrow_down", "c");
    assert_tap_focuses("stick_down", "e");
    assert_tap_focuses("pad_down", "a");
    assert_tap_focuses("w", "e");
    assert_false(weft_input_pressed(engine, "w"));
    assert_tap_focuses("arrow_right", "e");
    assert_true(weft_input_pressed(engine, "arrow_right"));
    assert_tap_focuses("tab", "a");
    press("right_shift");
    assert_tap_focuses("tab", "e");
}

TEST(arrows_move_by_position_across_columns)
{
    add_menu(NULL, "abc");
    add_menu(&(weft_widget_desc){.position = {100, 48}}, "xy");
    assert_tap_focuses("arrow_right", "x");
    assert_tap_focuses("arrow_down", "y");
    assert_tap_focuses("arrow_left", "c");
    assert_tap_focuses("arrow_up", "b");
    assert_tap_focuses("arrow_left", "x");
}

TEST(the_focus_returns_when_another_menu_goes)
{
    weft_node title = add_menu(NULL, "abc");
    click_on(weft_node_find(title, "b"));
    weft_node_set_paused(title, true);
    assert_string_equal(focused(), "nothing");
    weft_node options = add_menu(&(weft_widget_desc){.position = {100, 0}}, "xy");
    assert_tap_focuses("arrow_down", "y");
    weft_node_set_paused(title, false);
    assert_string_equal(focused(), "y");
    weft_node_destroy(options);
    assert_string_equal(focused(), "b");
    weft_widget_focus(title);
    assert_string_equal(focused(), "a");
}

TEST(a_modal_keeps_the_focus_the_clicks_and_the_cancelling)
{
    int presses = 0, cancels = 0;
    weft_node behind = add_button(root, "behind", &presses);
    weft_widget_desc desc = {
        .position = {200, 0}, .modal = true, .cancelled = count, .context = &cancels};
    weft_node dialog = add_menu(&desc, "xy");
    assert_tap_focuses("arrow_left", "x");
    click_on(behind);
    tap("pad_b");
    assert_true(presses == 0 && cancels == 1 && !weft_input_pressed(engine, "pad_b"));
    weft_node_set_visible(dialog, false);
    tap("escape");
    tap("enter");
    assert_true(presses == 1 && cancels == 1);
}

TEST(only_a_column_or_a_row_can_be_modal)
{
    add_menu(NULL, "a");
    weft_list_create(root, &(weft_widget_desc){.size = {9, 9}, .modal = true});
    assert_string_equal(focused(), "a");
}

TEST(a_pointer_only_widget_leaves_the_keys_to_the_game)
{
    int presses = 0;
    weft_node pause = add_button(weft_row_create(root, &(weft_widget_desc){.pointer_only = true}),
                                 "II", &presses);
    click_on(pause);
    assert_tap_focuses("space", "nothing");
    assert_true(presses == 1 && weft_input_pressed(engine, "space"));
}

TEST(a_huds_buttons_leave_the_keys_to_the_game)
{
    int presses = 0;
    weft_stage_push(engine, NULL);
    weft_node hud = weft_hud_create(weft_stage_push(engine, NULL), NULL);
    weft_node pause = add_button(hud, "II", &presses);
    weft_node tools = weft_row_create(hud, &(weft_widget_desc){.position = {0, 100}});
    add_button(tools, "axe", &presses);
    click_on(add_button(tools, "spade", &presses));
    click_on(pause);
    const char *const controls[] = {"space", "enter", "pad_a", "d", "arrow_down", "tab"};
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        assert_tap_focuses(controls[i], "nothing");
        assert_true(weft_input_pressed(engine, controls[i]));
    }
    assert_int_equal(presses, 2);
}

TEST(a_menu_in_a_hud_takes_the_keys)
{
    enum {
        COLUMN,
        LIST,
        MODAL,
        CANCELLED,
        FOCUSED,
        OVERLAY,
        WAYS
    };
    for (int way = 0; way < WAYS; way++) {
        weft_node scene = weft_stage_push(engine, &(weft_stage_desc){.overlay = way == OVERLAY});
        weft_widget_kind kind = way == COLUMN ? WEFT_WIDGET_COLUMN
                                : way == LIST ? WEFT_WIDGET_LIST
                                              : WEFT_WIDGET_ROW;
        weft_node menu =
            weft_widget_create(weft_hud_create(scene, NULL), kind,
                               &(weft_widget_desc){.size = {200, 200}, .modal = way == MODAL});
        weft_node first = add_button(menu, "a", NULL);
        add_button(menu, "b", NULL);
        tick();
        if (way == CANCELLED)
            weft_widget_set_callbacks(menu, &(weft_widget_desc){.cancelled = count});
        if (way == FOCUSED)
            weft_widget_focus(first);
        assert_string_equal(focused(), "a");
        assert_tap_focuses("tab", "b");
        weft_stage_pop(engine, NULL);
    }
}

static int jumps;

static void play(weft_node hero, float seconds, void *context)
{
    (void)hero, (void)seconds, (void)context;
    jumps += weft_input_pressed(engine, "jump");
}

static weft_node add_hero(weft_node parent, const char *jump_controls)
{
    jumps = 0;
    weft_input_bind(engine, "jump", jump_controls);
    weft_node hero = weft_node_create(parent, NULL);
    weft_node_set_fixed_update(hero, play);
    return hero;
}

static void wait_a_second(void)
{
    for (int frame = 0; frame < 60; frame++)
        assert_true(weft_director_update(engine, 1 / 60.0f));
}

TEST(a_huds_column_leaves_the_keys_to_a_game_that_reads_them)
{
    const char *const controls[] = {"space", "pad_a", "w", "arrow_up"};
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        int presses = 0;
        weft_node level = weft_stage_push(engine, NULL);
        weft_node tools = weft_widget_create(weft_hud_create(level, NULL),
                                             i % 2 ? WEFT_WIDGET_LIST : WEFT_WIDGET_COLUMN,
                                             &(weft_widget_desc){.size = {250, 200}});
        weft_text_field_create(tools, &(weft_widget_desc){.name = "chat"});
        weft_node axe = add_button(tools, "axe", &presses);
        add_hero(level, controls[i]);
        wait_a_second();
        click_on(axe);
        assert_tap_focuses(controls[i], "nothing");
        assert_tap_focuses("enter", "nothing");
        wait_a_second();
        assert_true(jumps == 1 && presses == 1);

        weft_stage_push(engine, NULL);
        wait_a_second();
        weft_stage_pop(engine, NULL);
        assert_string_equal(focused(), "nothing");
        weft_stage_pop(engine, NULL);
    }
}

TEST(a_huds_column_is_a_menu_while_the_game_does_not_read_its_keys)
{
    weft_node hero = add_hero(root, "space");
    weft_node menu = weft_column_create(weft_hud_create(root, NULL), NULL);
    add_button(menu, "a", NULL);
    add_button(menu, "b", NULL);
    wait_a_second();
    assert_string_equal(focused(), "nothing");
    weft_node_set_paused(hero, true);
    wait_a_second();
    assert_string_equal(focused(), "a");

    /* A pause menu works at once, though the game read its keys in the update that showed it. */
    weft_node_set_visible(menu, false);
    weft_node_set_paused(hero, false);
    wait_a_second();
    weft_node_set_visible(menu, true);
    weft_node_set_paused(hero, true);
    assert_tap_focuses("pad_down", "b");

    /* A title screen may watch for these beside its menu. */
    add_hero(root, "enter escape pad_start arrow_left arrow_right s");
    wait_a_second();
    assert_tap_focuses("pad_down", "a");
}

static weft_node add_tools(weft_node hud)
{
    weft_node tools = weft_column_create(hud, NULL);
    add_button(tools, "axe", NULL);
    return tools;
}

TEST(a_huds_column_that_opens_during_play_is_a_menu)
{
    int answers = 0;
    add_hero(root, "space");
    weft_node hud = weft_hud_create(root, NULL);
    add_tools(hud);
    wait_a_second();
    weft_node choices = weft_column_create(hud, &(weft_widget_desc){.position = {100, 0}});
    add_button(choices, "yes", NULL);
    add_button(choices, "no", &answers);
    wait_a_second();
    assert_tap_focuses("arrow_down", "no");
    tap("space");
    wait_a_second();
    assert_true(answers == 1 && jumps == 0);
    weft_node_destroy(choices);
    assert_string_equal(focused(), "nothing");
}

TEST(a_huds_tools_that_come_back_during_play_are_no_menu)
{
    add_hero(root, "space");
    weft_node hud = weft_hud_create(root, NULL), tools = add_tools(hud);
    wait_a_second();
    weft_node_set_visible(tools, false);
    wait_a_second();
    weft_node_set_visible(tools, true);
    wait_a_second();
    assert_string_equal(focused(), "nothing");

    weft_node_destroy(hud);
    add_tools(weft_hud_create(root, NULL));
    wait_a_second();
    assert_string_equal(focused(), "nothing");
}

static void run_in_the_air(weft_node hero, float seconds, void *context)
{
    (void)hero, (void)seconds, (void)context;
    weft_input_axis(engine, "arrow_left", "arrow_right");
}

TEST(a_huds_tools_leave_the_keys_alone_through_a_long_jump)
{
    weft_node hero = add_hero(root, "space");
    add_tools(weft_hud_create(root, NULL));
    wait_a_second();
    weft_node_set_fixed_update(hero, run_in_the_air);
    wait_a_second();
    assert_string_equal(focused(), "nothing");
}

TEST(a_huds_chat_field_gives_the_keys_back)
{
    weft_node chat =
        weft_text_field_create(weft_hud_create(root, NULL), &(weft_widget_desc){.name = "chat"});
    assert_tap_focuses("t", "nothing");
    weft_widget_focus(chat);
    assert_tap_focuses("w", "chat");
    assert_tap_focuses("enter", "nothing");
}

TEST(a_key_that_is_let_go_between_two_menus_does_not_repeat_in_the_second)
{
    weft_node first = add_menu(NULL, "ab");
    press("arrow_down");
    tick();
    weft_node_destroy(first);
    tick();
    release("arrow_down");
    tick();
    add_menu(NULL, "xy");
    for (int frame = 0; frame < 60; frame++) {
        tick();
        assert_string_equal(focused(), "x");
    }
}

TEST(the_menus_keys_are_bindings)
{
    weft_input_bind(engine, "ui_down", "j");
    add_menu(NULL, "ab");
    assert_tap_focuses("arrow_down", "a");
    assert_tap_focuses("j", "b");
}

static void swap_menus(weft_node button, void *presses)
{
    weft_node_destroy(button);
    add_button(root, "next", presses);
}

TEST(two_presses_in_one_update_reach_two_menus)
{
    int presses = 0;
    weft_button_create(root, &(weft_widget_desc){.activated = swap_menus, .context = &presses});
    press("enter");
    release("enter");
    tap("enter");
    assert_int_equal(presses, 1);
}

static void bind_jump(weft_engine own, const weft_input_event *chosen, void *context)
{
    (void)context;
    assert_true(weft_input_bind(own, "jump", chosen->control));
}

static void ask_for_key(weft_node button, void *asked)
{
    count(button, asked);
    assert_true(weft_input_await_press(engine, bind_jump, NULL));
}

TEST(a_menu_can_rebind_the_controls_that_work_it)
{
    int asked = 0, cancels = 0;
    weft_node menu =
        weft_column_create(root, &(weft_widget_desc){.cancelled = count, .context = &cancels});
    move_over(weft_button_create(
        menu, &(weft_widget_desc){"jump", .activated = ask_for_key, .context = &asked}));
    add_button(menu, "other", NULL);
    const char *const controls[] = {"w",      "s",     "arrow_up",   "space",      "enter", "tab",
                                    "escape", "pad_a", "stick_down", "mouse_left", "x"};
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        tap("enter");
        assert_true(weft_input_awaiting_press(engine));
        assert_tap_focuses(controls[i], "jump");
        assert_string_equal(weft_input_binding(engine, "jump"), controls[i]);
        assert_false(weft_input_awaiting_press(engine) || weft_input_pressed(engine, "jump"));
        assert_true(asked == (int)i + 1 && cancels == 0);
    }
    tap("enter");
    assert_true(weft_input_await_press(engine, NULL, NULL));
    tap("x");
    assert_true(weft_input_pressed(engine, "jump"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MENU_TEST(the_focus_starts_on_the_first_skips_the_unusable_and_wraps),
        MENU_TEST(arrows_move_by_position_across_columns),
        MENU_TEST(the_focus_returns_when_another_menu_goes),
        MENU_TEST(a_modal_keeps_the_focus_the_clicks_and_the_cancelling),
        MENU_TEST(only_a_column_or_a_row_can_be_modal),
        MENU_TEST(a_pointer_only_widget_leaves_the_keys_to_the_game),
        MENU_TEST(a_huds_buttons_leave_the_keys_to_the_game),
        MENU_TEST(a_menu_in_a_hud_takes_the_keys),
        MENU_TEST(a_huds_column_leaves_the_keys_to_a_game_that_reads_them),
        MENU_TEST(a_huds_column_is_a_menu_while_the_game_does_not_read_its_keys),
        MENU_TEST(a_huds_column_that_opens_during_play_is_a_menu),
        MENU_TEST(a_huds_tools_that_come_back_during_play_are_no_menu),
        MENU_TEST(a_huds_tools_leave_the_keys_alone_through_a_long_jump),
        MENU_TEST(a_huds_chat_field_gives_the_keys_back),
        MENU_TEST(a_key_that_is_let_go_between_two_menus_does_not_repeat_in_the_second),
        MENU_TEST(the_menus_keys_are_bindings),
        MENU_TEST(two_presses_in_one_update_reach_two_menus),
        MENU_TEST(a_menu_can_rebind_the_controls_that_work_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
