/* A failed check names the nodes that drew the wrong pixels. */
#include <weft/test.h>

#include "support.h"

static void load(const char *nodes)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "{'weft': 1, 'size': [64, 64], %s}", nodes);
    mount_json("scene.json", text);
    assert_true(weft_scene_load(engine, "scene.json"));
    for (int frame = 0; frame < 4; frame++) /* after which a layer node keeps its image */
        draw();
}

#define assert_drawn_by(x, y, nodes)                                                               \
    assert_fails(weft_test_pixel(engine, x, y, rgba(1, 2, 3, 4), 0), WEFT_ERROR_CHECK,             \
                 "drawn by " nodes "\n")

TEST(an_opaque_node_hides_others_and_a_clear_texel_does_not)
{
    weft_color texels[8] = {[4] = RED, RED, RED, RED};
    mount_image("half.png", (weft_image){8, 1, texels});
    load("'nodes': [{'type': 'rect', 'name': 'floor', 'size': [64, 32]},"
         "{'type': 'sprite', 'name': 'half', 'image': 'half.png', 'position': [32, 8], 'scale': 8},"
         "{'type': 'rect', 'name': 'glass', 'size': [64, 8], 'color': '#0000ff80'}]");
    assert_drawn_by(8, 10, "floor");
    assert_drawn_by(56, 10, "half");
    assert_drawn_by(56, 6, "glass, over half");
    assert_drawn_by(8, 40, "no node");
}

TEST(a_node_does_not_count_outside_its_clip_or_mask)
{
    load(
        "'nodes': [{'type': 'clip', 'name': 'a', 'size': [16, 16], 'children': ["
        "  {'type': 'rect', 'name': 'cut', 'size': [30, 30]}]},"
        "{'type': 'clip', 'name': 'b', 'position': [48, 32], 'rotation': 45, 'size': [16, 16], "
        " 'children': [{'type': 'rect', 'name': 'cut', 'position': [-9, -9], 'size': [30, 30]}]}]");
    assert_drawn_by(8, 8, "a/cut");
    assert_drawn_by(20, 8, "no node");
    assert_drawn_by(48, 42, "b/cut");
    assert_drawn_by(40, 33, "no node");
}

TEST(nodes_are_found_through_layers_lights_and_a_cameras_filters)
{
    load("'camera': {'filters': [{'vignette': 0.5}]}, 'nodes': ["
         "{'type': 'layer', 'name': 'card', 'size': [8, 8], 'scale': 4, 'children': ["
         "  {'type': 'rect', 'name': 'left', 'size': [4, 8]},"
         "  {'type': 'rect', 'name': 'right', 'position': [4, 0], 'size': [4, 8]}]},"
         "{'type': 'lighting', 'name': 'lit', 'ambient': '#404040', 'children': ["
         "  {'type': 'rect', 'name': 'wall', 'position': [0, 40], 'size': [64, 24]},"
         "  {'type': 'light', 'name': 'lamp', 'position': [52, 52], 'radius': 10}]}]");
    assert_drawn_by(6, 6, "card/left, over card");
    assert_drawn_by(26, 6, "card/right, over card");
    assert_drawn_by(6, 52, "lit/wall, over lit");
    assert_drawn_by(52, 52, "lit/wall, over lit/lamp, over lit");
    assert_drawn_by(50, 10, "no node");
}

TEST(the_node_that_changed_comes_before_a_backdrop_with_more_wrong_pixels)
{
    load("'nodes': [{'type': 'rect', 'name': 'sky', 'size': [64, 64], 'color': '#0000ff'},"
         "{'type': 'rect', 'name': '<b>ghost', 'size': [4, 4], 'color': '#ffffff80'}]");
    const weft_reference_desc reference = {.path = scratch_path("ghost.png")};
    assert_true(weft_test_save(engine, reference.path));
    assert_true(weft_node_set_position(weft_node_find(root, "<b>ghost"), (weft_vec2){9, 9}));
    draw();
    assert_fails(weft_test_image(engine, &reference), WEFT_ERROR_CHECK,
                 "\n  drawn by <b>ghost (16), sky (32)\n");
}

TEST(no_node_is_named_for_a_frame_that_the_scene_has_left_behind)
{
    weft_node rect = add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    draw();
    assert_true(weft_node_set_color(rect, BLUE));
    assert_fails(weft_test_pixel(engine, 1, 1, GREEN, 0), WEFT_ERROR_CHECK, "#00ff00ff\n  driver");
}

TEST(a_check_that_runs_out_of_memory_fails_and_says_so)
{
    load("'nodes': [{'type': 'layer', 'children': [{'type': 'label', 'text': 'a', 'rotation': "
         "9}]}]");
    const weft_reference_desc reference = {scratch_path("a.png"), .tolerance = {.portable = true}};
    assert_true(weft_test_save(engine, reference.path));
    for (size_t calls = 1, left = 0; !left; calls++) {
        draw();
        heap.calls_until_failure = calls;
        bool passed = weft_test_image(engine, &reference) && weft_test_overdraw(engine, 2);
        assert_true(passed || forgive_failures() > 0);
        assert_false(weft_test_pixel(engine, 4, 12, GREEN, 0));
        left = heap.calls_until_failure;
        heap.calls_until_failure = 0;
        forgive_failures();
        assert_true(passed || !left);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(an_opaque_node_hides_others_and_a_clear_texel_does_not),
        ENGINE_TEST(a_node_does_not_count_outside_its_clip_or_mask),
        ENGINE_TEST(nodes_are_found_through_layers_lights_and_a_cameras_filters),
        ENGINE_TEST(the_node_that_changed_comes_before_a_backdrop_with_more_wrong_pixels),
        ENGINE_TEST(no_node_is_named_for_a_frame_that_the_scene_has_left_behind),
        ENGINE_TEST(a_check_that_runs_out_of_memory_fails_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
