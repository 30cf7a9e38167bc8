/* Tracks, queues, fades, events and the ends of animations. */
#include "exports.h"

/* clang-format off */
#define MOVES(x0, x1) "'bones': {'root': {'translate': [{'x': " #x0 "}, {'time': 1, 'x': " #x1 "}]}}"
#define BULGES(by) "'attachments': {'default': {'s': {'m': {'deform': [{'vertices': [" #by "]}]}}}}"

static const char export[] =
    VERSION_4_2 ROOT_BONE
    "'slots': [{'name': 's', 'bone': 'root', 'attachment': 'm'}], "
    DEFAULT_SKIN("'s': {'m': {'type': 'mesh', 'path': 'white', 'uvs': [0,0, 1,0, 0,1], "
                             "'triangles': [0,1,2], 'vertices': [0,0, -9,0, -9,9]}}") ", "
    "'events': {'a': {}, 'c': {}, "
               "'b': {'int': 3, 'string': 'own', 'audio': 'b.ogg', 'volume': 0.5, 'balance': -1}}, "
    "'animations': {"
        "'slide': {" MOVES(0, 100) ", 'events': [{'name': 'a'}, "
                  "{'name': 'b', 'time': 0.5, 'float': 1.5}, {'name': 'c', 'time': 1}]}, "
        "'far': {" MOVES(200, 300) "}, "
        "'lift': {'bones': {'root': {'translatey': [{'value': 40}, {'time': 1, 'value': 40}]}}}, "
        "'spin': {'bones': {'root': {'rotate': [{'value': 170}, {'time': 1, 'value': 210}]}}}, "
        "'bulge': {" BULGES(10) "}, "
        "'swell': {" BULGES(30) "}}";
/* clang-format on */

static char event_log[512];

static void log_text(const char *text)
{
    size_t length = strlen(event_log);
    (void)snprintf(event_log + length, sizeof event_log - length, "%s", text);
}

static void on_event(weft_node node, const weft_skeleton_event *event, void *context)
{
    (void)node, (void)context;
    log_text(event->name);
}

static void log_end(weft_node node, void *context)
{
    (void)node, (void)context;
    log_text(".");
}

static weft_node start(weft_skeleton_play_desc play)
{
    weft_node node = make_skeleton(export);
    event_log[0] = '\0';
    assert_true(weft_skeleton_set_listener(node, on_event, NULL) &&
                weft_skeleton_play(node, &play));
    return node;
}

static weft_vec2 position_of(weft_node node)
{
    return weft_skeleton_bone(node, "root").position;
}

TEST(an_animation_holds_its_last_pose_and_finishes_once)
{
    weft_node node = start((weft_skeleton_play_desc){"slide", .finished = log_end});
    pass(0.25f);
    assert_near(position_of(node).x, 25);
    assert_false(weft_skeleton_track(node, 0).ended);
    pass(5);
    pass(5);
    assert_near(position_of(node).x, 100);
    assert_string_equal(event_log, "abc.");
    weft_track_info info = weft_skeleton_track(node, 0);
    assert_true(info.ended && info.time == 1 && info.duration == 1);
    assert_string_equal(info.animation, "slide");
    assert_null(weft_skeleton_track(node, 3).animation);
}

TEST(loops_and_events_do_not_depend_on_the_size_of_steps)
{
    for (int steps = 1; steps <= 40; steps++) {
        weft_node node =
            start((weft_skeleton_play_desc){"slide", .loop = true, .finished = log_end});
        for (int i = 0; i < steps; i++)
            pass(2.75f / (float)steps);
        assert_near(position_of(node).x, 75);
        assert_string_equal(event_log, "abc.abc.ab");
        weft_node_destroy(node);
    }
}

TEST(a_late_start_skips_earlier_events)
{
    weft_node node = start((weft_skeleton_play_desc){"slide", .loop = true, .start = 7.5f});
    assert_near(position_of(node).x, 50);
    pass(0.1f);
    assert_string_equal(event_log, "b");
}

static void check_values(weft_node node, const weft_skeleton_event *event, void *context)
{
    *(int *)context += 1;
    assert_near(position_of(node).x, 60);
    assert_string_equal(event->animation, "slide");
    assert_string_equal(event->text, "own");
    assert_string_equal(event->audio, "b.ogg");
    assert_true(event->track == 2 && event->time == 0.5f && event->integer == 3 &&
                event->number == 1.5f && event->volume == 0.5f && event->balance == -1);
}

TEST(an_event_carries_its_values_and_sees_the_new_pose)
{
    int calls = 0;
    weft_node node = start((weft_skeleton_play_desc){"slide", .track = 2, .start = 0.25f});
    weft_skeleton_set_listener(node, check_values, &calls);
    pass(0.35f);
    assert_int_equal(calls, 1);
}

