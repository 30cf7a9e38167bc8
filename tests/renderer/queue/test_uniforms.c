/* Uniforms and shader textures that are set between the commands of one frame. */
#include "support.h"

static weft_shader shader;

static weft_rect cell(int column)
{
    return (weft_rect){4 * (float)column, 0, 4, 4};
}

static bool draw_cell(int column, float global_z)
{
    weft_quad quad = weft_quad_of_rect(cell(column), WHITE);
    return weft_draw_quads(engine,
                           &(weft_quads_desc){{.shader = shader}, &quad, 1, .global_z = global_z});
}

static void assert_cell(int column, weft_color color)
{
    assert_pixel(picture(), 4 * column + 1, 1, color);
}

TEST(every_kind_of_command_keeps_its_values_however_it_is_sorted)
{
    shader = paint_shader(RED);
    weft_vertex vertices[] = {{.position = {4, 0}}, {.position = {8, 0}}, {.position = {4, 8}}};
    weft_quad quad = weft_quad_of_rect(cell(2), WHITE);
    weft_quad_buffer buffer = weft_quad_buffer_create(engine);
    assert_true(weft_quad_buffer_insert(buffer, 0, &quad, 1));
    for (int level = WEFT_BATCHING_FULL; level <= WEFT_BATCHING_PLAIN; level++) {
        weft_renderer_set_batching(engine, (weft_batching)level);
        set_paint(shader, RED);
        assert_true(weft_renderer_begin(engine, NULL) && draw_cell(0, 2));
        set_paint(shader, GREEN);
        assert_true(
            weft_draw_begin_group(engine, NULL) &&
            weft_draw_triangles(
                engine, &(weft_triangles_desc){{.shader = shader}, vertices, 3, .global_z = 1}));
        set_paint(shader, BLACK);
        set_paint(shader, BLUE);
        assert_true(weft_draw_quad_range(
                        engine, &(weft_quad_range_desc){buffer, .material.shader = shader}) &&
                    weft_draw_end_group(engine));
        set_paint(shader, WHITE);
        assert_true(draw_cell(3, -1));
        set_paint(shader, BLACK);
        assert_true(weft_renderer_end(engine));
        assert_cell(0, RED);
        assert_cell(1, GREEN);
        assert_cell(2, BLUE);
        assert_cell(3, WHITE);
    }
}

static bool draw_stripes(void)
{
    bool ok = weft_renderer_begin(engine, NULL);
    for (int i = 0; ok && i < 8; i++) {
        const float paint[] = {(float)(i % 2), 0, (float)(1 - i % 2), 1};
        ok = weft_shader_set_uniform(shader, "paint", paint, 4) && draw_cell(2 * i, 0);
    }
    return weft_renderer_end(engine) && ok;
}

TEST(equal_values_still_merge_and_a_steady_frame_allocates_nothing)
{
    shader = paint_shader(GREEN);
    for (int frame = 0; frame < 4; frame++)
        assert_true(draw_stripes());
    size_t calls = heap.calls;
    for (int frame = 0; frame < 50; frame++)
        assert_true(draw_stripes());
    assert_int_equal(heap.calls, calls);
    assert_int_equal(weft_renderer_stats(engine)->draw_calls, 2);
    for (int i = 0; i < 8; i++)
        assert_cell(2 * i, i % 2 ? RED : BLUE);
}

TEST(a_command_keeps_its_shader_texture_until_the_frame_ends_and_no_longer)
{
    shader = weft_shader_create(
        engine, &(weft_shader_desc){.source = "uniform sampler2D other; vec4 shade(vec2 uv, vec4 c)"
                                              "{ return texture(other, uv); }"});
    size_t textures = draw()->textures;
    assert_true(weft_renderer_begin(engine, NULL));
    for (int i = 0; i < 2; i++) {
        weft_texture texture = solid_texture(i ? GREEN : RED, 2);
        assert_true(weft_shader_set_texture(shader, "other", texture) && draw_cell(i, 0) &&
                    weft_texture_destroy(texture));
    }
    assert_true(weft_shader_destroy(shader) && weft_renderer_end(engine));
    assert_cell(0, RED);
    assert_cell(1, GREEN);
    assert_int_equal(draw()->textures, textures);
}

