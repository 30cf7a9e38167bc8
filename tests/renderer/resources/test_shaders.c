/* Users' shaders, and the material IDs that keep them apart. */
#include "support.h"

static weft_shader compile(const char *source)
{
    return weft_shader_create(engine, &(weft_shader_desc){.source = source});
}

static void add_shaded(weft_shader shader, float x)
{
    assert_true(weft_node_set_shader(add_rect(root, (weft_rect){x, 0, 4, 4}, WHITE), shader));
}

/* axmol#2104 */
TEST(uniform_values_decide_what_merges)
{
    const weft_color colors[] = {RED, GREEN, BLUE, {255, 128, 0, 255}};
    weft_shader shaders[4];
    for (int i = 0; i < 4; i++)
        add_shaded(shaders[i] = paint_shader(colors[i]), 4 * (float)i);
    for (int round = 0; round < 4; round++) {
        bool alike = round % 2;
        weft_renderer_set_batching(engine,
                                   round < 2 ? WEFT_BATCHING_FULL : WEFT_BATCHING_CONSECUTIVE);
        for (int i = 0; i < 4; i++)
            set_paint(shaders[i], alike ? RED : colors[i]);
        assert_int_equal(draw()->draw_calls, alike ? 1 : 4);
        assert_true(alike || draw_info(1)->reason == WEFT_REASON_UNIFORMS);
        for (int i = 0; i < 4; i++)
            assert_pixel(picture(), 4 * i, 0, alike ? RED : colors[i]);
    }
}

typedef struct candidate {
    uint32_t id;
    weft_color color;
} candidate;

static int compare_ids(const void *a, const void *b)
{
    uint32_t first = ((const candidate *)a)->id, second = ((const candidate *)b)->id;
    return (first > second) - (first < second);
}

TEST(a_real_hash_collision_does_not_merge_materials)
{
    enum {
        TRIES = 1 << 19
    }; /* about 32 collisions are to be expected among them */
    static candidate tried[TRIES];
    weft_shader probe = paint_shader(RED);
    for (int i = 0; i < TRIES; i++) {
        tried[i].color = rgba(i & 255, i >> 8 & 255, (i >> 16) * 32, 255);
        set_paint(probe, tried[i].color);
        tried[i].id = weft_material_id(engine, (weft_material){.shader = probe});
    }
    qsort(tried, TRIES, sizeof *tried, compare_ids);
    int first = 0;
    while (first + 2 < TRIES && tried[first].id != tried[first + 1].id)
        first++;

    add_shaded(paint_shader(tried[first].color), 0);
    add_shaded(paint_shader(tried[first + 1].color), 4);
    assert_int_equal(draw()->draw_calls, 2);
    assert_int_equal(draw_info(0)->material_id, draw_info(1)->material_id);
    assert_pixel(picture(), 0, 0, tried[first].color);
    assert_pixel(picture(), 4, 0, tried[first + 1].color);
}

TEST(the_id_covers_texture_blend_program_and_values)
{
    weft_shader red = paint_shader(RED);
    const weft_material materials[] = {
        {.blend = WEFT_BLEND_NORMAL},
        {.blend = WEFT_BLEND_ADD},
        {.texture = solid_texture(RED, 1)},
        {.shader = red},
        {.shader = paint_shader(BLUE)},
        {.shader = compile("vec4 shade(vec2 uv, vec4 c) { return c; }")}};
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(weft_material_id(engine, materials[i]),
                                 weft_material_id(engine, materials[j]));
    }
    assert_int_equal(weft_material_id(engine, materials[3]),
                     weft_material_id(engine, (weft_material){.shader = paint_shader(RED)}));
}

TEST(every_kind_of_uniform_arrives)
{
    weft_shader shader =
        compile("uniform int pick; uniform bool on; uniform vec2 list[3]; uniform mat2 m2; uniform "
                "mat3 m3; uniform mat4 m4;"
                "uniform sampler2D first, second; vec4 shade(vec2 uv, vec4 color) {"
                "return vec4(on ? list[pick].y : 0.0, m2[1][0] + m3[2][1] + m4[3][2],"
                "texture(first, uv).b - texture(second, uv).r, 1.0); }");
    const float m[16] = {[2] = 0.1f, [7] = 0.2f, [14] = 0.3f};
    assert_true(weft_shader_set_uniform(shader, "pick", &(float){2}, 1) &&
                weft_shader_set_uniform(shader, "on", &(float){1}, 1) &&
                weft_shader_set_uniform(shader, "list", (const float[]){0, 0, 0, 0, 0, 0.2f}, 6) &&
                weft_shader_set_uniform(shader, "m2", m, 4) &&
                weft_shader_set_uniform(shader, "m3", m, 9) &&
                weft_shader_set_uniform(shader, "m4", m, 16));
    weft_texture extra = solid_texture(rgba(55, 0, 0, 255), 2);
    assert_true(weft_shader_set_texture(shader, "second", extra));
    add_shaded(shader, 0);
    assert_true(weft_texture_destroy(extra) && weft_shader_destroy(shader));
    draw();
    assert_pixel_near(picture(), 0, 0, rgba(51, 153, 200, 255));
}

