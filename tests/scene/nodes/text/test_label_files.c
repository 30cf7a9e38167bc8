/* Labels in scene files, and the preview of a font. */
#include "text_support.h"

static bool load(const char *keys)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "{'weft': 1, 'nodes': [{'type': 'label', %s}]}", keys);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    mount_text("levels/one.json", text);
    return weft_scene_load(engine, "levels/one.json");
}

TEST(every_key_has_its_effect)
{
    weft_font chain = FONT(.weight = 700, .fallback = block_font());
    assert_true(load("'text': ['a 你 ', {'text': 'bc d', 'color': '#00ff00'}], 'font_size': 14,"
                     "'font': [{'weight': 700}, '../block.fnt'], 'width': 40, 'align': 'right',"
                     "'position': [30, 30], 'anchor': [0.5, 0.5], 'color': '#ff0000',"
                     "'line_spacing': 1.2, 'letter_spacing': 1, 'resolution': 2, 'outline': 1,"
                     "'outline_color': '#0000ff', 'shadow': [2, 3], 'shadow_blur': 2,"
                     "'shadow_color': '#ffffff'"));
    weft_node loaded = weft_node_first_child(root);
    weft_node made =
        LABEL(.text = "a 你 ", .font_size = 14, .font = chain, .width = 40,
              .align = WEFT_TEXT_RIGHT, .position = {30, 30}, .anchor = {0.5f, 0.5f}, .color = RED,
              .line_spacing = 1.2f, .letter_spacing = 1, .resolution = 2, .outline = 1,
              .outline_color = BLUE, .shadow = {2, 3}, .shadow_blur = 2, .shadow_color = WHITE);
    weft_label_append(made, "bc d", GREEN);
    assert_int_equal(label_difference(loaded, made), 0);
    assert_string_equal(warnings(), "");
}

TEST(a_clear_colour_is_not_taken_for_the_default)
{
    assert_true(
        load("'text': ['a', {'text': 'b', 'color': '#00000000'}], 'outline': 2,"
             "'outline_color': '#00000000', 'shadow': [3, 3], 'shadow_color': '#00000000'"));
    assert_int_equal(label_difference(weft_node_first_child(root), LABEL(.text = "a")), 0);
}

TEST(a_faulty_label_names_its_key)
{
    assert_fails(load("'text': 12"), WEFT_ERROR_FORMAT, "nodes[0].text");
    assert_fails(load("'text': ['a', {'color': '#ffffff'}]"), WEFT_ERROR_FORMAT, "text[1]");
    assert_fails(load("'font': ['gone.fnt', {}]"), WEFT_ERROR_NOT_FOUND,
                 "font[0]: levels/gone.fnt");
    assert_fails(load("'align': 'centre'"), WEFT_ERROR_FORMAT, "center");
    assert_fails(load("'font_size': -3"), WEFT_ERROR_ARGUMENT, "nodes[0]: a font size");
    assert_int_equal(weft_node_first_child(root).id, 0);
}

TEST(a_font_file_previews_all_of_its_characters)
{
    assert_true(weft_scene_load(engine, source_path("demos/text/assets/pixel.fnt")));
    assert_int_equal(draw()->vertices, 4 * 40);
    weft_image page = weft_image_load(source_path("demos/text/assets/pixel.png"));
    assert_near(ink_area(picture()), ink_area(page));
    weft_image_destroy(page);
}

TEST(each_kind_of_font_file_has_a_preview)
{
    const char *paths[] = {"tests/scene/nodes/text/assets/field.fnt",
                           "tests/scene/nodes/text/assets/bars.ttf"};
    for (size_t i = 0; i < 1 + HAS_TRUETYPE; i++) {
        assert_true(weft_scene_load(engine, source_path(paths[i])));
        weft_image image = render_label(weft_node_first_child(root));
        assert_true(ink_area(image) > 100);
        weft_image_destroy(image);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(every_key_has_its_effect),
        ENGINE_TEST(a_clear_colour_is_not_taken_for_the_default),
        ENGINE_TEST(a_faulty_label_names_its_key),
        ENGINE_TEST(a_font_file_previews_all_of_its_characters),
        ENGINE_TEST(each_kind_of_font_file_has_a_preview),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
