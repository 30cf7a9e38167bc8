/* Fonts whose glyphs are not plain masks in files of their own. In layers.ttf and images.ttf, a
 * heart fills the em and is red on the left and green on the right. In symbol.ttf, "A" fills the
 * em. */
#include "text_support.h"

#define HEART "\u2764"
#define BMFONT(info, common)                                                                       \
    "info size=4 " info "\ncommon lineHeight=4 base=4 " common "\npage id=0 file=\"page.png\"\n"   \
    "char id=65 x=0 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=4 chnl=15\n"

static weft_image show(weft_label_desc desc)
{
    const weft_node label = weft_label_create(root, &desc);
    const weft_image image = picture_of_size((weft_vec2){64, 64});
    weft_node_destroy(label);
    return image;
}

static void mount_row(const char *path, weft_color a, weft_color b, weft_color c)
{
    mount_image(path, (weft_image){3, 1, (weft_color[]){a, b, c}});
}

TEST(a_page_is_unpacked_from_a_sheet_though_turned_and_trimmed)
{
    mount_text("a.fnt", BMFONT("", ""));
    mount_image("skin.png", (weft_image){2, 2, (weft_color[]){WHITE, BLUE, WHITE, GREEN}});
    mount_text("skin.atlas", "skin.png\nfonts\nbounds: 0, 0, 1, 1\npage\nbounds: 1, 0, 2, "
                             "1\noffsets: 1, 0, 3, 1\nrotate: 90\n");
    const weft_image image =
        show((weft_label_desc){.text = "A", .font = FONT(.path = "a.fnt", .atlas = "skin.atlas")});
    assert_pixel(image, 0, 0, CLEAR);
    assert_pixel(image, 1, 0, GREEN);
    assert_pixel(image, 2, 0, BLUE);
    mount_text("other.atlas", "skin.png\nfonts\nbounds: 0, 0, 1, 1\n");
    assert_fails(FONT(.path = "a.fnt", .atlas = "other.atlas").id, WEFT_ERROR_NOT_FOUND,
                 "no frame named after");
}

TEST(a_channel_of_both_outline_and_glyph_gives_an_opaque_dark_outline)
{
    const weft_color greys[] = {{0, 0, 0, 255}, {127, 127, 127, 255}, {255, 255, 255, 255}};
    mount_row("page.png", greys[0], greys[1], greys[2]);
    mount_text("grey.fnt", BMFONT("outline=1", "alphaChnl=2"));
    mount_text("plain.fnt", BMFONT("outline=0", "alphaChnl=2"));
    const weft_image image = show((weft_label_desc){.text = "A", .font_file = "grey.fnt"});
    assert_pixel(image, 0, 0, CLEAR);
    assert_pixel(image, 1, 0, BLACK);
    assert_pixel(image, 2, 0, WHITE);
    assert_pixel_near(show((weft_label_desc){.text = "A", .font_file = "plain.fnt"}), 1, 0,
                      rgba(255, 255, 255, 127));

    mount_row("b/page.png", CLEAR, rgba(0, 0, 0, 127), RED);
    mount_text("b/colors.fnt", BMFONT("outline=1", "alphaChnl=2"));
    assert_pixel(show((weft_label_desc){.text = "A", .font_file = "b/colors.fnt"}), 1, 0, BLACK);
    assert_pixel(picture(), 2, 0, RED);
}

TEST(an_undeclared_field_looks_as_it_does_when_declared)
{
    size_t size;
    char *text = read_whole_file(source_path("tests/scene/nodes/text/assets/field.fnt"), &size);
    assert_true(weft_assets_set_folder(engine, source_path("tests/scene/nodes/text/assets")));
    *strstr(text, "distanceField") = 'X';
    mount_text("bare.fnt", text);
    free(text);
    const weft_font bare = FONT(.path = "bare.fnt", .distance_field = WEFT_FIELD_SDF);
    assert_in_range(
        label_difference(LABEL(.text = "ox", .font_size = 30, .font = bare),
                         LABEL(.text = "ox", .font_size = 30, .font_file = "field.fnt")),
        0, 8);
}

TEST(ids_of_a_code_page_are_warned_of)
{
    mount_row("page.png", WHITE, WHITE, WHITE);
    mount_text("latin.fnt",
               BMFONT("unicode=0 charset=\"\"",
                      "") "char id=192 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1");
    mount_text("russian.fnt",
               BMFONT("unicode=0 charset=\"RUSSIAN\"",
                      "") "char id=192 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1");
    assert_true(FONT(.path = "latin.fnt").id && !*warnings());
    assert_true(FONT(.path = "russian.fnt").id && strstr(warnings(), "unicode=0"));
}

static weft_font open_font(const char *name, weft_font fallback)
{
    if (!HAS_TRUETYPE)
        skip();
    assert_true(weft_assets_set_folder(engine, source_path("tests/scene/nodes/text/assets")));
    return FONT(.path = name, .fallback = fallback);
}

TEST(a_symbol_font_is_typed_as_latin)
{
    const weft_font font = open_font("symbol.ttf", (weft_font){0});
    assert_rect(ink_of(show((weft_label_desc){.text = "A", .font = font})), 0, 0, 16, 16);
    assert_true(weft_font_has_character(font, 'A') && !weft_font_has_character(font, 'B'));
}

TEST(colour_glyphs_keep_their_colours_under_a_tint_a_fade_and_an_outline)
{
    for (int i = 0; i < 2; i++) {
        weft_label_desc desc = {.text = HEART,
                                .position = {8, 8},
                                .color = BLUE,
                                .font = open_font(i ? "images.ttf" : "layers.ttf", (weft_font){0})};
        assert_rect(ink_of(show(desc)), 8, 8, 16, 16);
        assert_pixel(picture(), 12, 16, RED);
        assert_pixel(picture(), 20, 16, GREEN);
        desc.outline = 2;
        desc.color.a = 51;
        assert_pixel_near(show(desc), 12, 16, rgba(255, 0, 0, 51));
        assert_pixel_near(picture(), 7, 16, rgba(0, 0, 0, 51));
    }
    assert_pixel(show((weft_label_desc){
                     .text = "o", .color = BLUE, .font = open_font("layers.ttf", (weft_font){0})}),
                 8, 8, BLUE);
}

TEST(a_variation_selector_chooses_the_colour_font)
{
    mount_row("page.png", WHITE, WHITE, WHITE);
    mount_text(
        "a.fnt",
        BMFONT("", "") "char id=10084 x=0 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=4");
    const weft_font font = open_font("a.fnt", open_font("layers.ttf", (weft_font){0}));
    assert_pixel(show((weft_label_desc){.text = HEART, .font = font}), 0, 0, WHITE);
    assert_pixel(show((weft_label_desc){.text = HEART "\uFE0F", .font = font}), 0, 0, RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_page_is_unpacked_from_a_sheet_though_turned_and_trimmed),
        ENGINE_TEST(a_channel_of_both_outline_and_glyph_gives_an_opaque_dark_outline),
        ENGINE_TEST(an_undeclared_field_looks_as_it_does_when_declared),
        ENGINE_TEST(ids_of_a_code_page_are_warned_of),
        ENGINE_TEST(a_symbol_font_is_typed_as_latin),
        ENGINE_TEST(colour_glyphs_keep_their_colours_under_a_tint_a_fade_and_an_outline),
        ENGINE_TEST(a_variation_selector_chooses_the_colour_font),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
