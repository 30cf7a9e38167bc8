/* The inspector in a running game: captures, descriptions and overlays. */
#include "busy_scene.h"

static void count_saved(bool saved, void *context)
{
    ((int *)context)[saved]++;
}

TEST(inspecting_changes_neither_pixels_nor_draws)
{
    weft_engine watched = weft_engine_create(
        &(weft_engine_desc){.width = 64, .height = 64, .headless = true, .gles = testing_gles()});
    build_busy_scene(engine);
    build_busy_scene(watched);
    assert_true(weft_inspector_set_validation(watched, true));
    int outcomes[2] = {0};
    for (int frame = 0; frame < 24; frame++) {
        weft_batching level = frame < 20 ? WEFT_BATCHING_FULL : (weft_batching)(frame % 3);
        weft_renderer_set_batching(engine, level);
        weft_renderer_set_batching(watched, level);
        weft_capture_desc capture = {scratch_path("a.html"), scratch_path("a.txt"), count_saved,
                                     outcomes};
        assert_true(frame % 9 || weft_inspector_capture(watched, &capture));
        assert_true(weft_director_step(watched, 0));
        weft_image seen = weft_renderer_read_pixels(watched);
        draw();
        assert_true(same_bytes(seen, picture()));
        weft_image_destroy(seen);
        assert_string_equal(weft_inspector_describe(watched, WEFT_DESCRIBE_DRAWS),
                            weft_inspector_describe(engine, WEFT_DESCRIBE_DRAWS));
    }
    assert_true(outcomes[true] == 3 && outcomes[false] == 0);
    assert_true(weft_engine_destroy(watched));
}

TEST(a_steady_frame_allocates_nothing_even_with_overlays)
{
    build_busy_scene(engine);
    assert_true(weft_inspector_set_validation(engine, true) &&
                weft_inspector_set_overlays(engine, WEFT_OVERLAY_BATCHES | WEFT_OVERLAY_BOUNDS));
    for (int i = 0; i < 30; i++)
        draw();
    size_t calls = heap.calls;
    draw();
    assert_true(weft_inspector_set_validation(engine, false) &&
                weft_inspector_set_overlays(engine, 0));
    draw();
    assert_int_equal(heap.calls, calls);
}

TEST(a_capture_that_cannot_be_saved_does_not_fail_the_frame)
{
    int outcomes[2] = {0};
    weft_capture_desc capture = {scratch_path("absent/a.html"), NULL, count_saved, outcomes};
    assert_fails(weft_inspector_capture(engine, NULL), WEFT_ERROR_ARGUMENT, "needs a path");
    assert_true(weft_inspector_capture(engine, &capture));
    assert_fails(weft_inspector_capture(engine, &capture), WEFT_ERROR_STATE, "waiting");
    draw();
    assert_fails(outcomes[true], WEFT_ERROR_FILE, "a.html: cannot write");
    draw();
    assert_int_equal(outcomes[false], 1);
    assert_true(weft_inspector_capture(engine, &capture)); /* and one left waiting is freed */
}

TEST(a_capture_that_runs_out_of_memory_is_not_saved)
{
    add_sprite(root, solid_texture(BLUE, 2), 0, 0);
    weft_node_set_blend(add_rect(root, (weft_rect){0, 0, 8, 8}, RED), WEFT_BLEND_SCREEN);
    draw();
    int outcomes[2] = {0};
    for (size_t calls = 1; !outcomes[true]; calls++) {
        /* No page: stb_image_write leaks its packed rows if its last allocation fails. */
        weft_capture_desc capture = {NULL, scratch_path("a.txt"), count_saved, outcomes};
        heap.calls_until_failure = calls;
        (void)(weft_inspector_capture(engine, &capture) && weft_director_step(engine, 0));
        heap.calls_until_failure = 0;
        assert_int_equal(forgive_failures() == 0, outcomes[true]);
    }
    assert_true(outcomes[false] > 0);
}

TEST(a_description_that_runs_out_of_memory_fails)
{
    add_sprite(root, solid_texture(BLUE, 2), 0, 0);
    add_sprite(root, solid_texture(RED, 2), 0, 0);
    weft_renderer_set_batching(engine, WEFT_BATCHING_CONSECUTIVE);
    draw();
    for (weft_description what = 0; what <= WEFT_DESCRIBE_TREE; what++) {
        const char *text = NULL;
        for (size_t calls = 1; !text; calls++) {
            heap.calls_until_failure = calls;
            text = weft_inspector_describe(engine, what);
            heap.calls_until_failure = 0;
            assert_int_equal(forgive_failures() == 0, text != NULL);
        }
    }
}