TEST(speeds_multiply_and_zero_pauses)
{
    weft_node node = start((weft_skeleton_play_desc){"slide", .speed = 2});
    assert_near(weft_skeleton_speed(node), 1);
    assert_true(weft_skeleton_set_speed(node, 0.25f));
    assert_near(weft_skeleton_speed(node), 0.25f);
    pass(0.5f);
    assert_near(position_of(node).x, 25);
    assert_true(weft_skeleton_set_speed(node, 0));
    pass(1);
    assert_near(position_of(node).x, 25);
    assert_true(weft_skeleton_set_speed(node, 1));
    pass(0.1f);
    assert_near(position_of(node).x, 45);
}

TEST(a_queue_hands_over_the_rest_of_the_step)
{
    for (int steps = 1; steps <= 20; steps++) {
        weft_node node = start(
            (weft_skeleton_play_desc){"slide", .loop = true, .speed = 2, .finished = log_end});
        weft_skeleton_play(node,
                           &(weft_skeleton_play_desc){"lift", .queue = true, .finished = log_end});
        weft_skeleton_play(node, &(weft_skeleton_play_desc){"far", .queue = true});
        for (int i = 0; i < steps; i++)
            pass(1.75f / (float)steps);
        assert_near(position_of(node).x, 225);
        assert_string_equal(event_log, "abc..");
        weft_node_destroy(node);
    }
}

TEST(playing_at_once_empties_the_queue_and_an_ended_track_keeps_nothing_waiting)
{
    weft_node node = start((weft_skeleton_play_desc){"slide", .finished = log_end});
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"lift", .queue = true});
    weft_skeleton_play(node, &(weft_skeleton_play_desc){.animation = "far"});
    pass(3);
    assert_string_equal(weft_skeleton_track(node, 0).animation, "far");
    assert_string_equal(event_log, "");
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"lift", .queue = true});
    assert_near(position_of(node).y, -40);
    weft_node fresh = make_skeleton(export);
    weft_skeleton_play(fresh, &(weft_skeleton_play_desc){"far", .queue = true});
    assert_near(position_of(fresh).x, 200);
}

TEST(both_sides_of_a_fade_keep_running_but_only_the_new_one_fires_events)
{
    weft_node node = start((weft_skeleton_play_desc){"slide", .start = 0.25f});
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"far", .fade = 1});
    assert_near(position_of(node).x, 25);
    pass(0.5f);
    assert_near(position_of(node).x, (75 + 250) / 2.0f);
    assert_string_equal(event_log, "");
    /* A further fade starts from the mixture, with no jump. */
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"lift", .fade = 0.5f});
    assert_near(position_of(node).x, (75 + 250) / 2.0f);
    pass(0.5f);
    assert_true(position_of(node).x == 0 && position_of(node).y == -40);
}

TEST(any_number_of_fades_may_interrupt_each_other)
{
    weft_node node = start((weft_skeleton_play_desc){.animation = "slide"});
    for (int i = 0; i < 20; i++) {
        weft_skeleton_play(node, &(weft_skeleton_play_desc){i % 2 ? "far" : "lift", .fade = 1});
        pass(0.01f);
    }
    pass(1);
    assert_true(position_of(node).x == 300 && position_of(node).y == 0);
}

TEST(a_fade_keeps_its_direction_of_rotation)
{
    weft_node node = start((weft_skeleton_play_desc){"spin", .fade = 1});
    for (int i = 0; i < 5; i++)
        pass(0.1f);
    assert_near(weft_skeleton_bone(node, "root").rotation, -190 / 2.0f);
}

TEST(a_higher_track_overrides_only_what_it_has_keys_for)
{
    weft_node node = start((weft_skeleton_play_desc){"slide", .start = 1});
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"lift", .track = 5});
    assert_true(position_of(node).x == 100 && position_of(node).y == -40);
    weft_skeleton_play(node,
                       &(weft_skeleton_play_desc){"far", .track = 2, .start = 1, .weight = 0.25f});
    assert_near(position_of(node).x, 150);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){.track = 2, .fade = 1});
    pass(0.5f);
    assert_near(position_of(node).x, 125);
    pass(0.5f);
    assert_near(position_of(node).x, 100);
    assert_null(weft_skeleton_track(node, 2).animation);
}

static float bulge_of(weft_node node)
{
    return weft_node_bounds(node).width - 9;
}

TEST(deforms_blend_across_fades_and_tracks)
{
    weft_node node = start((weft_skeleton_play_desc){.animation = "bulge"});
    assert_near(bulge_of(node), 10);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"swell", .track = 1, .fade = 1});
    pass(0.25f);
    assert_near(bulge_of(node), 15);
    pass(1);
    assert_near(bulge_of(node), 30);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"swell", .track = 1, .weight = 0.5f});
    weft_skeleton_play(node, &(weft_skeleton_play_desc){.track = 0});
    assert_near(bulge_of(node), 15);
}

