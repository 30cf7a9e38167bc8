/* The panel, worked through the game's input. Its own scene is read to see what it shows. */
#include "scene/devtools/panel/panel.h"

#include "gestures.h"

static weft_panel *panel;

static void settle(void)
{
    for (int frame = 0; frame < 4; frame++)
        tick();
}

static void open_panel(void)
{
    assert_true(weft_engine_resize(engine, 640, 900) && weft_inspector_set_open(engine, true));
    settle();
    panel = weft_scene_of(engine)->director->states[WEFT_FEATURE_INSPECTOR_PANEL];
}

static weft_node widget(const char *name)
{
    const weft_scene *scene = weft_scene_of(panel->engine);
    for (uint32_t i = WEFT_ROOT; i; i = weft_tree_next(scene, i, WEFT_ROOT, true)) {
        if (strcmp(weft_node_name(weft_node_handle(scene, i)), name) == 0)
            return weft_node_handle(scene, i);
    }
    fail_msg("the panel has no %s", name);
    return (weft_node){0};
}

static void click_in(weft_node node, float x)
{
    const weft_vec2 at = weft_node_to_screen(node, (weft_vec2){x, 8});
    click(at.x, at.y);
    settle();
}

static void enter(weft_node field, const char *text)
{
    click_in(field, 150);
    tap("end");
    for (size_t left = strlen(weft_widget_text(field)); left; left--)
        tap("backspace");
    type(text);
    tap("enter");
    settle();
}

static weft_node value_of(const char *property)
{
    return weft_node_find(weft_node_find(panel->properties.list, property), "value");
}

static const char *caption(uint32_t row)
{
    return weft_label_text(
        weft_node_next_sibling(weft_node_first_child(panel->tree.views.items[row])));
}

#define assert_heading(text)                                                                       \
    assert_non_null(strstr(weft_label_text(panel->properties.heading), text))

TEST(it_is_in_no_statistic_or_picture_and_leaves_nothing_behind)
{
    add_rect(root, (weft_rect){0, 0, 640, 40}, RED);
    assert_true(weft_engine_resize(engine, 640, 900) && weft_inspector_set_open(engine, false));
    settle();
    const weft_stats before = *weft_renderer_stats(engine);
    const size_t calls = heap.calls, bytes = heap.live_bytes;
    settle();
    assert_int_equal(heap.calls, calls);

    open_panel();
    assert_true(weft_renderer_stats(panel->engine)->draw_calls > 0);
    assert_memory_equal(&before, weft_renderer_stats(engine), sizeof before);
    assert_pixel(picture(), 630, 10, RED);
    forget_picture();
    assert_true(weft_inspector_set_open(engine, false));
    settle();
    assert_int_equal(heap.live_bytes, bytes);
}

TEST(a_click_selects_what_drew_the_pixel_and_then_what_is_beneath)
{
    weft_node floor = add_rect(root, (weft_rect){0, 0, 90, 90}, RED);
    weft_node group = weft_node_create(root, &(weft_node_desc){.name = "[b]fog"});
    weft_node glass = add_rect(group, (weft_rect){40, 40, 90, 90}, rgba(0, 0, 255, 99));
    weft_node_set_blend(glass, WEFT_BLEND_SCREEN);
    open_panel();
    click(50, 50);
    assert_false(weft_input_pressed(engine, "mouse_left"));
    settle();
    assert_int_equal(panel->selection.node.id, glass.id);
    assert_heading(
        "[b]fog/rect#2\nIn draw 2 of 2 (main camera), which has 1 command. Reason: another blend");
    assert_string_equal(caption(2), "[b]fog  (group)");
    assert_string_equal(caption(3), "rect#2");
    click(50, 50);
    settle();
    assert_int_equal(panel->selection.node.id, floor.id);

    click_in(panel->tree.views.items[2], 100);
    assert_heading("Its descendants begin in draw 2 of 2");
    assert_true(weft_node_destroy(group));
    settle();
    assert_heading("destroyed");
    click_in(widget("Pick"), 10);
    click(50, 50);
    assert_true(weft_input_pressed(engine, "mouse_left"));
}

TEST(properties_follow_the_node_and_set_it)
{
    weft_node label =
        weft_label_create(root, &(weft_label_desc){.text = "old", .position = {5, 6}});
    open_panel();
    click_in(panel->tree.views.items[1], 100);
    assert_string_equal(weft_widget_text(value_of("position")), "5, 6");
    assert_true(weft_node_set_position(label, (weft_vec2){7.5f, 8}));
    tick();
    assert_string_equal(weft_widget_text(value_of("position")), "7.5, 8");

    enter(value_of("position"), "30 40");
    enter(value_of("rotation"), "15");
    enter(value_of("color"), "#00ff00");
    enter(value_of("text"), "[color=red]new");
    enter(value_of("scale"), "2, nonsense");
    enter(value_of("time scale"), "-1");
    click_in(value_of("visible"), 10);
    assert_true(weft_node_position(label).y == 40 && weft_node_rotation(label) == 15);
    assert_true(weft_node_color(label).r == 0 && !weft_node_visible(label));
    assert_string_equal(weft_label_text(label), "[color=red]new");
    assert_string_equal(weft_widget_text(value_of("scale")), "1, 1");
    assert_string_equal(weft_widget_text(value_of("time scale")), "1");
    assert_heading("In no draw");
}

