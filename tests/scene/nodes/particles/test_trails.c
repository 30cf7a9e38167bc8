/* Tests of the trail node. */
#include <weft/test.h>

#include "centroid.h"

/* Moves it 4 to the right in each of `steps` tenths of a second. */
static void travel(weft_node node, int steps)
{
    for (int i = 0; i < steps; i++) {
        weft_vec2 at = weft_node_position(node);
        assert_true(weft_node_set_position(node, (weft_vec2){at.x + 4, at.y}));
        run_for(0.1f, 1);
    }
}

TEST(a_trail_fades_along_the_way_that_its_parent_came)
{
    weft_node ship = weft_node_create(root, &(weft_node_desc){.position = {-3.5f, 32}});
    weft_trail_create(ship,
                      &(weft_trail_desc){.life = 1, .width = 10, .end_width = 10, .color = RED});
    travel(ship, 15);
    weft_image image = picture();
    for (int x = 17; x < 56; x++) {
        assert_in_range(image.pixels[27 * 64 + x].a, (x - 16) * 255 / 40 - 1,
                        (x - 16) * 255 / 40 + 2);
        assert_pixel(image, x, 26, CLEAR);
    }
    assert_pixel(image, 15, 32, CLEAR);
    assert_pixel(image, 57, 32, CLEAR);
    assert_law_holds();
}

static void stride(weft_node node, float seconds, void *context)
{
    (void)seconds, (void)context;
    weft_node_set_position(node, (weft_vec2){weft_node_position(node).x + 16, 32});
}

/* The column after the last one that is covered. */
static int right_edge(void)
{
    weft_image image = picture();
    int x = 64;
    while (x && image.pixels[32 * 64 + x - 1].a < 128)
        x--;
    return x;
}

TEST(trails_and_particles_leave_a_node_where_it_is_drawn_between_fixed_steps)
{
    weft_director_set_fixed_step(engine, 0.25f);
    for (int way = 0; way < 4; way++) {
        weft_particle_space space = way % 2 ? WEFT_SPACE_PARENT : WEFT_SPACE_WORLD;
        weft_node ship = weft_node_create(root, &(weft_node_desc){.position = {0, 32}});
        weft_node parent = space == WEFT_SPACE_PARENT ? root : ship;
        weft_vec2 position = {0, space == WEFT_SPACE_PARENT ? 32 : 0};
        weft_node wake =
            way < 2 ? weft_trail_create(parent, &(weft_trail_desc){.position = position,
                                                                   .space = space,
                                                                   .life = 9,
                                                                   .end_color = WHITE})
                    : weft_particles_create(
                          parent, &(weft_particles_desc){.position = position,
                                                         .space = space,
                                                         .texture = solid_texture(WHITE, 2),
                                                         .rate = 640,
                                                         .life = {9},
                                                         .size = {2}});
        weft_node_set_fixed_update(space == WEFT_SPACE_PARENT ? wake : ship, stride);
        for (int frame = 1; frame <= 16; frame++) {
            run_for(0.0625f, 1);
            if (frame > 4) /* a step behind its true position, at 4 units a frame */
                assert_in_range(right_edge(), 4 * frame - 16, 4 * frame - 15);
        }
        weft_node_destroy(wake);
        weft_node_destroy(ship);
    }
}

TEST(a_closer_camera_does_not_change_a_trails_edge)
{
    weft_node trail = weft_trail_create(root, &(weft_trail_desc){.life = 9, .width = 7.5f});
    for (int i = 0; i < 8; i++) {
        weft_node_set_position(trail, (weft_vec2){8.0f * (float)i, 20 + 3.0f * (float)i});
        run_for(0.0625f, 1);
    }
    static weft_color alone[64 * 64];
    memcpy(alone, picture().pixels, sizeof alone);
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 8, .height = 8});
    weft_camera_set_zoom(weft_camera_create(engine, &(weft_camera_desc){.target = target}), 8);
    draw();
    assert_true(alone[32 * 64 + 32].a > 0);
    assert_memory_equal(picture().pixels, alone, sizeof alone);
}

TEST(a_trail_keeps_its_width_when_it_is_squashed_lengthwise)
{
    weft_node level = weft_node_create(root, NULL);
    weft_node trail = weft_trail_create(level, &(weft_trail_desc){.position = {0, 32},
                                                                  .space = WEFT_SPACE_PARENT,
                                                                  .life = 99,
                                                                  .end_width = 8,
                                                                  .end_color = WHITE});
    assert_true(weft_node_set_scale(level, (weft_vec2){0.0625f, 1}));
    travel(trail, 60);
    weft_image image = picture();
    for (int y = 26; y < 38; y++)
        assert_pixel(image, 8, y, y >= 28 && y < 36 ? WHITE : CLEAR);
    assert_law_holds();
}