static void play_far(weft_node node, void *context)
{
    (void)context;
    weft_skeleton_play(node, &(weft_skeleton_play_desc){.animation = "far"});
}

static void destroy_on_event(weft_node node, const weft_skeleton_event *event, void *context)
{
    (void)context;
    weft_node_destroy(node);
    log_text(event->name);
}

TEST(a_callback_may_play_more_or_destroy_the_skeleton)
{
    weft_node node = start((weft_skeleton_play_desc){"lift", .finished = play_far});
    pass(1);
    pass(0.5f);
    assert_near(position_of(node).x, 250);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"slide", .finished = log_end});
    weft_skeleton_set_listener(node, destroy_on_event, NULL);
    pass(2);
    assert_string_equal(event_log, "a");
    assert_fails(weft_skeleton_set_speed(node, 1), WEFT_ERROR_HANDLE, "node");
}

static void log_and_play_far(weft_node node, void *context)
{
    log_text(context);
    play_far(node, NULL);
}

static void answer_b(weft_node node, const weft_skeleton_event *event, void *context)
{
    if (*event->name == 'b')
        assert_true(weft_skeleton_play(node, context));
}

TEST(finished_is_not_called_once_a_callback_has_interrupted_the_track)
{
    char mark[] = "!";
    weft_node node = start((weft_skeleton_play_desc){
        "lift", .loop = true, .finished = log_and_play_far, .context = mark});
    pass(3.5f);
    assert_string_equal(event_log, "!");

    /* Neither queueing nor playing on another track interrupts the animation. */
    weft_skeleton_play_desc answers[] = {
        {.animation = "far"}, {"far", .queue = true}, {"far", .track = 1}};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        weft_node_destroy(node);
        node = start((weft_skeleton_play_desc){"slide", .finished = log_end});
        weft_skeleton_set_listener(node, answer_b, &answers[i]);
        pass(2);
        assert_string_equal(event_log, i ? "." : "");
    }
}

TEST(a_huge_step_ends)
{
    weft_node node = start((weft_skeleton_play_desc){"slide", .loop = true, .speed = 1e9f});
    pass(1e9f);
    assert_in_range(position_of(node).x, 0, 100);
}

TEST(bad_requests_are_refused_and_change_nothing)
{
    weft_node node = start((weft_skeleton_play_desc){.animation = "far"});
    assert_fails(weft_skeleton_play(node, &(weft_skeleton_play_desc){.animation = "slid"}),
                 WEFT_ERROR_NOT_FOUND, "did you mean \"slide\"");
    assert_fails(weft_skeleton_play(node, &(weft_skeleton_play_desc){"slide", .track = 16}),
                 WEFT_ERROR_ARGUMENT, "track 16");
    assert_fails(weft_skeleton_play(node, &(weft_skeleton_play_desc){"slide", .fade = NAN}),
                 WEFT_ERROR_ARGUMENT, "a fade");
    assert_fails(weft_skeleton_set_speed(node, -1), WEFT_ERROR_ARGUMENT, "a speed");
    assert_fails(weft_skeleton_set_speed(root, 1), WEFT_ERROR_ARGUMENT, "skeleton");
    assert_fails(
        weft_skeleton_create(root, &(weft_skeleton_desc){.file = "a.json", .skin = "x"}).id,
        WEFT_ERROR_NOT_FOUND, "no skin \"x\"");
    assert_fails(weft_skeleton_create(root, NULL).id, WEFT_ERROR_ARGUMENT, "needs a file");
    assert_false(weft_node_next_sibling(node).id);
    assert_near(position_of(node).x, 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(an_animation_holds_its_last_pose_and_finishes_once),
        ENGINE_TEST(loops_and_events_do_not_depend_on_the_size_of_steps),
        ENGINE_TEST(a_late_start_skips_earlier_events),
        ENGINE_TEST(an_event_carries_its_values_and_sees_the_new_pose),
        ENGINE_TEST(speeds_multiply_and_zero_pauses),
        ENGINE_TEST(a_queue_hands_over_the_rest_of_the_step),
        ENGINE_TEST(playing_at_once_empties_the_queue_and_an_ended_track_keeps_nothing_waiting),
        ENGINE_TEST(both_sides_of_a_fade_keep_running_but_only_the_new_one_fires_events),
        ENGINE_TEST(any_number_of_fades_may_interrupt_each_other),
        ENGINE_TEST(a_fade_keeps_its_direction_of_rotation),
        ENGINE_TEST(a_higher_track_overrides_only_what_it_has_keys_for),
        ENGINE_TEST(deforms_blend_across_fades_and_tracks),
        ENGINE_TEST(a_callback_may_play_more_or_destroy_the_skeleton),
        ENGINE_TEST(finished_is_not_called_once_a_callback_has_interrupted_the_track),
        ENGINE_TEST(a_huge_step_ends),
        ENGINE_TEST(bad_requests_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
