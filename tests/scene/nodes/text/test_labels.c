/* The label node, its colours and effects, the built-in font, and the life of fonts. */
#include "text_support.h"

TEST(with_no_font_all_of_latin_1_shows_and_no_two_letters_look_alike)
{
    float areas[256] = {0};
    weft_rect inks[256] = {{0}};
    weft_node label = LABEL(.font_size = 44, .position = {8, 4});
    for (unsigned code = '!'; code < 256; code += code == '~' ? 0x23 : code == 0xAC ? 2 : 1) {
        if (code < 0x80)
            weft_label_printf(label, "%c", code);
        else
            weft_label_printf(label, "%c%c", 0xC0 | code >> 6, 0x80 | (code & 0x3F));
        draw();
        areas[code] = ink_area(picture());
        inks[code] = ink_of(picture());
        assert_true(areas[code] > 15);
        for (unsigned other = 'A'; other <= 'z' && other < code; other++)
            assert_false(code >= 0xC0 && areas[other] == areas[code] &&
                         inks[other].y == inks[code].y);
    }
    assert_string_equal(warnings(), "");
}

TEST(the_built_in_fonts_heights_fall_on_whole_pixels)
{
    for (int size = 12; size <= 40; size++) {
        weft_image image = render_label(LABEL(.text = "E", .font_size = (float)size));
        weft_rect ink = ink_of(image);
        int x = (int)(ink.x + ink.width / 2), top = (int)ink.y, bottom = top + (int)ink.height;
        assert_pixel(image, x, top - 1, CLEAR);
        assert_pixel(image, x, top, WHITE);
        assert_pixel(image, x, bottom - 1, WHITE);
        assert_pixel(image, x, bottom, CLEAR);
        weft_image_destroy(image);
    }
}

TEST(a_heavier_weight_has_more_ink_and_digits_are_of_one_width)
{
    float last = 0;
    for (int weight = 100; weight <= 900; weight += 200) {
        weft_font font = FONT(.weight = weight);
        weft_image image = render_label(LABEL(.text = "H", .font = font, .font_size = 44));
        assert_true(ink_area(image) > 1.1f * last);
        last = ink_area(image);
        weft_image_destroy(image);
        assert_near(MEASURE(.text = "11111", .font = font).x,
                    MEASURE(.text = "40789", .font = font).x);
    }
}

TEST(text_can_be_set_from_a_format_or_from_itself)
{
    weft_node label = LABEL(.text = "Score");
    assert_true(weft_label_printf(label, "%s: %04d", weft_label_text(label), 42));
    assert_string_equal(weft_label_text(label), "Score: 0042");
    assert_true(weft_label_set_text(label, weft_label_text(label) + 7));
    assert_true(weft_label_append(label, weft_label_text(label), CLEAR));
    assert_int_equal(label_difference(label, LABEL(.text = "00420042")), 0);
    assert_true(weft_label_printf(label = LABEL(0), "%5000d", 1));
    assert_int_equal(strlen(weft_label_text(label)), 5000);
}

TEST(spans_replace_the_labels_colour_but_take_its_opacity_and_its_parents_colour)
{
    weft_node label = LABEL(.text = "a", .font = block_font(), .color = BLUE);
    weft_label_append(label, "bc", rgba(255, 255, 0, 255));
    weft_label_append(label, "de", CLEAR);
    weft_label_set_range_color(label, 4, SIZE_MAX, rgba(255, 255, 255, 0));
    weft_label_set_range_color(label, 2, 3, BLUE);
    weft_node_set_color(root, rgba(255, 0, 255, 255));
    weft_node_set_opacity(label, 0.5f);
    draw();
    assert_pixel_near(picture(), 1, 4, rgba(0, 0, 255, 128));
    assert_pixel_near(picture(), 6, 4, rgba(255, 0, 0, 128));
    assert_pixel_near(picture(), 11, 4, rgba(0, 0, 255, 128));
    assert_pixel_near(picture(), 16, 4, rgba(0, 0, 255, 128));
    assert_pixel(picture(), 21, 4, CLEAR);
    weft_label_set_text(label, "abcde");
    draw();
    assert_pixel_near(picture(), 6, 4, rgba(0, 0, 255, 128));
}

