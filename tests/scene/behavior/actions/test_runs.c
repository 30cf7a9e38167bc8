/* The life of a run: timers, cancelling, callbacks that change things, and memory. */
#include "timing.h"

TEST(timers_make_every_call_that_fell_due)
{
    int once = 0, ticks = 0;
    weft_run first = weft_node_after(root, 0.5f, count_call, &once);
    weft_run ticker = weft_node_every(root, 0.1f, count_call, &ticks);
    pass_in_steps(29.0f / 60, 29);
    assert_true(once == 0 && ticks == 4 && weft_run_is_active(first));
    pass(1.0f / 60);
    assert_true(once == 1 && ticks == 5 && !weft_run_is_active(first));
    pass(2);
    assert_true(weft_run_cancel(ticker));
    pass(2);
    assert_true(once == 1 && ticks == 25);
}

TEST(cancelling_stops_only_what_it_names)
{
    weft_node a = add_group(root), b = add_group(root);
    weft_run runs[3];
    for (int i = 0; i < 3; i++)
        runs[i] = weft_node_run(a, weft_move_by(XY(10, 0), 10));
    weft_node_run(b, weft_move_by(XY(10, 0), 10));
    pass(1);
    assert_true(weft_run_cancel(runs[1]));
    assert_false(weft_run_cancel(runs[1]) || weft_run_cancel((weft_run){0}));
    assert_false(weft_run_cancel((weft_run){a.id}));
    pass(1);
    assert_true(weft_node_cancel_runs(a));
    pass(1);
    assert_near(x_of(a), 5);
    assert_near(x_of(b), 3);
    assert_false(weft_run_is_active(runs[0]) || weft_run_is_active(runs[2]));
}

TEST(a_run_ends_with_its_node_and_leaves_the_next_in_its_slot_alone)
{
    int calls = 0;
    weft_node old = add_group(root);
    weft_run run = weft_node_after(old, 1, count_call, &calls);
    weft_node_run(old, weft_move_by(XY(10, 0), 1));
    weft_node_destroy(old);
    assert_false(weft_run_is_active(run));
    weft_node successor = add_group(root);
    weft_run own = weft_node_run(successor, weft_wait(9));
    pass(2);
    assert_true(calls == 0 && x_of(successor) == 0 && weft_run_is_active(own));
    weft_node_cancel_runs(successor);
    assert_false(weft_run_is_active(own));
    assert_fails(weft_node_run(old, weft_wait(1)).id, WEFT_ERROR_HANDLE, "node");
}

typedef enum tree_edit {
    DESTROY_A,
    DESTROY_B,
    DESTROY_PARENT,
    ADD_D,
    CHANGE_Z,
    TREE_EDITS
} tree_edit;
typedef enum hook {
    UPDATE,
    FIXED_UPDATE,
    TWEEN,
    TWEEN_END,
    HOOKS
} hook;

static struct {
    tree_edit tree_edit;
    hook hook;
    weft_node parent, nodes[4];
    int calls[4];
} fixture;

static void add_node(int number);

static void count_and_edit(weft_node node, void *calls)
{
    if (++*(int *)calls > 1 || calls != &fixture.calls[0])
        return;
    if (fixture.tree_edit == ADD_D)
        add_node(3);
    else if (fixture.tree_edit == CHANGE_Z)
        weft_node_set_z(fixture.nodes[2], -1);
    else
        weft_node_destroy(fixture.tree_edit == DESTROY_A   ? node
                          : fixture.tree_edit == DESTROY_B ? fixture.nodes[1]
                                                           : fixture.parent);
}

static void on_update(weft_node node, float value, void *calls)
{
    if (value > 0)
        count_and_edit(node, calls);
}

static void add_node(int number)
{
    int *calls = &fixture.calls[number];
    weft_node node = weft_node_create(fixture.parent, &(weft_node_desc){.user_data = calls});
    fixture.nodes[number] = node;
    if (fixture.hook == UPDATE)
        weft_node_set_update(node, on_update);
    else if (fixture.hook == FIXED_UPDATE)
        weft_node_set_fixed_update(node, on_update);
    else if (fixture.hook == TWEEN)
        weft_node_run(node, weft_together(weft_tween_with(on_update, calls, 0, 1, 9),
                                          weft_move_by(XY(1, 0), 9)));
    else
        weft_node_run(node, weft_repeat(2, weft_sequence(weft_fade_to(0, 1.0f / 60),
                                                         weft_call(count_and_edit, calls))));
}

TEST(any_callback_can_change_the_tree)
{
    static const int calls_in_two_steps[TREE_EDITS][4] = {
        {1, 2, 2, 0}, {2, 0, 2, 0}, {1, 0, 0, 0}, {2, 2, 2, 1}, {2, 2, 2, 0}};
    for (int trial = 0; trial < TREE_EDITS * HOOKS; trial++) {
        memset(&fixture, 0, sizeof fixture);
        fixture.tree_edit = (tree_edit)(trial % TREE_EDITS);
        fixture.hook = (hook)(trial / TREE_EDITS);
        fixture.parent = add_group(root);
        for (int i = 0; i < 3; i++)
            add_node(i);
        for (int i = 0; i < 2; i++)
            assert_true(weft_director_step(engine, 1.0f / 60));
        assert_memory_equal(fixture.calls, calls_in_two_steps[fixture.tree_edit],
                            sizeof fixture.calls);
        for (int i = 0; i < 3; i++)
            assert_int_equal(weft_node_exists(fixture.nodes[i]), fixture.calls[i] == 2);
        if (fixture.tree_edit != DESTROY_PARENT)
            weft_node_destroy(fixture.parent);
    }
}

