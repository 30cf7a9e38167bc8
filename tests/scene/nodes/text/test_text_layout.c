/* Wrapping, alignment, spacing, bad bytes, and carets, in a font of plain blocks. */
#include "text_support.h"

static const char *wrapped(const char *text, float width)
{
    return lines_of(LABEL(.text = text, .font = block_font(), .width = width));
}

TEST(words_wrap_at_spaces_and_hyphens)
{
    assert_string_equal(wrapped("one two three", 35), "one two |three");
    assert_string_equal(wrapped("one two three", 34), "one |two |three");
    assert_string_equal(wrapped("one     two", 20), "one     |two");
    assert_string_equal(wrapped("left-hand", 30), "left-|hand");
    assert_string_equal(wrapped("go 10\u00A0km", 30), "go |10\u00A0km");
    assert_string_equal(wrapped("a abcdefghij", 20), "a |abcd|efgh|ij");
    assert_string_equal(wrapped("!!!!!!!!!!!!", 20), "!!!!|!!!!|!!!!");
}

TEST(no_line_begins_with_closing_punctuation)
{
    assert_string_equal(wrapped("你好世界。再见", 40), "你好世|界。再见");
    assert_string_equal(wrapped("你好「世界」", 30), "你好|「世|界」");
    assert_string_equal(wrapped("あああっあ", 30), "ああ|あっあ");
    assert_string_equal(wrapped("你好 hello 世界", 35), "你好 |hello |世界");
    assert_string_equal(wrapped("你好hello世界", 40), "你好|hello世|界");
}

TEST(a_width_under_one_glyph_gives_a_line_to_each)
{
    assert_string_equal(wrapped("你好世界。再见", 1), "你|好|世|界。|再|见");
    assert_string_equal(wrapped("ab c", 1), "a|b |c");
}

TEST(every_kind_of_line_end_makes_one_line)
{
    weft_node label = LABEL(.text = "a\nbb\r\nc\rd\u2028\n", .font = block_font());
    assert_int_equal(weft_label_line_count(label), 6);
    assert_near(weft_label_size(label).x, 10);
    assert_near(weft_label_size(label).y, 60);
    weft_label_set_text(label, NULL);
    assert_near(weft_label_size(label).x, 0);
    assert_near(weft_label_size(label).y, 10);
    assert_int_equal(draw()->commands, 0);
}

TEST(lines_align_in_the_box_and_the_anchor_moves_it)
{
    weft_node label = LABEL(.text = "ab", .font = block_font(), .width = 40, .position = {10, 20});
    for (int i = 0; i < 3; i++) {
        weft_label_set_align(label, (weft_text_align)(WEFT_TEXT_LEFT + i));
        draw();
        assert_rect(ink_of(picture()), 10 + 15 * (float)i, 21, 9, 8);
    }
    weft_label_set_width(label, 0);
    weft_label_set_anchor(label, (weft_vec2){0.5f, 0.5f});
    draw();
    assert_rect(ink_of(picture()), 5, 16, 9, 8);
    assert_rect(weft_node_bounds(label), 5, 15, 10, 10);
    assert_rect(weft_label_box(label), -5, -5, 10, 10);
}

TEST(justified_lines_fill_the_width_but_for_the_last)
{
    weft_node label =
        LABEL(.text = "a b c dd e", .font = block_font(), .width = 33, .align = WEFT_TEXT_JUSTIFY);
    assert_rect(weft_label_caret(label, 2), 14, 0, 0, 10);
    assert_rect(weft_label_caret(label, 4), 28, 0, 0, 10);
    assert_rect(weft_label_caret(label, 9), 15, 10, 0, 10);
}

TEST(spacing_goes_between_lines_and_letters)
{
    weft_node label = LABEL(.text = "abc\nd", .font = block_font());
    weft_label_set_spacing(label, 1.5f, 2);
    assert_near(weft_label_size(label).x, 19);
    assert_near(weft_label_size(label).y, 25);
    draw();
    assert_rect(ink_of(picture()), 0, 1, 18, 23);
    weft_label_set_text(label, "a\tb\tc");
    assert_near(weft_label_caret(label, 4).x, 42);
}

