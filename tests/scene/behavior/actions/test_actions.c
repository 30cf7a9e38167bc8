/* What each action does, and that the size of the steps makes no difference. */
#include "timing.h"

static weft_node running(weft_action action)
{
    weft_node node = add_group(root);
    assert_true(weft_node_run(node, action).id);
    return node;
}

TEST(each_property_passes_its_midpoint_and_ends_exactly)
{
    float value = 2;
    weft_node node =
        running(weft_together(weft_move_to(XY(0.1f, -30), 1), weft_rotate_by(720, 1),
                              weft_scale_by(XY(3, 0), 1), weft_fade_to(0.2f, 1),
                              weft_tint_to(rgba(55, 255, 1, 255), 1), weft_tween(&value, 0.3f, 1)));
    pass(0.5f);
    assert_near(y_of(node), -15);
    assert_near(weft_node_rotation(node), 360);
    assert_near(weft_node_scale(node).x, 2);
    assert_near(weft_node_opacity(node), 0.6f);
    assert_int_equal(weft_node_color(node).r, 155);
    assert_near(value, 1.15f);
    pass(0.7f);
    assert_true(x_of(node) == 0.1f && weft_node_rotation(node) == 720 && value == 0.3f);
    assert_true(weft_node_scale(node).y == 0 && weft_node_opacity(node) == 0.2f);
    assert_int_equal(weft_node_color(node).b, 1);
}

TEST(rotating_to_an_angle_takes_the_shorter_way)
{
    weft_node node = running(weft_rotate_to(10, 1));
    weft_node_set_rotation(node, 350);
    pass(0.25f);
    assert_near(weft_node_rotation(node), 355);
    pass(1);
    assert_near(weft_node_rotation(node), 10);
}

TEST(a_jump_peaks_at_its_height)
{
    weft_node node = running(weft_jump_by(XY(100, 20), 50, 2));
    pass(1);
    assert_near(x_of(node), 50);
    assert_near(y_of(node), 10 - 50);
    pass(1);
    assert_near(y_of(node), 20);
}

TEST(relative_actions_add_to_each_other_and_to_the_game)
{
    weft_node node =
        running(weft_together(weft_move_by(XY(1000, 0), 1), weft_scale_by(XY(2, 2), 1)));
    weft_node_run(node, weft_together(weft_move_by(XY(-300, 7), 1), weft_scale_by(XY(3, 3), 1)));
    pass_in_steps(0.5f, 500);
    weft_node_set_position(node, XY(x_of(node) + 5, y_of(node)));
    pass_in_steps(0.6f, 600);
    assert_near(x_of(node), 705);
    assert_near(y_of(node), 7);
    assert_near(weft_node_scale(node).x, 6);
}

TEST(a_curve_passes_through_its_points_at_an_even_speed)
{
    weft_vec2 points[] = {{0, 0}, {30, 0}, {100, 80}, {170, 0}, {200, 0}};
    weft_node node = running(weft_move_along(points, COUNT_OF(points), 1));
    memset(points, 0, sizeof points);
    float least = INFINITY, most = 0;
    for (int i = 1; i <= 100; i++) {
        weft_vec2 before = weft_node_position(node);
        pass(0.01f);
        float stride = hypotf(x_of(node) - before.x, y_of(node) - before.y);
        least = fminf(least, stride);
        most = fmaxf(most, stride);
        if (i == 50)
            assert_true(hypotf(x_of(node) - 100, y_of(node) - 80) < 0.01f);
    }
    assert_true(least > 0.98f * most);
    assert_true(x_of(node) == 200 && y_of(node) == 0);
}

