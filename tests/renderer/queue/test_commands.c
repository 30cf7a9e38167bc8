/* The renderer with no scene: commands, groups and blending, judged by their pixels. */
#include "support.h"

static void begin(weft_color background)
{
    assert_true(weft_renderer_begin(engine, &(weft_begin_desc){.background = background}));
}

static const weft_stats *end(void)
{
    assert_true(weft_renderer_end(engine));
    return weft_renderer_stats(engine);
}

static bool quad_with(weft_rect area, weft_color color, weft_quads_desc desc)
{
    weft_quad quad = weft_quad_of_rect(area, color);
    desc.quads = &quad;
    desc.count = 1;
    return weft_draw_quads(engine, &desc);
}

static void square(float side, weft_color color, float global_z)
{
    assert_true(
        quad_with((weft_rect){0, 0, side, side}, color, (weft_quads_desc){.global_z = global_z}));
}

TEST(commands_are_sorted_stably_by_global_z)
{
    begin(CLEAR);
    square(8, RED, 1);
    square(4, GREEN, 1);
    square(16, BLUE, 0);
    square(32, WHITE, -0.5f);
    assert_int_equal(end()->draw_calls, 1);
    weft_image image = picture();
    assert_pixel(image, 2, 2, GREEN);
    assert_pixel(image, 6, 6, RED);
    assert_pixel(image, 12, 12, BLUE);
    assert_pixel(image, 31, 31, WHITE);
    assert_pixel(image, 32, 32, CLEAR);
}

TEST(a_group_sorts_within_itself_and_moves_as_one)
{
    begin(CLEAR);
    weft_draw_begin_group(engine, &(weft_group_desc){.global_z = 1});
    square(4, RED, 100);
    square(8, GREEN, -100);
    weft_draw_end_group(engine);
    square(2, WHITE, 2);
    square(16, BLUE, 0);
    end();
    assert_pixel(picture(), 1, 1, WHITE);
    assert_pixel(picture(), 3, 3, RED);
    assert_pixel(picture(), 6, 6, GREEN);
    assert_int_equal(draw_info(1)->reason, WEFT_REASON_GROUP);
}

TEST(views_and_clips_nest)
{
    begin(CLEAR);
    weft_draw_begin_group(engine,
                          &(weft_group_desc){{2, 0, 0, 2, 10, 0}, true, .clip = {0, 1, 10, 10}});
    weft_draw_begin_group(engine, &(weft_group_desc){.clipped = true, .clip = {5, 0, 50, 5}});
    square(64, RED, 0);
    weft_draw_end_group(engine);
    square(2, GREEN, 0);
    weft_draw_end_group(engine);
    square(1, BLUE, 0);
    end();
    weft_image image = picture();
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            bool red = x >= 20 && x < 30 && y >= 2 && y < 10,
                 green = x >= 10 && x < 14 && y >= 2 && y < 4;
            assert_pixel(image, x, y, red ? RED : green ? GREEN : x + y == 0 ? BLUE : CLEAR);
        }
    }
}

TEST(a_group_draws_into_a_texture_the_right_way_up)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 16, .height = 16});
    weft_quads_desc showing = {.material.texture = target};
    begin(CLEAR);
    weft_draw_begin_group(engine,
                          &(weft_group_desc){.target = target, .clear = true, .clear_color = BLUE});
    square(8, rgba(255, 0, 0, 128), 0);
    assert_fails(quad_with((weft_rect){0, 0, 1, 1}, WHITE, showing), WEFT_ERROR_ARGUMENT,
                 "own target");
    weft_draw_end_group(engine);
    assert_true(quad_with((weft_rect){32, 32, 16, 16}, WHITE, showing));
    assert_true(weft_texture_destroy(target)); /* the frame keeps it alive */
    end();
    assert_pixel(picture(), 1, 1, CLEAR);
    assert_pixel_near(picture(), 33, 33, rgba(128, 0, 127, 255));
    assert_pixel(picture(), 33, 46, BLUE);
}