TEST(a_typewriter_reveals_each_span_in_its_own_colour)
{
    const weft_color colors[] = {BLUE, BLUE, RED, RED};
    weft_node label = LABEL(.text = "ab", .font = block_font(), .color = BLUE);
    weft_label_append(label, "cd", RED);
    for (size_t typed = 0; typed <= COUNT_OF(colors); typed++) {
        weft_label_set_range_color(label, 0, typed, CLEAR);
        weft_label_set_range_color(label, typed, SIZE_MAX, rgba(255, 255, 255, 0));
        draw();
        for (size_t i = 0; i < COUNT_OF(colors); i++)
            assert_pixel(picture(), 5 * (int)i + 1, 4, i < typed ? colors[i] : CLEAR);
    }
    assert_law_holds();
}

TEST(outlines_lie_under_every_glyph_and_shadows_under_those)
{
    weft_node label = LABEL(.text = "ab", .font = block_font(), .position = {10, 10}, .color = RED,
                            .outline = 3, .outline_color = GREEN);
    draw();
    assert_rect(ink_of(picture()), 7, 8, 15, 14);
    assert_pixel(picture(), 7, 14, GREEN);
    assert_pixel(picture(), 6, 14, CLEAR);
    assert_pixel(picture(), 7, 8, CLEAR);
    assert_pixel(picture(), 13, 14, RED);
    assert_pixel(picture(), 14, 14, GREEN);
    weft_label_set_shadow(label, (weft_vec2){2, 5}, 0, BLUE);
    draw();
    assert_rect(ink_of(picture()), 7, 8, 17, 19);
    assert_pixel(picture(), 12, 21, GREEN);
    assert_pixel(picture(), 13, 26, BLUE);
    assert_near(weft_label_size(label).x, 10);
    assert_law_holds();
}

TEST(an_outline_of_any_thickness_is_that_far_from_its_glyph_all_round)
{
    static const float thicknesses[] = {0.5f, 3, 7.25f, 26};
    for (size_t i = 0; i < COUNT_OF(thicknesses); i++) {
        weft_image image = render_label(LABEL(.text = "a", .font = block_font(),
                                              .position = {30, 27}, .outline = thicknesses[i]));
        for (int pixel = 0; pixel < 64 * 64; pixel++) {
            int x = pixel % 64, y = pixel / 64; /* the block is from (30, 28) to (33, 35) */
            float distance = hypotf(fmaxf(fabsf((float)x - 31.5f) - 1.5f, 0),
                                    fmaxf(fabsf((float)y - 31.5f) - 3.5f, 0));
            float cover = fminf(fmaxf(thicknesses[i] + 1 - distance, 0), 1);
            assert_float_equal(image.pixels[pixel].a, 255 * cover, 1);
        }
        weft_image_destroy(image);
    }
}

TEST(a_blurred_shadow_spreads_the_same_ink)
{
    LABEL(.text = "你", .font = block_font(), .position = {4, 4}, .shadow = {30, 30},
          .shadow_blur = 5, .shadow_color = BLACK);
    draw();
    assert_float_equal(ink_area(picture()), 2 * 72, 1);
    assert_in_range(picture().pixels[39 * 64 + 31].a, 20, 90);
    assert_pixel(picture(), 27, 39, CLEAR);
}

TEST(a_scaled_label_of_that_resolution_is_as_sharp_as_a_large_one)
{
    weft_node scaled = LABEL(.text = "Ag\nT", .font_size = 7, .resolution = 4, .outline = 0.5f);
    weft_node_set_scale(scaled, (weft_vec2){4, 4});
    assert_int_equal(
        label_difference(scaled, LABEL(.text = "Ag\nT", .font_size = 28, .outline = 2)), 0);
}

