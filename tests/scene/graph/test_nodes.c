/* The tree, transforms, order, colour, names, the camera and culling. */
#include "support.h"

static weft_node square(weft_node parent, float side, weft_color color, int z)
{
    weft_node node = add_rect(parent, (weft_rect){0, 0, side, side}, color);
    assert_true(weft_node_set_z(node, z));
    return node;
}

static weft_node named(weft_node parent, const char *name)
{
    return weft_node_create(parent, &(weft_node_desc){.name = name});
}

TEST(children_of_negative_z_come_first_then_the_node_then_the_rest)
{
    weft_node parent = add_sprite(root, solid_texture(RED, 24), 0, 0);
    square(parent, 8, WHITE, 1);
    square(parent, 16, GREEN, 0);
    square(parent, 32, BLUE, -1);
    square(parent, 4, BLACK, 1);
    assert_law_holds();
    const weft_color expected[] = {BLACK, WHITE, GREEN, GREEN, RED, RED, BLUE, BLUE};
    for (int i = 0; i < 8; i++)
        assert_pixel(picture(), 4 * i, 0, expected[i]);
}

TEST(children_are_listed_by_z_and_then_by_arrival)
{
    uint32_t seed = 4;
    for (int i = 0; i < 500; i++) {
        weft_node node = square(root, 1, RED, (int)random_below(&seed, 9) - 4);
        weft_node_set_position(node, (weft_vec2){(float)i, 0});
    }
    int count = 1;
    for (weft_node a = weft_node_first_child(root), b; (b = weft_node_next_sibling(a)).id;
         a = b, count++)
        assert_true(weft_node_z(a) < weft_node_z(b) ||
                    (weft_node_z(a) == weft_node_z(b) &&
                     weft_node_position(a).x < weft_node_position(b).x));
    assert_int_equal(count, 500);
}

/* cocos#13482 */
TEST(equal_global_z_keeps_the_trees_order)
{
    weft_engine_resize(engine, 100, 1);
    for (int i = 0; i < 100; i++)
        weft_node_set_global_z(square(root, (float)(100 - i), rgba(i, 0, 0, 255), 0), 10);
    weft_node passers[3] = {0};
    for (int frame = 0; frame < 60; frame++) {
        weft_renderer_set_batching(engine, (weft_batching)(frame / 20));
        if (passers[frame % 3].id)
            weft_node_destroy(passers[frame % 3]);
        passers[frame % 3] = square(root, 100, BLUE, frame % 5 - 2);
        weft_node_set_global_z(passers[frame % 3], (float)(frame % 10));
        draw();
        weft_image image = picture();
        for (int x = 0; x < 100; x++)
            assert_pixel(image, x, 0, rgba(99 - x, 0, 0, 255));
    }
}

TEST(a_node_is_scaled_skewed_rotated_and_then_moved)
{
    weft_node node = square(root, 4, RED, 0), child = named(node, "child");
    weft_node_set_scale(node, (weft_vec2){2, 3});
    weft_node_set_skew(node, (weft_vec2){45, 0});
    weft_node_set_rotation(node, 90);
    weft_node_set_position(node, (weft_vec2){30, 20});
    weft_node_set_position(child, (weft_vec2){1, 0});
    /* (1, 1) becomes (2, 3), (5, 3), (-3, 5) and (27, 25). */
    weft_vec2 world = weft_node_to_world(child, (weft_vec2){0, 1}),
              back = weft_node_from_world(node, world);
    assert_near(world.x, 27);
    assert_near(world.y, 25);
    assert_near(back.x, 1);
    assert_near(back.y, 1);
    weft_rect bounds = weft_node_bounds(node);
    assert_near(bounds.x, 18);
    assert_near(bounds.height, 20);
    draw();
    assert_pixel(picture(), 19, 37, RED);
    assert_pixel(picture(), 19, 22, CLEAR);
}

TEST(bounds_cover_visible_descendants)
{
    weft_node group = named(root, "group");
    weft_node_set_position(group, (weft_vec2){5, 5});
    assert_true(weft_node_bounds(group).x == 5 && weft_node_bounds(group).width == 0);
    add_rect(add_rect(group, (weft_rect){10, 0, 1, 1}, RED), (weft_rect){10, 10, 2, 2}, RED);
    add_rect(group, (weft_rect){-5, 0, 1, 1}, RED);
    weft_node_set_visible(square(group, 500, RED, 0), false);
    weft_rect bounds = weft_node_bounds(group);
    assert_memory_equal(&bounds, (&(weft_rect){0, 5, 27, 12}), sizeof bounds);
}

