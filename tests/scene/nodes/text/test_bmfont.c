/* BMFont files: their three forms, kerning, pages, channels, distance fields, and faults. */
#include "text_support.h"

#define HEAD "info face=\"A b\" size=32\ncommon lineHeight=24 base=20 pages=3\n"
#define PAGES                                                                                      \
    "page id=0 file=\"red.png\"\npage id=1 file=\"green.png\"\npage id=2 file=\"blue page.png\"\n"
#define GLYPH(id, page)                                                                            \
    "char id=" #id " x=2 y=2 width=8 height=12 xoffset=0 yoffset=4 xadvance=20 page=" #page
#define XML_GLYPH(id, page)                                                                        \
    "<char id='" #id "' x='2' y='2' width='8' height='12' xoffset='0' yoffset='4' xadvance='20' "  \
    "page='" #page "'/>"
#define BINARY_GLYPH(id, page) id "\0\0\0\2\0\2\0\10\0\14\0\0\0\4\0\24\0" page "\17"

/* A is red, G is green and V is blue. The counts are wrong, as they often are. */
static const char text_form[] = HEAD PAGES
    "chars count=2\n" GLYPH(65, 0) " letter=\"\"\"\n" GLYPH(71, 1) " letter=\"=\"\n" GLYPH(
        86, 2) "\nkernings count=-1\n"
               "kerning first=65 second=86 amount=-4\nkerning first=86 second=65 amount=-2\n";

static const char xml_form[] =
    "<font><info size='-32'/><common lineHeight='24' base='20'/><pages><page id='0' "
    "file='red.png'/>"
    "<page id='1' file='green.png'/><page id='2' file='blue page.png'/></pages><chars>" XML_GLYPH(
        65, 0) XML_GLYPH(71, 1)
        XML_GLYPH(86, 2) "</chars><kernings>"
                         "<kerning first='65' second='86' amount='-4'/><kerning first='86' "
                         "second='65' amount='-2'/>"
                         "</kernings></font>";

static const char binary_form[] =
    "BMF\3"
    "\1\20\0\0\0\40\0\0\0\144\0\1\0\0\0\0\1\1\0A\0"
    "\2\17\0\0\0\30\0\24\0\40\0\40\0\3\0\0\0\0\0\0"
    "\3\40\0\0\0red.png\0green.png\0blue page.png\0"
    "\4\74\0\0\0" BINARY_GLYPH("A", "\0") BINARY_GLYPH("G", "\1")
        BINARY_GLYPH("V", "\2") "\5\24\0\0\0A\0\0\0V\0\0\0\374\377V\0\0\0A\0\0\0\376\377";

static void mount_fonts(void)
{
    mount_page("art/red.png", RED);
    mount_page("art/green.png", GREEN);
    mount_page("art/blue page.png", BLUE);
    mount_text("art/text.fnt", text_form);
    mount_text("art/xml.fnt", xml_form);
    assert_true(weft_engine_mount(engine, "art/binary.fnt", binary_form, sizeof binary_form - 1));
}

static void assert_same_pixels(const char *path, const char *other, const char *text)
{
    weft_label_desc desc = {.text = text, .font_file = path, .width = 500};
    weft_node label = weft_label_create(root, &desc);
    desc.font_file = other;
    assert_int_equal(label_difference(label, weft_label_create(root, &desc)), 0);
}

TEST(the_three_forms_give_the_same_pixels)
{
    mount_fonts();
    assert_same_pixels("art/text.fnt", "art/xml.fnt", "AVA\nGAG");
    assert_same_pixels("art/text.fnt", "art/binary.fnt", "AVA\nGAG");
}

TEST(a_file_as_windows_saves_it_reads_the_same)
{
    char saved[2 * sizeof text_form] = "\xEF\xBB\xBF\r\n", *end = saved + strlen(saved);
    for (const char *c = text_form; *c; c++)
        end += *c == '\n' ? sprintf(end, " \r\n") : sprintf(end, "%c", *c);
    mount_fonts();
    mount_text("art/Шрифт 1.FNT", saved);
    assert_same_pixels("art/text.fnt", "art\\Шрифт 1.FNT", "AVA\nGAG");
}

TEST(a_page_is_found_though_its_folder_or_its_name_is_stale)
{
    mount_fonts();
    mount_text("art/moved.fnt", HEAD "page id=0 file=\"C:\\My fonts\\red.png\"\n" GLYPH(65, 0));
    mount_text("art/red.fnt", HEAD "page id=0 file=\"untitled_0.png\"\n" GLYPH(65, 0));
    assert_same_pixels("art/text.fnt", "art/moved.fnt", "A");
    assert_same_pixels("art/text.fnt", "art/red.fnt", "A");
}

