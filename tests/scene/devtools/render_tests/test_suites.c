/* Suites of cases and scene files, and the checkpoints of recordings. */
#include <weft/test.h>

#include "support.h"

#include <unistd.h>

static weft_color paint;
static char results[8192];

static bool exists(const char *name)
{
    return access(scratch_path(name), F_OK) == 0;
}

static void write_text(const char *name, const char *text)
{
    write_scratch(name, text, strlen(text));
}

static bool file_has(const char *name, const char *text)
{
    char *bytes = read_whole_file(scratch_path(name), &(size_t){0});
    bool has = strstr(bytes, text) != NULL;
    free(bytes);
    return has;
}

static void note_result(const weft_test_result *result, void *context)
{
    (void)context;
    size_t length = strlen(results);
    (void)snprintf(results + length, sizeof results - length, "[%s: %s%s]", result->name,
                   result->outdated ? "outdated"
                   : result->passed ? "ok"
                                    : "",
                   result->message);
}

static bool run(const weft_test_case *cases, bool update)
{
    char folder[1024], report[1024], junit[1024];
    (void)snprintf(folder, sizeof folder, "%s", scratch_path(""));
    (void)snprintf(report, sizeof report, "%s", scratch_path("report.html"));
    (void)snprintf(junit, sizeof junit, "%s", scratch_path("report.xml"));
    results[0] = '\0';
    bool passed = weft_test_scenes(&(weft_suite_desc){
        folder, .report = report, .junit = junit, .update = update, .on_result = note_result,
        .cases = cases, .engine = {.width = 8, .height = 8}});
    assert_int_equal(forgive_failures() == 0, passed);
    return passed;
}

static bool paints(weft_engine own)
{
    add_rect(weft_scene_root(own), (weft_rect){0, 0, 4, 4}, paint);
    return weft_test_step(own, 0) &&
           weft_test_image(own, &(weft_reference_desc){.path = scratch_path("paint.png")});
}

static bool ignores_a_failed_check(weft_engine own)
{
    WEFT_EXPECT(weft_engine_size(own).x < 8);
    return true;
}

static bool ignores_a_check_of_no_frame(weft_engine own)
{
    weft_test_budget(own, 1, 0);
    return true;
}

static bool gives_up(weft_engine own)
{
    return !own.id;
}

static bool lacks_a_file(weft_engine own)
{
    return weft_scene_load(own, "absent.json");
}

TEST(cases_and_scenes_share_one_update_and_one_report)
{
    const weft_test_case cases[] = {{"<paints>", paints}, {0}};
    const weft_test_case with_failure[] = {{"<paints>", paints}, {"gives up", gives_up}, {0}};
    write_text("box.scene.json", "{\"weft\": 1, \"size\": [8, 8]}");
    paint = RED;
    assert_false(run(cases, false));
    assert_true(exists("paint.actual.png") && exists("box.actual.png"));
    assert_false(run(with_failure, true));
    assert_true(!exists("paint.png") && !exists("box.png"));
    assert_true(run(cases, true));
    assert_string_equal(results, "[box: outdated][<paints>: outdated]");
    assert_true(run(cases, false) && !exists("paint.actual.png"));

    paint = BLUE;
    assert_false(run(cases, false));
    assert_non_null(strstr(results, "[box: ok][<paints>: "));
    assert_true(file_has("report.xml", "tests=\"2\" failures=\"1\""));
    assert_true(file_has("report.xml", "name=\"&lt;paints&gt;\""));
    assert_true(file_has("report.xml", "drawn by rect#0 (16)"));
    assert_true(file_has("report.html", "\"names\":{\"2\":\"rect#0\"}"));
    assert_true(!file_has("report.html", "<paints>") &&
                remove(scratch_path("box.scene.json")) == 0);
}

TEST(a_case_that_fails_says_why)
{
    const weft_test_case cases[] = {
        {"a", ignores_a_failed_check}, {"b", gives_up}, {"c", lacks_a_file}, {0}};
    assert_false(run(cases, false));
    assert_non_null(strstr(results, "[a: test_suites.c:"));
    assert_non_null(strstr(results, ": expected weft_engine_size(own).x < 8][b: it returned false]"
                                    "[c: absent.json: no such file"));
    assert_false(run((const weft_test_case[]){{"d", ignores_a_check_of_no_frame}, {0}}, false));
    assert_non_null(strstr(results, "drawn"));
    assert_false(run((const weft_test_case[]){{"empty", NULL}, {0}}, false));
}

static void walk(weft_node node, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    if (weft_input_held(engine, "d"))
        weft_node_set_position(node, (weft_vec2){weft_node_position(node).x + 1, 0});
}

static weft_node start_walker(const char *recording)
{
    for (weft_node child; (child = weft_node_first_child(root)).id;)
        weft_node_destroy(child);
    assert_true(!recording || weft_replay_play(engine, scratch_path(recording)));
    weft_node walker = add_rect(root, (weft_rect){0, 0, 32, 32}, RED);
    weft_node_set_update(walker, walk);
    return walker;
}

