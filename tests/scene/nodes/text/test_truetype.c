/* TrueType and OpenType. bars.ttf is 1,000 units to the em, 800 of them above the baseline, and its
 * glyphs are bars that stand on the baseline:
 *
 *              advance   left  right  height              advance   left  right  height
 *     A        1000      100   900    800       beh alone  1000      100   900    100
 *     V        1000      100   900    400       initial    500       0     400    600
 *     alef     600       100   500    800       medial     300       0     300    400
 *     bet      400       100   300    400       final      700       100   700    200
 *
 * A space advances by 300, and the pair AV is kerned by -200. */
#include "text_support.h"

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define DROID "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf"
#define ALEF "\u05D0"
#define BET "\u05D1"
#define BEH "\u0628"

static weft_font open_font(const char *path, weft_font fallback)
{
    FILE *file = fopen(path, "rb");
    if (!file || fclose(file) != 0 || !HAS_TRUETYPE) {
        (void)fprintf(stderr, "notice: this test needs TrueType and %s, so it is skipped\n", path);
        skip();
    }
    return FONT(.path = path, .fallback = fallback);
}

static weft_font bars(void)
{
    return open_font(source_path("tests/scene/nodes/text/assets/bars.ttf"), (weft_font){0});
}

/* How many pixels of each column of the first line are covered, as digits. */
static const char *skyline(weft_node label)
{
    static char heights[64];
    int width = (int)roundf(weft_label_size(label).x);
    weft_image image = render_label(label);
    for (int x = 0; x < width; x++) {
        heights[x] = '0';
        for (int y = 0; y < 10; y++)
            heights[x] = (char)(heights[x] + (image.pixels[y * image.width + x].a > 127));
    }
    heights[width] = '\0';
    weft_image_destroy(image);
    return heights;
}

#define SKYLINE(words) skyline(LABEL(.text = (words), .font = bars(), .font_size = 10))

TEST(glyphs_are_scaled_and_kerned)
{
    assert_string_equal(SKYLINE("AV A"), "0888888884444444400000888888880");
    assert_near(MEASURE(.text = "AV", .font = bars(), .font_size = 33).x, 1.8f * 33);
    assert_near(MEASURE(.text = "AV", .font = bars(), .font_size = 33).y, 33);
}

TEST(arabic_is_joined_and_runs_right_to_left)
{
    assert_string_equal(SKYLINE(BEH), "0111111110");
    assert_string_equal(SKYLINE(BEH BEH BEH), "022222244466660");
    assert_string_equal(SKYLINE(BEH "\u200C" BEH), "01111111100111111110");
}

TEST(each_direction_keeps_its_order_in_a_mixed_line)
{
    assert_string_equal(SKYLINE("V" ALEF BET "A"), "0444444440"
                                                   "0440"
                                                   "088880"
                                                   "0888888880");
    assert_string_equal(SKYLINE(ALEF "VA" BET), "0440"
                                                "0444444440"
                                                "0888888880"
                                                "088880");
}

TEST(a_backwards_paragraph_wraps_from_its_right_and_aligns_there)
{
    weft_node label =
        LABEL(.text = ALEF BET " AV " BET, .font = bars(), .font_size = 10, .width = 25);
    assert_string_equal(lines_of(label), ALEF BET " |AV " BET);
    assert_rect(weft_label_caret(label, 0), 25, 0, 0, 10);
    assert_rect(weft_label_caret(label, 2), 19, 0, 0, 10);
    assert_rect(weft_label_caret(label, 5), 7, 10, 0, 10);
    assert_rect(weft_label_caret(label, 10), 0, 10, 0, 10);
    assert_int_equal(weft_label_nearest_offset(label, (weft_vec2){18, 5}), 2);
    assert_int_equal(weft_label_nearest_offset(label, (weft_vec2){60, 5}), 0);
}

