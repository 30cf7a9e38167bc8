/* Multiply and screen over backdrops of any alpha, against the W3C's formulas. */
#include "support.h"

/* Straight colour and alpha, from 0 to 1, as the W3C writes its formulas. */
typedef struct straight {
    double rgb[3], alpha;
} straight;

static straight straight_of(weft_color c)
{
    return (straight){{c.r / 255.0, c.g / 255.0, c.b / 255.0}, c.a / 255.0};
}

/* Blends, and then composites with source-over. */
static straight composite(straight backdrop, weft_color color, weft_blend blend)
{
    straight source = straight_of(color);
    straight result = {.alpha = source.alpha + backdrop.alpha * (1 - source.alpha)};
    for (int i = 0; i < 3 && result.alpha > 0; i++) {
        double s = source.rgb[i], b = backdrop.rgb[i];
        double mixed = blend == WEFT_BLEND_MULTIPLY ? s * b : s + b - s * b;
        double blended = (1 - backdrop.alpha) * s + backdrop.alpha * mixed;
        result.rgb[i] =
            (source.alpha * blended + (1 - source.alpha) * backdrop.alpha * b) / result.alpha;
    }
    return result;
}

/* Compares premultiplied, since reading back magnifies the rounding of a faint pixel. */
static void assert_composited(weft_image image, int x, int y, straight expected, int tolerance)
{
    straight actual = straight_of(image.pixels[y * image.width + x]);
    assert_float_equal(255 * actual.alpha, 255 * expected.alpha, tolerance);
    for (int i = 0; i < 3; i++)
        assert_float_equal(255 * actual.rgb[i] * actual.alpha,
                           255 * expected.rgb[i] * expected.alpha, tolerance);
}

static weft_node add_blended(weft_node parent, weft_rect area, weft_color color, weft_blend blend)
{
    weft_node node = add_rect(parent, area, color);
    assert_true(weft_node_set_blend(node, blend));
    return node;
}

static weft_color random_color(uint32_t *seed)
{
    int r = (int)random_below(seed, 256), g = (int)random_below(seed, 256);
    int b = (int)random_below(seed, 256);
    return rgba(r, g, b, 1 + (int)random_below(seed, 255));
}

static uint32_t last_passes(void)
{
    return draw_info(weft_renderer_stats(engine)->draw_calls - 1)->passes;
}

static const weft_color ORANGE = {255, 128, 64, 255}, TEAL = {64, 192, 160, 128};
static const weft_material MULTIPLY = {.blend = WEFT_BLEND_MULTIPLY};

TEST(multiply_and_screen_follow_the_w3c_over_any_alpha)
{
    static const int alphas[] = {0, 51, 128, 255};
    static const weft_blend blends[] = {WEFT_BLEND_MULTIPLY, WEFT_BLEND_SCREEN};
    for (int i = 0; i < 4; i++)
        add_blended(root, (weft_rect){8 * (float)i, 0, 8, 8}, i % 2 ? TEAL : ORANGE, blends[i / 2]);
    for (size_t a = 0; a < COUNT_OF(alphas); a++) {
        weft_color backdrop = rgba(100, 150, 200, alphas[a]);
        weft_scene_set_background(engine, backdrop);
        assert_law_holds();
        for (int i = 0; i < 4; i++)
            assert_composited(
                picture(), 8 * i + 4, 4,
                composite(straight_of(backdrop), i % 2 ? TEAL : ORANGE, blends[i / 2]), 2);
    }
}

TEST(multiply_in_a_layer_shows_its_own_colour_where_the_layer_is_clear)
{
    weft_scene_set_background(engine, rgba(96, 128, 160, 255));
    weft_node layer = weft_layer_create(root, NULL);
    add_rect(layer, (weft_rect){0, 0, 8, 8}, GREEN);
    add_blended(layer, (weft_rect){0, 0, 16, 8}, ORANGE, WEFT_BLEND_MULTIPLY);
    add_blended(root, (weft_rect){16, 0, 8, 8}, ORANGE, WEFT_BLEND_MULTIPLY);
    assert_law_holds();
    assert_pixel(picture(), 4, 4, rgba(0, 128, 0, 255));
    assert_pixel(picture(), 12, 4, ORANGE);
    assert_pixel_near(picture(), 20, 4, rgba(96, 64, 40, 255));
    assert_int_equal(last_passes(), 1);
}

