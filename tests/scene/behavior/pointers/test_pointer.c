/* Clicks, drags and hovering. */

#include "gestures.h"

static char event_log[512];
static weft_pointer_event last;

/* A node whose name ends in "!" marks its events as handled. */
static void log_event(const char *what, weft_node node, weft_pointer_event *event)
{
    size_t length = strlen(event_log);
    (void)snprintf(event_log + length, sizeof event_log - length, "%s%s:%s", length ? " " : "",
                   weft_node_name(node), what);
    event->handled = strchr(weft_node_name(node), '!');
    last = *event;
}

#define LOGGING_CALLBACK(what)                                                                     \
    static void on_##what(weft_node node, weft_pointer_event *event, void *context)                \
    {                                                                                              \
        (void)context;                                                                             \
        log_event(#what, node, event);                                                             \
    }

LOGGING_CALLBACK(click)
LOGGING_CALLBACK(press)
LOGGING_CALLBACK(release)
LOGGING_CALLBACK(right)
LOGGING_CALLBACK(scroll)
LOGGING_CALLBACK(enter)
LOGGING_CALLBACK(leave)
LOGGING_CALLBACK(drag)
LOGGING_CALLBACK(drop)

#define assert_logged(expected)                                                                    \
    do {                                                                                           \
        assert_string_equal(event_log, expected);                                                  \
        event_log[0] = '\0';                                                                       \
    } while (0)

static const weft_pointer_desc clicks = {.clicked = on_click};

static weft_node add(weft_node parent, const char *name, weft_rect area, weft_pointer_desc desc)
{
    weft_node node = add_rect(parent, area, RED);
    assert_true(weft_node_set_name(node, name) && weft_node_listen(node, &desc));
    event_log[0] = '\0';
    return node;
}

TEST(a_click_goes_to_what_is_drawn_last)
{
    weft_node a = add(root, "a", (weft_rect){0, 0, 20, 20}, clicks);
    weft_node b = add(root, "b", (weft_rect){10, 10, 20, 20}, clicks);
    add_rect(root, (weft_rect){0, 0, 64, 64}, BLUE);
    click(15, 15);
    assert_logged("b:click");
    assert_true(last.local.x == 5 && last.position.x == 15 && last.target.id == b.id);
    weft_node_set_z(a, 1);
    click(15, 15);
    weft_node_set_global_z(b, 1);
    click(15, 15);
    weft_node_set_visible(b, false);
    click(15, 15);
    click(25, 25);
    assert_logged("a:click b:click a:click");
    weft_node_set_paused(a, true);
    assert_int_equal(weft_pointer_pick(engine, (weft_vec2){15, 15}).id, 0);
}

TEST(a_click_on_a_stack_of_equal_global_z_goes_to_the_top)
{
    weft_node top = {0}, other = add_rect(root, (weft_rect){40, 40, 4, 4}, BLUE);
    for (int i = 0; i < 100; i++) {
        top = add(root, "stack", (weft_rect){0, 0, 20, 20}, clicks);
        weft_node_set_global_z(top, 10);
    }
    weft_node_set_color(top, GREEN);
    for (int frame = 0; frame < 60; frame++) {
        weft_node_destroy(other);
        other = add(root, "other", (weft_rect){0, 0, 30, 30}, clicks);
        click(5, 5);
        assert_logged("stack:click");
        assert_int_equal(last.target.id, top.id);
        assert_pixel(picture(), 5, 5, GREEN);
    }
}

TEST(events_bubble_until_they_are_handled)
{
    weft_pointer_desc desc = {on_click, on_press, .right_clicked = on_right, .scrolled = on_scroll};
    weft_node outer = add(root, "outer", (weft_rect){0, 0, 40, 40}, desc);
    weft_node inner = add(weft_node_create(outer, NULL), "inner", (weft_rect){0, 0, 9, 9}, desc);
    move_to(5, 5);
    press("mouse_left");
    tick();
    assert_true(weft_input_pressed(engine, "mouse_left"));
    release("mouse_left");
    tick();
    assert_logged("inner:press outer:press inner:click outer:click");
    assert_int_equal(last.target.id, inner.id);

    weft_node_set_name(inner, "inner!");
    click(5, 5);
    assert_false(weft_input_pressed(engine, "mouse_left") ||
                 weft_input_released(engine, "mouse_left"));
    send((weft_input_event){WEFT_INPUT_WHEEL, .wheel = {0, 2}});
    tick();
    assert_near(last.motion.y, 2);
    tap("mouse_right");
    assert_logged("inner!:press inner!:click inner!:scroll inner!:right");
    weft_node_stop_listening(inner);
    click(5, 5);
    assert_logged("outer:press outer:click");
}

TEST(a_group_is_hit_where_its_descendants_are_or_in_its_area)
{
    weft_node group = weft_node_create(root, &(weft_node_desc){"group", .position = {10, 10}});
    weft_node part = add_rect(group, (weft_rect){20, 0, 5, 5}, RED);
    weft_node_listen(group, &clicks);
    event_log[0] = '\0';
    click(12, 12);
    assert_logged("");
    click(32, 12);
    assert_logged("group:click");
    assert_true(last.target.id == part.id && last.local.x == 22);
    weft_node_listen(group, &(weft_pointer_desc){on_click, .area = {0, 0, 5, 5}});
    click(12, 12);
    click(32, 12);
    assert_logged("group:click");
}

TEST(a_press_that_ends_elsewhere_is_released_but_not_clicked)
{
    add(root, "a", (weft_rect){0, 0, 20, 20},
        (weft_pointer_desc){on_click, on_press, .released = on_release});
    add(root, "b", (weft_rect){30, 0, 20, 20}, clicks);
    move_to(5, 5);
    press("mouse_left");
    move_to(35, 5);
    release("mouse_left");
    tick();
    assert_logged("a:press a:release");
    move_to(5, 5);
    press("mouse_left");
    tick();
    mount_text("idle.txt", "weft-input 1\nstep 1");
    weft_replay_play(engine, "idle.txt");
    tick();
    assert_logged("a:press a:release");
}

TEST(a_drag_goes_to_the_nearest_dragger_in_its_parents_units)
{
    weft_node table = weft_node_create(root, NULL);
    weft_node_set_scale(table, (weft_vec2){2, 2});
    weft_node slot = add(table, "slot", (weft_rect){0, 0, 32, 32}, (weft_pointer_desc){0});
    weft_node card = add(table, "card", (weft_rect){0, 0, 20, 20},
                         (weft_pointer_desc){on_click, .dragged = on_drag, .dropped = on_drop});
    add(card, "pip", (weft_rect){0, 0, 5, 5},
        (weft_pointer_desc){on_click, .released = on_release});
    move_to(2, 2);
    press("mouse_left");
    move_to(5, 2);
    tick();
    assert_logged("");
    move_to(12, 2);
    tick();
    assert_logged("pip:release card:drag");
    assert_near(last.motion.x, 5);
    move_to(12, 200);
    move_to(12, 2);
    release("mouse_left");
    tick();
    assert_logged("card:drag card:drag card:drop");
    assert_int_equal(last.target.id, slot.id);
}

TEST(each_finger_has_its_own_press)
{
    weft_pointer_desc desc = {on_click, on_press, .entered = on_enter};
    add(root, "a", (weft_rect){0, 0, 20, 20}, desc);
    add(root, "b", (weft_rect){30, 0, 20, 20}, desc);
    send((weft_input_event){WEFT_INPUT_MOVE, .device = 1, .position = {5, 5}});
    send((weft_input_event){WEFT_INPUT_MOVE, .device = 2, .position = {35, 5}});
    press("touch:1");
    tap("touch:2");
    assert_int_equal(last.pointer, 2);
    release("touch:1");
    tick();
    assert_logged("a:press b:press b:click a:click");
}

TEST(hovering_follows_the_mouse_and_the_nodes)
{
    weft_pointer_desc desc = {.entered = on_enter, .left = on_leave};
    weft_node outer = add(root, "outer", (weft_rect){0, 0, 40, 40}, desc);
    weft_node inner = add(outer, "inner", (weft_rect){0, 0, 9, 9}, desc);
    tick();
    assert_logged("");
    move_to(5, 5);
    tick();
    tick();
    assert_logged("outer:enter inner:enter");
    weft_node_set_position(inner, (weft_vec2){20, 20});
    tick();
    assert_logged("inner:leave");
    send((weft_input_event){.type = WEFT_INPUT_LEAVE});
    tick();
    assert_logged("outer:leave");
}

TEST(clicks_follow_the_camera_and_the_nodes_rotation)
{
    weft_node bar = add(root, "bar", (weft_rect){1000, 1000, 10, 2}, clicks);
    weft_node_set_rotation(bar, 90);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){1000, 1000});
    weft_camera_set_zoom(weft_scene_camera(engine), 2);
    click(40, 34);
    assert_logged("");
    click(30, 48);
    assert_logged("bar:click");
    assert_near(last.local.x, 8);
    assert_near(last.local.y, 1);
    weft_node_set_scale(bar, (weft_vec2){0, 0});
    click(32, 32);
    assert_logged("");
}

