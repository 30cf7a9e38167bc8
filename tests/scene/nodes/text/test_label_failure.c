/* A label or a widget whose glyphs cannot be made is left out, and the frame goes on. */
#include "text_support.h"

/* Each letter is a block of 16 ems a side, so at a font size of 128 its shadow fits no atlas page.
 * Above 64, each takes a whole page of the largest size. */
static weft_font giant_font(void)
{
    char text[4096] = "info size=1\ncommon lineHeight=16 base=16\npage id=0 file=\"giant.png\"\n";
    for (int code = 'a'; code <= 'z'; code++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "char id=%d x=1 y=1 width=16 height=16 xoffset=0 yoffset=0 xadvance=17\n",
                       code);
    mount_page("giant.png", WHITE);
    mount_text("giant.fnt", text);
    return FONT(.path = "giant.fnt");
}

#define GIANT(...) LABEL(.shadow = {1, 1}, .shadow_color = BLUE, __VA_ARGS__)

static void set_density(float density)
{
    weft_screen_configure(engine, &(weft_screen_desc){.size = {64 / density, 64 / density}});
}

/* The frame succeeds with this one message, and later ones at every level with none. */
static void assert_reported_once(const char *text)
{
    assert_true(weft_director_step(engine, 0));
    assert_fails(false, WEFT_ERROR_LIMIT, text);
    for (int i = 0; i < 8; i++)
        assert_true(weft_director_step(engine, 0.1f));
    assert_law_holds();
    draw();
    assert_int_equal(forgive_failures(), 0);
}

TEST(a_label_that_a_new_density_defeats_is_left_out_and_comes_back)
{
    GIANT(.text = "a", .font = giant_font(), .font_size = 8);
    LABEL(.text = "a", .font = block_font(), .position = {0, -1}, .font_size = 5, .color = GREEN);
    draw();
    assert_pixel(picture(), 60, 60, WHITE);
    set_density(16);
    assert_reported_once("a glyph of");
    assert_pixel(picture(), 60, 60, CLEAR);
    assert_pixel(picture(), 12, 12, GREEN);
    set_density(1);
    draw();
    assert_pixel(picture(), 60, 60, WHITE);
}

TEST(a_label_that_cannot_be_magnified_keeps_its_plain_glyphs)
{
    weft_node label = GIANT(.text = "a", .font = giant_font(), .font_size = 8);
    draw();
    weft_node_set_scale(label, (weft_vec2){16, 16});
    assert_reported_once("a glyph of");
    assert_pixel(picture(), 60, 60, WHITE);
}

TEST(a_long_label_whose_lines_cannot_be_made_is_left_out)
{
    char text[201] = {0};
    memset(text, 'a', 200);
    assert_true(GIANT(.text = text, .font = giant_font(), .font_size = 128, .width = 1).id);
    add_rect(root, (weft_rect){0, 0, 8, 8}, GREEN);
    assert_reported_once("a glyph of");
    assert_pixel(picture(), 4, 4, GREEN);
    assert_pixel(picture(), 60, 60, CLEAR);
}

TEST(a_label_that_the_atlas_has_no_room_for_comes_back_once_it_has)
{
    weft_font font = giant_font();
    weft_node crowd =
        GIANT(.text = "abcdefghijklmnop", .font = font, .font_size = 8.1f, .position = {0, 99});
    GIANT(.text = "z", .font = font, .font_size = 8.1f);
    weft_node_set_visible(crowd, false);
    draw();
    set_density(8);
    assert_reported_once("the glyph atlas is at its limit");
    assert_pixel(picture(), 60, 60, CLEAR);
    weft_label_set_text(crowd, "a");
    draw();
    assert_pixel(picture(), 60, 60, WHITE);
}

/* Only a TrueType font has a limit on right-to-left text. */
TEST(a_widget_that_cannot_take_its_style_is_left_out_and_the_rest_work)
{
    if (!HAS_TRUETYPE)
        skip();
    static char text[8200] = "א";
    memset(text + 2, 'A', 8192);
    weft_node broken = weft_button_create(root, &(weft_widget_desc){.text = text});
    weft_node other = weft_button_create(root, &(weft_widget_desc){.position = {0, 44}});
    draw();
    assert_int_equal(picture().pixels[20 * 64 + 8].a, 255);
    weft_font bars = FONT(.path = source_path("tests/scene/nodes/text/assets/bars.ttf"));
    assert_true(weft_interface_set_style(root, &(weft_style_desc){.font = bars}));
    assert_reported_once("8193 characters");
    assert_pixel(picture(), 8, 20, CLEAR);
    assert_pixel(picture(), 20, 60, rgba(255, 196, 80, 255));
    assert_true(weft_interface_focused(engine).id == other.id);

    assert_true(weft_widget_set_text(broken, "A"));
    draw();
    assert_pixel(picture(), 8, 20, rgba(62, 72, 104, 255));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_label_that_a_new_density_defeats_is_left_out_and_comes_back),
        ENGINE_TEST(a_label_that_cannot_be_magnified_keeps_its_plain_glyphs),
        ENGINE_TEST(a_long_label_whose_lines_cannot_be_made_is_left_out),
        ENGINE_TEST(a_label_that_the_atlas_has_no_room_for_comes_back_once_it_has),
        ENGINE_TEST(a_widget_that_cannot_take_its_style_is_left_out_and_the_rest_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
