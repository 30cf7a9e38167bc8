/* Several cameras, targets, following, and sorting by y. */
#include "support.h"

TEST(a_far_sprite_shows_at_once_and_only_to_the_camera_that_faces_it)
{
    weft_camera camera = weft_scene_camera(engine);
    add_rect(root, (weft_rect){640, 0, 8, 8}, RED);
    for (int i = 0; i < 3; i++)
        assert_int_equal(draw()->commands, 0);
    weft_camera_set_viewport(camera, (weft_rect){0, 0, 32, 64});
    weft_camera_set_center(camera, (weft_vec2){656, 32});
    weft_camera_create(engine, &(weft_camera_desc){.viewport = {32, 0, 32, 64}});
    draw();
    assert_pixel(picture(), 4, 4, RED);
    assert_pixel(picture(), 36, 4, CLEAR);
}

TEST(a_target_holds_its_corners_wherever_the_main_camera_is)
{
    assert_true(weft_engine_resize(engine, 320, 240));
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 1024, .height = 1024});
    for (int corner = 0; corner < 4; corner++)
        add_rect(root, (weft_rect){corner & 1 ? 1016 : 0, corner & 2 ? 1016 : 0, 8, 8}, RED);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){-9000, 9000});
    draw();
    weft_camera_create(engine, &(weft_camera_desc){.target = target});
    draw();
    weft_image image = weft_texture_read_pixels(target);
    for (int corner = 0; corner < 4; corner++)
        assert_pixel(image, corner & 1 ? 1023 : 0, corner & 2 ? 1023 : 0, RED);
    assert_pixel(image, 8, 8, CLEAR);
    weft_image_destroy(image);
}

TEST(blending_leaves_no_hole_in_a_target)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 8, .height = 8});
    weft_camera_create(engine,
                       &(weft_camera_desc){.layers = 2, .background = BLUE, .target = target});
    weft_node_set_layers(add_rect(root, (weft_rect){0, 0, 8, 8}, rgba(255, 0, 0, 128)), 2);
    add_sprite(root, target, 20, 20);
    for (int i = 0; i < 2; i++) {
        weft_scene_set_background(engine, i ? WHITE : BLACK);
        draw();
        assert_pixel_near(picture(), 24, 24, rgba(128, 0, 127, 255));
        assert_pixel(picture(), 4, 4, i ? WHITE : BLACK);
    }
}

TEST(a_kept_target_gathers_paint_and_cannot_see_itself)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 16, .height = 8});
    weft_camera_create(engine,
                       &(weft_camera_desc){.layers = 2, .target = target, .keeps_target = true});
    weft_node brush = add_rect(root, (weft_rect){0, 0, 4, 4}, RED),
              shown = add_sprite(root, target, 0, 0);
    weft_node_set_layers(brush, 2);
    draw();
    weft_node_set_position(brush, (weft_vec2){8, 0});
    draw();
    assert_pixel(picture(), 1, 1, RED);
    assert_pixel(picture(), 9, 1, RED);
    weft_node_set_layers(shown, 3);
    assert_fails(!weft_director_step(engine, 0), WEFT_ERROR_STATE, "own target");
}

TEST(layers_are_inherited_and_a_mini_map_leaves_the_world_retained)
{
    weft_camera map =
        weft_camera_create(engine, &(weft_camera_desc){{48, 48, 16, 16}, 3, .background = BLUE});
    weft_camera_set_center(map, (weft_vec2){32, 32});
    weft_camera_set_zoom(map, 0.25f);
    for (int i = 0; i < 1024; i++)
        add_rect(root, (weft_rect){0, (float)(i % 32), 32, 1}, RED);
    weft_node marks = weft_node_create(root, NULL);
    weft_node_set_layers(marks, 2);
    add_rect(marks, (weft_rect){32, 0, 16, 16}, GREEN);
    draw();
    assert_int_equal(draw()->uploaded_bytes, 0);
    assert_law_holds();
    weft_image image = picture();
    assert_pixel(image, 40, 8, CLEAR);
    assert_pixel(image, 50, 50, RED);
    assert_pixel(image, 57, 50, GREEN);
    assert_pixel(image, 60, 60, BLUE);
    assert_true(weft_camera_destroy(map));
    assert_fails(weft_camera_set_zoom(map, 1), WEFT_ERROR_HANDLE, "camera");
    assert_fails(weft_camera_destroy(weft_scene_camera(engine)), WEFT_ERROR_ARGUMENT,
                 "main camera");
}

TEST(following_lags_alike_at_every_step_size)
{
    weft_camera camera = weft_scene_camera(engine);
    for (int steps = 1; steps <= 64; steps *= 8) {
        weft_node hero = weft_node_create(root, &(weft_node_desc){.position = {100, 50}});
        assert_true(
            weft_camera_follow(camera, &(weft_follow_desc){hero, {0, -10}, {20, 20}, 0.5f}));
        assert_near(weft_camera_center(camera).y, 40);
        weft_node_set_position(hero, (weft_vec2){210, 59});
        for (int i = 0; i < steps; i++)
            assert_true(weft_director_update(engine, 0.5f / (float)steps));
        assert_near(weft_camera_center(camera).x, 200 - 100 / expf(1));
        assert_near(weft_camera_center(camera).y, 40);
        weft_node_destroy(hero);
        draw();
    }
}