TEST(the_tree_shows_what_is_not_at_its_default)
{
    weft_node hud = weft_node_create(root, &(weft_node_desc){"h\033ud", .position = {1.5f, 2}});
    weft_node bar = add_rect(hud, (weft_rect){0, 0, 8, 4}, RED);
    weft_node_set_blend(bar, WEFT_BLEND_ADD);
    weft_node_set_visible(bar, false);
    weft_node_set_z(add_sprite(hud, solid_texture(BLUE, 2), 0, 0), -1);
    assert_string_equal(weft_inspector_describe(engine, WEFT_DESCRIBE_TREE),
                        "root\n"
                        "  group \"h?ud\" position=1.5,2\n"
                        "    sprite#2 size=2,2 z=-1 texture=texture#2 (2 x 2)\n"
                        "    rect#1 size=8,4 color=#ff0000ff blend=add hidden\n");
    assert_fails(weft_inspector_describe(engine, (weft_description)9), WEFT_ERROR_ARGUMENT, "9");
}

TEST(a_deep_tree_takes_linear_text)
{
    weft_node node = root;
    for (int i = 0; i < 100000; i++)
        node = weft_node_create(node, NULL);
    const char *tree = weft_inspector_describe(engine, WEFT_DESCRIBE_TREE);
    assert_true(strlen(tree) < (size_t)100000 * 110);
    assert_non_null(strstr(tree, " [100000] group#99999\n"));
}

TEST(the_record_outlives_its_nodes_and_textures)
{
    weft_renderer_set_batching(engine, WEFT_BATCHING_CONSECUTIVE);
    weft_texture doomed = solid_texture(RED, 2);
    add_sprite(root, solid_texture(BLUE, 4), 0, 0);
    weft_node sprite = add_sprite(root, doomed, 0, 0);
    draw();
    assert_true(weft_node_destroy(sprite) && weft_texture_destroy(doomed));
    const char *json = weft_inspector_describe(engine, WEFT_DESCRIBE_JSON);
    assert_non_null(strstr(json, "\"node\": null"));
    assert_non_null(strstr(json, "pack texture#3 (4 x 4) and a destroyed texture"));
}

/* Two draws that overlap from (16, 16) to (24, 24), in black on black. */
static weft_image overlaid(uint32_t overlays)
{
    weft_scene_set_background(engine, BLACK);
    add_rect(root, (weft_rect){8, 8, 16, 16}, BLACK);
    weft_node_set_batched(add_rect(root, (weft_rect){16, 16, 16, 16}, BLACK), false);
    draw();
    assert_true(weft_inspector_set_overlays(engine, overlays));
    assert_int_equal(draw()->draw_calls, 2);
    assert_int_equal(weft_renderer_stats(engine)->uploaded_bytes, 0);
    return picture();
}

TEST(each_batch_has_a_colour)
{
    weft_image image = overlaid(WEFT_OVERLAY_BATCHES);
    weft_color first = image.pixels[10 * 64 + 10], second = image.pixels[30 * 64 + 30];
    assert_true(first.r > first.g + 50 && second.g > second.r + 50);
    assert_pixel(image, 23, 8, first);
    assert_pixel(image, 40, 40, BLACK);
    assert_true(weft_inspector_set_overlays(engine, 0));
    draw();
    assert_pixel(picture(), 10, 10, BLACK);
    assert_fails(weft_inspector_set_overlays(engine, 16), WEFT_ERROR_ARGUMENT, "WEFT_OVERLAY_");
}

TEST(the_wireframe_shows_the_diagonal)
{
    weft_image image = overlaid(WEFT_OVERLAY_WIREFRAME);
    assert_pixel(image, 11, 20, WHITE);
    assert_pixel(image, 11, 11, BLACK);
}

TEST(bounds_follow_the_camera)
{
    const weft_color green = {0, 255, 128, 255};
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){28, 32});
    weft_image image = overlaid(WEFT_OVERLAY_BOUNDS);
    assert_pixel(image, 12, 11, green);
    assert_pixel(image, 35, 28, green);
    assert_pixel(image, 11, 11, BLACK);
    assert_pixel(image, 15, 20, BLACK);
}

static void draw_clipped(weft_node node, void *target)
{
    weft_engine own = weft_node_engine(node);
    weft_quad quad = weft_quad_of_rect((weft_rect){0, 40, 64, 8}, BLUE);
    const weft_group_desc groups[] = {{.clipped = true, .clip = {0, 0, 10, 64}},
                                      {.target = *(weft_texture *)target}};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        weft_draw_begin_group(own, &groups[i]);
        weft_draw_quads(own, &(weft_quads_desc){.quads = &quad, .count = 1});
        weft_draw_end_group(own);
    }
}