TEST(kerning_is_drawn_measured_and_scaled)
{
    mount_fonts();
    for (int half = 0; half < 2; half++) {
        const int pens[] = {0, 16 >> half, 34 >> half}, width = 8 >> half;
        weft_label_desc desc = {
            .text = "AVA", .font_file = "art/text.fnt", .font_size = half ? 16 : 0};
        weft_node label = weft_label_create(root, &desc);
        assert_near(weft_label_size(label).x, (float)(54 >> half));
        assert_near(weft_label_measure(engine, &desc).x, (float)(54 >> half));
        draw();
        weft_image image = picture();
        for (size_t i = 0; i < 3; i++) {
            assert_near(weft_label_caret(label, i).x, (float)pens[i]);
            assert_pixel(image, pens[i], 5, i == 1 ? BLUE : RED);
            assert_pixel(image, pens[i] + width - 1, 5, i == 1 ? BLUE : RED);
        }
        assert_near(ink_area(image), (float)(3 * 8 * 12 >> 2 * half));
        weft_node_destroy(label);
    }
}

TEST(a_wrapped_line_loses_its_last_kerning_and_still_fits)
{
    mount_fonts();
    assert_string_equal(lines_of(LABEL(.text = "AVA", .font_file = "art/text.fnt", .width = 36)),
                        "AV|A");
    assert_string_equal(lines_of(LABEL(.text = "AVA", .font_file = "art/text.fnt", .width = 35)),
                        "A|V|A");
}

TEST(pages_that_a_label_skips_lose_it_no_glyphs)
{
    mount_fonts();
    LABEL(.text = "VV", .font_file = "art/text.fnt");
    LABEL(.text = "VAV", .font_file = "art/text.fnt", .position = {0, 30});
    assert_int_equal(draw()->draw_calls, 1);
    assert_near(ink_area(picture()), 5 * 8 * 12);
    assert_pixel(picture(), 24, 8, BLUE);
    assert_pixel(picture(), 22, 38, RED);
    assert_pixel(picture(), 38, 38, BLUE);
    assert_law_holds();
}

TEST(a_hundred_buttons_with_labels_take_two_draws_at_most)
{
    weft_engine_resize(engine, 640, 400);
    weft_texture panel = solid_texture(BLUE, 32);
    weft_font font = FONT(.path = source_path("demos/text/assets/pixel.fnt"));
    for (int i = 0; i < 100; i++) {
        int column = i % 10, row = i / 10;
        weft_node button = add_sprite(root, panel, 60 * (float)column, 40 * (float)row);
        weft_node label = weft_label_create(button, &(weft_label_desc){.font = font});
        assert_true(weft_label_printf(label, "BUY %d", i));
    }
    assert_in_range(draw()->draw_calls, 1, 2);
    assert_pixel(picture(), 540, 361, WHITE);
    assert_law_holds();
}

TEST(glyphs_in_one_channel_are_drawn_in_the_labels_colour)
{
    static const char *const fonts[] = {
        "common lineHeight=4 base=4\npage id=0 file=grey.png\n"
        "char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=2\n"
        "char id=66 x=0 y=1 width=2 height=1 xoffset=0 yoffset=0 xadvance=2\n",
        "common lineHeight=4 base=4 packed=1\npage id=0 file=packed.png\n"
        "char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=2 chnl=1\n"
        "char id=66 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=2 chnl=8\n"};
    mount_image("grey.png", (weft_image){2, 2, (weft_color[]){WHITE, BLACK, BLACK, WHITE}});
    mount_image("packed.png", (weft_image){2, 1, (weft_color[]){{9, 9, 255, 0}, {9, 9, 0, 255}}});
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        mount_text("channels.fnt", fonts[i]);
        weft_font font = FONT(.path = "channels.fnt");
        weft_image image = render_label(LABEL(.text = "AB", .font = font, .color = GREEN));
        for (int x = 0; x < 4; x++)
            assert_pixel(image, x, 0, x % 3 ? CLEAR : GREEN);
        weft_image_destroy(image);
        weft_font_destroy(font);
    }
}

TEST(a_fonts_filter_serves_labels_that_set_none)
{
    const char *path = source_path("demos/text/assets/pixel.fnt");
    weft_font smooth = FONT(.path = path),
              sharp = FONT(.path = path, .filter = WEFT_FILTER_NEAREST);
    weft_node own = LABEL(.text = "O", .font = smooth, .font_size = 28);
    weft_node_set_filter(own, WEFT_FILTER_NEAREST);
    assert_int_equal(label_difference(own, LABEL(.text = "O", .font = sharp, .font_size = 28)), 0);
    assert_true(label_difference(LABEL(.text = "O", .font = smooth, .font_size = 28),
                                 LABEL(.text = "O", .font = sharp, .font_size = 28)) > 50);
}

