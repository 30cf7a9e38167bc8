/* Tests of emitters that are described in code. */
#include "centroid.h"

static weft_node emitter;

/* Replaces the previous emitter, so that the new one is alone in the scene. */
static void start(weft_particles_desc desc)
{
    if (weft_node_exists(emitter))
        weft_node_destroy(emitter);
    emitter = weft_particles_create(root, &desc);
    assert_true(emitter.id);
}

#define START(...) start((weft_particles_desc){__VA_ARGS__})
#define ONE .burst = 1, .life = {4, 0}, .size = {8, 0}, .constant_size = true
#define MIDDLE .position = {32, 32}

TEST(a_thrown_particle_follows_its_parabola_whatever_the_steps)
{
    for (int steps = 1; steps <= 100; steps *= 10) {
        START(.position = {8, 40}, ONE, .angle = {-60, 0}, .speed = {60, 0}, .gravity = {10, 80});
        run_for(1, steps);
        assert_centroid(8 + 30 + 5, 40 - 51.96f + 40);
    }
}

TEST(drag_and_forces_about_the_emitter_bend_the_path)
{
    START(.position = {8, 8}, ONE, .speed = {100, 0}, .drag = 2);
    run_for(1, 60);
    assert_centroid(8 + 50 * (1 - expf(-2)), 8);
    START(.position = {8, 8}, ONE, .speed = {40, 0}, .radial = {-20, 0});
    run_for(1, 60);
    assert_centroid(8 + 40 - 10, 8);
    START(.position = {8, 8}, ONE, .speed = {100, 0}, .tangential = {32, 0});
    run_for(0.5f, 100);
    assert_float_equal(find_centroid().y, 8 + 4, 0.2f);
}

TEST(a_radius_emitter_circles_clockwise_from_one_radius_to_the_other)
{
    START(MIDDLE, ONE, .angle = {90, 0}, .radius = {24, 0}, .end_radius = {8, 0}, .orbit = {90, 0});
    draw();
    assert_centroid(32, 56);
    run_for(1, 1);
    assert_centroid(12, 32);
    run_for(1.5f, 7);
    assert_centroid(32 + 9.9f, 32 - 9.9f);
}

TEST(size_colour_and_rotation_go_from_start_to_end)
{
    weft_texture white = solid_texture(WHITE, 4);
    START(MIDDLE, .texture = white, .burst = 1, .size = {40, 0}, .end_size = {20, 0}, .color = RED,
          .end_color = {0, 0, 255, 55});
    run_for(0.5f, 3);
    assert_pixel_near(picture(), 17, 17, rgba(128, 0, 128, 155));
    assert_pixel(picture(), 16, 17, CLEAR);
    assert_true(weft_node_set_opacity(emitter, 0.5f));
    assert_true(weft_node_set_color(emitter, rgba(255, 255, 0, 255)));
    draw();
    check_pixel(picture(), 32, 32, rgba(128, 0, 0, 78), 2, __FILE__, __LINE__);

    const weft_color halves[] = {CLEAR, GREEN};
    weft_texture arrow = weft_texture_create(
        engine, &(weft_texture_desc){.width = 2, .height = 1, .pixels = halves});
    START(MIDDLE, .texture = arrow, .filter = WEFT_FILTER_NEAREST, .burst = 1, .size = {40, 0},
          .constant_size = true, .angle = {30, 0}, .faces_heading = true, .rotation = {15, 0},
          .spin = {90, 0});
    run_for(0.5f, 3);
    assert_centroid(32, 42);
    assert_pixel_near(picture(), 22, 51, rgba(0, 255, 0, 128));
    assert_pixel(picture(), 21, 51, CLEAR);
}

TEST(the_rate_and_the_duration_give_exact_counts)
{
    for (int steps = 1; steps <= 100; steps *= 10) {
        START(.rate = 100, .duration = 1.505f, .life = {5, 0});
        run_for(1.005f, steps);
        assert_int_equal(weft_particles_count(emitter), 100);
        assert_true(weft_particles_emitting(emitter));
        run_for(2, steps);
        assert_int_equal(weft_particles_count(emitter), 150);
        assert_false(weft_particles_emitting(emitter));
        run_for(3, steps);
        assert_int_equal(weft_particles_count(emitter), 50);
    }
    assert_true(weft_particles_set_emitting(emitter, true));
    assert_true(weft_particles_set_rate(emitter, 10));
    run_for(3, 5);
    assert_int_equal(weft_particles_count(emitter), 15);
    START(.rate = 1000, .max_count = 70, .prewarm = 0.5f);
    assert_int_equal(weft_particles_count(emitter), 70);
    START(.rate = 100);
    run_for(1e9f, 1);
    assert_in_range(weft_particles_count(emitter), 99, 101);
}

