/* The frame loop, its events, and changing the tree from callbacks. */
#include "support.h"

#include <time.h>

static char journal[256];

static void note(const char *word)
{
    size_t length = strlen(journal);
    (void)snprintf(journal + length, sizeof journal - length, "%s ", word);
}

static void note_event(weft_engine source, void *word)
{
    assert_int_equal(source.id, engine.id);
    note(word);
}

static void note_update(weft_node node, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    note(weft_node_name(node));
}

static void note_draw(weft_node node, void *user_data)
{
    (void)node, (void)user_data;
    note("visit");
}

static weft_node add_updated(weft_node parent, const char *name, weft_update_fn update)
{
    weft_node node = add_rect(parent, (weft_rect){0, 0, 8, 8}, RED);
    assert_true(weft_node_set_name(node, name) && weft_node_set_update(node, update));
    return node;
}

static const char *step_journal(void)
{
    journal[0] = '\0';
    draw();
    return journal;
}

TEST(events_follow_update_visit_and_draw)
{
    static char words[][16] = {"updated", "visited", "drawn"};
    add_updated(root, "update", note_update);
    weft_node_create(root, &(weft_node_desc){.draw = note_draw});
    for (int event = WEFT_EVENT_AFTER_DRAW; event >= 0; event--)
        assert_true(
            weft_director_add_listener(engine, (weft_event)event, note_event, words[event]));
    assert_string_equal(step_journal(), "update updated visit visited drawn ");

    assert_true(
        weft_director_remove_listener(engine, WEFT_EVENT_AFTER_VISIT, note_event, words[1]));
    assert_string_equal(step_journal(), "update updated visit drawn ");
    assert_fails(
        weft_director_remove_listener(engine, WEFT_EVENT_AFTER_VISIT, note_event, words[1]),
        WEFT_ERROR_NOT_FOUND, "no such listener");
}

static void draw_blue_square(weft_engine source, void *context)
{
    (void)context;
    weft_quad quad = weft_quad_of_rect((weft_rect){0, 0, 4, 4}, BLUE);
    assert_true(weft_draw_quads(source, &(weft_quads_desc){.quads = &quad, .count = 1}));
}

TEST(commands_given_after_the_visit_lie_over_the_scene)
{
    weft_node_set_global_z(add_rect(root, (weft_rect){0, 0, 8, 8}, RED), 100);
    weft_director_add_listener(engine, WEFT_EVENT_AFTER_VISIT, draw_blue_square, NULL);
    assert_law_holds();
    assert_pixel(picture(), 1, 1, BLUE);
    assert_pixel(picture(), 6, 6, RED);
}

TEST(time_is_the_sum_of_the_steps)
{
    assert_true(weft_director_update(engine, 0.25f) && weft_director_step(engine, 0.5f));
    assert_true(weft_director_frame(engine));
    assert_near((float)weft_director_time(engine), 0.75f + 1.0f / 60);
    assert_fails(weft_director_step(engine, -1), WEFT_ERROR_ARGUMENT, "not negative");
    assert_fails(weft_director_step(engine, NAN), WEFT_ERROR_ARGUMENT, "finite");
    assert_true(weft_engine_quit(engine));
    assert_false(weft_director_frame(engine));
}

static weft_node family, a, b, c, d;
static int mischief;

static void meddle(weft_node node, float seconds, void *user_data)
{
    note_update(node, seconds, user_data);
    if (mischief == 3 && !d.id)
        d = add_updated(family, "D", note_update);
    else if (mischief == 4)
        assert_true(weft_node_set_z(c, -1));
    else if (mischief < 3 && weft_node_exists(b))
        assert_true(weft_node_destroy((weft_node[]){a, b, family}[mischief]));
}

/* cocos#8076 */
TEST(the_tree_can_change_inside_an_update)
{
    static const char *const expected[][2] = {{"A B C ", "B C "},
                                              {"A C ", "A C "},
                                              {"A ", ""},
                                              {"A B C ", "A B C D "},
                                              {"A B C ", "A B C "}};
    for (mischief = 0; mischief < 5; mischief++) {
        family = weft_node_create(root, NULL);
        a = add_updated(family, "A", meddle);
        b = add_updated(family, "B", note_update);
        c = add_updated(family, "C", note_update);
        d = (weft_node){0};
        assert_string_equal(step_journal(), expected[mischief][0]);
        assert_string_equal(step_journal(), expected[mischief][1]);
        assert_int_equal(weft_node_exists(a), mischief != 0 && mischief != 2);
        assert_int_equal(weft_node_exists(b), mischief != 1 && mischief != 2);
        assert_true(mischief == 2 || weft_node_destroy(family));
    }
}

static void destroy_family_and_breed(weft_node node, void *user_data)
{
    (void)node, (void)user_data;
    weft_node_destroy(family);
    note("drew");
    for (int i = 0; i < 2000; i++) /* enough to move every array */
        add_rect(root, (weft_rect){16, 16, 8, 8}, GREEN);
}

static void note_destroyed(void *user_data)
{
    (void)user_data;
    note("destroyed");
}