TEST(bad_bytes_become_replacement_characters)
{
    static const char *const cases[][2] = {
        {"a\xE4\xBD", "a\uFFFD"},
        {"\xE4\xBDz", "\uFFFDz"},
        {"\x80\xFF", "\uFFFD\uFFFD"},
        {"\xC0\xAF", "\uFFFD\uFFFD"},
        {"\xE0\x80\xAF", "\uFFFD\uFFFD\uFFFD"},
        {"\xED\xA0\x80", "\uFFFD\uFFFD\uFFFD"},
        {"\xF4\x90\x80", "\uFFFD\uFFFD\uFFFD"},
        {"\xF0\x9F\x98!", "\uFFFD!"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(label_difference(LABEL(.text = cases[i][0]), LABEL(.text = cases[i][1])),
                         0);
    assert_string_equal(warnings(), "");
}

TEST(a_letter_and_its_accent_look_as_the_composed_letter_does)
{
    assert_int_equal(
        label_difference(LABEL(.text = "e\u0301 C\u0327z\u030Ci\u0308"), LABEL(.text = "é Çžï")),
        0);
    assert_string_equal(warnings(), "");
}

TEST(a_missing_glyph_shows_a_box_and_warns_once)
{
    LABEL(.text = "界界", .font_size = 40);
    draw();
    weft_rect ink = ink_of(picture());
    assert_true(ink.width > 35 && ink.height > 25);
    assert_pixel(picture(), (int)ink.x + 1, 25, WHITE);
    assert_pixel(picture(), (int)ink.x + 10, 25, CLEAR);
    assert_non_null(strstr(warnings(), "no glyph for U+754C"));
    assert_string_equal(strchr(warnings(), '\n'), "\n");
}

TEST(carets_and_points_map_to_each_other)
{
    weft_node label = LABEL(.text = "a你 cd\n\ne", .font = block_font(), .width = 22);
    assert_rect(weft_label_caret(label, 1), 5, 0, 0, 10);
    assert_rect(weft_label_caret(label, 3), 5, 0, 0, 10);
    assert_rect(weft_label_caret(label, 4), 15, 0, 0, 10);
    assert_rect(weft_label_caret(label, 5), 0, 10, 0, 10);
    assert_rect(weft_label_caret(label, 7), 10, 10, 0, 10);
    assert_rect(weft_label_caret(label, 8), 0, 20, 0, 10);
    assert_rect(weft_label_caret(label, SIZE_MAX), 5, 30, 0, 10);
    assert_int_equal(weft_label_nearest_offset(label, (weft_vec2){9, 5}), 1);
    assert_int_equal(weft_label_nearest_offset(label, (weft_vec2){11, -50}), 4);
    assert_int_equal(weft_label_nearest_offset(label, (weft_vec2){1e30f, 9}), 4);
    assert_int_equal(weft_label_nearest_offset(label, (weft_vec2){99, 11}), 7);
    assert_int_equal(weft_label_nearest_offset(label, (weft_vec2){99, 25}), 8);
    assert_int_equal(weft_label_nearest_offset(label, (weft_vec2){99, 1e30f}), 10);
}

TEST(a_step_passes_a_whole_character_with_its_accents)
{
    weft_node label = LABEL(.text = "e\u0301你\r\nx", .font = block_font());
    assert_int_equal(weft_label_step(label, 0, 1), 3);
    assert_int_equal(weft_label_step(label, 3, 2), 8);
    assert_int_equal(weft_label_step(label, 8, -1), 6);
    assert_int_equal(weft_label_step(label, 3, -1), 0);
    assert_int_equal(weft_label_step(label, 5, 0), 3);
    assert_int_equal(weft_label_step(label, 0, INT32_MAX), 9);
    assert_int_equal(weft_label_step(label, 99, INT32_MIN), 0);
}

TEST(wrapping_keeps_every_glyph_and_stays_within_the_width)
{
    static const char *const pieces[] = {"a", "word", " ", " ", "你", "界。", "-", "\n", "あっ"};
    static const float areas[] = {32, 128, 0, 0, 72, 144, 32, 0, 144};
    weft_engine_resize(engine, 80, 300);
    weft_node label = LABEL(.font = block_font());
    for (uint32_t seed = 22, round = 0; round < 200; round++) {
        float area = 0, width = random_between(&seed, 25, 80);
        weft_label_set_text(label, "");
        weft_label_set_width(label, width);
        for (uint32_t count = random_below(&seed, 20); count > 0; count--) {
            uint32_t piece = random_below(&seed, COUNT_OF(pieces));
            weft_label_append(label, pieces[piece], CLEAR);
            area += areas[piece];
        }
        draw();
        assert_near(ink_area(picture()), area);
        assert_true(weft_label_size(label).x <= width);
        assert_null(strstr(lines_of(label), "|。"));
        const char *text = weft_label_text(label);
        for (size_t i = 0; text[i]; i = weft_label_step(label, i, 1)) {
            weft_rect caret = weft_label_caret(label, i);
            size_t found = weft_label_nearest_offset(label, (weft_vec2){caret.x, caret.y + 5});
            assert_rect(weft_label_caret(label, found), caret.x, caret.y, 0, 10);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(words_wrap_at_spaces_and_hyphens),
        ENGINE_TEST(no_line_begins_with_closing_punctuation),
        ENGINE_TEST(a_width_under_one_glyph_gives_a_line_to_each),
        ENGINE_TEST(every_kind_of_line_end_makes_one_line),
        ENGINE_TEST(lines_align_in_the_box_and_the_anchor_moves_it),
        ENGINE_TEST(justified_lines_fill_the_width_but_for_the_last),
        ENGINE_TEST(spacing_goes_between_lines_and_letters),
        ENGINE_TEST(bad_bytes_become_replacement_characters),
        ENGINE_TEST(a_letter_and_its_accent_look_as_the_composed_letter_does),
        ENGINE_TEST(a_missing_glyph_shows_a_box_and_warns_once),
        ENGINE_TEST(carets_and_points_map_to_each_other),
        ENGINE_TEST(a_step_passes_a_whole_character_with_its_accents),
        ENGINE_TEST(wrapping_keeps_every_glyph_and_stays_within_the_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