static void start_over(weft_node node, void *count)
{
    ++*(int *)count;
    weft_node_cancel_runs(node);
    weft_node_run(node, weft_sequence(weft_move_by(XY(10, 0), 0.25f), weft_call(start_over, count),
                                      weft_destroy_self()));
}

TEST(a_run_begun_by_a_call_gets_the_rest_of_the_step)
{
    const int step_counts[] = {1, 3, 607};
    for (size_t i = 0; i < COUNT_OF(step_counts); i++) {
        int count = 0;
        weft_node node = add_group(root);
        weft_node_set_time_scale(node, 2);
        start_over(node, &count);
        pass_in_steps(5.05f, step_counts[i]);
        assert_near(x_of(node), 404);
        assert_int_equal(count, 41);
        weft_node_destroy(node);
    }
}

static void run_again_at_once(weft_node node, void *count)
{
    ++*(int *)count;
    weft_node_after(node, 0, run_again_at_once, count);
}

TEST(nothing_holds_a_step_for_ever)
{
    int count = 0, ticks = 0;
    run_again_at_once(root, &count);
    pass(1);
    pass(1);
    assert_int_equal(count, 1 + 2 * 9);
    weft_node_every(root, 0.001f, count_call, &ticks);
    pass(1e30f);
    assert_in_range(ticks, 1000000, 1100000);
}

static void spawn(weft_node parent, void *context)
{
    (void)context;
    const weft_vec2 points[] = {{0, 0}, {5, 9}, {20, 0}};
    weft_node_run(add_group(parent), weft_sequence(weft_together(weft_move_along(points, 3, 0.1f),
                                                                 weft_fade_to(0, 0.1f)),
                                                   weft_destroy_self()));
}

TEST(short_actions_allocate_nothing_once_steady)
{
    weft_node_every(root, 0.0005f, spawn, NULL);
    pass_in_steps(1, 60);
    size_t calls = heap.calls;
    pass_in_steps(1, 60);
    assert_int_equal(heap.calls, calls);
    assert_true(weft_node_first_child(root).id);
}

TEST(running_out_of_memory_starts_nothing)
{
    const weft_vec2 points[] = {{0, 0}, {8, 0}};
    weft_node node = add_group(root);
    size_t failures = 0;
    for (weft_run run = {0}; !run.id; failures++) {
        heap.calls_until_failure = 1 + (failures > 0);
        run =
            weft_node_run(node, weft_sequence(weft_move_along(points, 2, 1), weft_rotate_by(5, 0)));
        heap.calls_until_failure = 0;
        assert_int_equal(forgive_failures(), !run.id);
    }
    pass(1);
    assert_true(failures > 3 && x_of(node) == 8 && weft_node_rotation(node) == 5);
}

TEST(a_repeat_in_which_no_time_passes_cannot_hold_the_frame)
{
    /* After so long a wait, one second is lost in rounding. */
    const weft_action actions[] = {
        weft_repeat(100000, weft_repeat(100000, weft_show())),
        weft_sequence(weft_wait(1e19f), weft_repeat(WEFT_FOREVER, weft_wait(1)))};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        weft_run run = weft_node_run(root, actions[i]);
        assert_true(weft_director_update(engine, 2e19f));
        assert_fails(weft_run_is_active(run), WEFT_ERROR_LIMIT, "with no time passing");
    }
}

TEST(a_rare_curve_among_many_other_runs_takes_its_memory_once)
{
    static const weft_vec2 points[100] = {{1, 1}};
    size_t steady_bytes = 0;
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 20; i++)
            weft_node_run(root, i == round / 2 ? weft_move_along(points, 100, 1) : weft_wait(1));
        pass(1);
        steady_bytes = round ? steady_bytes : heap.live_bytes;
        assert_int_equal(heap.live_bytes, steady_bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(timers_make_every_call_that_fell_due),
        ENGINE_TEST(cancelling_stops_only_what_it_names),
        ENGINE_TEST(a_run_ends_with_its_node_and_leaves_the_next_in_its_slot_alone),
        ENGINE_TEST(any_callback_can_change_the_tree),
        ENGINE_TEST(a_run_begun_by_a_call_gets_the_rest_of_the_step),
        ENGINE_TEST(nothing_holds_a_step_for_ever),
        ENGINE_TEST(short_actions_allocate_nothing_once_steady),
        ENGINE_TEST(running_out_of_memory_starts_nothing),
        ENGINE_TEST(a_repeat_in_which_no_time_passes_cannot_hold_the_frame),
        ENGINE_TEST(a_rare_curve_among_many_other_runs_takes_its_memory_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
