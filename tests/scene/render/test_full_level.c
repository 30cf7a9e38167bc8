/* What the full level saves: draws, uploads, visits, allocations and memory. */
#include "support.h"

static weft_node add_scaled(weft_node parent, weft_texture texture, weft_rect area)
{
    weft_node sprite = add_sprite(parent, texture, area.x, area.y);
    weft_vec2 size = weft_texture_size(texture);
    weft_node_set_scale(sprite, (weft_vec2){area.width / size.x, area.height / size.y});
    return sprite;
}

static void assert_buttons_take_three_draws(int columns)
{
    weft_texture panel = solid_texture(BLUE, 8), icon = solid_texture(RED, 4),
                 badge = solid_texture(WHITE, 2);
    weft_shader shader = paint_shader(GREEN);
    weft_engine_resize(engine, 25 * columns, 11 * 1000 / columns);
    for (int i = 0, row = 0; i < 1000; i++, row = i / columns) {
        weft_node button = weft_node_create(
            root, &(weft_node_desc){.position = {25 * (float)(i % columns), 11 * (float)row}});
        add_scaled(button, panel, (weft_rect){0, 0, 24, 10});
        weft_node_set_shader(add_scaled(button, icon, (weft_rect){1, 1, 8, 8}), shader);
        add_scaled(button, badge, (weft_rect){7, 0, 4, 4});
    }
    assert_law_holds();
    assert_in_range(draw()->draw_calls, 1, 3);
    weft_renderer_set_disabled(engine, WEFT_OPTIMIZE_RETENTION);
    assert_in_range(draw()->draw_calls, 1, 3);
    weft_renderer_set_disabled(engine, WEFT_OPTIMIZE_REORDER);
    assert_int_equal(draw()->draw_calls, 2001);
}

TEST(a_list_of_1000_buttons_takes_three_draws)
{
    assert_buttons_take_three_draws(1);
}

TEST(a_grid_of_1000_buttons_takes_three_draws)
{
    assert_buttons_take_three_draws(25);
}

/* cocos#17307 */
TEST(panels_with_text_take_two_draws_even_by_reordering_alone)
{
    weft_texture panel = solid_texture(BLUE, 8), glyphs = solid_texture(WHITE, 2);
    weft_engine_resize(engine, 100, 100);
    for (int i = 0, row = 0; i < 100; i++, row = i / 10) {
        weft_node button = add_sprite(root, panel, 10 * (float)(i % 10), 10 * (float)row);
        for (int letter = 0; letter < 3; letter++)
            add_sprite(button, glyphs, 3 * (float)letter, 3);
    }
    assert_law_holds();
    assert_in_range(draw()->draw_calls, 1, 2);
    weft_renderer_set_disabled(engine, ~(uint32_t)WEFT_OPTIMIZE_REORDER);
    assert_int_equal(draw()->draw_calls, 2);
}

TEST(the_record_names_the_node_that_stood_in_the_way)
{
    weft_node first = add_rect(root, (weft_rect){0, 0, 8, 8}, RED),
              blocker = add_rect(root, (weft_rect){20, 0, 8, 8}, RED);
    weft_node blocked = add_rect(root, (weft_rect){24, 0, 8, 8}, RED);
    weft_node_set_blend(blocker, WEFT_BLEND_MULTIPLY);
    assert_int_equal(draw()->draw_calls, 3);
    assert_int_equal(weft_director_node(engine, draw_info(0)->source).id, first.id);
    assert_int_equal(draw_info(2)->reason, WEFT_REASON_OVERLAP);
    assert_int_equal(weft_director_node(engine, draw_info(2)->source).id, blocked.id);
    assert_int_equal(weft_director_node(engine, draw_info(2)->blocker).id, blocker.id);

    weft_node_destroy(blocker);
    weft_node_create(root, NULL); /* takes its slot */
    assert_int_equal(weft_director_node(engine, draw_info(2)->blocker).id, 0);
}

TEST(a_sprite_that_moves_onto_one_it_was_moved_past_stays_on_top)
{
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    weft_node_set_shader(add_rect(root, (weft_rect){20, 0, 8, 8}, RED), paint_shader(BLUE));
    weft_node mover = add_rect(root, (weft_rect){40, 0, 8, 8}, GREEN);
    for (int i = 0; i < 10; i++)
        add_rect(root, (weft_rect){0, 20, 8, 8}, RED);
    assert_int_equal(draw()->draw_calls, 2);
    weft_node_set_position(mover, (weft_vec2){20, 0});
    assert_true(draw()->draw_calls == 3 && draw_info(0)->retained);
    assert_pixel(picture(), 21, 1, GREEN);
}