TEST(a_wrapped_line_keeps_the_directions_that_its_paragraph_gave_it)
{
    /* The numbers follow a Latin letter, so they run left to right on their own line too. */
    weft_font font = open_font(source_path("tests/scene/nodes/text/assets/bars.ttf"), block_font());
    weft_node label =
        LABEL(.text = ALEF " AA 74 40" BET, .font = font, .font_size = 10, .width = 30);
    assert_string_equal(lines_of(label), ALEF " AA |74 40" BET);
    assert_rect(weft_label_caret(label, 6), 7, 10, 0, 10);
    assert_rect(weft_label_caret(label, 9), 20, 10, 0, 10);
    assert_rect(weft_label_caret(label, 11), 7, 10, 0, 10);

    /* A line with no shaped glyph is reordered like any other: the mark goes on the left. */
    assert_true(weft_label_set_text(label, ALEF ALEF ALEF ALEF " 12!"));
    assert_rect(weft_label_caret(label, 9), 20, 10, 0, 10);
    assert_rect(weft_label_caret(label, 11), 20, 10, 0, 10);
    assert_law_holds();
}

TEST(brackets_of_any_font_are_mirrored_in_backwards_text)
{
    assert_int_equal(label_difference(LABEL(.text = ALEF "(", .font = bars()),
                                      LABEL(.text = "\u200E)" ALEF, .font = bars())),
                     0);
}

TEST(a_backwards_paragraph_past_the_limit_is_refused)
{
    static char text[9000] = ALEF;
    memset(text + 2, 'A', 8192);
    assert_fails(LABEL(.text = text, .font = bars()).id, WEFT_ERROR_LIMIT, "8193 characters");
    text[8] = '\n';
    assert_int_equal(weft_label_line_count(LABEL(.text = text, .font = bars())), 2);
}

TEST(bitmap_glyphs_take_their_places_among_shaped_ones)
{
    weft_font font = open_font(source_path("tests/scene/nodes/text/assets/bars.ttf"), block_font());
    assert_string_equal(skyline(LABEL(.text = ALEF "!" BET, .font = font, .font_size = 10)),
                        "0440"
                        "88880"
                        "088880");
    assert_string_equal(warnings(), "");
}

TEST(a_real_font_joins_arabic_into_its_presentation_forms)
{
    weft_font font = open_font(DEJAVU, (weft_font){0});
    weft_node word = LABEL(.text = "\u0628\u064A\u062A", .font = font, .font_size = 32);
    assert_true(weft_label_caret(word, 0).x > weft_label_caret(word, 2).x);
    /* Final teh, medial yeh and initial beh, forced to run from the left. */
    const char forms[] = {'\xE2', '\x80', '\xAD', '\xEF', '\xBA', '\x96', '\xEF',
                          '\xBB', '\xB4', '\xEF', '\xBA', '\x91', 0};
    assert_int_equal(label_difference(word, LABEL(.text = forms, .font = font, .font_size = 32)),
                     0);
}

TEST(text_is_shaped_alike_whether_or_not_its_line_needs_ordering)
{
    weft_engine_resize(engine, 400, 32);
    weft_font font = open_font(DEJAVU, (weft_font){0});
    assert_int_equal(
        label_difference(LABEL(.text = "AVATAR office, To 1.5 — é Тот", .font = font),
                         LABEL(.text = "AVATAR office, To 1.5 — e\u0301 Тот\u200F", .font = font)),
        0);
}

TEST(a_caret_can_stand_inside_a_ligature)
{
    weft_node label = LABEL(.text = "fi", .font = open_font(DEJAVU, (weft_font){0}));
    assert_int_equal(draw()->vertices, 4);
    assert_near(weft_label_caret(label, 1).x, weft_label_size(label).x / 2);
}

TEST(chinese_from_a_fallback_wraps_by_its_rules)
{
    weft_font font = open_font(DEJAVU, open_font(DROID, (weft_font){0}));
    assert_string_equal(lines_of(LABEL(.text = "你好世界。再见", .font = font, .width = 64)),
                        "你好世|界。再见");
    assert_string_equal(lines_of(LABEL(.text = "你好 hello 世界", .font = font, .width = 50)),
                        "你好 |hello |世界");
    assert_string_equal(warnings(), "");
}

