/* Idle widgets are not refreshed, and yet no change to them is missed. */
#include "scene/behavior/pointers/pointers.h"
#include "scene/nodes/widgets/widget.h"

#include "menus.h"

static weft_interface *interface(void)
{
    return weft_interface_of(weft_scene_of(engine));
}

TEST(an_idle_list_is_not_refreshed_and_only_its_visible_items_listen)
{
    weft_node hud = weft_node_create(root, NULL), world = weft_node_create(root, NULL);
    weft_node list = weft_list_create(hud, &(weft_widget_desc){.size = {200, 200}});
    weft_node toggle = weft_toggle_create(list, NULL), last = {0};
    int presses = 0;
    for (int i = 0; i < 300; i++)
        last = add_button(list, "item", &presses);
    click_on(toggle);
    for (int frame = 0; frame < 30; frame++) {
        tick();
        weft_node_set_position(hud, (weft_vec2){(float)frame, 0});
        weft_node_set_position(add_rect(world, (weft_rect){0, 0, 5, 5}, RED), (weft_vec2){9, 9});
        weft_widget_set_value(toggle, weft_widget_value(toggle));
        weft_widget_set_text(last, "item");
        assert_true(frame < 10 || weft_interface_is_up_to_date(interface()));
    }
    weft_widget_set_value(list, 1e6f);
    click_on(last);
    assert_int_equal(presses, 1);
    tick();
    assert_in_range(weft_pointers_of(weft_scene_of(engine))->listeners.count, 5, 9);
}

enum {
    NODES = 12
};

static uint32_t seed;
static weft_node nodes[NODES];

static float any(float high)
{
    return random_between(&seed, 0, high);
}

static const char *any_text(void)
{
    return &"Some words"[random_below(&seed, 10)];
}

static weft_node any_node(void)
{
    weft_node node = nodes[random_below(&seed, NODES)];
    return weft_node_exists(node) ? node : root;
}

static weft_node make_node(weft_node parent)
{
    uint32_t kind = random_below(&seed, 12);
    weft_widget_desc desc = {.text = "Ag", .panel = true};
    desc.size.y = kind == WEFT_WIDGET_LIST ? 60 : 0;
    desc.pointer_only = !random_below(&seed, 6);
    if (kind <= WEFT_WIDGET_LIST + 2)
        return weft_widget_create(parent, kind > WEFT_WIDGET_LIST ? WEFT_WIDGET_COLUMN : kind,
                                  &desc);
    if (kind == WEFT_WIDGET_LIST + 3)
        return weft_label_create(parent, &(weft_label_desc){.text = "a"});
    return kind % 2 ? weft_node_create(parent, NULL)
                    : add_rect(parent, (weft_rect){0, 0, 9, 9}, RED);
}

static void change_node(weft_node node)
{
    weft_vec2 pair = {any(2), 0};
    pair.y = any(2);
    uint32_t what = random_below(&seed, 10);
    if (what == 0)
        weft_node_set_visible(node, pair.x < 1.5f);
    else if (what == 1)
        weft_node_set_paused(node, pair.x > 1.5f);
    else if (what == 2)
        weft_node_set_z(node, (int)pair.x);
    else if (what == 3)
        weft_node_set_position(node, weft_vec2_scale(pair, 50));
    else if (what == 4)
        weft_node_set_scale(node, pair);
    else if (what == 5)
        weft_node_set_skew(node, weft_vec2_scale(pair, 20));
    else if (what == 6)
        weft_node_set_parent(node, any_node());
    else if (what == 7)
        weft_label_set_text(node, any_text());
    else
        weft_node_destroy(what == 8 ? weft_node_first_child(node) : node);
}

