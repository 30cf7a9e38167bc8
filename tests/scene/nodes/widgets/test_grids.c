/* Grids, rearranging by drag and drop, and tooltips. */
#include "menus.h"

static weft_node add_grid(weft_node slots[5], int *changes, int *presses)
{
    weft_node grid = weft_column_create(
        root,
        &(weft_widget_desc){
            .changed = count, .context = changes, .gap = 10, .columns = 3, .rearrangeable = true});
    for (int i = 0; i < 5; i++)
        slots[i] =
            weft_button_create(grid, &(weft_widget_desc){.size = {40, 30},
                                                         .activated = count,
                                                         .context = presses,
                                                         .tooltip = i == 4 ? "[b]A sword" : NULL});
    return grid;
}

TEST(a_dropped_child_changes_places_with_the_one_under_it)
{
    weft_node slots[5];
    int changes = 0, presses = 0;
    weft_node grid = add_grid(slots, &changes, &presses);
    assert_box(grid, 0, 0, 140, 70);
    assert_box(slots[4], 50, 40, 40, 30);
    move_over(slots[0]);
    press("mouse_left");
    move_to(50, 30);
    move_to(70, 55);
    release("mouse_left");
    tick();
    assert_box(slots[0], 50, 40, 40, 30);
    assert_box(slots[4], 0, 0, 40, 30);
    assert_box(slots[1], 50, 0, 40, 30);
    assert_int_equal(changes, 1);
    assert_int_equal(presses, 0);
    click_on(slots[0]);
    assert_int_equal(presses, 1);
}

static size_t vertices_after(float seconds)
{
    for (int i = 0; i < 4; i++)
        assert_true(weft_director_update(engine, seconds / 4));
    return draw()->vertices;
}

TEST(a_tooltip_shows_while_the_mouse_rests_on_its_node)
{
    weft_node slots[5];
    int calls = 0;
    add_grid(slots, &calls, &calls);
    move_over(slots[4]);
    const size_t without = vertices_after(0.2f);
    assert_true(vertices_after(0.6f) >= without + 4 * strlen("[b]Asword"));
    move_over(slots[3]);
    assert_int_equal(vertices_after(0.8f), without);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MENU_TEST(a_dropped_child_changes_places_with_the_one_under_it),
        MENU_TEST(a_tooltip_shows_while_the_mouse_rests_on_its_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
