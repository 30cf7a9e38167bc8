/* Columns, rows and lists. */
#include "menus.h"

static weft_node add_sized(weft_node parent, float width, float height)
{
    return weft_button_create(parent, &(weft_widget_desc){.size = {width, height}});
}

static weft_node add_list(int items, int *presses)
{
    weft_node list = weft_list_create(
        root, &(weft_widget_desc){"list", {0, 50}, .size = {200, 100}, .gap = 10, .padding = 10});
    for (int i = 0; i < items; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        add_button(list, name, presses); /* 40 high, so 50 apart */
    }
    return list;
}

TEST(a_column_fits_its_children_and_fills_out_its_controls)
{
    weft_widget_desc desc = {
        .position = {200, 150}, .anchor = {0.5f, 0.5f}, .gap = 10, .padding = 5};
    weft_node column = weft_column_create(root, &desc);
    weft_node wide = add_sized(column, 100, 20), narrow = add_sized(column, 40, 20),
              free = add_sized(column, 0, 30);
    assert_box(column, 145, 100, 110, 100);
    assert_box(wide, 150, 105, 100, 20);
    assert_box(narrow, 180, 135, 40, 20);
    assert_box(free, 150, 165, 100, 30);
    weft_node_set_visible(wide, false);
    weft_node_set_z(free, -1);
    assert_box(free, 178, 120, 43, 30);
}

TEST(a_row_places_nodes_of_any_kind_by_their_boxes)
{
    weft_node row = weft_row_create(root, &(weft_widget_desc){.gap = -1, .align = WEFT_ALIGN_END});
    weft_node sprite =
        weft_sprite_create(row, &(weft_sprite_desc){.texture = solid_texture(RED, 10)});
    weft_node_set_scale(sprite, (weft_vec2){2, 2});
    weft_node group = weft_node_create(row, NULL);
    add_rect(group, (weft_rect){100, 100, 30, 50}, BLUE);
    weft_node label =
        weft_label_create(row, &(weft_label_desc){.text = "..", .width = 60, .anchor = {1, 1}});
    assert_box(row, 0, 0, 110, 50);
    assert_near(weft_node_position(label).x, 110);
    assert_near(weft_node_position(label).y, 50);
    draw();
    assert_pixel(picture(), 0, 30, RED);
    assert_pixel(picture(), 19, 29, CLEAR);
    assert_pixel(picture(), 20, 0, BLUE);
}

TEST(nested_containers_are_right_in_the_first_frame_whatever_their_order)
{
    weft_node inner = weft_row_create(root, &(weft_widget_desc){.gap = 2});
    weft_node outer =
        weft_column_create(root, &(weft_widget_desc){.gap = 2, .align = WEFT_ALIGN_START});
    add_sized(inner, 20, 30);
    add_sized(inner, 20, 10);
    weft_node_set_parent(inner, outer);
    weft_node last = add_sized(outer, 10, 10);
    draw();
    assert_near(weft_node_position(last).y, 32);
    assert_box(outer, 0, 0, 42, 42);
}

TEST(a_list_scrolls_by_wheel_drag_and_thumb_within_its_ends)
{
    int presses = 0;
    weft_node list = add_list(10, &presses);
    move_to(50, 80);
    send((weft_input_event){WEFT_INPUT_WHEEL, .wheel = {0, 100}});
    tick();
    assert_near(weft_widget_value(list), 410);
    press("mouse_left");
    move_to(50, 110);
    release("mouse_left");
    tick();
    assert_near(weft_widget_value(list), 380);
    assert_int_equal(presses, 0);

    weft_widget_set_value(list, -5);
    move_to(191, 65);
    press("mouse_left");
    move_to(191, 95); /* half of the thumb's way */
    release("mouse_left");
    tick();
    assert_near(weft_widget_value(list), 205);
    assert_near(box_of(weft_node_find(list, "4")).y, 55);
}

TEST(what_is_scrolled_out_of_a_list_takes_no_clicks)
{
    int under = 0, items = 0;
    weft_node button = add_button(root, "under", &under);
    weft_node_set_position(button, (weft_vec2){20, 160});
    weft_node list = add_list(10, &items);
    assert_near(box_of(weft_node_find(list, "2")).y, 160);
    click_on(button);
    assert_true(under == 1 && items == 0);
    click(50, 120);
    assert_true(under == 1 && items == 1);
}

