/* Labels of so many lines that only those near the view have quads. */
#include "support.h"

enum {
    LINES = 400
};

static char text[LINES * 32];

/* Lines `first` to `end` of a log. Some are empty, and some wrap. */
static const char *lines_of_log(int first, int end)
{
    static const char *const endings[] = {"ok\n", "\n", "a line that wraps\n", "x\r\n"};
    size_t length = 0;
    for (int i = first; i < end; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%d %s", i, endings[i % 4]);
    return text;
}

static weft_node add_log(int first, int end, float anchor_y)
{
    /* Lines are a whole number of pixels apart, so that each is snapped in the same way. */
    float line_height =
        weft_label_measure(engine, &(weft_label_desc){.text = "x", .font_size = 10}).y;
    return weft_label_create(root, &(weft_label_desc){.text = lines_of_log(first, end),
                                                      .font_size = 10,
                                                      .width = 60,
                                                      .line_spacing = 12 / line_height,
                                                      .position = {0, 64 * anchor_y},
                                                      .anchor = {0, anchor_y}});
}

static void assert_look_alike(weft_node a, weft_node b)
{
    weft_node_set_visible(a, true);
    weft_node_set_visible(b, false);
    assert_true(draw()->vertices > 40);
    weft_image first = weft_renderer_read_pixels(engine);
    weft_node_set_visible(a, false);
    weft_node_set_visible(b, true);
    draw();
    assert_true(same_bytes(first, picture()));
    weft_image_destroy(first);
}

TEST(any_part_looks_like_a_short_label_of_its_lines)
{
    weft_node log = add_log(0, LINES, 0);
    for (int first = 0; first < LINES - 20; first += 37) {
        size_t offset = first ? strlen(lines_of_log(0, first)) : 0;
        weft_node part = add_log(first, first + 20, 0);
        weft_node_set_position(
            log, (weft_vec2){0, weft_label_caret(part, 0).y - weft_label_caret(log, offset).y});
        assert_look_alike(part, log);
        assert_true(draw()->vertices < 1000);
        weft_node_destroy(part);
    }
    assert_law_holds();
}

TEST(appending_in_pieces_equals_setting_the_whole_text)
{
    weft_node log = add_log(0, 200, 1), whole = add_log(0, 1, 1);
    const char *more = lines_of_log(200, 220);
    uint32_t seed = 3;
    for (size_t at = 0, length; more[at]; at += length) {
        char piece[10];
        (void)snprintf(piece, 2 + random_below(&seed, 8), "%s", more + at);
        length = strlen(piece);
        assert_true(weft_label_append(log, piece, CLEAR));
        assert_true(weft_label_set_text(whole, weft_label_text(log)));
        assert_int_equal(weft_label_line_count(log), weft_label_line_count(whole));
        assert_near(weft_label_size(log).x, weft_label_size(whole).x);
        assert_look_alike(log, whole);
    }
    assert_string_equal(weft_label_text(log), lines_of_log(0, 220));
}

static void scroll_on(weft_node list, float seconds, void *context)
{
    (void)context;
    weft_widget_set_value(list, weft_widget_value(list) + 4000 * seconds);
}

TEST(one_in_a_list_shows_in_the_frame_in_which_that_scrolls)
{
    weft_node list = weft_list_create(root, &(weft_widget_desc){.size = {64, 64}});
    weft_node_set_parent(add_log(0, LINES, 0), list);
    weft_node_set_update(list, scroll_on);
    for (int frame = 0; frame < 5; frame++) {
        assert_true(weft_director_step(engine, 0.125f));
        weft_image scrolled = weft_renderer_read_pixels(engine);
        draw();
        assert_true(same_bytes(scrolled, picture()));
        weft_image_destroy(scrolled);
    }
    assert_near(weft_widget_value(list), 2500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(one_in_a_list_shows_in_the_frame_in_which_that_scrolls),
        ENGINE_TEST(any_part_looks_like_a_short_label_of_its_lines),
        ENGINE_TEST(appending_in_pieces_equals_setting_the_whole_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
