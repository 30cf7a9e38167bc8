/* Emitters and trails in scene files. */
#include "centroid.h"

/* Loads a scene of one node. In `keys`, ' stands for ". */
static weft_node load(const char *type, const char *keys)
{
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "{'weft': 1, 'nodes': [{'type': '%s', 'position': [32, 32], %s}]}", type, keys);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    if (weft_node_first_child(root).id)
        weft_node_destroy(weft_node_first_child(root));
    mount_text("a.json", text);
    assert_true(weft_scene_load(engine, "a.json"));
    return weft_node_first_child(root);
}

/* Moves the node round a bend, and then removes it. The caller destroys the returned image. */
static weft_image render_moving(weft_node node)
{
    for (int i = 0; i < 12; i++) {
        assert_true(
            weft_node_set_position(node, (weft_vec2){20 + 3 * (float)i, (float)(i * i) / 3}));
        run_for(0.05f, 1);
    }
    find_centroid();
    assert_true(weft_node_destroy(node));
    return copy_frame();
}

static void assert_render_alike(weft_node from_code, const char *type, const char *keys)
{
    weft_image expected = render_moving(from_code), loaded = render_moving(load(type, keys));
    assert_true(same_bytes(loaded, expected));
    assert_string_equal(warnings(), "");
    weft_image_destroy(expected);
    weft_image_destroy(loaded);
}

TEST(each_key_of_a_gravity_emitter_is_its_field)
{
    weft_particles_desc thrown = {.position = {32, 32},
                                  .space = WEFT_SPACE_LOCAL,
                                  .seed = 5,
                                  .burst = 3,
                                  .prewarm = 0.1f,
                                  .rate = 90,
                                  .duration = 0.5f,
                                  .max_count = 35,
                                  .life = {0.8f, 0.3f},
                                  .area = {5, 2},
                                  .size = {9, 2},
                                  .end_size = {3, 1},
                                  .color = {200, 90, 9, 255},
                                  .color_variance = {9, 50, 9, 30},
                                  .end_color = {9, 90, 200, 99},
                                  .end_color_variance = {60, 9, 9, 40},
                                  .rotation = {10, 20},
                                  .spin = {90, 0},
                                  .faces_heading = true,
                                  .angle = {180, 70},
                                  .speed = {40, 9},
                                  .gravity = {3, -20},
                                  .radial = {12, 6},
                                  .tangential = {30, 5},
                                  .drag = 0.5f};
    assert_render_alike(
        weft_particles_create(root, &thrown), "particles",
        "'space': 'local', 'seed': 5, 'burst': 3, 'prewarm': 0.1, 'rate': 90, 'duration': 0.5,"
        "'max_count': 35, 'life': [0.8, 0.3], 'area': [5, 2], 'size': [9, 2], 'end_size': [3, 1],"
        "'start_color': '#c85a09', 'color_variance': '#0932091e', 'end_color': '#095ac863',"
        "'end_color_variance': '#3c090928', 'start_rotation': [10, 20], 'spin': 90,"
        "'faces_heading': true, 'angle': [180, 70], 'speed': [40, 9], 'gravity': [3, -20],"
        "'radial': [12, 6], 'tangential': [30, 5], 'drag': 0.5");
}

TEST(each_of_the_other_keys_of_an_emitter_is_its_field)
{
    weft_particles_desc circling = {.position = {32, 32},
                                    .seed = 5,
                                    .burst = 9,
                                    .stopped = true,
                                    .rate = 90,
                                    .constant_size = true,
                                    .radius = {20, 5},
                                    .end_radius = {4, 2},
                                    .orbit = {200, 90}};
    assert_render_alike(weft_particles_create(root, &circling), "particles",
                        "'seed': 5, 'burst': 9, 'stopped': true, 'rate': 90, 'constant_size': true,"
                        "'radius': [20, 5], 'end_radius': [4, 2], 'orbit': [200, 90]");

    weft_node brief = load("particles", "'burst': 1, 'destroy_when_done': true");
    run_for(1.1f, 1);
    assert_false(weft_node_exists(brief));
}

TEST(each_key_of_a_trail_is_its_field)
{
    mount_image("green.png", (weft_image){1, 1, &GREEN});
    weft_trail_desc desc = {.position = {32, 32},
                            .space = WEFT_SPACE_PARENT,
                            .life = 0.4f,
                            .width = 5,
                            .end_width = 11,
                            .color = {9, 200, 9, 255},
                            .end_color = {9, 60, 9, 99},
                            .spacing = 9,
                            .image = "green.png",
                            .blend = WEFT_BLEND_ADD};
    assert_render_alike(weft_trail_create(root, &desc), "trail",
                        "'space': 'parent', 'life': 0.4, 'width': 5, 'end_width': 11, 'spacing': 9,"
                        "'start_color': '#09c809', 'end_color': '#093c0963', 'image': 'green.png',"
                        "'blend': 'add'");
}

TEST(a_zero_that_is_written_is_not_the_default)
{
    mount_image("white.png", (weft_image){1, 1, &WHITE});
    load("particles", "'image': 'white.png', 'burst': 1, 'size': 0, 'end_size': 40,"
                      "'start_color': '#00000000', 'end_color': '#ff0000'");
    run_for(0.5f, 1);
    assert_pixel_near(picture(), 22, 32, rgba(128, 0, 0, 128));
    assert_pixel(picture(), 21, 32, CLEAR);

    load("particles", "'image': 'white.png', 'burst': 1, 'end_color': '#00000000'");
    run_for(0.5f, 1);
    check_pixel(picture(), 32, 32, rgba(128, 128, 128, 128), 2, __FILE__, __LINE__);

    weft_node emitter = load("particles", "'rate': 100, 'duration': 0");
    run_for(0.5f, 1);
    assert_int_equal(weft_particles_count(emitter), 0);

    weft_image pointed =
        render_moving(load("trail", "'width': 0, 'end_width': 9, 'end_color': '#ffffff'"));
    assert_pixel(pointed, 54, 38, CLEAR);
    weft_image_destroy(pointed);
}

TEST(a_variance_of_six_digits_leaves_alpha_alone)
{
    mount_image("white.png", (weft_image){1, 1, &WHITE});
    weft_node emitter = load("particles", "'image': 'white.png', 'end_color': '#ffffff',"
                                          "'color_variance': '#404040',"
                                          "'end_color_variance': '#404040'");
    for (int i = 0; i < 8; i++) {
        assert_true(weft_particles_burst(emitter, NULL));
        run_for(0.5f, 1);
        assert_int_equal(picture().pixels[32 * 64 + 32].a, 255);
        run_for(0.6f, 1);
    }
}

TEST(a_key_that_the_emitters_file_overrides_is_warned_of)
{
    mount_text("a.pex", "<particleEmitterConfig><maxParticles value='1'/></particleEmitterConfig>");
    load("particles", "'file': 'a.pex', 'seed': 1, 'space': 'local', 'burst': 1");
    assert_string_equal(warnings(), "");
    load("particles", "'file': 'a.pex', 'rate': 5");
    assert_non_null(strstr(warnings(), "a.json: nodes[0]: \"rate\" has no effect"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(each_key_of_a_gravity_emitter_is_its_field),
        ENGINE_TEST(each_of_the_other_keys_of_an_emitter_is_its_field),
        ENGINE_TEST(each_key_of_a_trail_is_its_field),
        ENGINE_TEST(a_zero_that_is_written_is_not_the_default),
        ENGINE_TEST(a_variance_of_six_digits_leaves_alpha_alone),
        ENGINE_TEST(a_key_that_the_emitters_file_overrides_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
