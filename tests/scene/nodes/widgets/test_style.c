/* Colours, skins, fonts and sounds. */
#include "menus.h"

TEST(a_button_shows_its_state_in_the_styles_colours)
{
    weft_interface_set_style(root, &(weft_style_desc){.surface = BLUE, .accent = RED});
    weft_node column = weft_column_create(root, NULL);
    add_button(column, "a", NULL);
    weft_node second = add_button(column, "b", NULL);
    tick();
    assert_pixel(picture(), 6, 20, RED);
    assert_pixel(picture(), 6, 68, BLUE);
    move_over(second);
    tick();
    assert_pixel_near(picture(), 6, 68, rgba(30, 30, 255, 255));
    press("mouse_left");
    weft_interface_set_style(column, &(weft_style_desc){.accent = GREEN});
    tick();
    assert_pixel(picture(), 6, 20, BLUE);
    assert_pixel_near(picture(), 6, 68, rgba(0, 204, 0, 255));
}

TEST(a_skin_is_a_nine_slice_in_the_styles_colours)
{
    weft_color texels[9 * 9];
    for (int i = 0; i < 9 * 9; i++)
        texels[i] = i % 9 < 2 ? BLACK : WHITE;
    mount_image("skin.png", (weft_image){9, 9, texels});
    weft_style_desc style = {.accent = RED, .skin_insets = {4, 4, 4, 4}};
    style.skin = weft_texture_create(engine, &(weft_texture_desc){.path = "skin.png"});
    weft_button_create(root, &(weft_widget_desc){.size = {100, 40}});
    assert_true(weft_interface_set_style(root, &style));
    draw();
    assert_pixel(picture(), 1, 0, BLACK);
    assert_pixel(picture(), 2, 20, RED);
    assert_pixel(picture(), 99, 39, RED);
    weft_interface_set_style(root, NULL);
    draw();
    assert_pixel(picture(), 99, 39, CLEAR);
    weft_texture_destroy(style.skin);
    assert_fails(weft_interface_set_style(root, &style), WEFT_ERROR_HANDLE, "texture");
}

TEST(a_skin_may_be_a_frame_of_a_sheet)
{
    mount_image("ui.png", (weft_image){4, 1, (weft_color[]){GREEN, GREEN, WHITE, WHITE}});
    mount_text("ui.json", "{\"frames\": {\"plate\": {\"frame\": {\"x\": 2, \"y\": 0, \"w\": 2, "
                          "\"h\": 1}}}, \"meta\": {\"image\": \"ui.png\"}}");
    weft_sheet sheet = weft_sheet_create(
        engine, &(weft_sheet_desc){.path = "ui.json", .filter = WEFT_FILTER_NEAREST});
    weft_style_desc style = {.accent = RED, .skin_frame = weft_sheet_frame(sheet, "plate")};
    weft_node column = weft_column_create(root, NULL);
    weft_button_create(column, &(weft_widget_desc){.size = {100, 40}});
    assert_true(weft_interface_set_style(column, &style));
    draw();
    assert_pixel(picture(), 0, 0, RED);
    assert_pixel(picture(), 99, 39, RED);
    weft_sheet_destroy(sheet);
    weft_interface_set_style(root, &(weft_style_desc){.text = BLUE});
    draw();
    assert_pixel(picture(), 0, 0, RED);
}

TEST(widgets_outlive_the_font_and_the_skin_of_their_style)
{
    weft_style_desc style = {.font = weft_font_create(engine, &(weft_font_desc){.weight = 900}),
                             .accent = RED,
                             .skin = solid_texture(WHITE, 4)};
    weft_interface_set_style(root, &style);
    weft_node column = weft_column_create(root, &(weft_widget_desc){.align = WEFT_ALIGN_START});
    weft_node early = add_button(column, "Caption", NULL), late;
    float width = box_of(early).width;
    assert_true(weft_font_destroy(style.font) && weft_texture_destroy(style.skin));
    weft_interface_set_style(column, &(weft_style_desc){.accent = GREEN});
    late = add_button(root, "Caption", NULL);
    weft_node_set_position(late, (weft_vec2){0, 100});
    tick();
    assert_near(box_of(early).width, width);
    assert_pixel(picture(), 0, 0, GREEN);
    assert_true(box_of(late).width < width);
    assert_pixel(picture(), 0, 100, CLEAR);
}