TEST(bounds_hold_the_view_at_any_zoom)
{
    weft_camera camera = weft_scene_camera(engine);
    assert_true(weft_camera_set_bounds(camera, (weft_rect){0, 0, 200, 40}) &&
                weft_camera_set_center(camera, (weft_vec2){-50, 90}));
    assert_near(weft_camera_center(camera).x, 32);
    assert_near(weft_camera_center(camera).y, 20);
    weft_camera_set_zoom(camera, 2);
    assert_near(weft_camera_center(camera).x, 16);
    assert_near(weft_camera_center(camera).y, 24);
}

TEST(a_shake_stays_within_its_strength_and_dies_away)
{
    weft_camera camera = weft_scene_camera(engine);
    float farthest = 0;
    assert_true(weft_camera_shake(camera, 8, 0.5f) && weft_camera_shake(camera, 1, 9));
    for (int i = 0; i < 31; i++) {
        assert_true(weft_director_update(engine, 1.0f / 60));
        farthest = fmaxf(farthest, fabsf(weft_camera_to_screen(camera, (weft_vec2){0, 0}).x));
        assert_near(weft_camera_center(camera).x, 32);
    }
    assert_true(farthest > 2 && farthest <= 8);
    assert_near(weft_camera_to_screen(camera, (weft_vec2){0, 0}).x, 0);
}

TEST(children_sorted_by_y_bring_their_subtrees_and_keep_z)
{
    weft_node field = weft_node_create(root, NULL), nodes[3];
    assert_true(weft_node_set_sorting_by_y(field, true));
    for (int i = 0; i < 3; i++)
        nodes[i] = weft_node_create(field, NULL);
    const weft_color colors[] = {RED, GREEN, BLUE};
    for (int i = 0; i < 3; i++)
        add_rect(nodes[i], (weft_rect){0, -10, 10, 40}, colors[i]);
    for (int lowest = 0; lowest < 6; lowest++) {
        weft_node_set_position(nodes[lowest % 3], (weft_vec2){0, 1 + (float)lowest});
        draw();
        assert_pixel(picture(), 5, 5, colors[lowest % 3]);
    }
    weft_node_set_z(nodes[0], 1);
    draw();
    assert_pixel(picture(), 5, 5, RED);
}

TEST(a_sprite_of_low_global_z_shows_this_frames_target_at_every_level)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 8, .height = 8});
    weft_camera_create(engine, &(weft_camera_desc){.layers = 2, .target = target});
    weft_node brush = add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    assert_true(weft_node_set_layers(brush, 2) &&
                weft_node_set_global_z(add_sprite(root, target, 0, 0), -1));
    for (weft_batching level = WEFT_BATCHING_FULL; level <= WEFT_BATCHING_PLAIN; level++) {
        assert_true(weft_renderer_set_batching(engine, level) &&
                    weft_node_set_color(brush, level % 2 ? GREEN : BLUE));
        draw();
        assert_pixel(picture(), 4, 4, level % 2 ? GREEN : BLUE);
    }
}

TEST(a_far_cameras_fringes_do_not_reach_into_a_near_ones_view)
{
    weft_camera far = weft_scene_camera(engine),
                near = weft_camera_create(engine, &(weft_camera_desc){.viewport = {32, 0, 32, 64}});
    assert_true(weft_camera_set_viewport(far, (weft_rect){0, 0, 32, 64}) &&
                weft_camera_set_zoom(far, 0.05f) &&
                weft_camera_set_center(far, (weft_vec2){-5000, 0}) &&
                weft_camera_set_zoom(near, 2) && weft_camera_set_center(near, (weft_vec2){0, 0}));
    weft_shape_create(root, &(weft_shape_desc){
                                .position = {214, 0}, .figure = WEFT_FIGURE_CIRCLE, .radius = 200});
    assert_law_holds();
}

TEST(getters_give_what_was_set)
{
    weft_camera camera = weft_scene_camera(engine);
    assert_true(weft_camera_layers(camera) == 1 && weft_camera_viewport(camera).width == 0 &&
                weft_camera_bounds(camera).width == 0 && weft_scene_background(engine).a == 0);
    assert_true(weft_camera_set_layers(camera, 5) &&
                weft_camera_set_viewport(camera, (weft_rect){1, 2, 3, 4}) &&
                weft_camera_set_bounds(camera, (weft_rect){5, 6, 7, 8}) &&
                weft_scene_set_background(engine, BLUE));
    assert_true(weft_camera_layers(camera) == 5 && weft_camera_viewport(camera).height == 4 &&
                weft_camera_bounds(camera).x == 5 && weft_scene_background(engine).b == 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(getters_give_what_was_set),
        ENGINE_TEST(a_far_cameras_fringes_do_not_reach_into_a_near_ones_view),
        ENGINE_TEST(a_sprite_of_low_global_z_shows_this_frames_target_at_every_level),
        ENGINE_TEST(a_far_sprite_shows_at_once_and_only_to_the_camera_that_faces_it),
        ENGINE_TEST(a_target_holds_its_corners_wherever_the_main_camera_is),
        ENGINE_TEST(blending_leaves_no_hole_in_a_target),
        ENGINE_TEST(a_kept_target_gathers_paint_and_cannot_see_itself),
        ENGINE_TEST(layers_are_inherited_and_a_mini_map_leaves_the_world_retained),
        ENGINE_TEST(following_lags_alike_at_every_step_size),
        ENGINE_TEST(bounds_hold_the_view_at_any_zoom),
        ENGINE_TEST(a_shake_stays_within_its_strength_and_dies_away),
        ENGINE_TEST(children_sorted_by_y_bring_their_subtrees_and_keep_z),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