TEST(a_list_is_clipped_to_its_anchored_box)
{
    weft_node list = weft_list_create(
        root,
        &(weft_widget_desc){.position = {200, 150}, .anchor = {0.5f, 0.5f}, .size = {100, 100}});
    add_rect(list, (weft_rect){0, 0, 60, 500}, RED);
    weft_widget_set_value(list, 50);
    draw();
    for (int y = 99; y <= 200; y++)
        assert_pixel(picture(), 190, y, y < 100 || y >= 200 ? CLEAR : RED);
}

TEST(a_list_follows_the_focus_and_is_left_at_its_ends)
{
    weft_node list = add_list(5, NULL), below = add_button(root, "below", NULL);
    weft_node_set_position(below, (weft_vec2){50, 155});
    const char *const names[] = {"1", "2", "3", "4"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_tap_focuses("arrow_down", names[i]);
        assert_near(box_of(weft_node_find(list, names[i])).y, 100);
    }
    assert_tap_focuses("arrow_down", "below");
    weft_widget_set_value(list, 0);
    assert_tap_focuses("arrow_up", "1");
}

TEST(a_list_of_plain_nodes_scrolls_by_keys)
{
    weft_node list = add_list(0, NULL);
    add_rect(list, (weft_rect){0, 0, 50, 120}, RED);
    tap("pad_down");
    assert_near(weft_widget_value(list), 27);
    tap("pad_down");
    assert_near(weft_widget_value(list), 40);
}

TEST(a_list_may_be_emptied_child_by_child)
{
    int presses = 0;
    weft_node list = add_list(10, NULL);
    weft_widget_set_value(list, 300);
    tick();
    while (weft_node_first_child(list).id)
        weft_node_destroy(weft_node_first_child(list));
    add_button(list, "new", &presses);
    click(50, 80);
    assert_int_equal(presses, 1);
    assert_true(picture().pixels[140 * 400 + 100].a > 200);
}

TEST(a_hundred_buttons_take_two_draws_and_a_steady_frame_no_memory)
{
    weft_node column = weft_column_create(root, &(weft_widget_desc){.panel = true});
    weft_interface_set_style(column, &(weft_style_desc){.font_size = 9});
    for (int i = 0; i < 10; i++) {
        weft_node row = weft_row_create(column, NULL);
        for (int j = 0; j < 10; j++)
            add_button(row, "Go", NULL);
    }
    move_to(20, 20);
    for (int frame = 0; frame < 100; frame++)
        tick();
    size_t calls = heap.calls;
    for (int frame = 0; frame < 30; frame++)
        tick();
    assert_int_equal(heap.calls, calls);
    assert_int_equal(draw()->uploaded_bytes, 0);
    assert_in_range(draw()->draw_calls, 1, 2);
    assert_law_holds();
}

TEST(a_scene_files_widgets_can_be_given_callbacks)
{
    int presses = 0;
    mount_text("menu.json",
               "{\"weft\": 1, \"nodes\": [{\"type\": \"column\", \"name\": \"menu\", \"gap\": 0,"
               "\"style\": {\"font_size\": 10}, \"children\": ["
               "{\"type\": \"toggle\", \"name\": \"a\", \"on\": true},"
               "{\"type\": \"button\", \"name\": \"b\", \"focused\": true}]}]}");
    assert_true(weft_scene_load(engine, "menu.json"));
    weft_node button = weft_node_find(root, "menu/b");
    weft_widget_set_callbacks(button, &(weft_widget_desc){.activated = count, .context = &presses});
    tap("enter");
    assert_int_equal(presses, 1);
    assert_near(box_of(button).y, 22);
    assert_near(weft_widget_value(weft_node_find(root, "menu/a")), 1);
    assert_string_equal(warnings(), "");
}

