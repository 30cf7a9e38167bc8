/* Translucent text with an outline or a shadow looks like one flat picture. */
#include <weft/camera.h>

#include "text_support.h"

/* Two blocks, from (10, 11) to (13, 18) and from (15, 11) to (18, 18). Their outlines overlap. */
#define BLOCKS(...)                                                                                \
    LABEL(.text = "ab", .font = block_font(), .position = {10, 10}, .outline = 3, __VA_ARGS__)

/* Fades the label's parent, and compares that with fading the picture of the opaque label. */
static void assert_fades_as_its_picture(weft_node label, int tolerance)
{
    draw();
    weft_image expected = weft_renderer_read_pixels(engine);
    assert_true(ink_area(expected) > 50);
    for (int i = 0; i < expected.width * expected.height; i++)
        expected.pixels[i].a = (uint8_t)((expected.pixels[i].a + 1) / 2);
    weft_node_set_opacity(root, 0.5f);
    assert_law_holds();
    assert_int_equal(draw()->draw_calls, 1);
    weft_image got = render_label(label);
    assert_in_range(image_difference(got, expected), 0, tolerance);
    weft_node_set_opacity(root, 1);
    weft_image_destroy(expected);
    weft_image_destroy(got);
}

TEST(faded_text_hides_its_outline_and_shadow)
{
    weft_node label = BLOCKS(.color = RED, .outline_color = GREEN, .shadow = {2, 5});
    weft_node_set_opacity(label, 0.5f);
    draw();
    assert_pixel_near(picture(), 13, 17, rgba(255, 0, 0, 128));
    assert_pixel_near(picture(), 14, 17, rgba(0, 255, 0, 128));
    assert_pixel_near(picture(), 12, 25, rgba(0, 0, 0, 77));
    assert_pixel_near(picture(), 16, 24, rgba(0, 0, 0, 77));
    weft_node_set_color(label, BLUE);
    draw();
    assert_pixel_near(picture(), 13, 17, rgba(0, 0, 255, 128));
    assert_pixel_near(picture(), 14, 17, rgba(0, 255, 0, 128));
    assert_law_holds();
}

TEST(a_translucent_outline_is_even_and_shows_the_shadow)
{
    BLOCKS(.outline_color = {255, 0, 0, 102}, .shadow = {0, 6}, .shadow_color = BLUE);
    draw();
    assert_pixel_near(picture(), 8, 12, rgba(255, 0, 0, 102));
    assert_pixel_near(picture(), 14, 12, rgba(255, 0, 0, 102));
    assert_pixel_near(picture(), 14, 18, rgba(102, 0, 153, 255));
    assert_pixel(picture(), 12, 18, WHITE);
    assert_law_holds();
}

TEST(a_translucent_shadow_is_even_under_opaque_text)
{
    const weft_color shade = {0, 0, 0, 153};
    weft_node label = BLOCKS(.color = RED, .outline_color = GREEN, .shadow = {0, 20});
    draw();
    for (int x = 9; x < 21; x++)
        assert_pixel_near(picture(), x, 35, shade);
    assert_pixel(picture(), 12, 14, RED);
    assert_pixel(picture(), 14, 14, GREEN);
    assert_law_holds();
    weft_node_destroy(label);

    /* Letters that overlap, and then lines that do. */
    const char *const texts[] = {"ab", "a\nb"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        label = LABEL(.text = texts[i], .font = block_font(), .position = {10, 10},
                      .letter_spacing = -3, .line_spacing = 0.4f, .shadow = {30, 0});
        draw();
        assert_pixel_near(picture(), 40, 12, shade);
        assert_pixel_near(picture(), 42, 17, shade);
        weft_node_destroy(label);
    }
}

TEST(text_with_a_soft_translucent_shadow_looks_as_it_does_flattened)
{
    weft_engine_resize(engine, 320, 160);
    for (int zoom = 1; zoom <= 2; zoom++) {
        weft_node label =
            LABEL(.text = "Critical hit, and\nanother AVA", .font_size = 40, .position = {4, 20},
                  .outline = 3, .shadow = {2.5f, 6}, .shadow_blur = 2);
        weft_camera_set_zoom(weft_scene_camera(engine), (float)zoom);
        assert_fades_as_its_picture(label, 3);
    }
}