TEST(colour_opacity_and_visibility_pass_down_the_tree)
{
    weft_scene_set_background(engine, WHITE);
    weft_node parent = named(root, "parent");
    square(parent, 8, RED, 0);
    square(parent, 4, BLUE, 0);
    draw();
    weft_node_set_opacity(parent, 0.5f);
    draw();
    assert_pixel_near(picture(), 1, 1, rgba(128, 64, 191, 255));
    weft_node_set_opacity(parent, 7);
    weft_node_set_color(root, rgba(128, 255, 64, 255));
    draw();
    assert_pixel(picture(), 1, 1, rgba(0, 0, 64, 255));
    assert_pixel(picture(), 6, 6, rgba(128, 0, 0, 255));
    weft_node_set_visible(parent, false);
    draw();
    assert_pixel(picture(), 1, 1, WHITE);
}

TEST(nodes_are_found_by_the_paths_that_they_print)
{
    weft_node hud = named(root, "hud"), score = named(named(hud, NULL), "ui/score.png");
    char path[64];
    assert_int_equal(weft_node_path(score, path, sizeof path), 24);
    assert_string_equal(path, "hud/group#1/ui/score.png");
    assert_int_equal(weft_node_find(root, path).id, score.id);
    assert_int_equal(weft_node_path(score, path, 6), 24);
    assert_string_equal(path, "hud/g");
    assert_fails(weft_node_find(root, "hub").id, WEFT_ERROR_NOT_FOUND, "did you mean \"hud\"");
    assert_fails(weft_node_find(root, "hub/score").id, WEFT_ERROR_NOT_FOUND,
                 "did you mean \"hud\"");
    assert_true(weft_node_set_user_data(hud, path) && weft_node_user_data(hud) == path);
}

TEST(the_camera_pans_zooms_and_turns)
{
    weft_camera camera = weft_scene_camera(engine);
    add_rect(root, (weft_rect){105, 200, 2, 1}, RED);
    assert_true(weft_camera_set_center(camera, (weft_vec2){100, 200}) &&
                weft_camera_set_zoom(camera, 4) && weft_camera_set_rotation(camera, 90));
    weft_vec2 pixel = weft_camera_to_screen(camera, (weft_vec2){105, 200});
    assert_true(pixel.x == 32 && pixel.y == 12);
    assert_near(weft_camera_to_world(camera, pixel).x, 105);
    assert_law_holds();
    assert_pixel(picture(), 32, 4, RED);
    assert_pixel(picture(), 35, 11, RED);
    assert_pixel(picture(), 35, 12, CLEAR);
    assert_fails(weft_camera_set_zoom(camera, 0), WEFT_ERROR_ARGUMENT, "zoom");
}

/* cocos#10487 */
TEST(a_far_sprite_shows_in_the_frame_that_the_camera_reaches_it)
{
    add_rect(root, (weft_rect){640, 0, 8, 8}, RED);
    for (int level = WEFT_BATCHING_FULL; level <= WEFT_BATCHING_CONSECUTIVE; level++) {
        weft_renderer_set_batching(engine, (weft_batching)level);
        weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){32, 32});
        for (int frame = 0; frame < 20; frame++)
            assert_true(draw()->culled == 1 && draw()->draw_calls == 0);
        weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){672, 32});
        assert_int_equal(draw()->culled, 0);
        assert_pixel(picture(), 1, 1, RED);
    }
}