TEST(frames_play_forwards_and_backwards)
{
    weft_sheet sheet = weft_sheet_create(
        engine, &(weft_sheet_desc){.texture = solid_texture(RED, 8), .cell = {4, 4}});
    weft_node sprite = add_sprite(root, solid_texture(BLUE, 2), 0, 0);
    weft_node_run(sprite, weft_there_and_back(weft_play_frames(sheet, "", 0.4f)));
    char shown[10] = "";
    for (int i = 0; i < 9; i++) {
        pass(i ? 0.1f : 0);
        shown[i] = *weft_frame_name(weft_sprite_frame(sprite));
    }
    assert_string_equal(shown, "012332100");

    weft_run run = weft_node_run(sprite, weft_play_frames(sheet, "", 1));
    weft_sheet_destroy(sheet);
    pass(0.5f);
    assert_fails(weft_run_is_active(run), WEFT_ERROR_HANDLE, "frame");
}

TEST(easings_have_their_known_values)
{
    static const float at_a_quarter[] = {0.07612f, 0.0625f,  0.01563f,  0.00391f,  0.00098f,
                                         0.00455f, 0.03175f, -0.06414f, -0.00455f, 0.02734f};
    for (unsigned i = 0; i < COUNT_OF(at_a_quarter); i++) {
        weft_easing in = WEFT_EASE_IN_SINE + 3 * i;
        assert_float_equal(weft_easing_apply(in, 0.25f), at_a_quarter[i], 1e-5f);
        assert_float_equal(weft_easing_apply(in + 1, 0.75f), 1 - at_a_quarter[i], 1e-5f);
        assert_float_equal(weft_easing_apply(in + 2, 0.125f), at_a_quarter[i] / 2, 1e-5f);
    }
    for (weft_easing easing = 0; easing <= WEFT_EASE_IN_OUT_BOUNCE; easing++) {
        assert_true(weft_easing_apply(easing, 0) == 0 && weft_easing_apply(easing, 1) == 1);
        for (int i = 0; i < 1000; i++)
            assert_float_equal(weft_easing_apply(easing, (float)i / 1000),
                               weft_easing_apply(easing, (float)(i + 1) / 1000), 0.05f);
    }
}

TEST(an_easing_reaches_the_parts_that_have_none)
{
    weft_node node = running(weft_ease(
        WEFT_EASE_IN_QUAD, weft_together(weft_move_by(XY(100, 0), 1),
                                         weft_ease(WEFT_EASE_OUT_QUAD, weft_fade_to(0, 1)))));
    pass(0.5f);
    assert_near(x_of(node), 25);
    assert_near(weft_node_opacity(node), 0.25f);
}

TEST(the_way_back_mirrors_the_way_there)
{
    weft_node node = running(weft_there_and_back(weft_sequence(
        weft_ease(WEFT_EASE_IN_CUBIC, weft_move_to(XY(40, 8), 0.25f)),
        weft_together(weft_jump_by(XY(9, 0), 30, 0.5f), weft_scale_by(XY(4, 1), 0.125f)),
        weft_move_to(XY(-5, 0), 0.125f), weft_repeat(2, weft_rotate_by(30, 0.0625f)))));
    weft_node_set_position(node, XY(3, 4));
    weft_affine seen[65];
    for (int i = 0; i <= 64; i++) {
        pass(i ? 1.0f / 32 : 0);
        seen[i] = weft_node_world_transform(node);
    }
    assert_near(seen[32].tx, -5);
    for (int i = 0; i < 32; i++) {
        assert_near(seen[64 - i].tx, seen[i].tx);
        assert_near(seen[64 - i].ty, seen[i].ty);
        assert_near(seen[64 - i].a, seen[i].a);
    }
}

TEST(a_reversed_target_is_where_it_comes_from)
{
    weft_node node =
        running(weft_reverse(weft_sequence(weft_move_to(XY(-100, 0), 1), weft_hide())));
    weft_node_set_position(node, XY(20, 0));
    weft_node_set_visible(node, false);
    pass(0);
    assert_true(weft_node_visible(node) && x_of(node) == -100);
    pass(1);
    assert_true(x_of(node) == 20);
}