TEST(multiply_dims_additive_light_in_a_layer_and_keeps_the_rest)
{
    weft_scene_set_background(engine, BLACK);
    weft_node layer = weft_layer_create(root, NULL);
    add_blended(layer, (weft_rect){0, 0, 8, 8}, rgba(200, 0, 0, 255), WEFT_BLEND_ADD);
    add_blended(layer, (weft_rect){0, 0, 8, 8}, rgba(0, 0, 0, 51), WEFT_BLEND_MULTIPLY);
    assert_law_holds();
    assert_pixel_near(picture(), 4, 4, rgba(160, 0, 0, 255));
}

TEST(overlapping_multiplied_sprites_blend_one_after_another)
{
    uint32_t seed = 7;
    static straight expected[64][64];
    memset(expected, 0, sizeof expected);
    for (int i = 0; i < 40; i++) {
        int left = (int)random_below(&seed, 52), top = (int)random_below(&seed, 52);
        weft_color color = random_color(&seed);
        add_blended(root, (weft_rect){(float)left, (float)top, 12, 12}, color, WEFT_BLEND_MULTIPLY);
        for (int p = 0; p < 12 * 12; p++) {
            straight *pixel = &expected[top + p / 12][left + p % 12];
            *pixel = composite(*pixel, color, WEFT_BLEND_MULTIPLY);
        }
    }
    assert_law_holds();
    assert_int_equal(draw()->draw_calls, 1);
    weft_image image = picture();
    for (int p = 0; p < 64 * 64; p++)
        assert_composited(image, p % 64, p / 64, expected[p / 64][p % 64], 4);
}

/* Enough sprites to be retained while they are still, and deferred while they move. */
TEST(a_turned_crowd_of_multiplied_sprites_is_the_same_at_every_level)
{
    uint32_t seed = 11;
    weft_node crowd = weft_node_create(root, NULL);
    for (int i = 0; i < 1100; i++) {
        float x = random_between(&seed, 4, 58), y = random_between(&seed, 4, 58);
        weft_node sprite =
            add_blended(crowd, (weft_rect){x, y, 3, 2}, random_color(&seed), WEFT_BLEND_MULTIPLY);
        weft_node_set_rotation(sprite, random_between(&seed, 0, 360));
    }
    assert_law_holds();
    for (int frame = 1; frame <= 3; frame++) {
        weft_node_set_position(crowd, (weft_vec2){0.3f * (float)frame, 0});
        draw();
    }
    weft_image moving = weft_renderer_read_pixels(engine);
    assert_law_holds();
    assert_true(same_bytes(moving, picture()));
    weft_image_destroy(moving);
}

static void assert_multiplied_twice(int x, int y)
{
    straight once = composite(straight_of(CLEAR), TEAL, WEFT_BLEND_MULTIPLY);
    assert_composited(picture(), x, y, composite(once, TEAL, WEFT_BLEND_MULTIPLY), 2);
}

TEST(a_mesh_a_folded_quad_and_a_quad_buffer_multiply_themselves)
{
    weft_vertex vertices[] = {{{0, 0}, .color = TEAL},
                              {{16, 0}, .color = TEAL},
                              {{0, 16}, .color = TEAL},
                              {{16, 16}, .color = TEAL}};
    weft_quad folded = {{{20, 0}, {20, 16}, {36, 0}, {20, 0}}, .color = TEAL};
    weft_quad quads[] = {weft_quad_of_rect((weft_rect){0, 0, 1, 1}, TEAL),
                         weft_quad_of_rect((weft_rect){0.5f, 0, 1, 1}, TEAL)};
    weft_quad_buffer buffer = weft_quad_buffer_create(engine);
    assert_true(weft_quad_buffer_insert(buffer, 0, quads, 2) && weft_renderer_begin(engine, NULL));
    assert_true(weft_draw_triangles(engine, &(weft_triangles_desc){MULTIPLY, vertices, 4,
                                                                   (uint32_t[]){0, 1, 2, 0, 1, 3},
                                                                   .index_count = 6}));
    assert_true(weft_draw_quads(engine, &(weft_quads_desc){MULTIPLY, &folded, .count = 1}));
    assert_true(
        weft_draw_quad_range(engine, &(weft_quad_range_desc){buffer, .material = MULTIPLY,
                                                             .transform = {16, 0, 0, 16, 0, 32}}));
    assert_true(weft_renderer_end(engine));
    assert_multiplied_twice(8, 2);
    assert_multiplied_twice(22, 2);
    assert_multiplied_twice(12, 40);
    assert_composited(picture(), 1, 8, straight_of(TEAL), 1);
}