TEST(the_size_reads_back_as_it_was_set_and_not_as_it_is_laid_out)
{
    weft_node button = add_button(root, "wide", NULL);
    assert_true(weft_widget_set_size(button, (weft_vec2){150, 0}));
    assert_near(weft_widget_size(button).x, 150);
    assert_near(weft_widget_size(button).y, 0);
    assert_box(button, 0, 0, 150, 40);
}

typedef enum drag_style {
    SLIDES,
    RAISES,
    REPARENTS,
    HIDES,
    DRAG_STYLES
} drag_style;

static weft_node drop_target;

static void drag_item(weft_node item, weft_pointer_event *event, void *context)
{
    drag_style style = *(drag_style *)context;
    weft_node_set_z(item, style == RAISES);
    weft_node_set_visible(item, style != HIDES);
    if (style == REPARENTS)
        weft_node_set_parent(item, root);
    weft_node_set_position(item, weft_vec2_add(weft_node_position(item), event->motion));
}

static void drop_item(weft_node item, weft_pointer_event *event, void *context)
{
    (void)item, (void)context;
    drop_target = event->target;
}

/* Three places of 40 x 40, with gaps of 10. The first holds the item, or is the item. */
static void drag_along_row(weft_node row, weft_node item, drag_style style)
{
    weft_node last = {0};
    for (int i = 0; i < 2; i++) {
        last = add_rect(row, (weft_rect){0, 0, 40, 40}, BLUE);
        weft_node_listen(last, NULL);
    }
    weft_node_listen(
        item, &(weft_pointer_desc){.dragged = drag_item, .dropped = drop_item, .context = &style});
    move_to(20, 20);
    press("mouse_left");
    for (int step = 1; step <= 4; step++) {
        move_to(20 + 25 * (float)step, 20 + (float)step);
        tick();
        assert_near(weft_node_position(last).x, 100);
        assert_near(weft_node_to_world(item, (weft_vec2){0}).x, 25 * (float)step);
        assert_box(row, 0, 0, 140, 40);
    }
    release("mouse_left");
    tick();
    assert_true(drop_target.id == last.id);
}

TEST(a_drag_out_of_a_layout_does_not_move_the_drop_targets)
{
    enum {
        NO_SLOT,
        PLAIN_SLOT,
        WIDGET_SLOT
    };
    for (int kind = NO_SLOT; kind <= WIDGET_SLOT; kind++) {
        for (drag_style style = SLIDES; style < DRAG_STYLES; style++) {
            weft_node row = weft_row_create(root, &(weft_widget_desc){.gap = 10});
            weft_node slot = kind == NO_SLOT      ? row
                             : kind == PLAIN_SLOT ? weft_node_create(row, NULL)
                                                  : weft_column_create(row, NULL);
            weft_node item = add_rect(slot, (weft_rect){0, 0, 40, 40}, RED);
            drag_along_row(row, item, style);
            if (style == SLIDES && kind != PLAIN_SLOT)
                assert_near(weft_node_position(item).x, 0);
            if (style == REPARENTS && kind == NO_SLOT)
                assert_box(row, 0, 0, 90, 40);
            weft_node_destroy(item);
            weft_node_destroy(row);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MENU_TEST(a_column_fits_its_children_and_fills_out_its_controls),
        MENU_TEST(a_row_places_nodes_of_any_kind_by_their_boxes),
        MENU_TEST(nested_containers_are_right_in_the_first_frame_whatever_their_order),
        MENU_TEST(a_list_scrolls_by_wheel_drag_and_thumb_within_its_ends),
        MENU_TEST(what_is_scrolled_out_of_a_list_takes_no_clicks),
        MENU_TEST(a_list_is_clipped_to_its_anchored_box),
        MENU_TEST(a_list_follows_the_focus_and_is_left_at_its_ends),
        MENU_TEST(a_list_of_plain_nodes_scrolls_by_keys),
        MENU_TEST(a_list_may_be_emptied_child_by_child),
        MENU_TEST(a_hundred_buttons_take_two_draws_and_a_steady_frame_no_memory),
        MENU_TEST(a_scene_files_widgets_can_be_given_callbacks),
        MENU_TEST(the_size_reads_back_as_it_was_set_and_not_as_it_is_laid_out),
        MENU_TEST(a_drag_out_of_a_layout_does_not_move_the_drop_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
