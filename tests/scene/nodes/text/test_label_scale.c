/* Labels under zoom, scale, density and camera targets. */
#include <weft/camera.h>
#include <weft/layer.h>

#include "text_support.h"

#define STYLED(factor, ...)                                                                        \
    LABEL(.text = "Ag\nT", .font_size = 8 * (factor), .outline = 0.5f * (factor), __VA_ARGS__)

/* Zooms about the top left corner. */
static void zoom_to(float zoom)
{
    weft_camera camera = weft_scene_camera(engine);
    assert_true(weft_camera_set_zoom(camera, zoom) &&
                weft_camera_set_center(camera, (weft_vec2){32 / zoom, 32 / zoom}));
}

static void run_frames(int count)
{
    for (int frame = 0; frame < count; frame++)
        assert_true(weft_director_step(engine, 1.0f / 60));
}

/* Destroys the label, and compares its picture with that of a label which is that much larger. */
static void assert_looks_larger(weft_node label, float factor)
{
    assert_law_holds();
    weft_image got = render_label(label);
    zoom_to(1);
    weft_image expected = render_label(STYLED(factor, .name = "direct"));
    assert_true(ink_area(expected) > 5);
    assert_in_range(image_difference(got, expected), 0, 1);
    weft_image_destroy(got);
    weft_image_destroy(expected);
}

TEST(a_zoomed_or_scaled_label_has_the_pixels_of_a_larger_one)
{
    static const float factors[] = {0.625f, 1.375f, 2, 3, 5.25f};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        weft_node label = STYLED(1, .name = "zoomed");
        draw();
        zoom_to(factors[i]);
        assert_looks_larger(label, factors[i]);

        weft_node group = weft_node_create(root, NULL);
        label = STYLED(1, .name = "scaled");
        draw();
        assert_true(weft_node_set_parent(label, group));
        weft_node_set_scale(group, (weft_vec2){factors[i], factors[i]});
        assert_looks_larger(label, factors[i]);
    }
}

TEST(a_zoomed_label_lies_on_whole_pixels_wherever_the_camera_is)
{
    weft_node label = STYLED(1, .position = {0.1f, 0.1f});
    zoom_to(2.5f);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){12.75f, 13});
    assert_looks_larger(label, 2.5f);
}

TEST(new_text_under_a_zoom_is_sharp_in_its_first_frame)
{
    weft_node label = LABEL(.text = "old", .font_size = 8);
    zoom_to(2.5f);
    draw();
    assert_true(weft_label_set_text(label, "Ag\nT") && weft_label_set_outline(label, 0.5f, BLACK));
    assert_looks_larger(label, 2.5f);
}

TEST(an_animated_zoom_seldom_rasterises_and_is_exact_once_it_rests)
{
    weft_node label = STYLED(1, .name = "animated");
    int busy_frames = 0;
    draw();
    weft_texture page = draw_info(0)->textures[0];
    weft_image last = weft_texture_read_pixels(page);
    for (int frame = 1; frame <= 100; frame++) {
        zoom_to(1 + (float)frame / 40);
        run_frames(1);
        weft_image now = weft_texture_read_pixels(page);
        busy_frames += !same_bytes(now, last);
        weft_image_destroy(last);
        last = now;
    }
    weft_image_destroy(last);
    assert_int_equal(busy_frames, 3); /* for zooms of 2, 4 and 3 */
    run_frames(20);
    assert_looks_larger(label, 3.5f);
}

TEST(a_pulsing_label_allocates_nothing)
{
    weft_node label = LABEL(.text = "Press start", .font_size = 40, .outline = 2);
    size_t calls = 0;
    for (int frame = 0; frame < 300; frame++) {
        float scale = 1.5f + 1.2f * sinf((float)frame / 7);
        calls = frame == 100 ? heap.calls : calls;
        weft_node_set_scale(label, (weft_vec2){scale, scale});
        run_frames(1);
    }
    assert_int_equal(heap.calls, calls);
}

TEST(zoomed_labels_upload_nothing_while_the_camera_pans)
{
    for (int i = 0; i < 20; i++)
        LABEL(.text = "a", .font_size = 6, .position = {(float)i, 8});
    for (int frame = 0; frame < 60; frame++) {
        weft_camera_set_zoom(weft_scene_camera(engine), 1.7f);
        weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){12 + (float)frame / 37, 16});
        assert_true(weft_director_update(engine, 1.0f / 60));
        assert_true(draw()->uploaded_bytes == 0 || frame == 0);
    }
}

