/* Actions, timers and fixed steps that have run for a long time. */
#include "timing.h"

enum {
    HOUR = 3600,
    MONTH = 30 * 24 * HOUR
};

static void pass_a_month(void)
{
    pass_in_steps(MONTH, MONTH / HOUR);
}

static weft_node add_endless(weft_action action)
{
    weft_node node = add_group(root);
    weft_node_run(node, weft_repeat(WEFT_FOREVER, action));
    return node;
}

TEST(relative_actions_are_even_after_a_month)
{
    weft_node mover = add_endless(weft_there_and_back(weft_move_by(XY(1000, 0), 10)));
    weft_node spinner = add_endless(weft_rotate_by(3610, 10));
    weft_node unwinder = add_endless(weft_reverse(weft_rotate_by(3610, 10)));
    weft_node grower = add_endless(weft_there_and_back(weft_scale_by(XY(1.1f, 3), 10)));
    weft_node jumper = add_endless(weft_jump_by(XY(0, 0), 50, 10));
    pass_a_month();
    for (int frame = 1; frame <= 20 * 64; frame++) {
        pass(1.0f / 64);
        float seconds = (float)frame / 64, out = 1 - fabsf(seconds - 10) / 10;
        float arc = fmodf(seconds, 10) / 10;
        assert_near(x_of(mover), 1000 * out);
        assert_near(remainderf(weft_node_rotation(spinner) - 361 * seconds, 360), 0);
        assert_near(remainderf(weft_node_rotation(unwinder) + 361 * seconds, 360), 0);
        assert_near(weft_node_scale(grower).x, 1 + 0.1f * out);
        assert_near(y_of(jumper), -200 * arc * (1 - arc));
    }
}

static void spin_again(weft_node node, void *context)
{
    weft_node_run(node, weft_sequence(weft_rotate_by(36000, 100), weft_call(spin_again, context)));
}

TEST(a_spin_that_starts_itself_again_stays_precise)
{
    weft_node node = add_group(root);
    spin_again(node, NULL);
    pass_a_month();
    for (int frame = 1; frame <= 64; frame++) {
        pass(1.0f / 64);
        assert_float_equal(remainderf(weft_node_rotation(node) - 5.625f * (float)frame, 360), 0,
                           0.07f);
    }
}

TEST(a_young_run_keeps_its_whole_turns)
{
    weft_node node = add_endless(weft_rotate_by(360, 1));
    pass(10.5f);
    assert_near(weft_node_rotation(node), 3780);
}

TEST(a_timer_is_on_time_after_a_month)
{
    int calls = 0;
    weft_node_every(root, 10, count_call, &calls);
    pass_a_month();
    for (int frame = 1; frame <= 20 * 64; frame++) {
        pass(1.0f / 64);
        assert_int_equal(calls, MONTH / 10 + frame / 640);
    }
}

static void walk(weft_node node, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    weft_node_set_position(node, XY(x_of(node) + 1, 0));
}

TEST(the_fixed_fraction_is_even_after_a_month)
{
    weft_node node = add_group(root);
    weft_director_set_fixed_step(engine, 2);
    weft_node_set_fixed_update(node, walk);
    pass(0.3f);
    pass_a_month();
    weft_node_set_position(node, XY(0, 0));
    float start = weft_director_fixed_fraction(engine);
    for (int frame = 1; frame <= 40; frame++) {
        pass(0.25f);
        assert_near(x_of(node) + weft_director_fixed_fraction(engine), start + (float)frame / 8);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(relative_actions_are_even_after_a_month),
        ENGINE_TEST(a_spin_that_starts_itself_again_stays_precise),
        ENGINE_TEST(a_young_run_keeps_its_whole_turns),
        ENGINE_TEST(a_timer_is_on_time_after_a_month),
        ENGINE_TEST(the_fixed_fraction_is_even_after_a_month),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