TEST(repeats_neither_miscount_nor_lose_time)
{
    const int step_counts[] = {640, 10, 1, 600, 7};
    for (size_t i = 0; i < COUNT_OF(step_counts); i++) {
        int count = 0, instants = 0;
        running(weft_repeat(50, weft_sequence(weft_call(count_call, &count), weft_wait(0.02f))));
        running(weft_repeat(10, weft_call(count_call, &instants)));
        running(weft_repeat(0, weft_call(count_call, &instants)));
        weft_node mover = running(weft_repeat(WEFT_FOREVER, weft_move_by(XY(10, 0), 0.25f)));
        pass_in_steps(10, step_counts[i]);
        assert_int_equal(count, 50);
        assert_int_equal(instants, 10);
        assert_near(x_of(mover), 400);
    }
}

/* The node's transform at each call, in order. */
typedef struct call_log {
    int count;
    weft_affine seen[1024];
} call_log;

static void log_call(weft_node node, void *context)
{
    call_log *calls = context;
    assert_true(calls->count < (int)COUNT_OF(calls->seen));
    calls->seen[calls->count++] = weft_node_world_transform(node);
}

/* Durations are in eighths, so that many boundaries coincide. One branch at a time may move. */
static weft_action random_action(uint32_t *seed, int depth, bool moves, call_log *calls)
{
    float seconds = (float)random_below(seed, 5) / 8, amount = random_between(seed, -20, 20);
    weft_easing easing = random_below(seed, WEFT_EASE_IN_OUT_BOUNCE + 1);
    uint32_t choice = depth ? 5 + random_below(seed, 5) : random_below(seed, 5);
    weft_action first = depth ? random_action(seed, depth - 1, moves, calls) : weft_wait(seconds);
    if (choice == 0 && moves)
        return weft_ease(easing, weft_move_to(XY(amount, 3), seconds));
    if (choice == 1 && moves)
        return weft_jump_by(XY(amount, 0), 9, seconds);
    if (choice == 2)
        return weft_ease(easing, weft_rotate_by(amount, seconds));
    if (choice == 3)
        return weft_call(log_call, calls);
    if (choice == 5 || choice == 6)
        return weft_sequence(first, random_action(seed, depth - 1, moves, calls));
    if (choice == 7)
        return weft_together(first, random_action(seed, depth - 1, false, calls));
    return choice == 8 ? weft_repeat(3, first) : choice == 9 ? weft_reverse(first) : first;
}

TEST(random_actions_do_not_depend_on_the_step)
{
    static call_log stepped, whole;
    int calls = 0;
    for (uint32_t trial = 1; trial <= 300; trial++) {
        uint32_t seed = trial;
        weft_action action =
            weft_sequence(random_action(&seed, 3, true, &stepped), weft_call(log_call, &stepped));
        for (int cut = 0; cut < 2; cut++) {
            stepped.count = 0;
            weft_node node = running(action);
            for (int left = 1000; left > 0;) {
                int ticks =
                    cut ? 1 + (int)random_below(&seed, left < 40 ? (uint32_t)left : 40) : left;
                pass((float)ticks / 512);
                left -= ticks;
            }
            log_call(node, &stepped);
            weft_node_destroy(node);
            if (!cut)
                whole = stepped;
        }
        assert_int_equal(stepped.count, whole.count);
        for (int i = 0; i < stepped.count; i++, calls++) {
            assert_near(stepped.seen[i].tx, whole.seen[i].tx);
            assert_near(stepped.seen[i].ty, whole.seen[i].ty);
            assert_near(stepped.seen[i].b, whole.seen[i].b);
        }
    }
    assert_true(calls > 800);
}

#define assert_refused(action, text)                                                               \
    assert_fails(weft_node_run(root, action).id, WEFT_ERROR_ARGUMENT, text)

