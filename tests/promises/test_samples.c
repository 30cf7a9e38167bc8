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

static void assert_scene_matches(const char *name, weft_tolerance tolerance)
{
    assert_true(weft_test_scenes(&(weft_suite_desc){sample("scene-1"), name, .tolerance = tolerance,
                                                    .failures = scratch_path("")}));
    assert_string_equal(warnings(), "");
}

TEST(scenes_of_version_1_match_their_reference_images)
{
    assert_scene_matches("cameras", (weft_tolerance){.channel = 3, .pixels = 0});
    /* Since 0.2.0 the edge of a region takes nothing from the texels around it. */
    if (HAS_SKELETONS)
        assert_scene_matches("skeletons", (weft_tolerance){.channel = 4, .pixels = 0});

    write_next_version("next.json", "{\"weft\": %d}");
    assert_fails(weft_scene_load(engine, scratch_path("next.json")), WEFT_ERROR_UNSUPPORTED,
                 "version 2");
}

/* Since 0.2.0 the shadows of the "f" and the "t" in "Weft 42" do not darken each other. */
static void lighten_overlap_of_shadows(weft_image expected, weft_image actual)
{
    size_t i = 88 * (size_t)actual.width + 208;
    assert_in_range(actual.pixels[i].b - expected.pixels[i].b, 4, 8);
    expected.pixels[i] = actual.pixels[i];
}

/* Draws all.scene.json as its "test" key asks, and counts the pixels that differ from its
 * reference. */
static int wrong_pixels_of_all(const weft_rect *ignored)
{
    assert_true(weft_scene_load(engine, sample("scene-1/all.scene.json")) &&
                weft_test_wait(engine, 0.25));
    assert_true(draw()->draw_calls <= 200);
    assert_string_equal(warnings(), "");
    weft_image expected = weft_image_load(sample("scene-1/all.png")), actual = picture();
    lighten_overlap_of_shadows(expected, actual);
    for (int y = 0; ignored && y < (int)ignored->height; y++) {
        size_t first = (size_t)((int)ignored->y + y) * (size_t)actual.width + (size_t)ignored->x;
        memcpy(expected.pixels + first, actual.pixels + first,
               (size_t)ignored->width * sizeof(weft_color));
    }
    weft_comparison result =
        weft_image_compare(expected, actual, (weft_tolerance){.channel = 3, .pixels = 0}, NULL);
    weft_image_destroy(expected);
    return result.wrong_pixels;
}

/* Masks have had smooth edges since 0.2.0, so only the rim of the scene's round mask may differ. */
TEST(the_scene_of_every_key_differs_only_where_the_changelog_says)
{
    assert_int_equal(wrong_pixels_of_all(&(weft_rect){372, 4, 40, 40}), 0);
}

TEST(the_scene_of_every_key_matches_whole_after_the_upgrade_step)
{
    size_t size;
    char *text = read_whole_file(sample("scene-1/all.scene.json"), &size);
    const char *mask = strstr(text, "\"mask\": {\"type\": \"shape\"");
    assert_non_null(mask);
    static char upgraded[1 << 16];
    int length = snprintf(upgraded, sizeof upgraded, "%.*s\"cutoff\": 0.5, %s", (int)(mask - text),
                          text, mask);
    free(text);
    assert_true(length < (int)sizeof upgraded);
    mount_text(sample("scene-1/all.scene.json"), upgraded);
    assert_int_equal(wrong_pixels_of_all(NULL), 0);
}

/* Only the stored tolerance map lets a whole column change sides. */
TEST(a_tolerance_map_and_a_checkpoint_are_read)
{
    assert_true(
        weft_test_scenes(&(weft_suite_desc){sample("reference-2"), .failures = scratch_path("")}));
    assert_true(weft_replay_play(engine, sample("reference-2/checkpoints.txt")) &&
                weft_scene_load(engine, sample("reference-2/edges.scene.json")) &&
                weft_test_replay(engine, &(weft_reference_desc){.failures = scratch_path("")}));
    assert_true(weft_node_set_position(weft_node_first_child(root), (weft_vec2){8.6f, 8.5f}));
    draw();
    assert_true(weft_image_save(picture(), scratch_path("bare.png")));
    weft_comparison result =
        weft_image_compare_files(sample("reference-2/edges.png"), scratch_path("bare.png"),
                                 (weft_tolerance){.portable = true}, NULL);
    assert_true(result.matches && result.greatest > 100);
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
        ENGINE_TEST(the_scene_of_every_key_differs_only_where_the_changelog_says),
        ENGINE_TEST(the_scene_of_every_key_matches_whole_after_the_upgrade_step),
        ENGINE_TEST(scenes_of_version_1_match_their_reference_images),
        ENGINE_TEST(a_tolerance_map_and_a_checkpoint_are_read),
        ENGINE_TEST(a_save_of_version_1_keeps_its_values),
        ENGINE_TEST(a_recording_of_version_1_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