TEST(text_is_made_again_for_a_denser_screen_and_keeps_its_layout)
{
    weft_node label = LABEL(.text = "Ag y", .font_size = 10, .width = 15, .position = {3.3f, 1.1f});
    weft_vec2 size = weft_label_size(label);
    draw();
    assert_true(weft_screen_configure(engine, &(weft_screen_desc){.size = {25.6f, 25.6f}}));
    draw();
    assert_near(weft_label_size(label).x, size.x);
    assert_int_equal(weft_label_line_count(label), 2);
    assert_law_holds();
    weft_image dense = render_label(label);
    assert_true(weft_screen_configure(engine, NULL));
    weft_image large =
        render_label(LABEL(.text = "Ag y", .font_size = 25, .width = 37.5f, .position = {8, 3}));
    assert_true(ink_area(large) > 200);
    assert_in_range(image_difference(dense, large), 0, 1);
    weft_image_destroy(dense);
    weft_image_destroy(large);
}

TEST(a_label_takes_its_nodes_blend_and_shader)
{
    add_rect(root, (weft_rect){0, 0, 64, 64}, BLUE);
    weft_node label = LABEL(.text = "a", .font = block_font(), .color = RED);
    draw();
    weft_node_set_blend(label, WEFT_BLEND_ADD);
    draw();
    assert_pixel(picture(), 1, 4, rgba(255, 0, 255, 255));
    weft_node_set_shader(label, paint_shader(GREEN));
    draw();
    assert_pixel(picture(), 1, 4, rgba(0, 255, 255, 255));
}

TEST(fallbacks_are_asked_in_order_and_end_with_the_built_in_font)
{
    weft_font chain = FONT(.path = source_path("tests/scene/nodes/text/assets/field.fnt"),
                           .fallback = block_font());
    assert_false(weft_font_has_character(chain, 'a'));
    assert_near(MEASURE(.text = "o", .font = chain).x, 16);
    assert_near(MEASURE(.text = "a", .font = chain).x, 8);
    assert_near(MEASURE(.text = "é", .font = chain).x, MEASURE(.text = "é", .font_size = 12.8f).x);
    for (int i = 2; i < 15; i++)
        chain = FONT(.fallback = chain);
    assert_true(LABEL(.text = "你界", .font = chain).id);
    assert_fails(FONT(.fallback = chain).id, WEFT_ERROR_LIMIT, "at most 15");
}

TEST(a_destroyed_font_serves_its_labels_until_they_go)
{
    weft_font fallback = block_font(), font = FONT(.fallback = fallback);
    assert_int_equal(FONT(.path = "./block.fnt").id, fallback.id);
    weft_node label = LABEL(.font = font);
    assert_true(weft_font_destroy(fallback) && weft_font_destroy(font));
    assert_true(weft_label_set_text(label, "你"));
    draw();
    assert_true(ink_area(picture()) > 200);
    assert_fails(weft_label_set_font(label, font), WEFT_ERROR_HANDLE, "font");
    assert_fails(weft_font_destroy(font), WEFT_ERROR_HANDLE, "font");
    assert_fails(weft_font_has_character((weft_font){0}, 'a'), WEFT_ERROR_HANDLE, "font");
    assert_true(weft_label_set_font(label, (weft_font){0}));
    assert_int_not_equal(FONT(.path = "block.fnt").id, fallback.id);
}

TEST(getters_read_the_defaults_and_then_what_was_set)
{
    weft_node label = LABEL(.text = "a");
    assert_near(weft_label_font_size(label), 16);
    assert_near(weft_label_width(label), 0);
    assert_int_equal(weft_label_align(label), WEFT_TEXT_START);
    assert_true(weft_label_set_font(label, block_font()));
    assert_near(weft_label_font_size(label), 10);

    assert_true(weft_label_set_font_size(label, 24) && weft_label_set_width(label, 50) &&
                weft_label_set_align(label, WEFT_TEXT_RIGHT) &&
                weft_label_set_anchor(label, (weft_vec2){0.25f, 1}));
    assert_near(weft_label_font_size(label), 24);
    assert_near(weft_label_width(label), 50);
    assert_int_equal(weft_label_align(label), WEFT_TEXT_RIGHT);
    assert_near(weft_label_anchor(label).x, 0.25f);
    assert_near(weft_label_anchor(label).y, 1);
    assert_fails(weft_label_font_size(root) != 0, WEFT_ERROR_ARGUMENT, "takes a label");
}

