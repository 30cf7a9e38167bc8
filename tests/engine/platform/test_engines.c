/* Several engines at once, and handles that outlive their engine. */
#include "support.h"

static weft_engine open_another(void)
{
    return weft_engine_create(
        &(weft_engine_desc){.width = 8, .height = 8, .headless = true, .gles = testing_gles()});
}

TEST(the_context_is_of_the_api_that_was_asked_for)
{
    assert_int_equal(strstr(weft_renderer_driver(engine), "OpenGL ES") != NULL, testing_gles());
}

TEST(engines_coexist_and_refuse_each_others_handles)
{
    weft_engine other = open_another();
    weft_node there = add_rect(weft_scene_root(other), (weft_rect){0, 0, 8, 8}, BLUE);
    weft_texture here = solid_texture(RED, 8);
    add_sprite(root, here, 0, 0);
    assert_true(weft_director_step(other, 0));
    draw();
    weft_image image = weft_renderer_read_pixels(other);
    assert_pixel(image, 1, 1, BLUE);
    assert_pixel(picture(), 1, 1, RED);
    weft_image_destroy(image);

    assert_fails(weft_node_set_parent(there, root), WEFT_ERROR_HANDLE, "another engine");
    assert_fails(weft_sprite_create(there, &(weft_sprite_desc){.texture = here}).id,
                 WEFT_ERROR_HANDLE, "texture");
    assert_true(weft_engine_destroy(other));
}

TEST(handles_stay_stale_when_an_engines_slot_is_reused)
{
    weft_engine first = open_another();
    weft_node node = weft_node_create(weft_scene_root(first), NULL);
    weft_camera camera = weft_scene_camera(first);
    weft_engine_destroy(first);
    assert_fails(weft_node_set_z(node, 1), WEFT_ERROR_HANDLE, "stale node");

    weft_engine second = open_another();
    weft_node_create(weft_scene_root(second), NULL);
    assert_false(weft_node_exists(node));
    assert_fails(weft_camera_set_zoom(camera, 2), WEFT_ERROR_HANDLE, "stale camera");
    assert_fails(weft_director_step(first, 0), WEFT_ERROR_HANDLE, "stale engine");
    weft_engine_destroy(second);
}

TEST(a_handle_of_one_kind_does_not_pass_for_another)
{
    weft_texture texture = solid_texture(RED, 1);
    weft_node node = weft_node_create(root, NULL);
    assert_false(weft_node_exists((weft_node){texture.id}));
    assert_fails(weft_texture_destroy((weft_texture){node.id}), WEFT_ERROR_HANDLE, "texture");
    assert_fails(weft_node_destroy((weft_node){0}), WEFT_ERROR_HANDLE, "is none");
}

TEST(sizes_are_checked_and_take_effect)
{
    assert_fails(weft_engine_resize(engine, 0, 5), WEFT_ERROR_ARGUMENT, "empty");
    assert_fails(weft_engine_create(&(weft_engine_desc){.width = 16385}).id, WEFT_ERROR_LIMIT,
                 "16384");
    assert_fails(weft_renderer_read_pixels(engine).pixels, WEFT_ERROR_STATE, "until a frame");
    assert_true(weft_engine_resize(engine, 7, 3));
    draw();
    assert_true(picture().width == 7 && picture().height == 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_context_is_of_the_api_that_was_asked_for),
        ENGINE_TEST(engines_coexist_and_refuse_each_others_handles),
        ENGINE_TEST(handles_stay_stale_when_an_engines_slot_is_reused),
        ENGINE_TEST(a_handle_of_one_kind_does_not_pass_for_another),
        ENGINE_TEST(sizes_are_checked_and_take_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