static void assert_walker_at(const char *reference, int x)
{
    weft_image image = weft_image_load(scratch_path(reference));
    assert_pixel(image, x, 0, RED);
    assert_pixel(image, x - 1, 0, CLEAR);
    weft_image_destroy(image);
}

TEST(a_checkpoint_is_the_frame_at_which_it_was_recorded)
{
    assert_true(weft_replay_checkpoint(engine, "ignored"));
    assert_true(weft_replay_record(engine, scratch_path("walk.txt")));
    start_walker(NULL);
    assert_true(weft_input_set(engine, "d", 1) && weft_test_wait(engine, 5 / 60.0));
    assert_true(weft_replay_checkpoint(engine, "five") && weft_test_wait(engine, 4 / 60.0));
    assert_true(weft_replay_checkpoint(engine, "nine") && weft_replay_checkpoint(engine, "again"));
    assert_fails(weft_replay_checkpoint(engine, "NINE"), WEFT_ERROR_ARGUMENT, "two checkpoints");
    assert_fails(weft_replay_checkpoint(engine, "../up"), WEFT_ERROR_ARGUMENT, "ASCII letters");
    assert_true(weft_test_wait(engine, 2 / 60.0) && weft_replay_stop(engine));

    weft_node walker = start_walker("walk.txt");
    assert_true(weft_test_replay(engine, &(weft_reference_desc){.update = true}));
    assert_near(weft_node_position(walker).x, 11);
    assert_walker_at("walk.five.png", 5);
    assert_walker_at("walk.nine.png", 9);
    assert_walker_at("walk.again.png", 9);
    start_walker("walk.txt");
    assert_true(weft_test_replay(engine, NULL));
    assert_fails(weft_test_replay(engine, NULL), WEFT_ERROR_STATE,
                 "passed the checkpoint \"five\"");

    weft_node_set_color(start_walker("walk.txt"), BLUE);
    assert_false(weft_test_replay(engine, NULL));
    assert_int_equal(forgive_failures(), 3);
}

static void slide_away(weft_node node, float seconds, void *user_data)
{
    (void)node, (void)seconds, (void)user_data;
    if (weft_input_held(engine, "d"))
        weft_stage_replace(
            engine, &(weft_stage_desc){.transition = WEFT_TRANSITION_SLIDE_LEFT, .seconds = 60});
}

TEST(a_checkpoint_in_a_transition_shows_the_scene_that_is_leaving)
{
    write_text("slide.txt", "weft-input 1\nstep 1/60 5\npress d\nstep 1/60 9\ncheckpoint a\n");
    assert_true(weft_replay_play(engine, scratch_path("slide.txt")));
    weft_node_set_update(add_rect(weft_stage_push(engine, NULL), (weft_rect){0, 0, 32, 32}, RED),
                         slide_away);
    assert_true(weft_test_replay(engine, &(weft_reference_desc){.update = true}));
    assert_true(weft_stage_is_in_transition(engine));
    weft_image image = weft_image_load(scratch_path("slide.a.png"));
    assert_pixel(image, 8, 8, RED);
    weft_image_destroy(image);
}

static bool plays(const char *lines)
{
    char text[256];
    (void)snprintf(text, sizeof text, "weft-input 1\nstep 1/60 9\n%s", lines);
    write_text("still.txt", text);
    return weft_replay_play(engine, scratch_path("still.txt")) && start_walker(NULL).id &&
           weft_test_replay(engine, &(weft_reference_desc){.update = true});
}

TEST(a_checkpoint_has_a_budget)
{
    assert_fails(weft_test_replay(engine, NULL), WEFT_ERROR_STATE, "weft_replay_play()");
    assert_true(plays("checkpoint a max_draws 1 max_uploaded_bytes 0 max_overdraw 0.25 "
                      "max_texture_bytes 262144 # all just met"));
    assert_fails(plays("checkpoint a max_draws 0"), WEFT_ERROR_CHECK,
                 "checkpoint a: the frame took 1");
    assert_fails(plays("checkpoint a max_overdraw 0.24"), WEFT_ERROR_CHECK, "overdraw is 0.25");
    assert_fails(plays("checkpoint a max_texture_bytes 262143"), WEFT_ERROR_CHECK,
                 "take 262144 bytes");
    assert_fails(plays("checkpoint a max_draw 1"), WEFT_ERROR_FORMAT, "\"max_draws\"?");
    assert_fails(plays("checkpoint a max_draws"), WEFT_ERROR_FORMAT, "still.txt:3: the line ends");
    assert_fails(plays("checkpoint"), WEFT_ERROR_FORMAT, "a checkpoint's name");
    assert_fails(plays(""), WEFT_ERROR_STATE, "nothing to check");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(cases_and_scenes_share_one_update_and_one_report),
        PLAIN_TEST(a_case_that_fails_says_why),
        ENGINE_TEST(a_checkpoint_is_the_frame_at_which_it_was_recorded),
        ENGINE_TEST(a_checkpoint_in_a_transition_shows_the_scene_that_is_leaving),
        ENGINE_TEST(a_checkpoint_has_a_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