TEST(bad_calls_leave_the_scene_usable)
{
    weft_node parent = square(root, 8, RED, 0), child = named(parent, "child"),
              gone = named(root, "gone");
    weft_node_destroy(gone);
    named(root, "in its place");
    assert_fails(weft_node_set_position(gone, (weft_vec2){0, 0}), WEFT_ERROR_HANDLE, "stale node");
    assert_fails(weft_node_set_parent(parent, child), WEFT_ERROR_ARGUMENT, "cycle");
    assert_fails(weft_node_set_parent(child, child), WEFT_ERROR_ARGUMENT, "cycle");
    assert_fails(weft_node_destroy(root), WEFT_ERROR_ARGUMENT, "root");
    assert_fails(weft_node_set_position(parent, (weft_vec2){0, NAN}), WEFT_ERROR_ARGUMENT,
                 "finite");
    assert_fails(weft_node_set_scale(parent, (weft_vec2){-INFINITY, 1}), WEFT_ERROR_ARGUMENT,
                 "finite");
    assert_fails(weft_node_set_rotation(parent, INFINITY), WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_node_set_opacity(parent, NAN), WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_node_set_global_z(parent, NAN), WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_node_set_skew(parent, (weft_vec2){90, 0}), WEFT_ERROR_ARGUMENT,
                 "right angle");
    assert_true(weft_node_set_scale(child, (weft_vec2){0, 0}));
    assert_fails(weft_node_from_screen(child, (weft_vec2){1, 1}).x != 0, WEFT_ERROR_ARGUMENT,
                 "scale");
    assert_fails(weft_sprite_set_flip(parent, true, true), WEFT_ERROR_ARGUMENT,
                 "takes a sprite node, but was given a rect");
    draw();
    assert_pixel(picture(), 1, 1, RED);
}

TEST(transforms_that_overflow_spoil_nothing_else)
{
    weft_node huge = square(square(root, 1e30f, BLUE, 0), 1e30f, BLUE, 0);
    weft_node_set_scale(huge, (weft_vec2){1e30f, -1e30f});
    weft_node_set_rotation(huge, 1e30f);
    weft_node_set_blend(huge, WEFT_BLEND_SCREEN);
    square(root, 8, RED, 0);
    assert_law_holds();
    assert_pixel(picture(), 1, 1, RED);
}

TEST(array_setters_match_single_ones_and_stop_at_a_failure)
{
    weft_node nodes[] = {square(root, 2, WHITE, 0), square(root, 2, WHITE, 0),
                         square(root, 2, WHITE, 0)};
    for (int frame = 0; frame < 5; frame++) {
        float y = (float)(8 + frame);
        assert_true(
            weft_nodes_set_position(nodes, (const weft_vec2[]){{0, y}, {10, y}, {20, y}}, 3));
        draw();
    }
    assert_true(weft_nodes_set_rotation(nodes, (const float[]){0, 180, 0}, 3) &&
                weft_nodes_set_scale(nodes, (const weft_vec2[]){{1, 1}, {1, 1}, {4, 1}}, 3) &&
                weft_nodes_set_color(nodes, (const weft_color[]){RED, GREEN, BLUE}, 3) &&
                weft_nodes_set_opacity(nodes, (const float[]){0.2f, 1, 1}, 3));
    draw();
    assert_pixel(picture(), 0, 12, rgba(255, 0, 0, 51));
    assert_pixel(picture(), 9, 11, GREEN);
    assert_pixel(picture(), 27, 12, BLUE);

    assert_fails(weft_nodes_set_position(nodes, (const weft_vec2[]){{1, 1}, {NAN, 2}, {3, 3}}, 3),
                 WEFT_ERROR_ARGUMENT, "finite");
    assert_true(weft_node_position(nodes[0]).x == 1 && weft_node_position(nodes[2]).x == 20);
    weft_node_destroy(nodes[2]);
    assert_fails(weft_nodes_set_position(nodes, (const weft_vec2[3]){0}, 3), WEFT_ERROR_HANDLE,
                 "stale");
}

TEST(a_tree_100000_deep_is_drawn_changed_and_destroyed)
{
    weft_node top = named(root, "top"), last = top;
    for (int i = 0; i < 100000; i++)
        last = weft_node_create(last, NULL);
    square(last, 4, RED, 0);
    assert_law_holds();
    for (weft_node node = last; node.id != root.id; node = weft_node_parent(node))
        weft_node_set_position(node, (weft_vec2){0x1p-12f, 0});
    draw();
    assert_pixel(picture(), 25, 1, RED);
    assert_near(weft_node_bounds(top).x, 100001 * 0x1p-12f);
    assert_true(weft_node_destroy(top));
    assert_int_equal(draw()->commands, 0);
}

