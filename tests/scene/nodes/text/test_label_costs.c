/* What labels cost: draws, uploads and memory; and the atlas as it grows and is reclaimed. */
#include "text_support.h"

TEST(a_thousand_unchanged_labels_upload_nothing)
{
    weft_engine_resize(engine, 640, 400);
    weft_node label = {0};
    for (int i = 0; i < 1000; i++) {
        int column = i % 25, row = i / 25;
        label = LABEL(.position = {25 * (float)column, 10 * (float)row}, .font_size = 9);
        weft_label_printf(label, "%d", i);
    }
    assert_true(draw()->uploaded_bytes > 0);
    for (int frame = 0; frame < 20; frame++) {
        weft_label_set_text(label, "999");
        weft_label_set_font_size(label, 9);
        const weft_stats *stats = draw();
        assert_int_equal(stats->uploaded_bytes, 0);
        assert_int_equal(stats->draw_calls, 1);
        assert_int_equal(stats->vertices, 4 * 2890);
    }
}

TEST(labels_batch_with_sprites_and_are_culled)
{
    weft_texture texture = solid_texture(RED, 8);
    for (int i = 0; i < 4; i++) {
        add_sprite(root, texture, 4 * (float)i, 4);
        LABEL(.text = "over", .position = {4 * (float)i, 0}, .outline = 1);
    }
    weft_node far = LABEL(.text = "a", .position = {-300, 40}, .font = block_font());
    assert_int_equal(draw()->draw_calls, 1);
    assert_int_equal(draw()->culled, 1);
    weft_label_printf(far, "%61s", "a");
    assert_int_equal(draw()->culled, 0);
    assert_pixel(picture(), 1, 44, WHITE);
    assert_law_holds();
}

TEST(changing_text_every_frame_allocates_nothing)
{
    weft_node labels[] = {
        LABEL(.outline = 2, .anchor = {0.5f, 0.5f}), LABEL(.font = block_font(), .width = 30),
        LABEL(.font_file =
                  HAS_TRUETYPE ? source_path("tests/scene/nodes/text/assets/bars.ttf") : NULL)};
    size_t calls = 0;
    for (unsigned frame = 0; frame < 300; frame++) {
        calls = frame == 150 ? heap.calls : calls;
        for (size_t i = 0; i < COUNT_OF(labels); i++)
            weft_label_printf(labels[i], "AV %05u", frame * 7919 % 100000);
        draw();
    }
    assert_int_equal(heap.calls, calls);
}

static void add_giants(weft_node node, void *user_data)
{
    (void)node;
    weft_node *giants = user_data;
    if (!giants->id)
        *giants = LABEL(.text = "HBCDEFGKLMNOPQRSTUVW", .font_size = 500, .position = {-45, -120});
}

TEST(an_atlas_that_grows_during_a_frame_leaves_earlier_labels_alone)
{
    weft_node giants = root;
    LABEL(.text = "old", .position = {36, 0}, .color = RED);
    weft_node_create(root, &(weft_node_desc){.draw = add_giants, .user_data = &giants});
    draw();
    weft_image before = weft_renderer_read_pixels(engine);
    giants = (weft_node){0};
    draw();
    weft_node_set_visible(giants, false);
    draw();
    assert_true(ink_area(before) > 20 && same_bytes(picture(), before));
    weft_image_destroy(before);

    /* The P lies on a later page, and only its stem is in view. */
    weft_node_set_visible(giants, true);
    weft_node_set_position(giants, (weft_vec2){-weft_label_caret(giants, 12).x - 50, -400});
    draw();
    assert_pixel(picture(), 20, 40, WHITE);
    assert_true(draw_info(0)->texture_count > 1 || draw()->draw_calls > 1);
    assert_law_holds();
}

TEST(glyphs_that_nothing_shows_are_reclaimed)
{
    weft_node still = LABEL(.text = "still"), growing = LABEL(.text = "IL", .position = {0, 40});
    draw();
    weft_texture first_page = draw_info(0)->textures[0];
    for (int frame = 0; frame < 200; frame++) {
        assert_true(weft_label_set_font_size(growing, 300 + (float)frame));
        draw();
    }
    assert_fails(weft_texture_size(first_page).x > 0, WEFT_ERROR_HANDLE, "texture");
    weft_node_destroy(growing);
    assert_int_equal(label_difference(still, LABEL(.text = "still")), 0);
}

static bool make_labels(weft_node *label)
{
    weft_font font = FONT(.path = source_path("tests/scene/nodes/text/assets/field.fnt"));
    if (font.id && HAS_TRUETYPE)
        font =
            FONT(.path = source_path("tests/scene/nodes/text/assets/bars.ttf"), .fallback = font);
    *label =
        font.id ? LABEL(.text = "ox A", .font = font, .width = 40, .outline = 1) : (weft_node){0};
    return label->id && weft_label_append(*label, " אב b", RED) &&
           weft_node_set_scale(*label, (weft_vec2){1.25f, 1.25f}) &&
           weft_node_set_opacity(*label, 0.5f) && weft_director_step(engine, 0);
}

TEST(running_out_of_memory_is_an_error_that_labels_survive)
{
    weft_node label;
    assert_true(make_labels(&label));
    weft_image expected = render_label(label);
    for (size_t doomed = 1, failed = 1; failed; doomed++) {
        weft_engine_destroy(engine);
        engine =
            weft_engine_create(&(weft_engine_desc){.headless = true, .width = 64, .height = 64});
        root = weft_scene_root(engine);
        heap.calls_until_failure = doomed;
        bool made = make_labels(&label);
        failed = !heap.calls_until_failure;
        heap.calls_until_failure = 0;
        assert_int_equal(forgive_failures() > 0, failed);
        assert_true(made || ((!label.id || weft_node_destroy(label)) && make_labels(&label)));
        draw();
        assert_in_range(image_difference(picture(), expected), 0, 0);
    }
    weft_image_destroy(expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_thousand_unchanged_labels_upload_nothing),
        ENGINE_TEST(labels_batch_with_sprites_and_are_culled),
        ENGINE_TEST(changing_text_every_frame_allocates_nothing),
        ENGINE_TEST(an_atlas_that_grows_during_a_frame_leaves_earlier_labels_alone),
        ENGINE_TEST(glyphs_that_nothing_shows_are_reclaimed),
        ENGINE_TEST(running_out_of_memory_is_an_error_that_labels_survive),
    };
    if (testing_gles()) /* allocation is the same on GLES, and the test of it is slow */
        cmocka_set_skip_filter("running_out_of_memory*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
