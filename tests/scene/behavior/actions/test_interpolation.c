/* What fixed updates move is drawn between its last two states. The step here is 1 s. */
#include "timing.h"

static weft_node hero;
static void (*on_step)(void);

static void fixed_update(weft_node node, float seconds, void *user_data)
{
    (void)node, (void)seconds, (void)user_data;
    on_step();
}

/* The update is the root's, so it is never the moved node's own. */
static void start(void (*function)(void))
{
    hero = add_sprite(root, solid_texture(RED, 4), 0, 0);
    on_step = function;
    weft_director_set_fixed_step(engine, 1);
    weft_node_set_fixed_update(root, fixed_update);
}

/* Goes to the middle of the time after the first step. */
static void step_and_a_half(void (*function)(void))
{
    start(function);
    step(1.5f);
}

static void walk(void)
{
    weft_node_set_position(hero, XY(x_of(hero) + 12, 0));
}

TEST(a_node_moves_evenly_when_frames_fall_between_steps)
{
    start(walk);
    for (int frame = 1; frame <= 12; frame++) {
        step(5.0f / 12); /* as 144 Hz is to 60 */
        int steps = frame * 5 / 12;
        assert_int_equal(column_of(RED, 0), steps ? frame * 5 - 12 : 0);
        assert_true(x_of(hero) == (float)(12 * steps));
        assert_law_holds();
    }
}

static void walk_by_array(void)
{
    weft_nodes_set_position((weft_node[]){root, hero}, (weft_vec2[]){{0, 0}, {x_of(hero) + 12, 0}},
                            2);
}

TEST(an_array_setter_is_interpolated_too)
{
    start(walk_by_array);
    for (int frame = 1; frame <= 8; frame++) {
        step(0.5f);
        assert_int_equal(column_of(RED, 0), frame < 2 ? 0 : frame * 6 - 12);
    }
}

TEST(frames_of_whole_steps_draw_the_latest_state)
{
    start(walk);
    step(1);
    assert_int_equal(column_of(RED, 0), 12);
    step(2);
    assert_int_equal(column_of(RED, 0), 36);
    draw();
    assert_int_equal(column_of(RED, 0), 36);
}

TEST(a_node_that_stops_is_drawn_where_it_is)
{
    step_and_a_half(walk);
    assert_int_equal(column_of(RED, 0), 6);
    weft_node_set_paused(root, true);
    step(0.75f);
    assert_int_equal(column_of(RED, 0), 12);
}

TEST(slow_motion_is_spread_over_the_steps_between_updates)
{
    start(walk);
    weft_node_set_time_scale(root, 0.25f);
    pass_in_steps(3, 3);
    for (int frame = 1; frame <= 10; frame++) {
        step(1);
        assert_int_equal(column_of(RED, 0), 3 * frame);
    }
}

static void turn_and_grow(void)
{
    weft_node_set_rotation(hero, 30);
    weft_node_set_scale(hero, XY(7, 1));
}

TEST(rotation_takes_the_shorter_way_and_children_follow)
{
    start(turn_and_grow);
    weft_node_set_rotation(hero, 330);
    add_rect(hero, (weft_rect){4, 0, 1, 4}, BLUE);
    step(1.5f);
    assert_pixel(picture(), 15, 3, RED);
    assert_pixel(picture(), 16, 0, BLUE);
    assert_pixel(picture(), 19, 3, BLUE);
    assert_pixel(picture(), 20, 3, CLEAR);
    assert_true(weft_node_rotation(hero) == 30 && weft_node_scale(hero).x == 7);
    assert_law_holds();
}

static void teleport(void)
{
    assert_true(weft_node_teleport(hero, XY(40, 0)));
}

static void replace(void)
{
    weft_node_destroy(hero);
    hero = add_rect(root, (weft_rect){40, 0, 4, 4}, RED);
}

static void reparent(void)
{
    weft_node_set_parent(hero, weft_node_create(root, &(weft_node_desc){.position = {28, 0}}));
    walk();
}

static void show(void)
{
    weft_node_set_visible(hero, true);
    weft_node_set_position(hero, XY(40, 0));
}

static void flip(void)
{
    weft_node_set_scale(hero, XY(-1, 1));
}

TEST(a_jump_has_no_frame_on_the_way)
{
    void (*const jumps[])(void) = {teleport, replace, reparent, show, flip};
    step_and_a_half(walk);
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        weft_node_destroy(hero);
        start(jumps[i]);
        weft_node_set_visible(hero, jumps[i] != show);
        weft_node_set_position(hero, XY(jumps[i] == flip ? 44 : 0, 0));
        pass(0.25f);
        step(0.75f);
        assert_int_equal(column_of(RED, 0), 40);
    }
    assert_fails(weft_node_teleport(hero, XY(NAN, 0)), WEFT_ERROR_ARGUMENT, "position");
}

