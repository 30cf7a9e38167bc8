/* The stack of scenes, and transitions. */
#include "support.h"

static weft_node flood(weft_node scene, weft_color color)
{
    add_rect(scene, (weft_rect){0, 0, 64, 64}, color);
    return scene;
}

static void count_update(weft_node node, float seconds, void *user_data)
{
    (void)node, (void)seconds;
    ++*(int *)user_data;
}

static void assert_shows(float seconds, int x, int y, weft_color color)
{
    assert_true(weft_director_step(engine, seconds));
    assert_pixel_near(picture(), x, y, color);
}

TEST(only_the_top_scene_runs_and_a_pop_restores_the_one_below)
{
    int updates = 0;
    weft_camera camera = weft_scene_camera(engine);
    weft_node level = flood(weft_stage_push(engine, NULL), RED);
    weft_node_set_update(weft_node_create(level, &(weft_node_desc){.user_data = &updates}),
                         count_update);
    weft_camera_set_center(camera, (weft_vec2){64, 32});
    weft_camera second = weft_camera_create(engine, &(weft_camera_desc){.layers = 2});
    weft_scene_set_background(engine, BLUE);

    weft_node menu = weft_stage_push(engine, &(weft_stage_desc){.overlay = true});
    assert_shows(1, 10, 10, RED);
    assert_shows(1, 50, 10, BLUE);
    assert_int_equal(weft_stage_top(engine).id, menu.id);
    weft_stage_push(engine, NULL);
    weft_scene_set_background(engine, GREEN);
    assert_shows(1, 10, 10, GREEN);
    assert_near(weft_camera_center(camera).x, 32);
    assert_int_equal(updates, 0);

    assert_true(weft_stage_pop(engine, NULL) && weft_stage_pop(engine, NULL));
    assert_false(weft_node_exists(menu));
    assert_shows(1, 50, 10, BLUE);
    assert_int_equal(updates, 1);
    assert_true(weft_camera_set_zoom(second, 2) && weft_stage_pop(engine, NULL));
    assert_fails(weft_stage_pop(engine, NULL), WEFT_ERROR_STATE, "no scene");
}

static void leave(weft_node node, float seconds, void *user_data)
{
    (void)node, (void)seconds, (void)user_data;
    flood(weft_stage_replace(engine, NULL), GREEN);
}

TEST(an_overlay_may_replace_itself_and_its_level_from_its_own_update)
{
    weft_node level = flood(weft_stage_push(engine, NULL), RED);
    weft_node_set_update(weft_stage_push(engine, &(weft_stage_desc){.overlay = true}), leave);
    assert_shows(0.1f, 5, 5, GREEN);
    assert_false(weft_node_exists(level));
    assert_true(weft_stage_pop(engine, NULL));
    assert_int_equal(weft_stage_top(engine).id, 0);
}

static void change(weft_transition transition, weft_color color)
{
    flood(weft_stage_replace(engine, NULL), RED);
    draw();
    flood(weft_stage_replace(
              engine, &(weft_stage_desc){.transition = transition, .seconds = 1, .color = color}),
          BLUE);
    assert_shows(0, 32, 32, RED);
    assert_true(weft_stage_is_in_transition(engine));
}

TEST(a_fade_crosses_over_or_passes_through_a_colour)
{
    change(WEFT_TRANSITION_FADE, CLEAR);
    assert_shows(0.5f, 32, 32, rgba(128, 0, 127, 255));
    change(WEFT_TRANSITION_FADE, GREEN);
    assert_shows(0.5f, 32, 32, GREEN);
    assert_shows(0.5f, 32, 32, BLUE);
    assert_false(weft_stage_is_in_transition(engine));
}

TEST(a_slide_carries_both_scenes)
{
    static const int old_side[4][2] = {{31, 5}, {32, 5}, {5, 31}, {5, 32}},
                     mark[4][2] = {{62, 30}, {0, 32}, {32, 62}, {32, 0}};
    for (int way = 0; way < 4; way++) {
        change((weft_transition)(WEFT_TRANSITION_SLIDE_LEFT + way), CLEAR);
        add_rect(weft_hud_create(weft_stage_top(engine), NULL), (weft_rect){30, 30, 4, 4}, GREEN);
        assert_shows(0.5f, old_side[way][0], old_side[way][1], RED);
        assert_shows(0, 63 - old_side[way][0], 63 - old_side[way][1], BLUE);
        assert_shows(0, mark[way][0], mark[way][1], GREEN);
        assert_law_holds();
    }
}

