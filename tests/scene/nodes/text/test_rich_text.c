/* Markup, icons and the typewriter. */
#include "support.h"

static weft_node add_marked_up(const char *markup)
{
    weft_color green[] = {GREEN, GREEN};
    mount_image("coin.png", (weft_image){.width = 2, .height = 1, .pixels = green});
    weft_node label = weft_label_create(root, NULL);
    assert_true(weft_label_set_markup(label, markup));
    return label;
}

static int count_tinted(weft_color color)
{
    draw();
    const weft_image image = picture();
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += image.pixels[i].a > 128 && memcmp(&image.pixels[i], &color, 3) == 0;
    return count;
}

static float width_of(const char *text, float size)
{
    return weft_label_measure(engine, &(weft_label_desc){.text = text, .font_size = size}).x;
}

TEST(spans_have_their_own_sizes_and_icons_take_room)
{
    weft_node label = add_marked_up("m[size=32]m[/size][size=10][icon=coin.png][/size][[");
    assert_string_equal(weft_label_text(label), "mm\xEF\xBF\xBC[");
    assert_float_equal(weft_label_size(label).x, width_of("m[", 16) + width_of("m", 32) + 20, 1);
    assert_float_equal(weft_label_size(label).y,
                       weft_label_measure(engine, &(weft_label_desc){.font_size = 32}).y, 1);
    picture_of_size((weft_vec2){128, 64});
    assert_in_range(count_tinted(GREEN), 19 * 9, 21 * 11);
    assert_int_equal(draw()->draw_calls, 1);
    assert_law_holds();
}

TEST(only_the_markup_functions_read_tags)
{
    weft_node label = add_marked_up("[color=#ff0000]a[/color]");
    assert_true(weft_label_append(label, "[size=90]", CLEAR));
    assert_string_equal(weft_label_text(label), "a[size=90]");
    assert_true(count_tinted(RED) > 0);
    assert_fails(weft_label_set_markup(label, "[colour=#ff0000]b"), WEFT_ERROR_FORMAT, "colour");
    assert_string_equal(weft_label_text(label), "a[size=90]");
}

TEST(a_bad_number_in_a_tag_is_one_failure_that_gives_the_range)
{
    weft_node label = add_marked_up("a");
    const char *const sizes[] = {"[size=big]", "[size=12px]", "[size=1e39]", "[size=0]"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_fails(weft_label_set_markup(label, sizes[i]), WEFT_ERROR_FORMAT, "from 1 to 4096");
    assert_fails(weft_label_set_markup(label, "[weight=bold]"), WEFT_ERROR_FORMAT, "100 to 900");
}

TEST(the_typewriter_steps_by_whole_characters_and_keeps_spans_and_places)
{
    weft_node label =
        add_marked_up("e\xCC\x81[color=#ff0000]H[/color][size=8][icon=coin.png][/size]");
    const weft_vec2 size = weft_label_size(label);
    const int whole[] = {count_tinted(WHITE), count_tinted(RED), count_tinted(GREEN)};
    assert_int_equal(weft_label_character_count(label), 3);
    assert_true(whole[0] && whole[1] && whole[2]);
    for (size_t shown = 0; shown <= 3; shown++) {
        assert_true(weft_label_set_revealed(label, shown));
        assert_int_equal(weft_label_revealed(label), shown);
        assert_int_equal(count_tinted(WHITE), shown > 0 ? whole[0] : 0);
        assert_int_equal(count_tinted(RED), shown > 1 ? whole[1] : 0);
        assert_int_equal(count_tinted(GREEN), shown > 2 ? whole[2] : 0);
        assert_near(weft_label_size(label).x, size.x);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(spans_have_their_own_sizes_and_icons_take_room),
        ENGINE_TEST(only_the_markup_functions_read_tags),
        ENGINE_TEST(a_bad_number_in_a_tag_is_one_failure_that_gives_the_range),
        ENGINE_TEST(the_typewriter_steps_by_whole_characters_and_keeps_spans_and_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