TEST(a_pause_holds_time_and_keys_until_a_step)
{
    open_panel();
    click_in(widget("Pause"), 10);
    const double time = weft_director_time(engine);
    press("a");
    settle();
    assert_true(weft_director_time(engine) == time && !weft_input_held(engine, "a"));
    click_in(widget("Step"), 10);
    assert_near(weft_director_time(engine), time + 1.0 / 60);
    assert_true(weft_input_held(engine, "a") && weft_inspector_set_open(engine, false));
    settle();
    assert_near(weft_director_time(engine), time + 4.0 / 60);
}

TEST(a_tree_of_100000_nodes_has_views_for_its_visible_rows_alone)
{
    weft_node last = {0};
    for (int i = 0; i < 100000; i++)
        last = weft_node_create(root, NULL);
    assert_true(weft_node_set_name(last, "Needle"));
    open_panel();
    assert_int_equal(panel->tree.rows.count, 100001);
    assert_in_range(weft_scene_of(panel->engine)->table.count, 1, 600);
    assert_true(weft_widget_set_value(panel->tree.list, 1e9f));
    settle();
    assert_string_equal(caption(panel->tree.views.count - 1), "Needle  (group)");

    enter(panel->tree.search, "eEDl");
    assert_int_equal(panel->tree.rows.count, 1);
    click_in(panel->tree.views.items[0], 100);
    assert_int_equal(panel->selection.node.id, last.id);
    enter(panel->tree.search, "group#77");
    assert_string_equal(caption(0), "group#77");
}

TEST(the_other_tabs_show_the_frame_and_the_atlas_even_in_a_new_context)
{
    add_sprite(root, solid_texture(GREEN, 30), 0, 0);
    open_panel();
    click_in(widget("Frame"), 10);
    assert_non_null(strstr(weft_label_text(panel->frame.summary), "Draws 1, commands 1"));
    assert_string_equal(weft_label_text(panel->frame.draws),
                        "1. sprite#0: the first draw of the frame");
    assert_true(
        panel->frame.history[0][WEFT_PHASE_DRAW] + panel->frame.history[1][WEFT_PHASE_DRAW] > 0);

    assert_true(weft_renderer_restore(engine));
    click_in(widget("Memory"), 10);
    assert_non_null(strstr(weft_label_text(panel->memory.summary), "2 textures take 0.25 MiB"));
    weft_image page = weft_texture_read_pixels(panel->memory.thumbnail);
    int green = 0;
    for (int i = 0; i < page.width * page.height; i++)
        green += page.pixels[i].g == 255 && page.pixels[i].r == 0;
    weft_image_destroy(page);
    assert_int_equal(green, 30 * 30);
    assert_pixel(picture(), 20, 20, GREEN);
}

/* The panel may close, and the test fails if anything leaks. */
TEST(the_game_goes_on_whichever_allocation_of_the_panel_fails)
{
    add_rect(root, (weft_rect){0, 0, 90, 90}, RED);
    assert_true(weft_engine_resize(engine, 640, 360));
    settle();
    int failures = 0;
    for (size_t calls = 1, left = 0; !left; calls += 7) {
        assert_true(weft_inspector_set_open(engine, true));
        move_to(50, 50);
        heap.calls_until_failure = calls;
        for (int frame = 0; frame < 5; frame++) {
            weft_input_set(engine, "mouse_left", frame == 1 ? 1 : 0);
            weft_director_step(engine, 0);
        }
        left = heap.calls_until_failure;
        heap.calls_until_failure = 0;
        failures += forgive_failures() > 0;
        assert_true(weft_inspector_set_open(engine, false));
        tick();
        assert_pixel(picture(), 50, 50, RED);
    }
    assert_true(failures > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(it_is_in_no_statistic_or_picture_and_leaves_nothing_behind),
        ENGINE_TEST(a_click_selects_what_drew_the_pixel_and_then_what_is_beneath),
        ENGINE_TEST(properties_follow_the_node_and_set_it),
        ENGINE_TEST(a_pause_holds_time_and_keys_until_a_step),
        ENGINE_TEST(a_tree_of_100000_nodes_has_views_for_its_visible_rows_alone),
        ENGINE_TEST(the_other_tabs_show_the_frame_and_the_atlas_even_in_a_new_context),
        ENGINE_TEST(the_game_goes_on_whichever_allocation_of_the_panel_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