TEST(uniforms_and_textures_read_back)
{
    weft_shader shader = compile(
        "uniform float gain; uniform vec2 list[2]; uniform sampler2D extra;"
        "vec4 shade(vec2 uv, vec4 color) { return gain * texture(extra, list[0] + list[1]); }");
    float values[6] = {9, 9, 9, 9, 9, 9};
    assert_true(weft_shader_uniform(shader, "gain", values, 1));
    assert_true(values[0] == 0 && values[1] == 9);
    assert_true(weft_shader_set_uniform(shader, "list", (const float[]){1, 2, 3, 4}, 4) &&
                weft_shader_uniform(shader, "list", values, 6));
    assert_memory_equal(values, ((const float[]){1, 2, 3, 4, 0, 0}), sizeof values);
    assert_fails(weft_shader_uniform(shader, "gain", values, 2), WEFT_ERROR_ARGUMENT,
                 "takes 1 values, not 2");
    assert_fails(weft_shader_uniform(shader, "extra", values, 1), WEFT_ERROR_ARGUMENT,
                 "takes a texture");

    assert_int_equal(weft_shader_texture(shader, "extra").id, 0);
    weft_texture red = solid_texture(RED, 1);
    assert_true(weft_shader_set_texture(shader, "extra", red));
    assert_int_equal(weft_shader_texture(shader, "extra").id, red.id);
    assert_fails(weft_shader_texture(shader, "other").id, WEFT_ERROR_NOT_FOUND,
                 "no uniform \"other\"");
}

TEST(a_shader_loads_from_a_windows_file)
{
    mount_text("fx/a.FRAG", "\xEF\xBB\xBFvec4 shade(vec2 uv, vec4 color)\r\n{ // grün\r\n return "
                            "color.gbra * vec4(0, 1, 0, 1); }");
    add_shaded(weft_shader_create(engine, &(weft_shader_desc){.path = "fx\\a.FRAG"}), 0);
    draw();
    assert_pixel(picture(), 0, 0, GREEN);
}

TEST(shader_faults_name_the_file_and_line)
{
    mount_text("bad.frag", "vec4 shade(vec2 uv, vec4 color)\n{\n    return colour;\n}\n");
    assert_fails(weft_shader_create(engine, &(weft_shader_desc){.path = "bad.frag"}).id,
                 WEFT_ERROR_SHADER, "bad.frag: the shader does not compile: 0:3");
    assert_fails(compile("void main() {}").id, WEFT_ERROR_SHADER, "must define vec4 shade");

    weft_shader shader = paint_shader(GREEN);
    assert_fails(weft_shader_set_uniform(shader, "pain", &(float){1}, 1), WEFT_ERROR_NOT_FOUND,
                 "\"pain\"");
    assert_fails(weft_shader_set_uniform(shader, "paint", &(float){1}, 1), WEFT_ERROR_ARGUMENT,
                 "takes 4 values");
    assert_fails(weft_shader_set_uniform(shader, "paint", (const float[4]){NAN}, 4),
                 WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_shader_set_texture(shader, "paint", (weft_texture){0}), WEFT_ERROR_ARGUMENT,
                 "not a texture");
    add_shaded(shader, 0);
    draw();
    assert_pixel(picture(), 0, 0, GREEN);
}

TEST(values_differ_within_one_draw_and_reach_descendants)
{
    weft_shader shader = weft_shader_create(
        engine,
        &(weft_shader_desc){.source = "vec4 shade(vec2 uv, vec4 c) { return weft_values; }"});
    weft_node_set_shader(root, shader);
    weft_node parent = add_rect(root, (weft_rect){0, 0, 4, 4}, WHITE);
    weft_node child = add_rect(parent, (weft_rect){4, 0, 4, 4}, WHITE);
    add_rect(root, (weft_rect){8, 0, 4, 4}, WHITE);
    weft_node_set_shader_values(parent, (weft_shader_values){1, 0, 0, 1});
    assert_int_equal(draw()->draw_calls, 1);
    assert_pixel(picture(), 4, 0, RED);
    assert_pixel(picture(), 8, 0, CLEAR);

    weft_node_set_shader_values(child, (weft_shader_values){0, 0, 1, 1});
    assert_near(weft_node_shader_values(child).z, 1);
    assert_int_equal(draw()->draw_calls, 1);
    assert_pixel(picture(), 0, 0, RED);
    assert_pixel(picture(), 4, 0, BLUE);
    assert_law_holds();
}

TEST(a_shader_reads_the_rectangle_of_each_frame)
{
    weft_shader shader = weft_shader_create(
        engine, &(weft_shader_desc){.source = "vec4 shade(vec2 uv, vec4 c)"
                                              "{ return vec4(weft_frame.xyz, 1); }"});
    weft_node_set_shader(root, shader);
    weft_texture sheet = solid_texture(WHITE, 20);
    weft_sprite_create(root, &(weft_sprite_desc){.texture = sheet, .rect = {4, 8, 8, 8}});
    weft_sprite_create(
        root, &(weft_sprite_desc){.position = {20, 0}, .texture = sheet, .rect = {16, 0, 4, 4}});
    assert_int_equal(draw()->draw_calls, 1);
    assert_pixel_near(picture(), 0, 0, rgba(51, 102, 153, 255));
    assert_pixel_near(picture(), 20, 0, rgba(204, 0, 255, 255));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(values_differ_within_one_draw_and_reach_descendants),
        ENGINE_TEST(a_shader_reads_the_rectangle_of_each_frame),
        ENGINE_TEST(uniform_values_decide_what_merges),
        ENGINE_TEST(a_real_hash_collision_does_not_merge_materials),
        ENGINE_TEST(the_id_covers_texture_blend_program_and_values),
        ENGINE_TEST(every_kind_of_uniform_arrives),
        ENGINE_TEST(uniforms_and_textures_read_back),
        ENGINE_TEST(a_shader_loads_from_a_windows_file),
        ENGINE_TEST(shader_faults_name_the_file_and_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