TEST(alternating_textures_of_one_size_share_draws_and_follow_updates)
{
    weft_texture textures[8];
    for (int i = 0; i < 8; i++)
        textures[i] = solid_texture(rgba(30 * i, 255 - 30 * i, 0, 255), 4);
    for (int i = 0; i < 2000; i++)
        add_sprite(root, textures[i % 8], (float)(i % 40), 0);
    assert_law_holds();
    assert_int_equal(draw()->draw_calls, 1);
    assert_int_equal(draw_info(0)->texture_count, 8);
    weft_texture_update(textures[3], &(weft_texture_update_desc){0, 0, 1, 1, .pixels = &BLUE});
    draw();
    assert_pixel(picture(), 3, 0, BLUE);
}

enum {
    MANY = 20000
};

static weft_node sprites[MANY];

static void scatter(int count, float reach)
{
    weft_texture texture = solid_texture(RED, 1);
    uint32_t seed = 9;
    for (int i = 0; i < count; i++) {
        float x = random_between(&seed, 0, reach);
        sprites[i % MANY] = add_sprite(root, texture, x, random_between(&seed, 0, reach));
    }
}

static const weft_stats *jiggle(int first, int stride, int frame)
{
    for (int i = first; i < MANY; i += stride)
        weft_node_set_position(sprites[i], (weft_vec2){(float)(frame % 60), (float)(i % 60)});
    return draw();
}

TEST(a_still_scene_uploads_nothing_and_movers_only_their_own_cells)
{
    scatter(MANY, 60);
    draw();
    for (int frame = 0; frame < 40; frame++)
        assert_int_equal(draw()->uploaded_bytes, 0);
    for (int frame = 0; frame < 40; frame++)
        assert_int_equal(jiggle(0, 100, frame)->uploaded_bytes, MANY / 100 * 20);
    assert_int_equal(jiggle(0, 1, 41)->uploaded_bytes, MANY * 16);
    assert_int_equal(jiggle(0, 1, 41)->uploaded_bytes, 0);
    weft_renderer_set_disabled(engine, WEFT_OPTIMIZE_RETENTION);
    draw();
    assert_int_equal(draw()->uploaded_bytes, MANY * 128);
}

TEST(newcomers_of_rising_or_falling_z_do_not_disturb_the_rest)
{
    scatter(MANY, 60);
    weft_node layer = weft_node_create(root, NULL);
    weft_node_set_z(add_rect(layer, (weft_rect){0, 0, 1, 1}, BLUE), 100000);
    for (int frame = 1; frame < 200; frame++) {
        weft_node_set_z(add_rect(layer, (weft_rect){0, 0, 1, 1}, GREEN), -frame);
        weft_node_set_z(add_rect(layer, (weft_rect){0, 0, 1, 1}, GREEN), frame / 2);
        assert_true(draw()->uploaded_bytes < (size_t)MANY / 2 || frame == 1);
    }
}

TEST(spawning_under_a_hud_leaves_the_backdrop_retained)
{
    scatter(5000, 60);
    weft_node bullets = weft_node_create(root, NULL);
    add_rect(root, (weft_rect){0, 0, 8, 8}, BLUE);
    for (int frame = 0; frame < 200; frame++) {
        add_rect(bullets, (weft_rect){0, 0, 16, 16}, GREEN);
        assert_true(draw()->uploaded_bytes < (size_t)400 * 96 || frame < 40);
    }
    assert_pixel(picture(), 1, 1, BLUE);
    assert_pixel(picture(), 12, 12, GREEN);
}

TEST(a_popup_that_keeps_growing_leaves_the_backdrop_retained)
{
    scatter(5000, 60);
    draw();
    weft_node rows = weft_node_create(weft_hud_create(root, NULL), NULL);
    add_rect(weft_hud_create(root, NULL), (weft_rect){0, 0, 1, 1}, BLUE);
    for (int frame = 0; frame < 600; frame++) {
        weft_color color = rgba(0, frame % 256, 0, 255);
        if (frame >= 500)
            rows = weft_node_create(rows, NULL);
        add_rect(rows, (weft_rect){0, 0, 2, 2}, color);
        assert_true(draw()->uploaded_bytes < (size_t)1000 * 96 || frame < 40);
        assert_pixel(picture(), 0, 0, BLUE);
        assert_pixel(picture(), 1, 1, color);
    }
}

static void count_draw(weft_node node, void *calls)
{
    (void)node;
    ++*(int *)calls;
}

TEST(a_panning_camera_draws_what_is_near_and_seldom_uploads)
{
    int calls = 0, uploads = 0;
    scatter(MANY, 640);
    weft_node_create(root, &(weft_node_desc){.position = {0, 600},
                                             .user_data = &calls,
                                             .draw = count_draw,
                                             .bounds = {0, 0, 1, 1}});
    for (int frame = 0; frame < 400; frame++) {
        weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){32 + (float)frame, 300});
        const weft_stats *stats = draw();
        assert_in_range(stats->commands, 100, 1000);
        assert_int_equal(stats->commands + stats->culled, MANY + 1);
        uploads += stats->uploaded_bytes > 0;
    }
    assert_in_range(uploads, 2, 12);
    assert_int_equal(calls, 0);
}