TEST(a_mesh_shows_its_image_and_follows_its_vertices)
{
    weft_vertex vertices[] = {
        {{0, 0}, .color = WHITE}, {{8, 0}, .color = WHITE}, {{0, 8}, .color = WHITE}};
    mount_image("green.png", (weft_image){1, 1, &GREEN});
    weft_node mesh = weft_mesh_create(
        root, &(weft_mesh_desc){"sail", {100, 0}, vertices, 3, .image = "green.png"});
    assert_int_equal(weft_node_find(root, "sail").id, mesh.id);
    assert_int_equal(draw()->culled, 1);
    vertices[1].position.x = -100;
    assert_true(weft_mesh_set_vertices(mesh, 1, vertices + 1, 1));
    assert_fails(weft_mesh_set_vertices(mesh, 1, vertices, 3), WEFT_ERROR_ARGUMENT, "out of range");
    draw();
    assert_pixel(picture(), 60, 3, GREEN);
    assert_pixel(picture(), 60, 6, CLEAR);
}

static void draw_triangle(weft_node node, void *calls)
{
    ++*(int *)calls;
    const weft_vertex vertices[] = {
        {{0, 0}, .color = WHITE}, {{8, 0}, .color = WHITE}, {{0, 8}, .color = WHITE}};
    weft_draw_triangles(weft_node_engine(node),
                        &(weft_triangles_desc){.vertices = vertices, .vertex_count = 3});
}

static void count_down(void *calls)
{
    *(int *)calls = -1;
}

TEST(a_users_node_type_batches_is_culled_and_can_be_retained)
{
    int calls = 0;
    weft_rect bounds = {0, 0, 8, 8};
    square(root, 2, RED, 0);
    weft_node node = weft_node_create(root, &(weft_node_desc){"wedge",
                                                              {20, 0},
                                                              &calls,
                                                              "triangle",
                                                              draw_triangle,
                                                              count_down,
                                                              bounds,
                                                              .retained = true});
    weft_node_set_color(node, GREEN);
    for (int frame = 0; frame < 3; frame++)
        assert_int_equal(draw()->draw_calls, 1);
    assert_pixel(picture(), 21, 1, GREEN);
    assert_int_equal(calls, 1);
    assert_true(weft_node_redraw(node, bounds));
    draw();
    assert_int_equal(calls, 2);
    weft_node_set_position(node, (weft_vec2){-20, 0});
    assert_int_equal(draw()->culled, 1);
    assert_int_equal(calls, 2);
    assert_string_equal(weft_node_type(node), "triangle");
    weft_node_destroy(node);
    assert_int_equal(calls, -1);
}

static void count_and_leave(weft_node node, float seconds, void *user_data)
{
    (void)seconds;
    assert_int_equal(((int *)user_data)[999], 0);
    size_t held = heap.live_bytes;
    weft_node_destroy(node);
    assert_true(held - heap.live_bytes < sizeof(int[1000]));
}

TEST(a_nodes_own_user_data_is_zeroed_and_outlives_its_last_callback)
{
    assert_true(weft_director_update(engine, 0)); /* the first one allocates the director */
    weft_node_set_update(
        weft_node_create(root, &(weft_node_desc){.user_data_size = sizeof(int[1000])}),
        count_and_leave);
    size_t held = heap.live_bytes;
    assert_true(weft_director_update(engine, 0));
    assert_true(heap.live_bytes + sizeof(int[1000]) <= held);
}

TEST(getters_give_the_defaults_and_then_what_was_set)
{
    weft_node node = add_rect(root, (weft_rect){0, 0, 4, 4}, RED);
    assert_true(weft_node_batched(node) && !weft_node_sorting_by_y(node) &&
                !weft_node_layers(node));
    assert_true(weft_node_blend(node) == WEFT_BLEND_NORMAL && !weft_node_filter(node) &&
                !weft_node_shader(node).id);
    weft_shader shader = paint_shader(RED);
    assert_true(weft_node_set_batched(node, false) && weft_node_set_sorting_by_y(node, true) &&
                weft_node_set_layers(node, 6) && weft_node_set_blend(node, WEFT_BLEND_MULTIPLY) &&
                weft_node_set_filter(node, WEFT_FILTER_NEAREST) &&
                weft_node_set_shader(node, shader));
    assert_true(!weft_node_batched(node) && weft_node_sorting_by_y(node) &&
                weft_node_layers(node) == 6);
    assert_true(weft_node_blend(node) == WEFT_BLEND_MULTIPLY &&
                weft_node_filter(node) == WEFT_FILTER_NEAREST &&
                weft_node_shader(node).id == shader.id);
    weft_node_destroy(node);
    assert_fails(weft_node_batched(node), WEFT_ERROR_HANDLE, "node");
}