TEST(quads_that_only_share_edges_share_their_passes)
{
    for (int i = 0; i < 8; i++)
        add_blended(root, (weft_rect){8 * (float)i, 0, 8, 8}, TEAL, WEFT_BLEND_MULTIPLY);
    assert_law_holds();
    assert_int_equal(last_passes(), 2);
    assert_non_null(strstr(weft_inspector_describe(engine, WEFT_DESCRIBE_DRAWS), "; 2 passes"));
}

static void multiply_screen(void)
{
    weft_quad quad = weft_quad_of_rect((weft_rect){0, 0, 64, 64}, ORANGE);
    assert_true(weft_draw_quads(engine, &(weft_quads_desc){MULTIPLY, &quad, .count = 1}));
}

TEST(an_opaque_backdrop_takes_one_pass_and_gives_the_same_bytes_as_two)
{
    uint32_t seed = 3;
    weft_color backdrop = rgba(100, 150, 200, 255);
    add_rect(root, (weft_rect){0, 0, 64, 64}, backdrop);
    for (int i = 0; i < 60; i++)
        add_blended(root, (weft_rect){(float)i, random_between(&seed, 0, 40), 20, 20},
                    random_color(&seed), WEFT_BLEND_MULTIPLY);
    draw();
    assert_true(last_passes() > 2);
    weft_image in_two_passes = weft_renderer_read_pixels(engine);
    weft_scene_set_background(engine, backdrop);
    assert_int_equal(draw()->draw_calls, 2);
    assert_int_equal(last_passes(), 1);
    assert_true(same_bytes(in_two_passes, picture()));
    weft_image_destroy(in_two_passes);
}

TEST(a_hole_in_an_opaque_backdrop_is_not_painted_black)
{
    weft_rect hole = {0, 0, 8, 8};
    weft_quad quad = weft_quad_of_rect(hole, WHITE);
    weft_material eraser = {.blend = weft_blend_custom(WEFT_FACTOR_ZERO, WEFT_FACTOR_ZERO,
                                                       WEFT_FACTOR_ZERO, WEFT_FACTOR_ZERO)};
    for (int by_clearing = 0; by_clearing < 2; by_clearing++) {
        assert_true(weft_renderer_begin(engine, &(weft_begin_desc){.background = GREEN}));
        assert_true(weft_draw_begin_group(
            engine, &(weft_group_desc){.clipped = true, .clip = hole, .clear = by_clearing}));
        assert_true(by_clearing ||
                    weft_draw_quads(engine, &(weft_quads_desc){eraser, &quad, .count = 1}));
        assert_true(weft_draw_end_group(engine));
        multiply_screen();
        assert_true(weft_renderer_end(engine));
        assert_pixel(picture(), 4, 4, ORANGE);
        assert_pixel(picture(), 12, 4, rgba(0, 128, 0, 255));
    }
}

TEST(only_the_cleared_part_of_a_target_counts_as_opaque)
{
    assert_true(weft_renderer_begin(engine, NULL));
    assert_true(weft_draw_begin_group(
        engine, &(weft_group_desc){
                    .clipped = true, .clip = {0, 0, 8, 8}, .clear = true, .clear_color = GREEN}));
    multiply_screen();
    assert_true(weft_draw_end_group(engine));
    multiply_screen();
    assert_true(weft_renderer_end(engine));
    assert_int_equal(draw_info(0)->passes, 1);
    assert_pixel(picture(), 4, 4, rgba(0, 64, 0, 255));
    assert_pixel(picture(), 12, 4, ORANGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(multiply_and_screen_follow_the_w3c_over_any_alpha),
        ENGINE_TEST(multiply_in_a_layer_shows_its_own_colour_where_the_layer_is_clear),
        ENGINE_TEST(multiply_dims_additive_light_in_a_layer_and_keeps_the_rest),
        ENGINE_TEST(overlapping_multiplied_sprites_blend_one_after_another),
        ENGINE_TEST(a_turned_crowd_of_multiplied_sprites_is_the_same_at_every_level),
        ENGINE_TEST(a_mesh_a_folded_quad_and_a_quad_buffer_multiply_themselves),
        ENGINE_TEST(quads_that_only_share_edges_share_their_passes),
        ENGINE_TEST(an_opaque_backdrop_takes_one_pass_and_gives_the_same_bytes_as_two),
        ENGINE_TEST(a_hole_in_an_opaque_backdrop_is_not_painted_black),
        ENGINE_TEST(only_the_cleared_part_of_a_target_counts_as_opaque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