TEST(overdraw_counts_the_layers_that_reach_the_screen)
{
    weft_image image = overlaid(WEFT_OVERLAY_OVERDRAW);
    assert_pixel(image, 4, 4, BLACK);
    assert_pixel(image, 11, 20, rgba(64, 24, 8, 255));
    assert_pixel(image, 20, 20, rgba(128, 48, 16, 255));

    static weft_texture target;
    target = weft_texture_create(engine, &(weft_texture_desc){.width = 64, .height = 64});
    weft_node_create(root, &(weft_node_desc){.draw = draw_clipped, .user_data = &target});
    draw();
    image = picture();
    assert_pixel(image, 9, 44, rgba(64, 24, 8, 255));
    assert_pixel(image, 10, 44, BLACK);
}

TEST(a_mask_does_not_hide_the_overlay_of_what_follows_it)
{
    weft_node clip = weft_clip_create(root, NULL);
    add_rect(weft_clip_mask(clip), (weft_rect){40, 40, 8, 8}, WHITE);
    add_rect(clip, (weft_rect){40, 40, 8, 8}, RED);
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    assert_true(weft_inspector_set_overlays(engine, WEFT_OVERLAY_OVERDRAW));
    draw();
    assert_pixel(picture(), 1, 2, rgba(64, 24, 8, 255));
}

TEST(the_draws_of_a_deep_tree_take_linear_text)
{
    const size_t depth = 3000;
    weft_node node = root;
    for (size_t i = 0; i < depth; i++)
        node = add_rect(node, (weft_rect){0, 0, 1, 1}, RED);
    weft_node_set_name(node, "deepest");
    weft_renderer_set_batching(engine, WEFT_BATCHING_PLAIN);
    assert_int_equal(draw()->draw_calls, depth);
    const char *draws = weft_inspector_describe(engine, WEFT_DESCRIBE_DRAWS);
    assert_true(strlen(draws) < 200 * depth);
    assert_non_null(strstr(draws, "  rect#0/rect#1/rect#2: "));
    assert_non_null(strstr(draws, "  .../rect#2998: "));
    assert_non_null(strstr(draws, "  .../deepest: "));
}

TEST(statistics_are_one_line_of_json)
{
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    add_rect(root, (weft_rect){900, 0, 8, 8}, RED);
    weft_renderer_set_batching(engine, WEFT_BATCHING_CONSECUTIVE);
    draw();
    draw();
    assert_string_equal(weft_inspector_describe(engine, WEFT_DESCRIBE_STATS),
                        "{\"draw_calls\": 1, \"commands\": 1, \"culled\": 1, \"vertices\": 4, "
                        "\"indices\": 6, \"flushes\": 1, \"uploaded_bytes\": 128}\n");
}

TEST(validation_and_overlays_read_back)
{
    const uint32_t overlays = WEFT_OVERLAY_BOUNDS | WEFT_OVERLAY_BATCHES;
    assert_int_equal(weft_inspector_overlays(engine), 0);
    assert_true(weft_inspector_set_overlays(engine, overlays));
    assert_int_equal(weft_inspector_overlays(engine), overlays);
    assert_true(weft_inspector_set_validation(engine, true) && weft_inspector_validation(engine));
    assert_true(weft_inspector_set_validation(engine, false) && !weft_inspector_validation(engine));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(inspecting_changes_neither_pixels_nor_draws),
        ENGINE_TEST(a_steady_frame_allocates_nothing_even_with_overlays),
        ENGINE_TEST(a_capture_that_cannot_be_saved_does_not_fail_the_frame),
        ENGINE_TEST(a_capture_that_runs_out_of_memory_is_not_saved),
        ENGINE_TEST(a_description_that_runs_out_of_memory_fails),
        ENGINE_TEST(the_tree_shows_what_is_not_at_its_default),
        ENGINE_TEST(a_deep_tree_takes_linear_text),
        ENGINE_TEST(the_record_outlives_its_nodes_and_textures),
        ENGINE_TEST(each_batch_has_a_colour),
        ENGINE_TEST(the_wireframe_shows_the_diagonal),
        ENGINE_TEST(bounds_follow_the_camera),
        ENGINE_TEST(overdraw_counts_the_layers_that_reach_the_screen),
        ENGINE_TEST(a_mask_does_not_hide_the_overlay_of_what_follows_it),
        ENGINE_TEST(the_draws_of_a_deep_tree_take_linear_text),
        ENGINE_TEST(statistics_are_one_line_of_json),
        ENGINE_TEST(validation_and_overlays_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