static void change_widget(weft_node node)
{
    uint32_t what = random_below(&seed, 6);
    if (what == 0)
        weft_widget_set_text(node, any_text());
    else if (what == 1)
        weft_widget_set_value(node, floorf(any(3)) * 0.5f);
    else if (what == 2)
        weft_widget_set_enabled(node, random_below(&seed, 3));
    else if (what == 3)
        weft_widget_set_size(node, (weft_vec2){0, 20 + any(60)});
    else if (what == 4)
        weft_widget_focus(node);
    else
        weft_interface_set_style(node, &(weft_style_desc){.font_size = floorf(9 + any(3))});
}

static void send_input(void)
{
    static const char *const controls[] = {"mouse_left", "enter",     "arrow_down", "arrow_left",
                                           "tab",        "backspace", "escape"};
    uint32_t what = random_below(&seed, 6);
    const char *control = controls[random_below(&seed, COUNT_OF(controls))];
    if (what == 0) {
        weft_vec2 at = weft_node_to_world(any_node(), (weft_vec2){9, 9});
        move_to(at.x, at.y);
    } else if (what == 1) {
        send((weft_input_event){WEFT_INPUT_TEXT, .text = "x"});
    } else if (what == 2) {
        send((weft_input_event){WEFT_INPUT_WHEEL, .wheel = {0, any(2) - 1}});
    } else {
        release(control);
        weft_input_set(engine, control, (float)(what > 3));
    }
}

/* Many of these calls are for a node of another kind, and are refused. */
static void change_anything(void)
{
    weft_node *slot = &nodes[random_below(&seed, NODES)];
    uint32_t what = random_below(&seed, 4);
    if (!weft_node_exists(*slot))
        *slot = make_node(any_node());
    else if (what == 0)
        change_node(*slot);
    else if (what == 1)
        change_widget(*slot);
    else
        send_input();
    forgive_failures();
}

/* A hash of every widget's state and every node's position. */
static uint64_t digest(void)
{
    const weft_node_table *widgets = &interface()->widgets;
    uint64_t sum = interface()->focus.id;
    for (size_t i = 0; i < widgets->count * widgets->entry_size; i++)
        sum = sum * 31 + (uint8_t)widgets->entries[i];
    for (size_t i = 0; i < NODES; i++) {
        weft_vec2 at = weft_node_exists(nodes[i]) ? weft_node_position(nodes[i]) : (weft_vec2){0};
        sum = sum * 31 + (uint64_t)llroundf(at.x * 1000 + at.y);
    }
    return sum;
}

TEST(after_any_change_a_forced_refresh_changes_nothing)
{
    int idle_rounds = 0;
    seed = 11;
    for (int round = 0; round < 30000; round++) {
        change_anything();
        assert_true(weft_director_update(engine, 0.07f));
        idle_rounds += weft_interface_is_up_to_date(interface());
        assert_true(weft_interface_refresh(interface()));
        uint64_t before = digest();
        interface()->is_clean = false;
        assert_true(weft_interface_refresh(interface()));
        assert_int_equal(digest(), before);
    }
    assert_true(idle_rounds > 10000);
}

TEST(scrolling_alone_gives_what_a_whole_layout_would)
{
    weft_node list = weft_list_create(root, &(weft_widget_desc){.size = {200, 200}});
    for (int i = 0; i < 40; i++)
        add_button(i % 4 ? list : weft_row_create(list, NULL), "item", NULL);
    seed = 12;
    draw();
    for (int round = 0; round < 30; round++) {
        weft_widget_set_value(list, round % 6 ? weft_widget_value(list) + any(30) : any(2000));
        tick();
        weft_image scrolled = weft_renderer_read_pixels(engine);
        if (round % 3 == 2) {
            interface()->is_clean = false;
            draw();
            assert_true(same_bytes(scrolled, picture()));
        }
        weft_image_destroy(scrolled);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MENU_TEST(scrolling_alone_gives_what_a_whole_layout_would),
        MENU_TEST(an_idle_list_is_not_refreshed_and_only_its_visible_items_listen),
        MENU_TEST(after_any_change_a_forced_refresh_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
