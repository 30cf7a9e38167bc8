/* Scene files. Their JSON is written with ' for ". */
#include "support.h"

static void mount_assets(void)
{
    mount_image("art/four.png", (weft_image){2, 2, (weft_color[]){RED, GREEN, BLUE, WHITE}});
    mount_json("art/four.json",
               "{'frames': {'top.png': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}},"
               "'low.png': {'frame': {'x': 0, 'y': 1, 'w': 2, 'h': 1}}}, 'animations': {'both': "
               "['top.png', 'low.png']}}");
    mount_text("art/fx.frag", "uniform vec3 tint; uniform float gain; uniform sampler2D map;"
                              "vec4 shade(vec2 uv, vec4 color) { return vec4(tint * gain + "
                              "texture(map, vec2(0.0)).rgb * 0.2, 1); }");
}

static bool load(const char *text)
{
    mount_json("art/level.json", text);
    return weft_scene_load(engine, "art/level.json");
}

static const char every_kind[] =
    "\xEF\xBB\xBF{'weft': 1, 'size': [40, 20], 'background': '#102030',\r\n'camera': {'center': "
    "[10, 5], 'zoom': 2},\r\n'nodes': ["
    "{'type': 'group', 'name': 'all', 'position': [1, 1], 'children': ["
    " {'type': 'sprite', 'name': 'hero', 'image': '..\\\\art\\\\four.png', 'anchor': [0, 0], "
    "'flip': [true, false], 'filter': 'nearest'},"
    " {'type': 'rect', 'size': [4, 3], 'z': -1, 'color': '#ffff00', 'opacity': 0.5}]},"
    "{'type': 'batch', 'atlas': 'four.json', 'position': [7, 1], 'children': ["
    " {'type': 'sprite', 'frame': 'low.png', 'anchor': [0, 0], 'filter': 'nearest'},"
    " {'type': 'sprite', 'image': 'four.png', 'rect': [0, 0, 1, 1], 'position': [0.5, 2.5], "
    "'filter': 'nearest', 'blend': 'add'}]},"
    "{'type': 'mesh', 'vertices': [10, 0, 14, 0, 10, 4], 'indices': [0, 1, 2], 'colors': "
    "['#00ff00', '#00ff00', '#00FF00ff'], 'global_z': 1},"
    "{'type': 'rect', 'size': [2, 2], 'position': [12, 0], 'rotation': 90, 'scale': [2, 1], "
    "'blend': ['zero', 'zero']},"
    "{'type': 'rect', 'size': [20, 10], 'visible': false},"
    "{'type': 'rect', 'size': [1, 1], 'position': [16, 0], 'shader': 'fx.frag', 'uniforms': "
    "{'tint': '#0000ff', 'gain': 0.4, 'map': 'four.png'}},"
    "{'type': 'sprite', 'image': 'four.png', 'wrap': 'repeat', 'mipmaps': true, 'filter': "
    "'nearest', 'rect': [0, 0, 4, 2], 'position': [2, 7]},"
    "{'type': 'sprite', 'atlas': 'four.json', 'animation': 'both', 'frame_seconds': 1, 'position': "
    "[11, 7.5], 'filter': 'nearest'}]}";

TEST(every_key_has_its_effect)
{
    mount_assets();
    assert_true(load(every_kind));
    assert_string_equal(warnings(), "");
    assert_string_equal(weft_node_type(weft_node_find(root, "all/hero")), "sprite");
    assert_law_holds();
    weft_image image = picture();
    assert_true(image.width == 40 && image.height == 20);
    assert_pixel(image, 0, 0, rgba(16, 32, 48, 255));
    assert_pixel(image, 2, 2, GREEN);
    assert_pixel_near(image, 8, 2, rgba(136, 144, 24, 255));
    assert_pixel(image, 14, 2, BLUE);
    assert_pixel(image, 14, 6, rgba(255, 32, 48, 255));
    assert_pixel(image, 21, 1, GREEN);
    assert_pixel(image, 23, 7, CLEAR);
    assert_pixel_near(image, 32, 0, rgba(51, 0, 102, 255));
    assert_pixel(image, 4, 12, RED);
    assert_pixel(image, 20, 14, RED);
    weft_director_step(engine, 1.5f);
    assert_pixel(picture(), 20, 14, BLUE);
}