/* Each sound has one voice, so if a widget plays the sound, the voice that the test started
 * ends. */
static bool tap_plays(const char *control, weft_sound sound)
{
    weft_voice voice = weft_sound_play(sound, 1, 0);
    tap(control);
    return !weft_voice_is_active(voice);
}

TEST(the_keys_and_presses_play_the_styles_sounds)
{
    static const float silence[8000];
    weft_sound_desc second = {.samples = silence,
                              .sample_count = COUNT_OF(silence),
                              .sample_rate = COUNT_OF(silence),
                              .max_voices = 1};
    weft_sound move = weft_sound_create(engine, &second), hit = weft_sound_create(engine, &second);
    weft_node column = weft_column_create(root, NULL), first = add_button(column, "a", NULL);
    add_button(column, "b", NULL);
    weft_interface_set_style(root, &(weft_style_desc){.move_sound = move});
    weft_interface_set_style(column, &(weft_style_desc){.activate_sound = hit});
    assert_true(tap_plays("arrow_down", move) && tap_plays("enter", hit));
    assert_false(tap_plays("tab", hit) || tap_plays("enter", move) || tap_plays("escape", hit));
    assert_tap_focuses("tab", "b");
    move_over(first);
    assert_false(tap_plays("mouse_left", move));
    assert_true(tap_plays("mouse_left", hit));
}

static void load_button(const char *style)
{
    char text[256];
    (void)snprintf(text, sizeof text,
                   "{\"weft\": 1, \"nodes\": [{\"type\": \"button\", \"text\": \"Caption\", "
                   "\"style\": {%s}}]}",
                   style);
    mount_text("menu.json", text);
    assert_true(weft_scene_load(engine, "menu.json") && weft_engine_resize(engine, 400, 300));
    draw();
}

TEST(in_a_file_zero_is_square_or_clear_and_not_the_default)
{
    load_button("\"accent\": \"#ff0000\", \"radius\": 0");
    assert_pixel(picture(), 1, 0, RED);
    weft_node_destroy(weft_node_first_child(root));
    load_button("\"accent\": \"#00000000\"");
    assert_pixel(picture(), 6, 20, CLEAR);
}

TEST(in_a_file_a_style_names_its_font_as_a_label_does)
{
    load_button("\"font\": {\"weight\": 900}");
    weft_node plain = add_button(root, "Caption", NULL);
    assert_true(box_of(weft_node_first_child(root)).width > box_of(plain).width);
}

TEST(a_style_reads_back_without_what_it_inherits)
{
    weft_node button = add_button(root, "a", NULL);
    assert_true(weft_interface_set_style(root, &(weft_style_desc){.font_size = 12}));
    assert_true(weft_interface_set_style(button, &(weft_style_desc){.radius = 3}));
    tick();
    assert_near(weft_interface_style(root).font_size, 12);
    assert_near(weft_interface_style(button).radius, 3);
    assert_near(weft_interface_style(button).font_size, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MENU_TEST(a_button_shows_its_state_in_the_styles_colours),
        MENU_TEST(a_skin_is_a_nine_slice_in_the_styles_colours),
        MENU_TEST(a_skin_may_be_a_frame_of_a_sheet),
        MENU_TEST(widgets_outlive_the_font_and_the_skin_of_their_style),
        MENU_TEST(the_keys_and_presses_play_the_styles_sounds),
        MENU_TEST(in_a_file_zero_is_square_or_clear_and_not_the_default),
        MENU_TEST(in_a_file_a_style_names_its_font_as_a_label_does),
        MENU_TEST(a_style_reads_back_without_what_it_inherits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