TEST(clicks_follow_masks_and_a_hud_ignores_the_camera)
{
    add(root, "under", (weft_rect){0, 0, 64, 64}, clicks);
    weft_node clip = weft_clip_create(root, NULL);
    weft_node_set_rotation(add_rect(weft_clip_mask(clip), (weft_rect){20, 10, 14, 14}, RED), 45);
    add(clip, "masked", (weft_rect){0, 0, 64, 64}, clicks);
    add(weft_hud_create(root, NULL), "hud", (weft_rect){50, 50, 9, 9}, clicks);
    click(20, 12);
    click(11, 11);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){500, 500});
    click(20, 12);
    click(55, 55);
    assert_logged("masked:click under:click hud:click");
}

static struct {
    weft_node parent, a, b, c, d, victim;
} tree;

static void mutate_tree(weft_node node, weft_pointer_event *event, void *context)
{
    (void)context;
    log_event("mutate", node, event);
    weft_node_set_z(tree.c, -1);
    for (int i = 0; i < 100; i++) {
        tree.d = add_rect(tree.parent, (weft_rect){40, 40, 5, 5}, BLUE);
        weft_node_listen(tree.d, &(weft_pointer_desc){0});
    }
    weft_node_destroy(tree.victim);
}

TEST(a_callback_may_change_the_tree)
{
    const weft_pointer_desc mutators[] = {{.clicked = mutate_tree}, {.pressed = mutate_tree}};
    const char *const expected[] = {"a:mutate parent:click",
                                    "a:mutate parent:click",
                                    "a:mutate",
                                    "a:mutate",
                                    "a:mutate parent:click",
                                    "a:mutate"};
    for (size_t way = 0; way < COUNT_OF(expected); way++) {
        tree.parent = add(root, "parent", (weft_rect){0, 0, 60, 60}, clicks);
        tree.a = add(tree.parent, "a", (weft_rect){0, 0, 9, 9}, mutators[way / 3]);
        tree.b = add(tree.parent, "b", (weft_rect){10, 0, 9, 9}, clicks);
        tree.c = add(tree.parent, "c", (weft_rect){20, 0, 9, 9}, clicks);
        tree.victim = (weft_node[]){tree.a, tree.b, tree.parent}[way % 3];
        click(5, 5);
        assert_logged(expected[way]);
        assert_false(weft_node_exists(tree.victim));
        if (weft_node_exists(tree.parent)) {
            assert_int_equal(weft_pointer_pick(engine, (weft_vec2){42, 42}).id, tree.d.id);
            weft_node_destroy(tree.parent);
        }
    }
}