TEST(nodes_alone_can_be_loaded_under_any_parent)
{
    mount_assets();
    mount_json("art/level.json", every_kind);
    weft_node holder = weft_node_create(root, NULL);
    assert_true(weft_node_load(holder, "art/level.json") && weft_node_find(holder, "all/hero").id);
    assert_true(weft_engine_size(engine).x == 64 &&
                weft_camera_zoom(weft_scene_camera(engine)) == 1);
}

TEST(an_explicit_zero_is_not_the_default)
{
    mount_assets();
    assert_true(
        load("{'weft': 1, 'nodes': [{'type': 'sprite', 'image': 'four.png', 'size': [0, 8]},"
             "{'type': 'rect', 'size': [8, 8], 'color': '#00000000'},"
             "{'type': 'sprite', 'image': 'four.png', 'progress': 0},"
             "{'type': 'mesh', 'vertices': [0, 0, 9, 0, 0, 9], 'indices': []}]}"));
    draw();
    assert_pixel(picture(), 0, 0, CLEAR);
}

TEST(an_unknown_key_is_a_warning)
{
    assert_true(
        load("{'weft': 1, 'nodes': [{'type': 'group', 'postion': [1, 2]}], 'author': 'x'}"));
    assert_string_equal(
        warnings(),
        "art/level.json: unknown key \"author\"\n"
        "art/level.json: nodes[0]: unknown key \"postion\" (did you mean \"position\"?)\n");
}

#define NODE(keys)                                                                                 \
    "{'weft': 1, 'size': [9, 9], 'nodes': [{'type': 'rect', 'size': [9, 9]}, {'type': 'group', "   \
    "'children': [{" keys "}]}]}"

TEST(a_zero_that_has_no_meaning_is_refused)
{
    static const char *const files[] = {
        "{'weft': 1, 'camera': {'viewport': [0, 0, 0, 0]}}",
        "{'weft': 1, 'cameras': [{'bounds': [0, 0, 0, 0]}]}",
        "{'weft': 1, 'screen': {'size': [0, 0]}}",
        NODE("'type': 'group', 'layers': []"),
        NODE("'type': 'sprite', 'atlas': 'four.json', 'animation': 'both', 'loops': 0"),
        NODE("'type': 'sprite', 'atlas': 'four.json', 'animation': 'both', 'frame_seconds': 0")};
    mount_assets();
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_fails(load(files[i]), WEFT_ERROR_FORMAT, "cannot be zero or empty; ");
}

