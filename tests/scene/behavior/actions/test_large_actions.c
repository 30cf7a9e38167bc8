/* Actions that outgrow a weft_action: their limits, and the table that holds their parts. */
#include "timing.h"

#include <SDL_stdinc.h>
#include <SDL_thread.h>

enum {
    LENGTH = 10000,
    TABLE_BLOCKS = 1 << 17
};

/* The table is the only memory that making an action asks SDL for. The tests run in order, and
 * the first ones rely on its being small. */
static SDL_realloc_func sdl_realloc;
static size_t table_bytes;
static bool table_cannot_grow;

static void *watch_realloc(void *memory, size_t size)
{
    table_bytes = table_cannot_grow ? table_bytes : size;
    return table_cannot_grow ? NULL : sdl_realloc(memory, size);
}

static void watch_table(bool watches)
{
    SDL_malloc_func allocate;
    SDL_calloc_func allocate_zeros;
    SDL_free_func release;
    SDL_GetOriginalMemoryFunctions(&allocate, &allocate_zeros, &sdl_realloc, &release);
    SDL_SetMemoryFunctions(allocate, allocate_zeros, watches ? watch_realloc : sdl_realloc,
                           release);
}

/* Moves to (1, y), (2, y) and so on, in a second each. */
static weft_action walk(int length, float y)
{
    weft_action action = {0};
    for (int i = 1; i <= length; i++)
        action = weft_sequence(action, weft_move_to(XY((float)i, y), 1));
    return action;
}

static weft_node running(weft_action action)
{
    weft_node node = add_group(root);
    assert_true(weft_node_run(node, action).id);
    return node;
}

TEST(a_dozen_parts_need_no_table)
{
    watch_table(true);
    weft_action action = walk(12, 0);
    watch_table(false);
    weft_node node = running(action);
    pass(12);
    assert_true(x_of(node) == 12 && table_bytes == 0);
}

TEST(a_table_that_cannot_grow_fails_the_run_and_keeps_what_it_has)
{
    weft_action kept = walk(40, 1);
    table_cannot_grow = true;
    watch_table(true);
    weft_action lost = walk(LENGTH, 2);
    watch_table(false);
    table_cannot_grow = false;
    assert_fails(weft_node_run(root, lost).id, WEFT_ERROR_MEMORY, "large action");
    weft_node node = running(kept);
    pass(40);
    assert_true(x_of(node) == 40);
}

TEST(a_sequence_built_in_a_loop_takes_linear_memory_once)
{
    watch_table(true);
    weft_action action = walk(LENGTH, 3);
    for (int i = 0; i < 5; i++)
        walk(LENGTH, 3);
    watch_table(false);
    assert_in_range(table_bytes, 10 * LENGTH, 50 * LENGTH);

    size_t before = heap.live_bytes;
    weft_node node = running(action);
    assert_in_range(heap.live_bytes - before, 64 * LENGTH, 66 * LENGTH);
    for (int i = 1; i <= LENGTH; i++) {
        pass(1);
        assert_true(x_of(node) == (float)i);
    }
    assert_true(heap.live_bytes < before + 20000);
}

TEST(long_actions_can_be_built_in_any_way)
{
    static weft_action moves[LENGTH];
    weft_action prepended = {0}, together = {0}, eased = {0};
    for (int i = 0; i < LENGTH; i++) {
        moves[i] = weft_move_to(XY((float)i + 1, 0), 1);
        prepended = weft_sequence(weft_move_to(XY((float)(LENGTH - i), 0), 1), prepended);
        together = weft_together(together, weft_move_by(XY(1, 0), 1));
        eased = weft_ease(WEFT_EASE_IN_QUAD, weft_sequence(eased, moves[i]));
    }
    const weft_node nodes[] = {running(weft_sequence_of(moves, LENGTH)), running(prepended),
                               running(together), running(eased)};
    pass(7000.5f);
    assert_true(x_of(nodes[0]) == 7000.5f && x_of(nodes[1]) == 7000.5f);
    assert_true(x_of(nodes[2]) == LENGTH && x_of(nodes[3]) == 7000.25f);
}

TEST(a_long_action_returns_the_way_it_went)
{
    static float values[LENGTH];
    weft_action action = walk(LENGTH, 0);
    for (int i = 0; i < LENGTH; i++) {
        values[i] = (float)i;
        action = weft_sequence(action, weft_tween(&values[i], -1, 0));
    }
    weft_node node = running(weft_there_and_back(action));
    pass(LENGTH + 2500.5f);
    assert_true(x_of(node) == LENGTH - 2500.5f);
    for (int i = 0; i < LENGTH; i++)
        assert_true(values[i] == (float)i);
}