static void paint_green(weft_node node, void *context)
{
    (void)node, (void)context;
    set_paint(shader, GREEN);
}

static void paint_red(weft_node node, float seconds, void *context)
{
    (void)node, (void)seconds, (void)context;
    set_paint(shader, RED);
}

/* There are enough sprites before the change to be retained, and some of another shader. */
TEST(nodes_take_the_values_of_their_turn_in_the_visit)
{
    shader = paint_shader(RED);
    weft_shader always_green = paint_shader(GREEN);
    weft_node_set_shader(add_rect(root, cell(3), WHITE), always_green);
    for (int i = 0; i < 700; i++)
        weft_node_set_shader(add_rect(root, cell(0), WHITE), shader);
    weft_node_create(root, &(weft_node_desc){.draw = paint_green});
    weft_node_set_shader(add_rect(root, cell(1), WHITE), shader);
    assert_true(weft_node_set_update(root, paint_red));
    assert_law_holds();
    assert_true(draw_info(0)->retained);
    assert_cell(0, RED);
    assert_cell(1, GREEN);
    assert_cell(3, GREEN);
}

static int retained_draws;

static void draw_two_levels(weft_node node, void *levels)
{
    (void)node;
    retained_draws++;
    for (int i = 0; i < 2; i++)
        assert_true(weft_shader_set_uniform(shader, "red", (float *)levels + i, 1) &&
                    draw_cell(i, 0));
}

TEST(a_retained_node_keeps_the_values_that_it_set_and_follows_the_rest)
{
    static float levels[2][2] = {{1, 0.2f}, {0.2f, 0.6f}};
    shader = weft_shader_create(
        engine, &(weft_shader_desc){.source = "uniform float red, blue; vec4 shade(vec2 uv, vec4 c)"
                                              "{ return vec4(red, 0, blue, 1); }"});
    weft_node layer = weft_layer_create(root, &(weft_layer_desc){.size = {16, 4}});
    for (int i = 0; i < 2; i++)
        weft_node_create(layer, &(weft_node_desc){.position = {8 * (float)i, 0},
                                                  .draw = draw_two_levels,
                                                  .user_data = levels[i],
                                                  .retained = true});
    retained_draws = 0;
    for (int blue = 0; blue < 2; blue++) {
        assert_true(weft_shader_set_uniform(shader, "blue", &(float){(float)blue}, 1));
        for (int frame = 0; frame < 3; frame++) {
            draw();
            assert_cell(0, rgba(255, 0, 255 * blue, 255));
            assert_cell(1, rgba(51, 0, 255 * blue, 255));
            assert_cell(2, rgba(51, 0, 255 * blue, 255));
            assert_cell(3, rgba(153, 0, 255 * blue, 255));
        }
    }
    assert_int_equal(retained_draws, 2);
    assert_law_holds();
}

TEST(any_allocation_may_fail_between_commands)
{
    shader = paint_shader(GREEN);
    draw();
    bool failed = true;
    for (size_t call = 1; failed; call++) {
        heap.calls_until_failure = call;
        failed = !draw_stripes();
        heap.calls_until_failure = 0;
        assert_int_equal(forgive_failures() > 0, failed);
    }
    assert_cell(0, BLUE);
    assert_cell(2, RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(every_kind_of_command_keeps_its_values_however_it_is_sorted),
        ENGINE_TEST(equal_values_still_merge_and_a_steady_frame_allocates_nothing),
        ENGINE_TEST(a_command_keeps_its_shader_texture_until_the_frame_ends_and_no_longer),
        ENGINE_TEST(nodes_take_the_values_of_their_turn_in_the_visit),
        ENGINE_TEST(a_retained_node_keeps_the_values_that_it_set_and_follows_the_rest),
        ENGINE_TEST(any_allocation_may_fail_between_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