TEST(an_error_anywhere_is_reported_once_when_it_is_run)
{
    assert_refused(weft_sequence(weft_wait(1), weft_reverse(weft_wait(-1))), "not negative");
    assert_refused(weft_repeat(2, weft_move_by(XY(NAN, 0), 1)), "finite");
    assert_refused(weft_repeat(WEFT_FOREVER, weft_show()), "add a weft_wait()");
    assert_refused(weft_repeat(-2, weft_show()), "count");
    assert_refused(weft_reverse(weft_repeat(WEFT_FOREVER, weft_wait(1))), "no reverse");
    assert_refused(weft_reverse(weft_scale_by(XY(0, 1), 1)), "no reverse");
    assert_refused(weft_ease(99, weft_wait(1)), "WEFT_EASE_");
    assert_refused(weft_call(NULL, NULL), "function");
    assert_refused(weft_tween(NULL, 0, 1), "address");
    assert_refused(weft_move_along(&XY(0, 0), 1, 1), "from 2");
    assert_refused(weft_move_along(((weft_vec2[]){{0, 0}, {INFINITY, 0}}), 2, 1), "finite");
    assert_refused(weft_play_frames((weft_sheet){0}, "", 1), "sprite");
    assert_refused(weft_repeat(0, weft_wait(-1)), "not negative");
    assert_refused(weft_repeat(WEFT_FOREVER, (weft_action){0}), "add a weft_wait()");
    assert_refused(weft_sequence_of(NULL, 1), "NULL");
}

TEST(all_zeros_does_nothing)
{
    const weft_action zeros = {0};
    const weft_action actions[] = {zeros, weft_reverse(zeros), weft_repeat(3, zeros),
                                   weft_ease(WEFT_EASE_IN_QUAD, zeros),
                                   weft_together(zeros, zeros)};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        weft_run run = weft_node_run(root, actions[i]);
        assert_true(weft_run_is_active(run));
        pass(0);
        assert_false(weft_run_is_active(run));
    }
}

TEST(scaling_to_a_size_starts_from_the_scale_at_that_moment)
{
    weft_node node = running(weft_sequence(weft_wait(1), weft_scale_to(XY(4, -2), 1), weft_hide()));
    pass(0.5f);
    weft_node_set_scale(node, XY(2, 2));
    pass(1);
    assert_near(weft_node_scale(node).x, 3);
    assert_near(weft_node_scale(node).y, 0);
    pass(1);
    assert_true(weft_node_scale(node).y == -2 && !weft_node_visible(node));
}

TEST(a_closed_curve_has_no_corner_where_it_began)
{
    const weft_vec2 ring[] = {{100, 0}, {0, 100}, {-100, 0}, {0, -100}, {100, 0}};
    weft_node node = running(weft_move_along(ring, COUNT_OF(ring), 1));
    pass(0.005f);
    assert_true(y_of(node) > 2 && x_of(node) > 99.5f);
    pass(0.99f);
    assert_true(y_of(node) < -2 && x_of(node) > 99.5f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(each_property_passes_its_midpoint_and_ends_exactly),
        ENGINE_TEST(rotating_to_an_angle_takes_the_shorter_way),
        ENGINE_TEST(a_jump_peaks_at_its_height),
        ENGINE_TEST(relative_actions_add_to_each_other_and_to_the_game),
        ENGINE_TEST(a_curve_passes_through_its_points_at_an_even_speed),
        ENGINE_TEST(frames_play_forwards_and_backwards),
        ENGINE_TEST(easings_have_their_known_values),
        ENGINE_TEST(an_easing_reaches_the_parts_that_have_none),
        ENGINE_TEST(the_way_back_mirrors_the_way_there),
        ENGINE_TEST(a_reversed_target_is_where_it_comes_from),
        ENGINE_TEST(repeats_neither_miscount_nor_lose_time),
        ENGINE_TEST(random_actions_do_not_depend_on_the_step),
        ENGINE_TEST(an_error_anywhere_is_reported_once_when_it_is_run),
        ENGINE_TEST(all_zeros_does_nothing),
        ENGINE_TEST(scaling_to_a_size_starts_from_the_scale_at_that_moment),
        ENGINE_TEST(a_closed_curve_has_no_corner_where_it_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
