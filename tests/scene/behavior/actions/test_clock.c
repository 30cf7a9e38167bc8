/* Pause, time scale and the fixed step. */
#include "timing.h"

static void add_up(weft_node node, float seconds, void *total)
{
    (void)node;
    *(float *)total += seconds;
}

static weft_node add_counter(weft_node parent, void *total)
{
    return weft_node_create(parent, &(weft_node_desc){.user_data = total});
}

TEST(a_scale_multiplies_down_the_tree_for_everything_that_takes_time)
{
    float updated = 0, fixed = 0, outside = 0;
    weft_node world = add_group(root), inner = add_group(world);
    weft_sheet sheet = weft_sheet_create(
        engine, &(weft_sheet_desc){.texture = solid_texture(RED, 8), .cell = {1, 1}});
    weft_node sprite = add_sprite(inner, solid_texture(BLUE, 2), 0, 0);
    weft_sprite_play(sprite, &(weft_animation_desc){.sheet = sheet});
    weft_node_run(sprite, weft_move_by(XY(100, 0), 100));
    weft_node_set_update(add_counter(inner, &updated), add_up);
    weft_node_set_fixed_update(add_counter(inner, &fixed), add_up);
    weft_node_set_update(add_counter(root, &outside), add_up);

    weft_node_set_time_scale(world, 0.5f);
    weft_node_set_time_scale(inner, 3);
    pass_in_steps(1, 10);
    weft_node_set_paused(world, true);
    assert_true(weft_node_time_rate(sprite) == 0 && !weft_node_paused(sprite));
    pass(5);
    weft_node_set_paused(world, false);
    assert_near(weft_node_time_scale(world), 0.5f);
    pass(1);

    assert_near(updated, 3);
    assert_near(fixed, 3);
    assert_near(x_of(sprite), 3);
    assert_string_equal(weft_frame_name(weft_sprite_frame(sprite)), "30");
    assert_near(outside, 7);
}

static void count_update(weft_node node, float seconds, void *count)
{
    (void)seconds;
    count_call(node, count);
}

TEST(a_node_takes_the_time_of_its_new_parent)
{
    int updates = 0;
    weft_node still = add_group(root), moved = add_group(root);
    weft_node_set_update(add_counter(add_group(moved), &updates), count_update);
    weft_node_set_paused(still, true);
    pass(1);
    weft_node_set_parent(moved, still);
    pass(1);
    assert_int_equal(updates, 1);
    weft_node_set_parent(moved, root);
    pass(1);
    assert_int_equal(updates, 2);
}

static void pause_self(weft_node node, void *context)
{
    (void)context;
    weft_node_set_paused(node, true);
}

TEST(a_call_that_pauses_its_node_stops_it_at_that_moment)
{
    weft_node node = add_group(root);
    weft_node_run(node, weft_together(weft_move_by(XY(10, 0), 10),
                                      weft_sequence(weft_wait(2), weft_call(pause_self, NULL))));
    pass(7);
    assert_near(x_of(node), 2);
    weft_node_set_paused(node, false);
    pass(1);
    assert_near(x_of(node), 3);
}

TEST(a_deep_tree_is_timed_without_recursion)
{
    int updates = 0;
    weft_node node = root;
    for (int i = 0; i < 100000; i++) {
        node = add_counter(node, &updates);
        weft_node_set_update(node, count_update);
        if (i == 70000)
            weft_node_set_paused(node, true);
    }
    assert_true(weft_node_time_rate(node) == 0);
    pass(1);
    assert_int_equal(updates, 70000);
}

static char order[32];

static void append_name(weft_node node, float seconds, void *user_data)
{
    (void)user_data;
    assert_true(seconds == 0.25f);
    order[strlen(order)] = *weft_node_name(node);
}

TEST(fixed_steps_interleave_and_keep_the_remainder)
{
    weft_node a = weft_node_create(root, &(weft_node_desc){.name = "a"});
    weft_node b = weft_node_create(root, &(weft_node_desc){.name = "b"});
    assert_true(weft_director_fixed_step(engine) == 1.0f / 60);
    weft_director_set_fixed_step(engine, 0.25f);
    assert_true(weft_director_fixed_step(engine) == 0.25f);
    weft_node_set_fixed_update(a, append_name);
    pass(0.2f);
    weft_node_set_fixed_update(b, append_name);
    pass(0.4f);
    assert_string_equal(order, "abab");
    assert_near(weft_director_fixed_fraction(engine), 0.4f);
    weft_node_set_time_scale(root, 2);
    pass(0.15f);
    weft_node_set_fixed_update(a, NULL);
    pass(0.25f);
    weft_node_set_time_scale(root, 1);
    weft_node_set_fixed_update(a, append_name);
    pass(0.25f);
    assert_string_equal(order, "abababab"
                               "bb"
                               "ba");
}

TEST(the_number_of_fixed_steps_does_not_depend_on_the_frames)
{
    const int step_counts[] = {1, 7, 600, 1440};
    for (size_t i = 0; i < COUNT_OF(step_counts); i++) {
        int count = 0;
        weft_node node = add_counter(root, &count);
        weft_node_set_fixed_update(node, count_update);
        pass_in_steps(10, step_counts[i]);
        assert_int_equal(count, 600);
        weft_node_destroy(node);
    }
}

TEST(bad_scales_and_steps_are_refused)
{
    assert_fails(weft_node_set_time_scale(root, -1), WEFT_ERROR_ARGUMENT, "from 0 to 1000");
    assert_fails(weft_node_set_time_scale(root, NAN), WEFT_ERROR_ARGUMENT, "from 0 to 1000");
    assert_fails(weft_director_set_fixed_step(engine, 0), WEFT_ERROR_ARGUMENT, "at least");
    assert_fails(weft_node_set_paused((weft_node){0}, true), WEFT_ERROR_HANDLE, "node");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_scale_multiplies_down_the_tree_for_everything_that_takes_time),
        ENGINE_TEST(a_node_takes_the_time_of_its_new_parent),
        ENGINE_TEST(a_call_that_pauses_its_node_stops_it_at_that_moment),
        ENGINE_TEST(a_deep_tree_is_timed_without_recursion),
        ENGINE_TEST(fixed_steps_interleave_and_keep_the_remainder),
        ENGINE_TEST(the_number_of_fixed_steps_does_not_depend_on_the_frames),
        ENGINE_TEST(bad_scales_and_steps_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