TEST(what_a_camera_has_leapt_away_from_is_culled)
{
    scatter(MANY, 192);
    size_t in_view = draw()->commands;
    for (int frame = 0; frame < 6; frame++) {
        weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){frame % 2 ? 32 : 160, 32});
        assert_in_range(draw()->commands, in_view / 2, 2 * in_view);
    }
    assert_int_equal(draw()->uploaded_bytes, 0);
    assert_law_holds();
}

static void move_first_sprite(weft_engine source, void *context)
{
    (void)source, (void)context;
    weft_node_set_position(sprites[0], (weft_vec2){63, 63});
}

TEST(a_change_after_the_visit_does_not_reach_a_crowd_in_that_frame)
{
    scatter(MANY, 60);
    for (int frame = 0; frame < 4; frame++)
        jiggle(0, 1, frame);
    weft_director_add_listener(engine, WEFT_EVENT_AFTER_VISIT, move_first_sprite, NULL);
    jiggle(0, 1, 4);
    assert_pixel(picture(), 63, 63, CLEAR);
    draw();
    assert_pixel(picture(), 63, 63, RED);
}

TEST(a_steady_frame_allocates_nothing)
{
    scatter(MANY, 60);
    weft_shader shader = paint_shader(RED);
    weft_node_set_shader(sprites[50], shader);
    weft_node_set_global_z(sprites[70], 1);
    const weft_vertex corners[3] = {0};
    weft_mesh_create(sprites[100], &(weft_mesh_desc){.vertices = corners, .vertex_count = 3});

    for (int round = 0; round < 6; round++) {
        int stride = round % 2 ? 100 : 1;
        weft_renderer_set_batching(engine, (weft_batching)(round / 2));
        size_t calls = 0;
        for (int frame = 0, frames = round < 4 ? 100 : 6; frame < frames; frame++) {
            calls = frame == frames * 2 / 3 ? heap.calls : calls;
            set_paint(shader, rgba(frame, 0, 0, 255));
            jiggle(0, stride, frame);
        }
        assert_int_equal(heap.calls, calls);
    }
}

TEST(a_sprite_costs_at_most_192_bytes_still_or_moving)
{
    draw();
    size_t before = heap.live_bytes;
    scatter(100000, 60);
    for (int frame = 0; frame < 6; frame++) {
        weft_node_set_position(root, (weft_vec2){frame < 3 ? 0 : (float)frame / 8, 0});
        draw();
        assert_in_range(heap.live_bytes - before, 0, 192 * 100000);
    }
}

TEST(a_node_that_was_reordered_goes_back_when_it_moves_onto_another)
{
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    weft_node_set_blend(add_rect(root, (weft_rect){20, 0, 8, 8}, GREEN), WEFT_BLEND_SCREEN);
    weft_node mover = add_rect(root, (weft_rect){40, 0, 8, 8}, BLUE);
    for (int round = 0; round < 4; round++) {
        weft_node_set_position(mover, (weft_vec2){round % 2 ? 20 : 40, 0});
        for (int frame = 0; frame < 3; frame++) {
            assert_int_equal(draw()->draw_calls, round % 2 ? 3 : 2);
            assert_pixel(picture(), 22, 2, round % 2 ? BLUE : GREEN);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_node_that_was_reordered_goes_back_when_it_moves_onto_another),
        ENGINE_TEST(a_list_of_1000_buttons_takes_three_draws),
        ENGINE_TEST(a_grid_of_1000_buttons_takes_three_draws),
        ENGINE_TEST(panels_with_text_take_two_draws_even_by_reordering_alone),
        ENGINE_TEST(the_record_names_the_node_that_stood_in_the_way),
        ENGINE_TEST(a_sprite_that_moves_onto_one_it_was_moved_past_stays_on_top),
        ENGINE_TEST(alternating_textures_of_one_size_share_draws_and_follow_updates),
        ENGINE_TEST(a_still_scene_uploads_nothing_and_movers_only_their_own_cells),
        ENGINE_TEST(newcomers_of_rising_or_falling_z_do_not_disturb_the_rest),
        ENGINE_TEST(spawning_under_a_hud_leaves_the_backdrop_retained),
        ENGINE_TEST(a_popup_that_keeps_growing_leaves_the_backdrop_retained),
        ENGINE_TEST(a_panning_camera_draws_what_is_near_and_seldom_uploads),
        ENGINE_TEST(what_a_camera_has_leapt_away_from_is_culled),
        ENGINE_TEST(a_change_after_the_visit_does_not_reach_a_crowd_in_that_frame),
        ENGINE_TEST(a_steady_frame_allocates_nothing),
        ENGINE_TEST(a_sprite_costs_at_most_192_bytes_still_or_moving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
