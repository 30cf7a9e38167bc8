/* Seeded runs of random calls to the whole API. WEFT_TEST_SEEDS multiplies their number,
 * WEFT_TEST_SEED runs one alone, and WEFT_FUZZ_VERBOSE prints each call. The compiler orders the
 * draws for a call's arguments, so a seed repeats only under the same one. */
#include "calls.h"

enum {
    SEEDS = 8,
    TURNS = 1500,
    DEEPEST = 3,
    TURNS_IN_CALLBACKS = 40 /* for each outer turn */
};

static int countdown, depth, turns_left;
static size_t successes, refusals, nested_turns;

bool is_due(const char *call)
{
    if (countdown-- != 0)
        return false;
    if (getenv("WEFT_FUZZ_VERBOSE"))
        (void)fprintf(stderr, "%*s%.*s\n", 2 * depth, "", (int)strcspn(call, ","), call);
    return true;
}

void conclude(bool succeeded, const char *call)
{
    ++*(check_outcome(succeeded, call) ? &successes : &refusals);
}

void conclude_question(const char *call)
{
    int logged = forget_failures();
    note_failures(logged);
    conclude(!logged, call);
}

void conclude_step(bool succeeded, const char *call)
{
    note_failures(forget_failures() && !succeeded);
    conclude(succeeded, call);
}

static void run_lists(const call_list *lists)
{
    for (; *lists; lists++)
        (*lists)();
}

void take_turn(const call_list *lists)
{
    static const uint32_t moods[] = {0, 0, 0, 3, 10, 40};
    int outer_countdown = countdown, outer_failures = forget_failures();
    uint32_t outer_wildness = wildness;
    wildness = moods[random_below(&dice, COUNT_OF(moods))];
    depth++;
    /* A pass in which nothing falls due counts the calls. */
    countdown = -1;
    run_lists(lists);
    countdown = (int)random_below(&dice, (uint32_t)(-1 - countdown));
    run_lists(lists);
    depth--;
    countdown = outer_countdown;
    wildness = outer_wildness;
    note_failures(outer_failures);
}

static void take_any_turn(void)
{
    const call_list *const lists[] = {engine_calls, node_calls, content_calls, getter_calls};
    take_turn(lists[random_below(&dice, COUNT_OF(lists))]);
}

static weft_node called_for;

static void endings(void)
{
    DOES(weft_node_destroy(called_for));
    DOES(weft_node_set_parent(called_for, NODE));
    DOES(weft_node_destroy(NODE));
    /* The root stands in where a callback has no node, and may be of the other engine. */
    if (called_for.id != root.id && weft_node_exists(called_for))
        DOES(weft_engine_destroy(weft_node_engine(called_for)));
}

void call_back(weft_node node)
{
    static const call_list lists[] = {endings, NULL};
    while (depth < DEEPEST && turns_left > 0 && BOOL) {
        turns_left--;
        nested_turns++;
        called_for = node;
        if (one_in(12))
            take_turn(lists);
        else
            take_any_turn();
    }
}

void on_node(weft_node node, void *context)
{
    (void)context;
    call_back(node);
}

void on_update(weft_node node, float seconds, void *context)
{
    (void)seconds;
    on_node(node, context);
}

static void steps(void)
{
    /* A turn may have left a frame open. */
    STEPS(weft_renderer_end(engine));
    for (int i = 0; i < 3; i++)
        STEPS(weft_director_step(engine, 0.05f));
}

static void play(int turns)
{
    static const call_list lists[] = {steps, NULL};
    keep_handle(ENGINES, engine.id);
    root = weft_scene_root(engine);
    assert_true(weft_assets_set_folder(engine, source_path("tests/scenes")));
    for (int turn = 0; turn < turns; turn++) {
        turns_left = TURNS_IN_CALLBACKS;
        if (one_in(12))
            take_turn(lists);
        else
            take_any_turn();
    }
}

/* The first engine's handles are foreign to the second, and half way through they all go stale. */
static void run_seed(uint32_t seed)
{
    dice = seed;
    forget_handles();
    open_watched_engine();
    play(TURNS / 5);
    weft_engine first = engine;
    open_watched_engine();
    play(TURNS * 2 / 5);
    assert_true(weft_engine_destroy(first));
    forget_failures();
    play(TURNS * 2 / 5);
    close_watched_engine();
    forget_failures();
}

static uint32_t setting(const char *name, uint32_t otherwise)
{
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : otherwise;
}

TEST(any_call_succeeds_or_fails_with_one_message_and_nothing_leaks)
{
    uint32_t only = setting("WEFT_TEST_SEED", 0), last = SEEDS * setting("WEFT_TEST_SEEDS", 1);
    for (uint32_t seed = only ? only : 1; seed <= (only ? only : last); seed++) {
        print_message("# seed %u\n", seed);
        run_seed(seed);
    }
    print_message("# %zu calls succeeded and %zu failed; %zu were in callbacks\n", successes,
                  refusals, nested_turns);
    assert_true(successes > refusals && refusals > successes / 20 && nested_turns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_call_succeeds_or_fails_with_one_message_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