static void keep_first_event(weft_node node, weft_pointer_event *event, void *kept)
{
    (void)node, (void)event;
    *(const weft_input_event **)kept = weft_input_event_at(engine, 0);
}

TEST(an_event_that_a_callback_looked_up_lasts_for_the_update)
{
    const weft_input_event *kept = NULL;
    add(root, "a", (weft_rect){0, 0, 9, 9},
        (weft_pointer_desc){.pressed = keep_first_event, .context = &kept});
    move_to(5, 5);
    press("mouse_left");
    for (int i = 0; i < 5000; i++)
        move_to((float)i, 0);
    tick();
    assert_ptr_equal(kept, weft_input_event_at(engine, 0));
}

TEST(listeners_that_come_and_go_leave_memory_flat)
{
    size_t bytes = 0;
    for (int frame = 0; frame < 300; frame++) {
        bytes = frame == 100 ? heap.live_bytes : bytes;
        weft_node node = add(root, "n", (weft_rect){0, 0, 9, 9}, clicks);
        click(5, 5);
        assert_logged("n:click");
        weft_node_destroy(node);
    }
    assert_int_equal(heap.live_bytes, bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_click_goes_to_what_is_drawn_last),
        ENGINE_TEST(a_click_on_a_stack_of_equal_global_z_goes_to_the_top),
        ENGINE_TEST(events_bubble_until_they_are_handled),
        ENGINE_TEST(a_group_is_hit_where_its_descendants_are_or_in_its_area),
        ENGINE_TEST(a_press_that_ends_elsewhere_is_released_but_not_clicked),
        ENGINE_TEST(a_drag_goes_to_the_nearest_dragger_in_its_parents_units),
        ENGINE_TEST(each_finger_has_its_own_press),
        ENGINE_TEST(hovering_follows_the_mouse_and_the_nodes),
        ENGINE_TEST(clicks_follow_the_camera_and_the_nodes_rotation),
        ENGINE_TEST(clicks_follow_masks_and_a_hud_ignores_the_camera),
        ENGINE_TEST(a_callback_may_change_the_tree),
        ENGINE_TEST(an_event_that_a_callback_looked_up_lasts_for_the_update),
        ENGINE_TEST(listeners_that_come_and_go_leave_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