TEST(a_grid_transition_breaks_up_from_the_top_left)
{
    change(WEFT_TRANSITION_GRID, CLEAR);
    assert_shows(0.38f, 62, 62, RED);
    assert_shows(0, 1, 1, BLUE);
    assert_shows(0.61f, 62, 62, BLUE);
}

static void build_and_leave(int number)
{
    weft_node scene =
        weft_stage_replace(engine, &(weft_stage_desc){.transition = (weft_transition)(number % 7)});
    weft_node clip =
        weft_clip_create(weft_layer_create(scene, &(weft_layer_desc){.size = {32, 32}}), NULL);
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 8, .height = 8});
    weft_camera_create(engine, &(weft_camera_desc){.target = target, .layers = 2});
    weft_texture_destroy(target);
    flood(weft_clip_mask(flood(clip, RED)), WHITE);
    weft_node_pin(
        weft_label_create(weft_hud_create(scene, NULL), &(weft_label_desc){.text = "level"}),
        (weft_vec2){0, 0}, (weft_vec2){0, 0});
    weft_node_set_sorting_by_y(scene, true);
    assert_true(weft_director_step(engine, 0.1f));
}

TEST(a_thousand_changes_leave_memory_and_gl_objects_flat)
{
    for (int i = 0; i < 70; i++)
        build_and_leave(i);
    weft_stats before = *weft_renderer_stats(engine);
    size_t bytes = heap.live_bytes;
    for (int i = 0; i < 1001; i++)
        build_and_leave(i);
    assert_true(before.textures >= 4 && before.buffers >= 2);
    assert_int_equal(weft_renderer_stats(engine)->textures, before.textures);
    assert_int_equal(weft_renderer_stats(engine)->buffers, before.buffers);
    assert_int_equal(heap.live_bytes, bytes);
}

TEST(an_overlay_that_replaces_a_scene_shares_the_background_below)
{
    weft_stage_push(engine, NULL);
    weft_scene_set_background(engine, BLUE);
    weft_stage_push(engine, NULL);
    weft_scene_set_background(engine, GREEN);
    weft_stage_replace(engine, &(weft_stage_desc){.overlay = true});
    assert_shows(0, 5, 5, BLUE);
    assert_true(weft_stage_pop(engine, NULL));
    assert_shows(0, 5, 5, BLUE);
}

TEST(a_change_that_fails_leaves_the_stack_as_it_was)
{
    const weft_stage_desc fade = {.transition = WEFT_TRANSITION_FADE};
    assert_fails(weft_stage_push(engine, &(weft_stage_desc){.transition = 99}).id,
                 WEFT_ERROR_ARGUMENT, "WEFT_TRANSITION_");
    assert_fails(weft_stage_push(engine, &(weft_stage_desc){.seconds = NAN}).id,
                 WEFT_ERROR_ARGUMENT, "seconds");
    /* Enough scenes for each of the engine's arrays to grow under one of them. */
    for (int i = 0; i < 40; i++) {
        assert_true(weft_director_step(engine, 1));
        weft_node top = weft_stage_top(engine), pushed = {0};
        for (size_t doomed = 1; !pushed.id; doomed++) {
            assert_int_equal(weft_stage_top(engine).id, top.id);
            assert_false(weft_stage_is_in_transition(engine));
            heap.calls_until_failure = doomed;
            pushed = weft_stage_push(engine, &fade);
            heap.calls_until_failure = 0;
            forgive_failures();
        }
    }
    int scenes = 0;
    for (weft_node n = weft_node_first_child(root); n.id; n = weft_node_next_sibling(n))
        scenes++;
    assert_int_equal(scenes, 40);
}

TEST(a_scene_that_was_destroyed_keeps_its_place_until_it_is_popped)
{
    weft_node level = weft_stage_push(engine, &(weft_stage_desc){.name = "level"});
    assert_string_equal(weft_node_name(level), "level");
    assert_true(weft_node_destroy(weft_stage_push(engine, NULL)));
    assert_true(weft_node_paused(level) && weft_stage_pop(engine, NULL));
    assert_true(weft_stage_top(engine).id == level.id && !weft_node_paused(level));
}

static weft_node push_overlay(void)
{
    return weft_stage_push(engine, &(weft_stage_desc){.overlay = true});
}