TEST(a_refused_change_leaves_the_label_as_it_was)
{
    weft_node label = LABEL(.text = "kept");
    assert_fails(weft_label_set_font_size(label, NAN), WEFT_ERROR_ARGUMENT, "font size");
    assert_fails(weft_label_set_width(label, -1), WEFT_ERROR_ARGUMENT, "width");
    assert_fails(weft_label_set_outline(label, INFINITY, RED), WEFT_ERROR_ARGUMENT, "outline");
    assert_fails(weft_label_set_align(label, (weft_text_align)7), WEFT_ERROR_ARGUMENT,
                 "WEFT_TEXT_");
    heap.peak_bytes = heap.live_bytes;
    assert_fails(weft_label_printf(label, "%2000000d", 1), WEFT_ERROR_LIMIT, "2000000 bytes");
    assert_int_equal(heap.peak_bytes, heap.live_bytes);
    assert_fails(weft_label_set_text(root, "x"), WEFT_ERROR_ARGUMENT, "takes a label");
    assert_fails(LABEL(.font_file = "gone.ttf").id, WEFT_ERROR_NOT_FOUND, "gone.ttf");
    assert_fails(FONT(.weight = 7).id, WEFT_ERROR_ARGUMENT, "100 to 900");
    assert_int_equal(label_difference(label, LABEL(.text = "kept")), 0);
    assert_fails(weft_label_text(label), WEFT_ERROR_HANDLE, "node");
}

TEST(the_smallest_and_largest_sizes_draw)
{
    static const float sizes[] = {0.001f, 0.3f, 2, 513, 65536};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        weft_node label = LABEL(.text = "Å@", .font_size = sizes[i], .outline = sizes[4 - i] / 99);
        assert_float_equal(weft_label_size(label).y / sizes[i], 1.25f, 1e-4f);
        weft_image_destroy(render_label(label));
    }
}

TEST(a_render_test_notices_a_dropped_glyph)
{
    weft_node label = LABEL(.text = "1.5 kg");
    weft_reference_desc reference = {scratch_path("weight.png"), {.channel = 3}, .update = true};
    draw();
    assert_true(weft_test_image(engine, &reference));
    reference.update = false;
    draw();
    assert_true(weft_test_image(engine, &reference));
    weft_label_set_range_color(label, 1, 2, rgba(255, 255, 255, 0));
    draw();
    assert_fails(weft_test_image(engine, &reference), WEFT_ERROR_CHECK, "weight");
    weft_image diff = weft_image_load(scratch_path("weight.diff.png"));
    assert_non_null(diff.pixels);
    weft_image_destroy(diff);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(with_no_font_all_of_latin_1_shows_and_no_two_letters_look_alike),
        ENGINE_TEST(the_built_in_fonts_heights_fall_on_whole_pixels),
        ENGINE_TEST(a_heavier_weight_has_more_ink_and_digits_are_of_one_width),
        ENGINE_TEST(text_can_be_set_from_a_format_or_from_itself),
        ENGINE_TEST(spans_replace_the_labels_colour_but_take_its_opacity_and_its_parents_colour),
        ENGINE_TEST(a_typewriter_reveals_each_span_in_its_own_colour),
        ENGINE_TEST(outlines_lie_under_every_glyph_and_shadows_under_those),
        ENGINE_TEST(an_outline_of_any_thickness_is_that_far_from_its_glyph_all_round),
        ENGINE_TEST(a_blurred_shadow_spreads_the_same_ink),
        ENGINE_TEST(a_scaled_label_of_that_resolution_is_as_sharp_as_a_large_one),
        ENGINE_TEST(text_is_made_again_for_a_denser_screen_and_keeps_its_layout),
        ENGINE_TEST(a_label_takes_its_nodes_blend_and_shader),
        ENGINE_TEST(fallbacks_are_asked_in_order_and_end_with_the_built_in_font),
        ENGINE_TEST(a_destroyed_font_serves_its_labels_until_they_go),
        ENGINE_TEST(getters_read_the_defaults_and_then_what_was_set),
        ENGINE_TEST(a_refused_change_leaves_the_label_as_it_was),
        ENGINE_TEST(the_smallest_and_largest_sizes_draw),
        ENGINE_TEST(a_render_test_notices_a_dropped_glyph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