TEST(any_mix_of_scripts_and_faces_lays_out)
{
    static const char *const pieces[] = {
        "A",  "fi", " ",  ALEF, BEH,  "\u064E",   "\u0301", "\u200D",     "\u200F", "\t",  "\n",
        "\r", "你", "。", "(",  "12", "\xE2\x80", "\u00AD", "\U0001F600", "\u2029", "\x01"};
    weft_font fonts[] = {open_font(DEJAVU, block_font()), FONT(.fallback = bars())};
    for (uint32_t seed = 5, round = 0; round < 150; round++) {
        char text[128];
        int length = sprintf(text, "%s", "");
        for (uint32_t count = random_below(&seed, 24); count > 0; count--)
            length += sprintf(text + length, "%s", pieces[random_below(&seed, COUNT_OF(pieces))]);
        weft_node label =
            LABEL(.text = text, .font = fonts[round % 2], .width = random_between(&seed, 1, 120));
        weft_rect bounds = weft_node_bounds(label);
        for (size_t i = 0; i <= (size_t)length; i++) {
            weft_rect caret = weft_label_caret(label, i);
            assert_true(caret.x >= bounds.x - 99 && caret.y < weft_label_size(label).y);
            assert_in_range(weft_label_nearest_offset(label, (weft_vec2){caret.x, caret.y}), 0,
                            length);
        }
        weft_node_destroy(label);
    }
}

TEST(a_damaged_font_is_refused_or_drawn)
{
    assert_true(bars().id);
    size_t size;
    char *bytes = read_whole_file(source_path("tests/scene/nodes/text/assets/bars.ttf"), &size);
    weft_engine_mount(engine, "bad.ttf", bytes, 100);
    assert_fails(FONT(.path = "bad.ttf").id, WEFT_ERROR_FORMAT, "bad.ttf: FreeType cannot open");
    assert_fails(
        FONT(.path = source_path("tests/scene/nodes/text/assets/bars.ttf"), .face_index = 1).id,
        WEFT_ERROR_NOT_FOUND, "no face 1");
    for (uint32_t seed = 9, round = 0; round < 300; round++) {
        char *damaged = bytes + random_below(&seed, (uint32_t)size), kept = *damaged;
        *damaged = (char)random_below(&seed, 256);
        weft_engine_mount(engine, "bad.ttf", bytes, size);
        *damaged = kept;
        weft_font font = FONT(.path = "bad.ttf");
        weft_node label = font.id ? LABEL(.text = "AV " BEH BEH, .font = font) : (weft_node){0};
        assert_int_equal(forgive_failures(), !label.id);
        if (label.id)
            weft_image_destroy(render_label(label));
        assert_true(!font.id || weft_font_destroy(font));
    }
    free(bytes);
}

TEST(a_build_without_truetype_says_so)
{
    weft_font font = FONT(.path = source_path("tests/scene/nodes/text/assets/bars.ttf"));
    if (HAS_TRUETYPE)
        assert_true(weft_font_has_character(font, 'A') && !weft_font_has_character(font, 'B'));
    else
        assert_fails(font.id, WEFT_ERROR_UNSUPPORTED, "-Dtruetype=enabled");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(glyphs_are_scaled_and_kerned),
        ENGINE_TEST(arabic_is_joined_and_runs_right_to_left),
        ENGINE_TEST(each_direction_keeps_its_order_in_a_mixed_line),
        ENGINE_TEST(a_backwards_paragraph_wraps_from_its_right_and_aligns_there),
        ENGINE_TEST(a_wrapped_line_keeps_the_directions_that_its_paragraph_gave_it),
        ENGINE_TEST(brackets_of_any_font_are_mirrored_in_backwards_text),
        ENGINE_TEST(a_backwards_paragraph_past_the_limit_is_refused),
        ENGINE_TEST(bitmap_glyphs_take_their_places_among_shaped_ones),
        ENGINE_TEST(a_real_font_joins_arabic_into_its_presentation_forms),
        ENGINE_TEST(text_is_shaped_alike_whether_or_not_its_line_needs_ordering),
        ENGINE_TEST(a_caret_can_stand_inside_a_ligature),
        ENGINE_TEST(chinese_from_a_fallback_wraps_by_its_rules),
        ENGINE_TEST(any_mix_of_scripts_and_faces_lays_out),
        ENGINE_TEST(a_damaged_font_is_refused_or_drawn),
        ENGINE_TEST(a_build_without_truetype_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