TEST(a_clip_far_outside_the_frame_lets_nothing_through)
{
    static const weft_vec2 places[] = {{65540, 0}, {0, 65540}, {-65532, 0}, {0, -65532}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        weft_node clip =
            weft_clip_create(root, &(weft_clip_desc){.position = places[i], .size = {32, 32}});
        add_rect(clip, (weft_rect){-places[i].x, -places[i].y, 64, 64}, RED);
    }
    assert_law_holds();
    assert_pixel(picture(), 8, 8, CLEAR);
}

TEST(blends_follow_their_formulas)
{
    /* (200, 100, 50) at 40% is (80, 40, 20, 102), here over (100, 150, 200). */
    const struct {
        weft_blend blend;
        weft_color expected;
    } cases[] = {
        {WEFT_BLEND_NORMAL, {140, 130, 140, 255}},
        {WEFT_BLEND_ADD, {180, 190, 220, 255}},
        {WEFT_BLEND_MULTIPLY, {91, 114, 136, 255}},
        {WEFT_BLEND_SCREEN, {149, 166, 204, 255}},
        {weft_blend_custom(WEFT_FACTOR_ZERO, WEFT_FACTOR_SRC_ALPHA, WEFT_FACTOR_ZERO,
                           WEFT_FACTOR_ONE),
         {40, 60, 80, 255}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(rgba(100, 150, 200, 255));
        quad_with((weft_rect){0, 0, 4, 4}, rgba(200, 100, 50, 102),
                  (weft_quads_desc){.material.blend = cases[i].blend});
        end();
        assert_pixel_near(picture(), 1, 1, cases[i].expected);
    }
    assert_int_equal(
        weft_blend_custom(WEFT_FACTOR_ONE, WEFT_FACTOR_ONE, WEFT_FACTOR_ZERO, WEFT_FACTOR_ONE),
        WEFT_BLEND_ADD);
}

TEST(every_custom_factor_weighs_as_in_gl)
{
    /* The source's red and alpha are 0.2 and 0.4, and the destination's 0.3 and 0.75. */
    static const struct {
        weft_blend_factor factor;
        float weight;
    } cases[] = {
        {WEFT_FACTOR_ZERO, 0},          {WEFT_FACTOR_ONE, 1},
        {WEFT_FACTOR_SRC_COLOR, 0.2f},  {WEFT_FACTOR_ONE_MINUS_SRC_COLOR, 0.8f},
        {WEFT_FACTOR_SRC_ALPHA, 0.4f},  {WEFT_FACTOR_ONE_MINUS_SRC_ALPHA, 0.6f},
        {WEFT_FACTOR_DST_COLOR, 0.3f},  {WEFT_FACTOR_ONE_MINUS_DST_COLOR, 0.7f},
        {WEFT_FACTOR_DST_ALPHA, 0.75f}, {WEFT_FACTOR_ONE_MINUS_DST_ALPHA, 0.25f},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        weft_blend blend =
            weft_blend_custom(WEFT_FACTOR_ZERO, cases[i].factor, WEFT_FACTOR_ONE, WEFT_FACTOR_ONE);
        begin(rgba(102, 0, 0, 191));
        quad_with((weft_rect){0, 0, 4, 4}, rgba(128, 0, 0, 102),
                  (weft_quads_desc){.material.blend = blend});
        end();
        assert_pixel_near(picture(), 1, 1, rgba((int)lroundf(76 * cases[i].weight), 0, 0, 255));
    }
}

TEST(a_frame_has_a_view_and_can_keep_the_last_one)
{
    begin(BLUE);
    end();
    assert_true(weft_renderer_begin(
        engine, &(weft_begin_desc){GREEN, .keep = true, .view = {2, 0, 0, 2, 10, 0}}));
    quad_with((weft_rect){0, 0, 4, 4}, RED, (weft_quads_desc){.transform = {1, 0, 0, 1, 1, 0}});
    end();
    for (int x = 0; x < 32; x++)
        assert_pixel(picture(), x, 7, x >= 12 && x < 20 ? RED : BLUE);
}

TEST(each_level_says_why_it_drew_again)
{
    const weft_material textured[] = {{.texture = solid_texture(RED, 1)},
                                      {.texture = solid_texture(BLUE, 1)}};
    static const char *const expected[][2] = {
        {"full", NULL}, {"consecutive", "texture"}, {"plain", "plain"}};
    for (weft_batching level = WEFT_BATCHING_FULL; level <= WEFT_BATCHING_PLAIN; level++) {
        weft_renderer_set_batching(engine, level);
        assert_string_equal(weft_batching_name(level), expected[level][0]);
        begin(CLEAR);
        for (int i = 0; i < 2; i++)
            quad_with((weft_rect){0, 0, 4, 4}, WHITE, (weft_quads_desc){.material = textured[i]});
        assert_int_equal(end()->draw_calls, expected[level][1] ? 2 : 1);
        assert_int_equal(draw_info(0)->reason, WEFT_REASON_FIRST);
        if (expected[level][1])
            assert_string_equal(weft_reason_name(draw_info(1)->reason), expected[level][1]);
    }
    assert_non_null(strstr(weft_reason_text(WEFT_REASON_OVERLAP), "overlap"));
    assert_string_equal(weft_reason_text((weft_reason)(WEFT_REASON_OVERLAP + 1)), "unknown");
    assert_string_equal(weft_batching_name((weft_batching)3), "unknown");
}

TEST(disabled_optimisations_read_back)
{
    const uint32_t flags = WEFT_OPTIMIZE_REORDER | WEFT_OPTIMIZE_BLENDS;
    assert_int_equal(weft_renderer_disabled(engine), 0);
    assert_true(weft_renderer_set_disabled(engine, flags));
    assert_int_equal(weft_renderer_disabled(engine), flags);
}

TEST(additive_light_on_nothing_survives_saving)
{
    begin(CLEAR);
    quad_with((weft_rect){0, 0, 4, 4}, rgba(128, 64, 0, 255),
              (weft_quads_desc){.material.blend = WEFT_BLEND_ADD});
    end();
    assert_pixel_near(picture(), 1, 1, rgba(255, 128, 0, 128));
}

static void check_what_came_before(weft_affine to_clip, void *context)
{
    *(weft_vec2 *)context = weft_affine_apply(to_clip, (weft_vec2){64, 32});
    assert_pixel(picture(), 1, 1, RED);
    assert_fails(quad_with((weft_rect){0}, RED, (weft_quads_desc){0}), WEFT_ERROR_STATE,
                 "commands belong");
}

TEST(custom_and_unbatched_commands_stand_alone)
{
    weft_vec2 corner = {0};
    begin(CLEAR);
    square(4, RED, 0);
    weft_draw_custom(engine,
                     &(weft_custom_desc){.draw = check_what_came_before, .context = &corner});
    square(4, GREEN, 0);
    quad_with((weft_rect){20, 0, 4, 4}, BLUE, (weft_quads_desc){.unbatched = true});
    square(2, WHITE, 0);
    assert_int_equal(end()->draw_calls, 4);
    assert_true(corner.x == 1 && corner.y == 0);
    assert_int_equal(draw_info(1)->reason, WEFT_REASON_CUSTOM);
    assert_int_equal(draw_info(2)->reason, WEFT_REASON_UNBATCHED);
    assert_int_equal(draw_info(3)->reason, WEFT_REASON_UNBATCHED);
    assert_pixel(picture(), 3, 3, GREEN);
}

/* If the index count were held in 16 bits, only the first mesh would show. */
TEST(over_65535_indices_on_fewer_vertices_are_one_correct_draw)
{
    static uint32_t indices[6000];
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = (const uint32_t[]){0, 1, 2, 3, 2, 1}[i % 6];
    const weft_vertex corners[] = {{{0, 0}, .color = GREEN},
                                   {{0, 1}, .color = GREEN},
                                   {{1, 0}, .color = GREEN},
                                   {{1, 1}, .color = GREEN}};
    begin(CLEAR);
    for (int x = 0; x < 12; x++)
        weft_draw_triangles(engine, &(weft_triangles_desc){.vertices = corners,
                                                           .vertex_count = 4,
                                                           .indices = indices,
                                                           .index_count = COUNT_OF(indices),
                                                           .transform = {1, 0, 0, 1, (float)x, 0}});
    assert_int_equal(end()->draw_calls, 1);
    assert_int_equal(draw_info(0)->indices, 72000);
    for (int x = 0; x < 12; x++)
        assert_pixel(picture(), x, 0, GREEN);
}

TEST(bad_commands_are_refused_and_the_frame_goes_on)
{
    weft_vertex vertices[3] = {0};
    weft_triangles_desc triangle = {.vertices = vertices,
                                    .vertex_count = 3,
                                    .indices = (const uint32_t[]){0, 1, 3},
                                    .index_count = 3};
    assert_fails(weft_draw_end_group(engine), WEFT_ERROR_STATE, "commands belong");
    begin(CLEAR);
    assert_fails(weft_renderer_begin(engine, NULL), WEFT_ERROR_STATE, "begun already");
    assert_fails(weft_draw_triangles(engine, &triangle), WEFT_ERROR_ARGUMENT, "indices[2] is 3");
    triangle.index_count = 2;
    assert_fails(weft_draw_triangles(engine, &triangle), WEFT_ERROR_ARGUMENT, "whole triangles");
    vertices[1].uv.y = INFINITY;
    assert_fails(weft_draw_triangles(engine, &triangle), WEFT_ERROR_ARGUMENT,
                 "vertex 1 must be finite");
    assert_fails(quad_with((weft_rect){NAN, 0, 1, 1}, RED, (weft_quads_desc){0}),
                 WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(quad_with((weft_rect){0}, RED, (weft_quads_desc){.material.blend = 77}),
                 WEFT_ERROR_ARGUMENT, "not a blend");
    assert_fails(weft_draw_end_group(engine), WEFT_ERROR_STATE, "no group");
    for (int depth = 0; depth < 32; depth++)
        assert_true(weft_draw_begin_group(engine, NULL));
    assert_fails(weft_draw_begin_group(engine, NULL), WEFT_ERROR_LIMIT, "32 deep");
    square(4, GREEN, 0);
    assert_fails(weft_renderer_end(engine), WEFT_ERROR_STATE, "left open");
    assert_pixel(picture(), 1, 1, GREEN);
}

static weft_quad column(int x, weft_color color)
{
    return weft_quad_of_rect((weft_rect){(float)x, 0, 8, 1}, color);
}

static const weft_stats *show_range(weft_quad_buffer buffer, size_t first, size_t count)
{
    begin(CLEAR);
    assert_true(weft_draw_quad_range(
        engine, &(weft_quad_range_desc){.buffer = buffer, .first = first, .count = count}));
    return end();
}

TEST(a_quad_buffer_is_edited_and_drawn_by_ranges)
{
    weft_quad_buffer buffer = weft_quad_buffer_create(engine);
    const weft_quad quads[] = {column(0, RED), column(1, GREEN), column(2, BLUE), column(3, WHITE)};
    assert_true(weft_quad_buffer_insert(buffer, 0, quads, 1) &&
                weft_quad_buffer_insert(buffer, 1, quads + 2, 2));
    assert_true(weft_quad_buffer_insert(buffer, 1, quads + 1, 1));
    assert_int_equal(show_range(buffer, 1, 2)->uploaded_bytes, 4 * 128);
    assert_pixel(picture(), 0, 0, CLEAR);
    assert_pixel(picture(), 1, 0, GREEN);
    assert_pixel(picture(), 3, 0, BLUE);
    assert_int_equal(show_range(buffer, 0, 0)->uploaded_bytes, 0);
    assert_pixel(picture(), 3, 0, WHITE);

    assert_true(weft_quad_buffer_move(buffer, 2, 3));
    assert_in_range(show_range(buffer, 0, 0)->uploaded_bytes, 1, 2 * 128);
    assert_pixel(picture(), 3, 0, BLUE);
    assert_true(weft_quad_buffer_remove(buffer, 1, 3) &&
                weft_quad_buffer_set(buffer, 0, quads + 1, 1));
    assert_int_equal(show_range(buffer, 0, 0)->indices, 6);
    assert_pixel(picture(), 3, 0, GREEN);

    assert_fails(weft_quad_buffer_remove(buffer, 1, 1), WEFT_ERROR_ARGUMENT,
                 "out of range for a buffer of 1");
    assert_true(weft_quad_buffer_destroy(buffer));
    assert_fails(weft_quad_buffer_count(buffer), WEFT_ERROR_HANDLE, "stale quad buffer");
}

TEST(a_range_has_its_own_material_transform_and_global_z)
{
    weft_quad_range_desc range = {weft_quad_buffer_create(engine), .material.blend = WEFT_BLEND_ADD,
                                  .transform = {1, 0, 0, 1, 4, 0}, .global_z = 1};
    weft_quad quad = column(0, RED);
    weft_quad_buffer_insert(range.buffer, 0, &quad, 1);
    begin(CLEAR);
    assert_true(weft_draw_quad_range(engine, &range));
    square(16, BLUE, 0);
    end();
    assert_pixel(picture(), 3, 0, BLUE);
    assert_pixel(picture(), 4, 0, rgba(255, 0, 255, 255));
    assert_int_equal(draw_info(1)->reason, WEFT_REASON_QUAD_BUFFER);
}

static void append_quad(weft_affine to_clip, void *buffer)
{
    (void)to_clip;
    weft_quad quad = column(0, BLUE);
    assert_true(weft_quad_buffer_insert(*(weft_quad_buffer *)buffer, 1, &quad, 1));
}

TEST(a_quad_appended_while_drawing_does_not_bring_back_a_removed_one)
{
    weft_quad_buffer buffer = weft_quad_buffer_create(engine);
    weft_quad_buffer_insert(buffer, 0, (const weft_quad[]){column(0, GREEN), column(0, RED)}, 2);
    show_range(buffer, 0, 0);
    weft_quad_buffer_remove(buffer, 1, 1);
    begin(CLEAR);
    weft_draw_custom(engine, &(weft_custom_desc){.draw = append_quad, .context = &buffer});
    weft_draw_quad_range(engine, &(weft_quad_range_desc){.buffer = buffer});
    end();
    assert_pixel(picture(), 0, 0, GREEN);
    show_range(buffer, 0, 0);
    assert_pixel(picture(), 0, 0, BLUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(commands_are_sorted_stably_by_global_z),
        ENGINE_TEST(a_group_sorts_within_itself_and_moves_as_one),
        ENGINE_TEST(views_and_clips_nest),
        ENGINE_TEST(a_group_draws_into_a_texture_the_right_way_up),
        ENGINE_TEST(a_clip_far_outside_the_frame_lets_nothing_through),
        ENGINE_TEST(blends_follow_their_formulas),
        ENGINE_TEST(every_custom_factor_weighs_as_in_gl),
        ENGINE_TEST(a_frame_has_a_view_and_can_keep_the_last_one),
        ENGINE_TEST(each_level_says_why_it_drew_again),
        ENGINE_TEST(disabled_optimisations_read_back),
        ENGINE_TEST(additive_light_on_nothing_survives_saving),
        ENGINE_TEST(custom_and_unbatched_commands_stand_alone),
        ENGINE_TEST(over_65535_indices_on_fewer_vertices_are_one_correct_draw),
        ENGINE_TEST(bad_commands_are_refused_and_the_frame_goes_on),
        ENGINE_TEST(a_quad_buffer_is_edited_and_drawn_by_ranges),
        ENGINE_TEST(a_range_has_its_own_material_transform_and_global_z),
        ENGINE_TEST(a_quad_appended_while_drawing_does_not_bring_back_a_removed_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
