/* The second promise: files of every released version open whole. samples/ has a folder for each
 * version of each format, and nothing in it may ever change. */
#include <weft/test.h>

#include "support.h"

/* Each format's next version must be refused, so raising one fails here until it has a sample. */
enum {
    NEXT_VERSION = 2
};

static const char *sample(const char *name)
{
    char path[256];
    (void)snprintf(path, sizeof path, "tests/promises/samples/%s", name);
    return source_path(path);
}

static void write_next_version(const char *name, const char *format)
{
    char text[128];
    int length = snprintf(text, sizeof text, format, NEXT_VERSION);
    write_scratch(name, text, (size_t)length);
}

static void assert_scene_matches(const char *name)
{
    assert_true(weft_test_scenes(&(weft_suite_desc){sample("scene-1"), name, .tolerance = {3, 0},
                                                    .failures = scratch_path("")}));
    assert_string_equal(warnings(), "");
}

TEST(scenes_of_version_1_match_their_reference_images)
{
    assert_scene_matches("all");
    assert_scene_matches("cameras");
    if (HAS_SKELETONS)
        assert_scene_matches("skeletons");

    write_next_version("next.json", "{\"weft\": %d}");
    assert_fails(weft_scene_load(engine, scratch_path("next.json")), WEFT_ERROR_UNSUPPORTED,
                 "version 2");
}

TEST(a_save_of_version_1_keeps_its_values)
{
    size_t size;
    char *text = read_whole_file(sample("save-1/game.json"), &size);
    write_scratch("game.json", text, size);
    free(text);
    weft_save save =
        weft_save_open(engine, &(weft_save_desc){"game", .version = 3, .folder = scratch_path("")});
    assert_near((float)weft_save_number(save, "best", 0), 1200.5f);
    assert_string_equal(weft_save_text(save, "name", ""), "Zoë");
    assert_int_equal(weft_save_version(save), 2);

    write_next_version("next.json", "{\"weft_save\": %d}");
    assert_fails(weft_save_open(engine, &(weft_save_desc){"next", .folder = scratch_path("")}).id,
                 WEFT_ERROR_UNSUPPORTED, "2");
}

TEST(a_recording_of_version_1_replays)
{
    weft_random stream = {42};
    assert_true(weft_replay_play(engine, sample("recording-1/all.txt")));
    assert_int_equal(weft_replay_remaining(engine), 32);
    for (int i = 0; i < 31; i++)
        assert_true(weft_director_update(engine, 0));
    assert_near(weft_director_random(engine), weft_random_float(&stream, 0, 1));
    assert_near((float)weft_director_time(engine), 0.75f);
    assert_true(weft_engine_size(engine).x == 200 && weft_engine_density(engine) == 2);
    assert_true(weft_input_held(engine, "arrow_right") && weft_input_connected(engine, 1));
    assert_near(weft_input_value(engine, "stick_left"), 0.75f);
    assert_near(weft_input_pointer(engine, 0).x, 12.5f);
    assert_int_equal(weft_input_event_at(engine, 0)->type, WEFT_INPUT_REPEAT);
    assert_string_equal(weft_input_event_at(engine, 1)->text, "Zoë");
    assert_near(weft_input_event_at(engine, 3)->wheel.y, -1);
    assert_true(weft_director_update(engine, 0));
    assert_true(weft_input_released(engine, "arrow_right") && !weft_input_connected(engine, 1));

    write_next_version("next.txt", "weft-input %d\n");
    assert_fails(weft_replay_play(engine, scratch_path("next.txt")), WEFT_ERROR_UNSUPPORTED, "2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(scenes_of_version_1_match_their_reference_images),
        ENGINE_TEST(a_save_of_version_1_keeps_its_values),
        ENGINE_TEST(a_recording_of_version_1_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