TEST(a_trail_tapers_and_its_tail_catches_up)
{
    weft_node trail = weft_trail_create(
        root, &(weft_trail_desc){.position = {16, 32}, .life = 1, .width = 20, .end_color = WHITE});
    travel(trail, 11);
    assert_pixel(picture(), 40, 27, WHITE);
    assert_pixel(picture(), 40, 25, CLEAR);
    run_for(0.55f, 5);
    assert_pixel(picture(), 41, 32, CLEAR);
    assert_pixel(picture(), 48, 32, WHITE);
    run_for(0.5f, 5);
    for (int i = 0; i < 40; i++)
        run_for(0.1f, 1);
    assert_int_equal(draw()->vertices, 0);
}

TEST(the_head_keeps_up_with_a_node_moved_after_the_update_and_clearing_forgets_the_rest)
{
    weft_node trail =
        weft_trail_create(root, &(weft_trail_desc){.position = {-90, 32}, .end_color = WHITE});
    travel(trail, 3);
    assert_int_equal(draw()->commands, 0);
    assert_true(weft_node_set_position(trail, (weft_vec2){40, 32}));
    draw();
    assert_pixel(picture(), 39, 32, WHITE);
    assert_true(weft_trail_clear(trail));
    travel(trail, 2);
    assert_pixel(picture(), 39, 32, CLEAR);
    assert_pixel(picture(), 47, 32, WHITE);
    assert_fails(weft_trail_create(root, &(weft_trail_desc){.space = WEFT_SPACE_LOCAL}).id,
                 WEFT_ERROR_ARGUMENT, "parent");
}

TEST(trails_round_a_bend_look_as_their_reference_does)
{
    weft_node hub = weft_node_create(root, &(weft_node_desc){.position = {32, 32}});
    weft_trail_create(
        hub, &(weft_trail_desc){.position = {25, 0}, .width = 9, .color = RED, .end_color = BLUE});
    weft_trail_create(hub,
                      &(weft_trail_desc){.position = {-12, 0},
                                         .end_width = 8,
                                         .image = source_path("tests/scenes/assets/ball.png")});
    assert_true(weft_scene_set_background(engine, BLACK));
    for (int i = 0; i < 40; i++) {
        assert_true(weft_node_set_rotation(hub, 9 * (float)i));
        run_for(1.0f / 60, 1);
    }
    assert_true(weft_test_image(
        engine, &(weft_reference_desc){source_path("tests/scene/nodes/particles/assets/trails.png"),
                                       {.channel = 3},
                                       .failures = scratch_path("failures"),
                                       .update = getenv("WEFT_TEST_UPDATE")}));
}

TEST(a_trail_in_its_parent_moves_with_that_and_keeps_its_spacing)
{
    weft_node level = weft_node_create(root, NULL);
    weft_node trail = weft_trail_create(level, &(weft_trail_desc){.position = {0, 10},
                                                                  .space = WEFT_SPACE_PARENT,
                                                                  .life = 9,
                                                                  .spacing = 20,
                                                                  .end_color = WHITE});
    travel(trail, 11);
    assert_true(weft_node_set_position(level, (weft_vec2){0, 30}));
    assert_int_equal(draw()->vertices, 3 * 4);
    assert_pixel(picture(), 20, 40, WHITE);
    assert_pixel(picture(), 20, 10, CLEAR);
}

TEST(a_teleport_leaves_no_ribbon_and_no_particles_on_the_way)
{
    weft_node ship = weft_node_create(root, &(weft_node_desc){.position = {0, 32}});
    weft_trail_create(ship, &(weft_trail_desc){.life = 5, .end_color = WHITE});
    weft_particles_create(ship,
                          &(weft_particles_desc){.rate = 500, .life = {5, 0}, .size = {4, 0}});
    travel(ship, 2);
    assert_true(weft_node_teleport(ship, (weft_vec2){50, 32}));
    travel(ship, 3);
    weft_image image = picture();
    for (int x = 16; x < 46; x++)
        assert_pixel(image, x, 32, CLEAR);
    assert_true(image.pixels[32 * 64 + 6].a > 0);
    assert_pixel(image, 58, 32, WHITE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_teleport_leaves_no_ribbon_and_no_particles_on_the_way),
        ENGINE_TEST(a_trail_fades_along_the_way_that_its_parent_came),
        ENGINE_TEST(trails_round_a_bend_look_as_their_reference_does),
        ENGINE_TEST(trails_and_particles_leave_a_node_where_it_is_drawn_between_fixed_steps),
        ENGINE_TEST(a_closer_camera_does_not_change_a_trails_edge),
        ENGINE_TEST(a_trail_keeps_its_width_when_it_is_squashed_lengthwise),
        ENGINE_TEST(a_trail_tapers_and_its_tail_catches_up),
        ENGINE_TEST(
            the_head_keeps_up_with_a_node_moved_after_the_update_and_clearing_forgets_the_rest),
        ENGINE_TEST(a_trail_in_its_parent_moves_with_that_and_keeps_its_spacing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