TEST(a_new_colour_does_not_composite_a_shadow_again)
{
    weft_node label = BLOCKS(.shadow = {2, 5});
    size_t calls = 0;
    for (int frame = 0; frame < 200; frame++) {
        calls = frame == 50 ? heap.calls : calls;
        weft_node_set_color(label, rgba(frame, 0, 0, 255));
        assert_int_equal(draw()->draw_calls, 1);
    }
    assert_int_equal(heap.calls, calls);
}

TEST(a_translucent_span_fades_with_its_outline_and_leaves_the_rest)
{
    weft_node label = BLOCKS(.outline_color = GREEN);
    weft_label_set_range_color(label, 1, 2, rgba(255, 0, 0, 128));
    draw();
    assert_pixel(picture(), 8, 14, GREEN);
    assert_pixel(picture(), 13, 14, WHITE);
    assert_pixel_near(picture(), 15, 14, rgba(255, 0, 0, 128));
    assert_pixel_near(picture(), 20, 14, rgba(0, 255, 0, 128));
    assert_law_holds();
}

TEST(text_of_several_tiles_fades_as_its_picture_does_at_any_zoom)
{
    weft_engine_resize(engine, 320, 160);
    for (int zoom = 1; zoom <= 2; zoom++) {
        weft_node label = LABEL(.text = "Critical hit, and\nanother AVA", .font_size = 40,
                                .position = {4, 20}, .color = {255, 208, 80, 255}, .outline = 3,
                                .shadow = {2.5f, 3}, .shadow_blur = 2, .shadow_color = BLUE);
        weft_label_append(label, " one", RED);
        weft_camera_set_zoom(weft_scene_camera(engine), (float)zoom);
        assert_fades_as_its_picture(label, 3);
    }
}

TEST(bitmap_fonts_fade_with_their_own_colours_and_filters)
{
    weft_font blocks = block_font();
    assert_true(weft_font_destroy(blocks));
    mount_page("block.png", rgba(255, 128, 0, 255));
    assert_fades_as_its_picture(
        LABEL(.text = "ab", .font_file = "block.fnt", .position = {8, 8}, .outline = 2), 2);

    weft_node pixels = LABEL(.text = "LY", .font_file = source_path("demos/text/assets/pixel.fnt"),
                             .font_size = 21, .shadow = {3, 3}, .shadow_color = RED);
    weft_node_set_filter(pixels, WEFT_FILTER_NEAREST);
    assert_fades_as_its_picture(pixels, 2);

    const char *field = source_path("tests/scene/nodes/text/assets/field.fnt");
    assert_fades_as_its_picture(
        LABEL(.text = "ox", .font_file = field, .font_size = 32, .outline = 2), 4);
}

TEST(fading_labels_batch_with_sprites_and_allocate_nothing)
{
    add_sprite(root, solid_texture(RED, 8), 0, 0);
    weft_node labels[] = {LABEL(.text = "120", .outline = 2),
                          LABEL(.text = "75", .shadow = {1, 1})};
    size_t calls = 0;
    for (int frame = 0; frame < 100; frame++) {
        calls = frame == 50 ? heap.calls : calls;
        for (size_t i = 0; i < COUNT_OF(labels); i++)
            weft_node_set_opacity(labels[i], 1 - (float)(frame % 20) / 20);
        assert_int_equal(draw()->draw_calls, 1);
    }
    assert_int_equal(heap.calls, calls);
}

TEST(a_label_that_is_too_large_to_flatten_still_draws)
{
    weft_node_set_opacity(BLOCKS(.shadow = {60000, 60000}, .outline_color = GREEN), 0.5f);
    draw();
    assert_pixel_near(picture(), 8, 14, rgba(0, 255, 0, 128));
    assert_in_range(heap.peak_bytes, 0, 16 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(faded_text_hides_its_outline_and_shadow),
        ENGINE_TEST(a_translucent_outline_is_even_and_shows_the_shadow),
        ENGINE_TEST(a_translucent_shadow_is_even_under_opaque_text),
        ENGINE_TEST(text_with_a_soft_translucent_shadow_looks_as_it_does_flattened),
        ENGINE_TEST(a_new_colour_does_not_composite_a_shadow_again),
        ENGINE_TEST(a_translucent_span_fades_with_its_outline_and_leaves_the_rest),
        ENGINE_TEST(text_of_several_tiles_fades_as_its_picture_does_at_any_zoom),
        ENGINE_TEST(bitmap_fonts_fade_with_their_own_colours_and_filters),
        ENGINE_TEST(fading_labels_batch_with_sprites_and_allocate_nothing),
        ENGINE_TEST(a_label_that_is_too_large_to_flatten_still_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