TEST(the_tree_can_change_inside_a_draw_function)
{
    for (int round = 0; round < 6; round++) {
        weft_renderer_set_batching(engine, (weft_batching)(round % 3));
        family = weft_node_create(root, NULL);
        weft_node_create(family, &(weft_node_desc){.draw = destroy_family_and_breed,
                                                   .destroy = note_destroyed,
                                                   .retained = round >= 3});
        add_rect(family, (weft_rect){0, 0, 8, 8}, RED);
        assert_string_equal(step_journal(), "drew destroyed ");
        assert_int_equal(draw()->commands, 2000);
        assert_pixel(picture(), 1, 1, CLEAR);
        assert_pixel(picture(), 17, 17, GREEN);
        while (weft_node_first_child(root).id)
            weft_node_destroy(weft_node_first_child(root));
    }
}

static void hand_a_to_b(weft_node node, void *user_data)
{
    (void)node, (void)user_data;
    assert_true(weft_node_set_parent(a, b));
}

TEST(a_node_that_changes_parent_during_the_visit_is_still_drawn)
{
    weft_node_create(root, &(weft_node_desc){.draw = hand_a_to_b});
    a = add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    b = weft_node_create(root, NULL);
    draw();
    assert_pixel(picture(), 1, 1, RED);
}

static void try_to_reenter(weft_engine source, void *context)
{
    ++*(int *)context;
    assert_fails(weft_director_step(source, 0), WEFT_ERROR_STATE, "inside a callback");
    assert_fails(weft_engine_destroy(source), WEFT_ERROR_STATE, "weft_engine_quit");
    assert_fails(weft_renderer_end(source), WEFT_ERROR_STATE, "no frame");
}

TEST(callbacks_cannot_step_or_destroy_their_engine)
{
    int calls = 0;
    for (int event = 0; event <= WEFT_EVENT_AFTER_DRAW; event++)
        weft_director_add_listener(engine, (weft_event)event, try_to_reenter, &calls);
    draw();
    assert_int_equal(calls, 3);
}

TEST(the_overlay_shows_but_is_not_counted)
{
    weft_engine_resize(engine, 256, 128);
    add_rect(root, (weft_rect){0, 0, 256, 128}, BLUE);
    weft_director_set_overlay(engine, true);
    draw();
    const weft_stats *stats = draw();
    assert_int_equal(stats->draw_calls, 1);
    assert_int_equal(stats->vertices, 4);
    assert_int_equal(stats->uploaded_bytes, 0);

    weft_image image = picture();
    int white = 0;
    for (int i = 0; i < image.width * image.height; i++)
        white += image.pixels[i].r == 255;
    assert_in_range(white, 500, 5000);
    assert_pixel(image, 0, 0, rgba(0, 0, 55, 255));
    assert_pixel(image, 255, 127, BLUE);
}

/* Its first frame shows a time of 0, and here the second takes over a millisecond. */
TEST(asking_for_the_overlay_again_does_not_restart_it)
{
    weft_engine_resize(engine, 256, 128);
    draw();
    weft_director_set_overlay(engine, true);
    draw();
    weft_image first = weft_renderer_read_pixels(engine);
    for (clock_t began = clock(); clock() - began < CLOCKS_PER_SEC / 1000;)
        continue;
    weft_director_set_overlay(engine, true);
    draw();
    assert_false(same_bytes(picture(), first));
    weft_image_destroy(first);
}

static void note_phase(weft_phase phase, void *context)
{
    (void)context;
    note(weft_phase_name(phase));
}

static void note_phase_end(weft_phase phase, double seconds, void *total)
{
    (void)phase;
    *(double *)total += seconds;
    note(seconds >= 0 ? "." : "negative");
}

TEST(the_profiler_brackets_every_phase)
{
    double total = 0;
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    weft_renderer_set_profiler(engine, (weft_profiler){note_phase, note_phase_end, &total});
    assert_string_equal(step_journal(), "update . visit . batch . upload . draw . ");
    assert_true(total > 0);
    weft_renderer_set_profiler(engine, (weft_profiler){0});
    assert_string_equal(step_journal(), "");
}

TEST(the_overlay_says_whether_it_is_shown)
{
    assert_false(weft_director_overlay(engine));
    assert_true(weft_director_set_overlay(engine, true) && weft_director_overlay(engine));
    assert_true(weft_director_set_overlay(engine, false) && !weft_director_overlay(engine));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_overlay_says_whether_it_is_shown),
        ENGINE_TEST(events_follow_update_visit_and_draw),
        ENGINE_TEST(commands_given_after_the_visit_lie_over_the_scene),
        ENGINE_TEST(time_is_the_sum_of_the_steps),
        ENGINE_TEST(the_tree_can_change_inside_an_update),
        ENGINE_TEST(the_tree_can_change_inside_a_draw_function),
        ENGINE_TEST(a_node_that_changes_parent_during_the_visit_is_still_drawn),
        ENGINE_TEST(callbacks_cannot_step_or_destroy_their_engine),
        ENGINE_TEST(the_overlay_shows_but_is_not_counted),
        ENGINE_TEST(asking_for_the_overlay_again_does_not_restart_it),
        ENGINE_TEST(the_profiler_brackets_every_phase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