TEST(a_distance_field_stays_sharp_when_magnified)
{
    weft_node ring =
        LABEL(.text = "o", .font_file = source_path("tests/scene/nodes/text/assets/field.fnt"));
    weft_node_set_scale(ring, (weft_vec2){4, 4});
    draw();
    weft_image image = picture();
    for (int i = 0; i < 64 * 64; i++) {
        int x = i % 64, y = i / 64;
        float outside = fabsf(hypotf((float)x - 31.5f, (float)y - 31.5f) - 18) - 6;
        if (fabsf(outside) > 0.8f)
            assert_pixel(image, x, y, outside > 0 ? CLEAR : WHITE);
    }
    assert_law_holds();
}

TEST(a_fonts_own_stand_in_shows_for_what_no_font_has)
{
    mount_fonts();
    mount_text("art/own.fnt", HEAD PAGES GLYPH(-1, 1));
    LABEL(.text = "界", .font_file = "art/own.fnt");
    draw();
    assert_pixel(picture(), 4, 8, GREEN);
    assert_non_null(strstr(warnings(), "U+754C"));
}

TEST(a_fallback_that_matches_huge_lines_is_rasterised_smaller_too)
{
    mount_fonts();
    mount_text("art/tall.fnt",
               "info size=1\ncommon lineHeight=256 base=20 pages=3\n" PAGES GLYPH(65, 0));
    size_t before = heap.peak_bytes = heap.live_bytes;
    assert_true(LABEL(.text = "Ao", .font_file = "art/tall.fnt", .font_size = 12).id);
    assert_in_range(heap.peak_bytes - before, 1, 8 << 20);
}

TEST(a_faulty_font_names_the_place)
{
    static const struct {
        const char *text;
        weft_error_code code;
        const char *message;
    } faults[] = {
        {"", WEFT_ERROR_FORMAT, "art/bad.fnt: the file is empty"},
        {"dear reader", WEFT_ERROR_UNSUPPORTED, "not a font"},
        {"<other/>", WEFT_ERROR_UNSUPPORTED, "not a font"},
        {"<svg/>", WEFT_ERROR_UNSUPPORTED, "an SVG drawing"},
        {"<Font><Char code='a'/></Font>", WEFT_ERROR_UNSUPPORTED, "FontBuilder"},
        {"BMF\2", WEFT_ERROR_UNSUPPORTED, "version 2"},
        {"BMF\3\4\377\377\377\177", WEFT_ERROR_FORMAT, "byte 4: the block of type 4 is cut short"},
        {"info size=3\n" PAGES GLYPH(65, 0), WEFT_ERROR_FORMAT, "lineHeight"},
        {HEAD PAGES, WEFT_ERROR_FORMAT, "no characters"},
        {HEAD PAGES "char id=65 x=2", WEFT_ERROR_FORMAT, "bad.fnt:6: \"char\" needs \"y\""},
        {HEAD "char id=65 x=1,5", WEFT_ERROR_FORMAT, "bad.fnt:3: x: expected"},
        {HEAD "char id=65 x=1e9", WEFT_ERROR_FORMAT, "1e9 is out of range"},
        {HEAD PAGES GLYPH(65, 3), WEFT_ERROR_FORMAT, "character 65 is on page 3"},
        {HEAD "page id=256 file=a.png", WEFT_ERROR_LIMIT, "256 pages"},
        {HEAD "page id=0 file=gone.png\n" GLYPH(65, 0), WEFT_ERROR_NOT_FOUND,
         "art/gone.png: no such file; if the page has been packed"},
        {HEAD PAGES "char id=65 x=30 y=0 width=3 height=3 xoffset=0 yoffset=0 xadvance=3",
         WEFT_ERROR_FORMAT, "outside its image of 32 x 32"},
        {"<font><chars><char id='1'/></chars></font>", WEFT_ERROR_FORMAT, "chars.char[0]: "},
    };
    mount_fonts();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        mount_text("art/bad.fnt", faults[i].text);
        assert_fails(FONT(.path = "art/bad.fnt").id, faults[i].code, faults[i].message);
    }
    assert_fails(FONT(.path = "art/red.png").id, WEFT_ERROR_UNSUPPORTED, "not a font");
}

TEST(a_damaged_font_is_refused_or_drawn)
{
    const char *forms[] = {text_form, xml_form, binary_form};
    const size_t sizes[] = {sizeof text_form, sizeof xml_form, sizeof binary_form};
    uint32_t seed = 21, refused = 0;
    mount_fonts();
    for (uint32_t i = 0; i < 600; i++) {
        char bytes[1024];
        uint32_t size = (uint32_t)sizes[i % 3] - 1, place = random_below(&seed, size);
        memcpy(bytes, forms[i % 3], size);
        bytes[place] = (char)random_below(&seed, 256);
        weft_engine_mount(engine, "art/bad.fnt", bytes, i % 2 ? place : size);
        weft_font font = FONT(.path = "art/bad.fnt");
        weft_node label =
            font.id ? LABEL(.text = "AVG", .font = font, .outline = 1) : (weft_node){0};
        assert_int_equal(forgive_failures(), !label.id);
        refused += !label.id;
        if (label.id)
            weft_image_destroy(render_label(label));
        assert_true(!font.id || weft_font_destroy(font));
    }
    assert_in_range(refused, 100, 550);
}