static void draw_square(weft_node node, void *user_data)
{
    (void)user_data;
    weft_quad quad = weft_quad_of_rect((weft_rect){0, 0, 4, 4}, RED);
    weft_draw_quads(weft_node_engine(node), &(weft_quads_desc){.quads = &quad, .count = 1});
}

TEST(a_node_of_your_own_type_can_be_unbatched)
{
    weft_node_create(root, &(weft_node_desc){.draw = draw_square});
    weft_node second = weft_node_create(root, &(weft_node_desc){.draw = draw_square});
    assert_int_equal(draw()->draw_calls, 1);
    assert_true(weft_node_set_batched(second, false));
    assert_int_equal(draw()->draw_calls, 2);
    assert_law_holds();
}

static weft_node crowd(weft_texture texture, weft_node *last)
{
    weft_node group = named(root, "crowd");
    for (int i = 0; i < 40000; i++) {
        *last = add_sprite(group, texture, (float)(i % 200) * 16, floorf((float)i / 200) * 16);
        if (i % 8 == 0)
            named(*last, "tag");
    }
    return group;
}

TEST(the_memory_of_many_destroyed_nodes_comes_back)
{
    weft_texture texture = solid_texture(RED, 8);
    weft_node last, kept = square(named(root, "kept"), 4, GREEN, 0);
    draw();
    size_t before = heap.live_bytes;
    weft_node group = crowd(texture, &last), stale = last;
    draw();
    size_t grown = heap.live_bytes - before;
    weft_node_destroy(group);
    draw();
    assert_true(heap.live_bytes < before + grown / 20);
    assert_pixel(picture(), 1, 1, GREEN);
    assert_pixel(picture(), 5, 5, CLEAR);
    assert_int_equal(weft_node_parent(kept).id, weft_node_find(root, "kept").id);
    assert_fails(weft_node_set_rotation(stale, 1), WEFT_ERROR_HANDLE, "stale");

    crowd(texture, &last);
    assert_true(weft_node_exists(last) && !weft_node_exists(stale));
    assert_law_holds();
    assert_pixel(picture(), 5, 5, RED);
}

TEST(the_memory_that_a_late_node_held_comes_back_after_it)
{
    weft_texture texture = solid_texture(RED, 8);
    draw();
    size_t before = heap.live_bytes;
    weft_node last, group = crowd(texture, &last), late = square(named(root, "late"), 4, BLUE, 0);
    size_t grown = heap.live_bytes - before;
    weft_node_destroy(group);
    draw();
    assert_pixel(picture(), 1, 1, BLUE);
    square(root, 2, GREEN, 0);
    weft_node_destroy(weft_node_parent(late));
    for (int i = 0; i < 64; i++)
        draw();
    assert_true(heap.live_bytes < before + grown / 20);
    assert_pixel(picture(), 1, 1, GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_memory_of_many_destroyed_nodes_comes_back),
        ENGINE_TEST(the_memory_that_a_late_node_held_comes_back_after_it),
        ENGINE_TEST(a_node_of_your_own_type_can_be_unbatched),
        ENGINE_TEST(getters_give_the_defaults_and_then_what_was_set),
        ENGINE_TEST(a_nodes_own_user_data_is_zeroed_and_outlives_its_last_callback),
        ENGINE_TEST(children_of_negative_z_come_first_then_the_node_then_the_rest),
        ENGINE_TEST(children_are_listed_by_z_and_then_by_arrival),
        ENGINE_TEST(equal_global_z_keeps_the_trees_order),
        ENGINE_TEST(a_node_is_scaled_skewed_rotated_and_then_moved),
        ENGINE_TEST(bounds_cover_visible_descendants),
        ENGINE_TEST(colour_opacity_and_visibility_pass_down_the_tree),
        ENGINE_TEST(nodes_are_found_by_the_paths_that_they_print),
        ENGINE_TEST(the_camera_pans_zooms_and_turns),
        ENGINE_TEST(a_far_sprite_shows_in_the_frame_that_the_camera_reaches_it),
        ENGINE_TEST(bad_calls_leave_the_scene_usable),
        ENGINE_TEST(transforms_that_overflow_spoil_nothing_else),
        ENGINE_TEST(array_setters_match_single_ones_and_stop_at_a_failure),
        ENGINE_TEST(a_tree_100000_deep_is_drawn_changed_and_destroyed),
        ENGINE_TEST(a_mesh_shows_its_image_and_follows_its_vertices),
        ENGINE_TEST(a_users_node_type_batches_is_culled_and_can_be_retained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