TEST(a_huge_zoom_of_much_text_stays_within_the_budget)
{
    /* At their full size, the shadows of each label would take some 10 MiB. */
    for (int i = 0; i < 12; i++) {
        weft_node label = LABEL(.text = "abcdefghijklmnopqrstuvwxyz0123456789", .shadow = {1, 1},
                                .font = block_font(), .font_size = 10);
        weft_node_set_scale(label, (weft_vec2){1 + (float)i / 100, 1 + (float)i / 100});
    }
    zoom_to(45);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){2, 4});
    draw();
    assert_pixel(picture(), 32, 32, WHITE);
    assert_in_range(heap.peak_bytes, 0, 96 << 20);
    size_t calls = heap.calls;
    run_frames(3);
    assert_in_range(heap.calls - calls, 0, 20);
}

TEST(a_resolution_is_kept_under_any_zoom)
{
    weft_node label = STYLED(1, .resolution = 2);
    zoom_to(4);
    weft_image got = render_label(label);
    zoom_to(2);
    weft_image expected = render_label(STYLED(2, .resolution = 1));
    assert_in_range(image_difference(got, expected), 0, 1);
    zoom_to(1);
    weft_image sharp = render_label(STYLED(4, .name = "direct"));
    assert_true(image_difference(got, sharp) > 40);
    weft_image_destroy(got);
    weft_image_destroy(expected);
    weft_image_destroy(sharp);
}

TEST(pixel_art_and_its_outline_keep_their_texels_under_a_zoom)
{
    assert_true(block_font().id);
    LABEL(.text = "a", .font = FONT(.path = "block.fnt", .filter = WEFT_FILTER_NEAREST),
          .position = {3, 2}, .outline = 2, .outline_color = RED);
    draw();
    weft_image small = weft_renderer_read_pixels(engine);
    zoom_to(4);
    draw();
    weft_image large = picture();
    for (int i = 0; i < 64 * 64; i++)
        assert_pixel(large, i % 64, i / 64, small.pixels[i / 256 * 64 + i % 64 / 4]);
    weft_image_destroy(small);
}

TEST(a_label_in_a_camera_target_has_the_same_texels_in_any_window)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 100, .height = 20});
    weft_camera_create(engine, &(weft_camera_desc){.target = target, .layers = 3});
    weft_node shared = STYLED(1, .name = "on the screen too");
    weft_node_set_layers(LABEL(.text = "Name", .position = {30, 0}), 2);
    weft_image images[2];
    for (int i = 0; i < 2; i++) {
        float side = i ? 64 / 3.0f : 64;
        assert_true(weft_screen_configure(engine, &(weft_screen_desc){.size = {side, side}}));
        assert_law_holds();
        images[i] = weft_texture_read_pixels(target);
    }
    assert_true(ink_area(images[0]) > 100 && same_bytes(images[0], images[1]));
    weft_image_destroy(images[0]);
    weft_image_destroy(images[1]);

    weft_image dense = render_label(shared);
    assert_true(weft_screen_configure(engine, NULL));
    weft_image large = render_label(STYLED(3, .name = "direct"));
    assert_in_range(image_difference(dense, large), 0, 1);
    weft_image_destroy(dense);
    weft_image_destroy(large);
}

TEST(a_label_in_a_layer_is_rasterised_for_its_texels)
{
    weft_node layer =
        weft_layer_create(root, &(weft_layer_desc){.size = {32, 32}, .resolution = 2});
    weft_node label = STYLED(1, .name = "in a layer");
    assert_true(weft_node_set_parent(label, layer));
    zoom_to(2);
    assert_looks_larger(label, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_zoomed_or_scaled_label_has_the_pixels_of_a_larger_one),
        ENGINE_TEST(a_zoomed_label_lies_on_whole_pixels_wherever_the_camera_is),
        ENGINE_TEST(new_text_under_a_zoom_is_sharp_in_its_first_frame),
        ENGINE_TEST(an_animated_zoom_seldom_rasterises_and_is_exact_once_it_rests),
        ENGINE_TEST(a_pulsing_label_allocates_nothing),
        ENGINE_TEST(zoomed_labels_upload_nothing_while_the_camera_pans),
        ENGINE_TEST(a_huge_zoom_of_much_text_stays_within_the_budget),
        ENGINE_TEST(a_resolution_is_kept_under_any_zoom),
        ENGINE_TEST(pixel_art_and_its_outline_keep_their_texels_under_a_zoom),
        ENGINE_TEST(a_label_in_a_camera_target_has_the_same_texels_in_any_window),
        ENGINE_TEST(a_label_in_a_layer_is_rasterised_for_its_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