TEST(the_three_forms_of_a_real_font_give_the_same_pixels)
{
    char text[2048] = "AVATAR To Ty. ", *end = text + strlen(text);
    for (unsigned code = '!'; code < 0x180; code += code == '~' ? 0x23 : 1)
        end += code < 0x80 ? sprintf(end, "%c", code)
                           : sprintf(end, "%c%c", 0xC0 | code >> 6, 0x80 | (code & 0x3F));
    weft_engine_resize(engine, 512, 512);
    assert_same_pixels(corpus_path("fonts/bmfont-three-ways/trebuchet-ms-text.fnt"),
                       corpus_path("fonts/bmfont-three-ways/trebuchet-ms-xml.fnt"), text);
    assert_same_pixels(corpus_path("fonts/bmfont-three-ways/trebuchet-ms-text.fnt"),
                       corpus_path("fonts/bmfont-three-ways/trebuchet-ms-bin.fnt"), text);
}

TEST(every_real_font_draws_an_h_of_a_likely_shape)
{
    static const char *const names[] = {"bmfont-three-ways/trebuchet-ms-bin",
                                        "cocos/Roboto.bmf",
                                        "cocos/arial-26-en-ru",
                                        "cocos/arial-unicode-26",
                                        "cocos/bitmapFontChinese",
                                        "cocos/bitmapFontTest3",
                                        "cocos/futura-48",
                                        "cocos/markerFelt",
                                        "desyrel/desyrel",
                                        "msdf-roboto/Roboto-Regular",
                                        "flat-earth/font-export",
                                        "flat-earth/font-title-export"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "fonts/%s.fnt", names[i]);
        weft_font font = FONT(.path = corpus_path(name));
        assert_true(weft_font_has_character(font, 'H'));
        weft_node label = LABEL(.text = "H", .font = font, .position = {8, 0});
        weft_vec2 size = weft_label_size(label);
        weft_image image = render_label(label);
        weft_rect ink = ink_of(image);
        assert_true(ink.height > 0.4f * size.y && ink.y + ink.height <= size.y);
        assert_true(ink.width > 0.5f * size.x && ink.width < 1.5f * size.x);
        assert_true(ink_area(image) < 0.95f * ink.width * ink.height);
        weft_image_destroy(image);
    }
}

TEST(a_real_glyph_is_its_texels_exactly)
{
    /* The file says: id=33 x=223 y=112 width=10 height=27 xoffset=0 yoffset=10 */
    weft_image page = weft_image_load(corpus_path("fonts/flat-earth/font-title-export.png"));
    weft_image image = render_label(
        LABEL(.text = "!", .font_file = corpus_path("fonts/flat-earth/font-title-export.fnt")));
    for (int y = 0; y < 27; y++) {
        for (int x = 0; x < 10; x++)
            assert_int_equal(image.pixels[(10 + y) * image.width + x].a,
                             page.pixels[(112 + y) * page.width + 223 + x].a);
    }
    weft_image_destroy(image);
    weft_image_destroy(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_three_forms_give_the_same_pixels),
        ENGINE_TEST(a_file_as_windows_saves_it_reads_the_same),
        ENGINE_TEST(a_page_is_found_though_its_folder_or_its_name_is_stale),
        ENGINE_TEST(kerning_is_drawn_measured_and_scaled),
        ENGINE_TEST(a_wrapped_line_loses_its_last_kerning_and_still_fits),
        ENGINE_TEST(pages_that_a_label_skips_lose_it_no_glyphs),
        ENGINE_TEST(a_hundred_buttons_with_labels_take_two_draws_at_most),
        ENGINE_TEST(glyphs_in_one_channel_are_drawn_in_the_labels_colour),
        ENGINE_TEST(a_fonts_filter_serves_labels_that_set_none),
        ENGINE_TEST(a_distance_field_stays_sharp_when_magnified),
        ENGINE_TEST(a_fonts_own_stand_in_shows_for_what_no_font_has),
        ENGINE_TEST(a_fallback_that_matches_huge_lines_is_rasterised_smaller_too),
        ENGINE_TEST(a_faulty_font_names_the_place),
        ENGINE_TEST(a_damaged_font_is_refused_or_drawn),
        ENGINE_TEST(the_three_forms_of_a_real_font_give_the_same_pixels),
        ENGINE_TEST(every_real_font_draws_an_h_of_a_likely_shape),
        ENGINE_TEST(a_real_glyph_is_its_texels_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