TEST(the_rate_reads_back_as_it_was_last_set)
{
    START(.rate = 100, .stopped = true);
    assert_float_equal(weft_particles_rate(emitter), 100, 0);
    assert_true(weft_particles_set_rate(emitter, 2.5f));
    assert_fails(weft_particles_set_rate(emitter, -1), WEFT_ERROR_ARGUMENT, "rate");
    assert_float_equal(weft_particles_rate(emitter), 2.5f, 0);
    assert_fails(weft_particles_rate(root) != 0, WEFT_ERROR_ARGUMENT, "particles");
}

TEST(a_seed_gives_the_same_particles_and_another_gives_others)
{
    weft_particles_desc desc = {MIDDLE,
                                .seed = 7,
                                .rate = 80,
                                .angle = {0, 180},
                                .speed = {30, 20},
                                .color_variance = {99, 99, 99, 0}};
    weft_image images[5];
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        desc.seed = (const uint64_t[]){7, 7, 8, 0, 0}[i];
        start(desc);
        run_for(1, 20);
        images[i] = copy_frame();
    }
    assert_true(same_bytes(images[0], images[1]));
    assert_true(image_difference(images[0], images[2]) > 50);
    assert_true(image_difference(images[3], images[4]) > 50);
    for (size_t i = 0; i < COUNT_OF(images); i++)
        weft_image_destroy(images[i]);
}

TEST(particles_stay_in_their_space_when_the_emitter_moves)
{
    for (int space = WEFT_SPACE_WORLD; space <= WEFT_SPACE_LOCAL; space++) {
        weft_node parent = weft_node_create(root, &(weft_node_desc){.position = {5, 5}});
        emitter = weft_particles_create(
            parent,
            &(weft_particles_desc){.position = {5, 5}, ONE, .space = (weft_particle_space)space});
        draw();
        assert_true(weft_node_set_position(parent, (weft_vec2){25, 5}));
        assert_true(weft_node_set_position(emitter, (weft_vec2){5, 35}));
        draw();
        assert_centroid(space == WEFT_SPACE_WORLD ? 10.0f : 30.0f,
                        space == WEFT_SPACE_LOCAL ? 40.0f : 10.0f);
        weft_node_destroy(parent);
    }
}

TEST(particles_are_culled_by_where_they_are_and_not_by_their_emitter)
{
    START(MIDDLE, ONE);
    draw();
    assert_true(weft_node_set_position(emitter, (weft_vec2){9000, 0}));
    assert_int_equal(draw()->commands, 1);
    assert_centroid(32, 32);
    assert_true(weft_node_set_scale(emitter, (weft_vec2){0, 0}));
    draw();
    assert_centroid(32, 32);
    START(.position = {-30, 32}, ONE, .speed = {50, 0});
    assert_int_equal(draw()->culled, 1);
    run_for(1, 1);
    assert_centroid(20, 32);
}

TEST(the_first_particles_take_the_transform_that_a_new_emitter_is_given)
{
    START(MIDDLE, ONE, .speed = {10, 0}, .gravity = {0, 10}, .prewarm = 1);
    assert_true(weft_node_set_rotation(emitter, 180));
    assert_true(weft_node_set_scale(emitter, (weft_vec2){2, 2}));
    draw();
    assert_centroid(12, 42);
}

TEST(a_fast_emitter_leaves_no_gaps)
{
    START(.position = {2, 32}, .texture = solid_texture(WHITE, 4), .rate = 3000, .size = {3, 0},
          .constant_size = true, .end_color = WHITE);
    run_for(0.01f, 1);
    assert_true(weft_node_set_position(emitter, (weft_vec2){62, 32}));
    run_for(0.01f, 1);
    for (int x = 2; x < 60; x++)
        assert_pixel(picture(), x, 32, WHITE);
}