TEST(a_faulty_file_names_the_place_and_changes_nothing)
{
    static const struct {
        const char *json;
        weft_error_code code;
        const char *message;
    } cases[] = {
        {"", WEFT_ERROR_FORMAT, "level.json: the file is empty"},
        {"{'weft': 1,\n 'nodes': [", WEFT_ERROR_FORMAT, "level.json: line 2"},
        {"// level 1\n{}", WEFT_ERROR_FORMAT, "opens with a comment"},
        {"{'nodes': []}", WEFT_ERROR_FORMAT, "\"weft\" is missing"},
        {"{'weft': 2}", WEFT_ERROR_UNSUPPORTED, "version 2"},
        {"{'weft': 1, 'size': [99999, 1]}", WEFT_ERROR_FORMAT, "size: 99999 is out of range"},
        {"{'weft': 1, 'camera': {'zoom': 0}}", WEFT_ERROR_ARGUMENT, "camera: a zoom"},
        {NODE("'type': 'sprit'"), WEFT_ERROR_FORMAT,
         "nodes[1].children[0].type: \"sprit\" is not one of"},
        {NODE("'type': 'sprite', 'image': 'no.png'"), WEFT_ERROR_NOT_FOUND,
         "children[0].image: art/no.png: no such file"},
        {NODE("'type': 'sprite', 'atlas': 'four.json', 'frame': 'top.pgn'"), WEFT_ERROR_NOT_FOUND,
         "art/level.json: nodes[1].children[0].frame: no frame \"top.pgn\" in four.json (did you "
         "mean \"top.png\"?)"},
        {NODE("'type': 'group', 'position': [1e99, 0]"), WEFT_ERROR_FORMAT,
         "position[0]: 1e+99 is too large"},
        {NODE("'type': 'group', 'color': 'red'"), WEFT_ERROR_FORMAT, "color: expected a colour"},
        {NODE("'type': 'group', 'z': 0.5"), WEFT_ERROR_FORMAT, "z: 0.5"},
        {NODE("'type': 'mesh', 'vertices': [0, 0, 1, 1], 'indices': [0, 1, 2]"), WEFT_ERROR_FORMAT,
         "indices[2]: 2 is out of range"},
        {NODE("'type': 'mesh', 'vertices': [0, 0, 1]"), WEFT_ERROR_FORMAT,
         "\"vertices\" has 3 items"},
        {NODE("'type': 'rect', 'size': [1, 1], 'shader': 'four.json'"), WEFT_ERROR_SHADER,
         "shader: art/four.json"},
        {NODE("'type': 'batch', 'image': 'four.png', 'children': [{'type': 'rect', 'size': [1, "
              "1]}]"),
         WEFT_ERROR_ARGUMENT, "only sprites"},
    };
    mount_assets();
    weft_node kept = add_rect(root, (weft_rect){0, 0, 4, 4}, RED);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(load(cases[i].json), cases[i].code, cases[i].message);
        assert_true(weft_node_first_child(root).id == kept.id && !weft_node_next_sibling(kept).id);
    }
    assert_true(weft_engine_mount(engine, "wide.json", "\xFF\xFE{\0}\0", 6));
    assert_fails(weft_scene_load(engine, "wide.json"), WEFT_ERROR_FORMAT, "save it as UTF-8");
    draw();
    assert_pixel(picture(), 1, 1, RED);
    assert_pixel(picture(), 63, 63, CLEAR);
}

/* Each allocation in turn fails, while a scene of every kind is loaded and drawn. */
TEST(running_out_of_memory_is_an_error_that_the_scene_survives)
{
    weft_image expected = {0};

    for (size_t doomed = 0, failed = 1; failed || doomed == 1; doomed++) {
        weft_engine_destroy(engine);
        engine = weft_engine_create(&(weft_engine_desc){.headless = true, .gles = testing_gles()});
        mount_assets();
        mount_json("art/level.json", every_kind);
        heap.calls_until_failure = doomed;
        bool loaded = weft_scene_load(engine, "art/level.json");
        if (loaded)
            weft_director_step(engine, 0);
        failed = doomed && !heap.calls_until_failure;
        heap.calls_until_failure = 0;
        assert_true(forgive_failures() > 0 || !failed);
        assert_true(loaded || weft_scene_load(engine, "art/level.json"));
        draw();
        expected = doomed ? expected : weft_renderer_read_pixels(engine);
        assert_true(same_bytes(picture(), expected));
    }
    weft_image_destroy(expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(every_key_has_its_effect),
        ENGINE_TEST(nodes_alone_can_be_loaded_under_any_parent),
        ENGINE_TEST(an_explicit_zero_is_not_the_default),
        ENGINE_TEST(an_unknown_key_is_a_warning),
        ENGINE_TEST(a_zero_that_has_no_meaning_is_refused),
        ENGINE_TEST(a_faulty_file_names_the_place_and_changes_nothing),
        ENGINE_TEST(running_out_of_memory_is_an_error_that_the_scene_survives),
    };
    if (testing_gles()) /* it allocates no differently, and that test is slow */
        cmocka_set_skip_filter("running_out_of_memory*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