TEST(children_of_every_size_fit)
{
    for (int size = 0; size < 220; size++) {
        weft_action shows[220];
        for (int i = 0; i < size; i++)
            shows[i] = weft_show();
        weft_action move = weft_move_by(XY(1, 0), 1);
        weft_action child = weft_sequence(weft_sequence_of(shows, (size_t)size), move);
        weft_node node = running(weft_sequence(child, weft_repeat(2, child), move, child));
        pass(5);
        assert_true(x_of(node) == 5);
    }
}

static weft_action nested(int depth)
{
    weft_action action = weft_move_by(XY(1, 0), 1);
    for (int i = 0; i < depth; i++)
        action = i % 2 ? weft_together(action, weft_show()) : weft_repeat(1, action);
    return action;
}

TEST(depth_is_limited)
{
    weft_node node = running(nested(1000));
    pass(1);
    assert_true(x_of(node) == 1);
    assert_fails(weft_node_run(root, nested(1001)).id, WEFT_ERROR_LIMIT, "at most 1000 deep");
    assert_fails(weft_node_run(root, nested(200000)).id, WEFT_ERROR_LIMIT, "at most 1000 deep");
}

TEST(size_is_limited)
{
    weft_action *calls = malloc(250000 * sizeof *calls);
    assert_non_null(calls);
    float point = 0;
    for (int i = 0; i < 250000; i++)
        calls[i] = weft_tween(&point, (float)i, 0);
    running(weft_sequence_of(calls, 249999));
    pass(0);
    assert_true(point == 249998);
    assert_fails(weft_node_run(root, weft_sequence_of(calls, 250000)).id, WEFT_ERROR_LIMIT,
                 "250000 parts");
    free(calls);

    weft_action doubled = {0};
    for (int i = 0; i < 100; i++)
        doubled = weft_sequence(doubled, doubled);
    assert_fails(weft_node_run(root, doubled).id, WEFT_ERROR_LIMIT, "250000 parts");
}

TEST(running_out_of_memory_at_any_point_starts_nothing)
{
    const weft_action action =
        weft_there_and_back(weft_together(walk(3000, 4), weft_fade_to(0, 1)));
    weft_node node = running(weft_wait(1));
    size_t failures = 0;
    for (weft_run run = {0}; !run.id;) {
        heap.calls_until_failure = ++failures;
        run = weft_node_run(node, action);
        heap.calls_until_failure = 0;
        assert_int_equal(forgive_failures(), !run.id);
    }
    pass(5999);
    assert_true(failures > 10 && x_of(node) == 1);
}

static int make_walks(void *result)
{
    for (int i = 0; i < 200; i++)
        *(weft_action *)result = walk(200, (float)i);
    return 0;
}

TEST(threads_can_make_actions_at_once)
{
    weft_action made[3];
    SDL_Thread *threads[COUNT_OF(made)];
    for (size_t i = 0; i < COUNT_OF(made); i++)
        threads[i] = SDL_CreateThread(make_walks, "actions", &made[i]);
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        SDL_WaitThread(threads[i], NULL);
        weft_node node = running(made[i]);
        pass(200);
        assert_true(x_of(node) == 200 && y_of(node) == 199);
    }
}

TEST(the_table_is_bounded_and_evicts_the_least_recently_used)
{
    const weft_action unused = walk(40, -1), used = walk(40, -2);
    weft_node started = running(unused), other = add_group(root);
    watch_table(true);
    for (int i = 0; i < 2 * TABLE_BLOCKS; i++) {
        walk(16, (float)i);
        if (i % 10000 == 0)
            assert_true(weft_node_run(other, used).id);
    }
    watch_table(false);
    assert_in_range(table_bytes, 1, 28 << 20);
    assert_fails(weft_node_run(root, unused).id, WEFT_ERROR_LIMIT, "has expired");
    weft_node remade = running(walk(40, -1));
    pass(40);
    assert_true(x_of(started) == 40 && x_of(other) == 40 && x_of(remade) == 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_dozen_parts_need_no_table),
        ENGINE_TEST(a_table_that_cannot_grow_fails_the_run_and_keeps_what_it_has),
        ENGINE_TEST(a_sequence_built_in_a_loop_takes_linear_memory_once),
        ENGINE_TEST(long_actions_can_be_built_in_any_way),
        ENGINE_TEST(a_long_action_returns_the_way_it_went),
        ENGINE_TEST(children_of_every_size_fit),
        ENGINE_TEST(depth_is_limited),
        ENGINE_TEST(size_is_limited),
        ENGINE_TEST(running_out_of_memory_at_any_point_starts_nothing),
        ENGINE_TEST(threads_can_make_actions_at_once),
        ENGINE_TEST(the_table_is_bounded_and_evicts_the_least_recently_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