TEST(a_burst_has_its_own_place_direction_and_colour)
{
    START(.position = {10, 10}, .texture = solid_texture(WHITE, 4), .size = {4, 0},
          .constant_size = true, .end_color = WHITE, .speed = {20, 0});
    run_for(1, 2);
    assert_true(weft_particles_burst(emitter, &(weft_burst_desc){3, {30, 0}, 90, RED}));
    assert_true(weft_particles_burst(emitter, NULL));
    assert_int_equal(weft_particles_count(emitter), 4);
    run_for(0.5f, 2);
    assert_pixel(picture(), 40, 20, RED);
    assert_pixel(picture(), 20, 10, WHITE);
}

TEST(steady_bursts_allocate_nothing_and_share_a_draw_with_sprites)
{
    add_sprite(root, solid_texture(RED, 8), 0, 0);
    START(.blend = WEFT_BLEND_ADD, .life = {0.2f, 0.1f}, .size = {2, 0}, .angle = {0, 180},
          .speed = {50, 9});
    size_t calls = 0;
    for (int frame = 0; frame < 160; frame++) {
        calls = frame == 80 ? heap.calls : calls;
        for (int i = 0; i < 4; i++)
            assert_true(weft_particles_burst(emitter, &(weft_burst_desc){8, .position = {30, 30}}));
        run_for(1.0f / 60, 1);
        assert_int_equal(weft_renderer_stats(engine)->draw_calls, 1);
    }
    assert_int_equal(heap.calls, calls);
}

TEST(the_younger_stay_in_front_as_others_die)
{
    START(MIDDLE, .texture = solid_texture(WHITE, 4), .constant_size = true, .end_color = WHITE);
    for (int frame = 0; frame < 100; frame++) {
        weft_color color = rgba(frame, 0, 255, 255);
        assert_true(weft_particles_burst(emitter, &(weft_burst_desc){3, .color = color}));
        run_for(0.07f, 1);
        assert_pixel(picture(), 32, 32, color);
    }
}

TEST(a_one_shot_emitter_destroys_itself_once_its_last_particle_dies)
{
    START(.burst = 20, .life = {1, 0.2f}, .destroy_when_done = true);
    weft_node child = weft_node_create(emitter, NULL);
    run_for(0.79f, 9);
    assert_int_equal(weft_particles_count(emitter), 20);
    run_for(0.42f, 9);
    assert_false(weft_node_exists(emitter) || weft_node_exists(child));
}

static void destroy_emitter(weft_node node, void *user_data)
{
    (void)node;
    if (*(bool *)user_data && weft_node_exists(emitter))
        weft_node_destroy(emitter);
}

TEST(deferred_quads_have_the_same_pixels)
{
    for (int spins = 0; spins <= 1; spins++) {
        START(MIDDLE, .rate = 20000, .life = {1, 0.6f}, .size = {2, 1}, .angle = {0, 180},
              .speed = {30, 29}, .color_variance = {255, 255, 255, 0},
              .spin = {0, (float)spins * 900});
        assert_true(weft_node_set_opacity(emitter, 0.7f));
        run_for(1.1f, 4);
        assert_true(weft_particles_count(emitter) > 16384);
        assert_law_holds();
    }
    bool destroys = false;
    weft_node_create(root, &(weft_node_desc){.user_data = &destroys, .draw = destroy_emitter});
    draw();
    weft_image before = copy_frame();
    destroys = true;
    draw();
    assert_true(same_bytes(before, picture()));
    weft_image_destroy(before);
}

TEST(bad_numbers_are_refused_and_extreme_ones_are_harmless)
{
    assert_fails(weft_particles_create(root, &(weft_particles_desc){.speed = {NAN, 0}}).id,
                 WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_particles_create(root, &(weft_particles_desc){.rate = -1}).id,
                 WEFT_ERROR_ARGUMENT, "negative");
    assert_fails(weft_particles_create(root, &(weft_particles_desc){.max_count = 1 << 21}).id,
                 WEFT_ERROR_LIMIT, "1048576");
    assert_fails(weft_particles_burst(root, NULL), WEFT_ERROR_ARGUMENT, "particles");
    const weft_spread vast = {1e9f, 1e9f};
    START(.rate = 1e9f, .max_count = 50, .life = vast, .size = vast, .spin = vast, .angle = vast,
          .speed = vast, .radial = vast, .drag = 1e9f);
    assert_fails(weft_particles_burst(emitter, &(weft_burst_desc){.count = -1}),
                 WEFT_ERROR_ARGUMENT, "-1");
    run_for(1e30f, 2);
    assert_in_range(weft_particles_count(emitter), 1, 50);
}