static void assert_picks(float x, float y, weft_node node)
{
    assert_true(weft_node_listen(node, &(weft_pointer_desc){0}));
    assert_int_equal(weft_pointer_pick(engine, (weft_vec2){x, y}).id, node.id);
}

TEST(an_overlay_lies_on_the_screen_wherever_the_camera_is)
{
    weft_camera camera = weft_scene_camera(engine);
    add_rect(weft_stage_push(engine, NULL), (weft_rect){900, 900, 200, 200}, RED);
    weft_screen_configure(engine, &(weft_screen_desc){.size = {32, 32}});
    weft_camera_set_center(camera, (weft_vec2){1000, 1000});
    weft_camera_set_zoom(camera, 3);
    weft_camera_set_rotation(camera, 30);
    weft_node overlay = push_overlay(), menu = add_rect(overlay, (weft_rect){8, 8, 8, 8}, GREEN);
    add_rect(weft_hud_create(overlay, NULL), (weft_rect){24, 0, 8, 8}, BLUE);
    assert_shows(0, 16, 16, GREEN);
    assert_shows(0, 31, 31, GREEN);
    assert_shows(0, 32, 32, RED);
    assert_shows(0, 50, 4, BLUE);
    assert_picks(15, 15, menu);
    assert_near(weft_node_to_screen(menu, (weft_vec2){1, 2}).y, 10);
    assert_law_holds();

    weft_node_set_position(overlay, (weft_vec2){0, 16});
    assert_shows(0, 16, 16, RED);
    assert_shows(0, 16, 48, GREEN);
    assert_picks(15, 31, menu);
    weft_stage_push(engine, NULL);
    assert_shows(0, 16, 48, CLEAR);
}

TEST(an_overlay_is_drawn_once_above_every_camera)
{
    weft_node level = flood(weft_stage_push(engine, NULL), RED);
    weft_node backdrop = weft_node_first_child(level);
    weft_node_set_global_z(backdrop, 100);
    weft_node_listen(backdrop, &(weft_pointer_desc){0});
    weft_camera_create(engine,
                       &(weft_camera_desc){.viewport = {32, 0, 32, 32}, .background = BLUE});
    weft_node menu = add_rect(push_overlay(), (weft_rect){0, 0, 48, 16}, rgba(0, 255, 0, 128));
    assert_shows(0, 40, 8, rgba(127, 128, 0, 255));
    assert_shows(0, 56, 8, RED);
    weft_node_set_paused(level, false);
    assert_picks(40, 8, menu);
    assert_picks(56, 8, backdrop);
    assert_law_holds();

    weft_node_set_global_z(menu, 100);
    weft_node dialog = add_rect(push_overlay(), (weft_rect){36, 0, 8, 16}, WHITE);
    assert_shows(0, 40, 8, WHITE);
    assert_picks(40, 8, dialog);
}

TEST(an_overlay_shows_whatever_the_cameras_layers)
{
    weft_stage_push(engine, NULL);
    weft_camera_set_layers(weft_scene_camera(engine), 2);
    weft_node menu = flood(push_overlay(), GREEN);
    assert_shows(0, 10, 10, GREEN);
    assert_picks(10, 10, weft_node_first_child(menu));
    add_rect(weft_hud_create(menu, NULL), (weft_rect){0, 0, 4, 4}, BLUE);
    assert_shows(0, 2, 2, BLUE);
    assert_law_holds();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(an_overlay_lies_on_the_screen_wherever_the_camera_is),
        ENGINE_TEST(an_overlay_is_drawn_once_above_every_camera),
        ENGINE_TEST(an_overlay_shows_whatever_the_cameras_layers),
        ENGINE_TEST(only_the_top_scene_runs_and_a_pop_restores_the_one_below),
        ENGINE_TEST(an_overlay_may_replace_itself_and_its_level_from_its_own_update),
        ENGINE_TEST(a_fade_crosses_over_or_passes_through_a_colour),
        ENGINE_TEST(a_slide_carries_both_scenes),
        ENGINE_TEST(a_grid_transition_breaks_up_from_the_top_left),
        ENGINE_TEST(a_thousand_changes_leave_memory_and_gl_objects_flat),
        ENGINE_TEST(an_overlay_that_replaces_a_scene_shares_the_background_below),
        ENGINE_TEST(a_change_that_fails_leaves_the_stack_as_it_was),
        ENGINE_TEST(a_scene_that_was_destroyed_keeps_its_place_until_it_is_popped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