TEST(a_value_set_outside_the_step_is_drawn_as_set)
{
    step_and_a_half(walk);
    weft_node_set_position(hero, XY(30, 0));
    draw();
    assert_int_equal(column_of(RED, 0), 30);
}

TEST(an_action_adds_to_the_interpolated_motion)
{
    start(walk);
    weft_node_run(hero, weft_move_by(XY(40, 0), 10));
    pass(0.75f);
    for (int frame = 0; frame < 8; frame++) {
        step(0.25f);
        assert_int_equal(column_of(RED, 0), 4 + 4 * frame);
    }
}

static void check_true_state(weft_engine from, void *calls)
{
    (void)from;
    assert_true(x_of(hero) == 12);
    ++*(int *)calls;
}

static weft_node crowd[3000];

static void march(void)
{
    walk();
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        weft_node_set_position(crowd[i], XY(x_of(hero), 8));
}

TEST(a_streamed_crowd_is_interpolated_and_a_steady_frame_allocates_nothing)
{
    start(march);
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = add_rect(root, (weft_rect){0, 8, 1, 1}, BLUE);
    for (int frame = 1; frame <= 60; frame++) {
        size_t calls = heap.calls;
        step(1.0f / 12);
        assert_true(frame < 40 || heap.calls == calls);
        assert_int_equal(column_of(BLUE, 8), frame < 12 ? 0 : frame - 12);
    }
    assert_law_holds();
}

TEST(listeners_see_the_true_state)
{
    int calls = 0;
    for (weft_event event = WEFT_EVENT_AFTER_UPDATE; event <= WEFT_EVENT_AFTER_DRAW; event++)
        weft_director_add_listener(engine, event, check_true_state, &calls);
    step_and_a_half(walk);
    assert_int_equal(calls, 3);
    assert_int_equal(column_of(RED, 0), 6);
}

TEST(a_following_camera_and_a_pin_use_the_drawn_state)
{
    start(walk);
    add_rect(root, (weft_rect){20, 4, 1, 1}, GREEN);
    weft_node_pin(add_rect(hero, (weft_rect){0, 0, 1, 1}, BLUE), XY(0, 0), XY(7, 0));
    weft_camera_follow(weft_scene_camera(engine), &(weft_follow_desc){.node = hero});
    pass_in_steps(10.0f / 12, 2);
    for (int frame = 3; frame <= 12; frame++) {
        step(5.0f / 12);
        assert_int_equal(column_of(RED, 32), 32);
        assert_int_equal(column_of(GREEN, 36), 52 - (frame * 5 - 12));
        assert_int_equal(column_of(BLUE, 0), 7);
    }
}

static void pan(void)
{
    weft_camera_set_center(weft_scene_camera(engine), XY(12, 32));
}

static void cut(void)
{
    assert_true(weft_camera_teleport(weft_scene_camera(engine), XY(2, 32)));
}

static void change_scene(void)
{
    add_rect(weft_stage_push(engine, NULL), (weft_rect){40, 8, 4, 4}, BLUE);
    weft_camera_set_center(weft_scene_camera(engine), XY(32, 32));
}

TEST(a_camera_is_interpolated_but_for_a_cut_or_a_change_of_scene)
{
    step_and_a_half(pan);
    assert_int_equal(column_of(RED, 0), 10);
    assert_true(weft_camera_center(weft_scene_camera(engine)).x == 12);
    on_step = cut;
    step(0.75f);
    assert_int_equal(column_of(RED, 0), 30);
    on_step = change_scene;
    step(1.25f);
    assert_int_equal(column_of(BLUE, 8), 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(an_array_setter_is_interpolated_too),
        ENGINE_TEST(a_node_moves_evenly_when_frames_fall_between_steps),
        ENGINE_TEST(frames_of_whole_steps_draw_the_latest_state),
        ENGINE_TEST(a_node_that_stops_is_drawn_where_it_is),
        ENGINE_TEST(slow_motion_is_spread_over_the_steps_between_updates),
        ENGINE_TEST(rotation_takes_the_shorter_way_and_children_follow),
        ENGINE_TEST(a_jump_has_no_frame_on_the_way),
        ENGINE_TEST(a_value_set_outside_the_step_is_drawn_as_set),
        ENGINE_TEST(an_action_adds_to_the_interpolated_motion),
        ENGINE_TEST(a_streamed_crowd_is_interpolated_and_a_steady_frame_allocates_nothing),
        ENGINE_TEST(listeners_see_the_true_state),
        ENGINE_TEST(a_following_camera_and_a_pin_use_the_drawn_state),
        ENGINE_TEST(a_camera_is_interpolated_but_for_a_cut_or_a_change_of_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