TEST(running_out_of_memory_leaks_nothing)
{
    for (size_t calls = 1;; calls++) {
        heap.calls_until_failure = calls;
        emitter = weft_particles_create(
            root, &(weft_particles_desc){MIDDLE, .burst = 1500, .rate = 9000, .prewarm = 0.2f});
        weft_director_step(engine, 0.1f);
        heap.calls_until_failure = 0;
        if (!forgive_failures())
            break;
        assert_true(!emitter.id || weft_node_destroy(emitter));
    }
    assert_centroid(32, 32);
}

TEST(particles_spawn_all_over_the_area_and_nowhere_else)
{
    START(MIDDLE, .texture = solid_texture(WHITE, 4), .burst = 3000, .area = {20, 5},
          .size = {2, 0});
    draw();
    assert_pixel(picture(), 12, 27, WHITE);
    assert_pixel(picture(), 51, 36, WHITE);
    assert_pixel(picture(), 10, 32, CLEAR);
    assert_pixel(picture(), 32, 38, CLEAR);
}

TEST(an_end_colour_varies_within_its_variance)
{
    int least = 255, most = 0;
    START(MIDDLE, .texture = solid_texture(WHITE, 4), .constant_size = true, .color = BLACK,
          .end_color = {100, 0, 0, 255}, .end_color_variance = {80, 0, 0, 0});
    for (int i = 0; i < 40; i++) {
        assert_true(weft_particles_burst(emitter, NULL));
        run_for(0.5f, 1);
        int red = picture().pixels[32 * 64 + 32].r;
        least = red < least ? red : least;
        most = red > most ? red : most;
    }
    assert_in_range(least, 10, 25);
    assert_in_range(most, 75, 90);
}

TEST(a_frame_of_a_sheet_keeps_its_shape)
{
    weft_color texels[] = {RED, RED, GREEN, GREEN};
    mount_image("page.png", (weft_image){2, 2, texels});
    mount_text("page.atlas", "page.png\nleaf\nbounds: 0, 1, 2, 1\n");
    START(MIDDLE, ONE, .name = "leaves", .atlas = "page.atlas", .frame_name = "leaf",
          .filter = WEFT_FILTER_NEAREST);
    draw();
    assert_pixel(picture(), 28, 30, GREEN);
    assert_pixel(picture(), 35, 33, GREEN);
    assert_pixel(picture(), 32, 29, CLEAR);
    assert_string_equal(weft_node_name(emitter), "leaves");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_thrown_particle_follows_its_parabola_whatever_the_steps),
        ENGINE_TEST(drag_and_forces_about_the_emitter_bend_the_path),
        ENGINE_TEST(a_radius_emitter_circles_clockwise_from_one_radius_to_the_other),
        ENGINE_TEST(size_colour_and_rotation_go_from_start_to_end),
        ENGINE_TEST(the_rate_and_the_duration_give_exact_counts),
        ENGINE_TEST(the_rate_reads_back_as_it_was_last_set),
        ENGINE_TEST(a_seed_gives_the_same_particles_and_another_gives_others),
        ENGINE_TEST(particles_stay_in_their_space_when_the_emitter_moves),
        ENGINE_TEST(particles_are_culled_by_where_they_are_and_not_by_their_emitter),
        ENGINE_TEST(the_first_particles_take_the_transform_that_a_new_emitter_is_given),
        ENGINE_TEST(a_fast_emitter_leaves_no_gaps),
        ENGINE_TEST(a_burst_has_its_own_place_direction_and_colour),
        ENGINE_TEST(steady_bursts_allocate_nothing_and_share_a_draw_with_sprites),
        ENGINE_TEST(the_younger_stay_in_front_as_others_die),
        ENGINE_TEST(a_one_shot_emitter_destroys_itself_once_its_last_particle_dies),
        ENGINE_TEST(deferred_quads_have_the_same_pixels),
        ENGINE_TEST(bad_numbers_are_refused_and_extreme_ones_are_harmless),
        ENGINE_TEST(running_out_of_memory_leaks_nothing),
        ENGINE_TEST(particles_spawn_all_over_the_area_and_nowhere_else),
        ENGINE_TEST(an_end_colour_varies_within_its_variance),
        ENGINE_TEST(a_frame_of_a_sheet_keeps_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
