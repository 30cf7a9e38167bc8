/* The checks of <weft/test.h>: each holds when it should, and fails when it should. */
#include <weft/test.h>

#include "support.h"

#include <unistd.h>

static bool exists(const char *name)
{
    return access(scratch_path(name), F_OK) == 0;
}

static weft_comparison compare_pixels(weft_color a, weft_color b, int channel)
{
    return weft_image_compare((weft_image){1, 1, &a}, (weft_image){1, 1, &b},
                              (weft_tolerance){.channel = channel}, NULL);
}

TEST(tolerance_is_by_channel_and_by_count)
{
    weft_color expected[] = {BLACK, BLACK, BLACK, BLACK};
    weft_color actual[] = {BLACK, {0, 2, 0, 255}, {0, 0, 3, 255}, {9, 0, 0, 255}};
    weft_image a = {2, 2, expected}, b = {2, 2, actual}, diff;
    weft_comparison result =
        weft_image_compare(a, b, (weft_tolerance){.channel = 2, .pixels = 1}, &diff);
    assert_false(result.matches);
    assert_int_equal(result.wrong_pixels, 2);
    assert_int_equal(result.greatest, 9);
    assert_true(result.first_x == 0 && result.first_y == 1);
    assert_pixel(diff, 1, 0, rgba(255, 200, 0, 255));
    assert_pixel(diff, 0, 1, RED);
    assert_int_equal(diff.pixels[0].r, diff.pixels[0].b);
    weft_image_destroy(diff);

    assert_true(
        weft_image_compare(a, b, (weft_tolerance){.channel = 2, .pixels = 2}, NULL).matches);
    assert_true(
        weft_image_compare(a, b, (weft_tolerance){.channel = 9, .pixels = 0}, NULL).matches);
    assert_false(
        weft_image_compare(a, b, (weft_tolerance){.channel = 8, .pixels = 0}, NULL).matches);
    assert_false(weft_image_compare(a, (weft_image){4, 1, expected},
                                    (weft_tolerance){.channel = 255, .pixels = 99}, NULL)
                     .matches);
    assert_fails(
        weft_image_compare(a, a, (weft_tolerance){.channel = -1, .pixels = 0}, NULL).matches,
        WEFT_ERROR_ARGUMENT, "tolerance");
    assert_fails(weft_image_compare(a, (weft_image){0}, (weft_tolerance){0}, NULL).matches,
                 WEFT_ERROR_ARGUMENT, "two images");
}

TEST(faint_colour_counts_as_far_as_it_shows)
{
    assert_true(compare_pixels(rgba(9, 9, 9, 0), CLEAR, 0).matches);
    assert_false(compare_pixels(rgba(200, 0, 0, 3), rgba(201, 0, 0, 3), 0).matches);
    assert_true(compare_pixels(rgba(170, 0, 0, 3), rgba(255, 0, 0, 3), 1).matches);
    assert_false(compare_pixels(rgba(0, 0, 0, 250), BLACK, 4).matches);
}

TEST(a_pixel_check_names_the_colours_and_the_driver)
{
    add_rect(root, (weft_rect){0, 0, 4, 4}, RED);
    assert_fails(weft_test_pixel(engine, 0, 0, RED, 0), WEFT_ERROR_STATE, "until a frame");
    assert_true(weft_test_step(engine, 0));
    assert_true(weft_test_pixel(engine, 3, 3, RED, 0));
    assert_true(weft_test_pixel(engine, 3, 3, rgba(253, 0, 0, 255), 2));
    assert_fails(weft_test_pixel(engine, 3, 3, rgba(253, 0, 0, 255), 1), WEFT_ERROR_CHECK,
                 "pixel (3, 3) is #ff0000ff, not #fd0000ff");
    assert_non_null(strstr(weft_last_error().message, weft_renderer_driver(engine)));
    assert_fails(weft_test_pixel(engine, 64, 0, RED, 0), WEFT_ERROR_ARGUMENT, "outside");
}

TEST(a_budget_limits_draws_and_uploads)
{
    add_rect(root, (weft_rect){0, 0, 4, 4}, RED);
    weft_node_set_blend(add_rect(root, (weft_rect){2, 2, 4, 4}, BLUE), WEFT_BLEND_SCREEN);
    assert_fails(weft_test_budget(engine, 9, 999), WEFT_ERROR_STATE, "until a frame");
    assert_true(weft_test_step(engine, 0));
    assert_true(weft_test_budget(engine, 2, 336));
    assert_fails(weft_test_budget(engine, 1, SIZE_MAX), WEFT_ERROR_CHECK,
                 "2 draws, over its budget of 1\n  mostly for this reason: another blend");
    assert_fails(weft_test_budget(engine, SIZE_MAX, 335), WEFT_ERROR_CHECK, "uploaded 336 bytes");
}

TEST(overdraw_counts_what_is_filled_in_every_target)
{
    assert_fails(weft_test_overdraw(engine, 9), WEFT_ERROR_STATE, "until a frame");
    add_rect(root, (weft_rect){-10, -10, 100, 100}, RED);
    weft_node layer =
        weft_layer_create(root, &(weft_layer_desc){.name = "glass", .size = {32, 32}});
    weft_node_set_name(add_sprite(layer, solid_texture(CLEAR, 32), 0, 0), "unseen");
    for (int frame = 0; frame < 4; frame++)
        draw();
    const weft_stats before = *weft_renderer_stats(engine);
    assert_true(weft_test_overdraw(engine, 1.5f));
    assert_fails(weft_test_overdraw(engine, 1.49f), WEFT_ERROR_CHECK,
                 "overdraw is 1.50, over its budget of 1.49\n"
                 "  most pixels are filled by rect#0 (4096), glass (1024), glass/unseen (1024)");
    assert_memory_equal(&before, weft_renderer_stats(engine), sizeof before);
    assert_fails(weft_test_overdraw(engine, NAN), WEFT_ERROR_ARGUMENT, "0 or more");
    assert_true(weft_scene_set_clear(engine, false));
    assert_fails(weft_test_overdraw(engine, 9), WEFT_ERROR_STATE, "is kept");
}

TEST(texture_memory_counts_the_atlas_and_what_is_outside_it)
{
    const size_t atlas = sizeof(weft_color[256][256]), target = sizeof(weft_color[100][50]);
    draw();
    assert_true(weft_test_texture_memory(engine, atlas));
    weft_texture texture =
        weft_texture_create(engine, &(weft_texture_desc){.width = 100, .height = 50});
    assert_true(weft_test_texture_memory(engine, atlas + target));
    assert_fails(
        weft_test_texture_memory(engine, atlas + target - 1), WEFT_ERROR_CHECK,
        "take 282144 bytes, over their budget of 282143; the largest:\n  100 x 50: texture#2");
    assert_true(weft_texture_destroy(texture) && weft_test_texture_memory(engine, atlas));
}

/* The edges of a square from 8.5 to 20.5 pass through the centres of pixels. */
TEST(a_portable_check_lets_an_edge_give_up_its_pixels_but_not_move)
{
    weft_node square = add_rect(root, (weft_rect){8.5f, 8.5f, 12, 12}, RED);
    char path[1024];
    (void)snprintf(path, sizeof path, "%s", scratch_path("square.png"));
    weft_reference_desc exact = {.path = path}, portable = {path, .tolerance = {.portable = true}};
    assert_true(weft_test_step(engine, 0) && weft_test_save(engine, path));
    const weft_stats before = *weft_renderer_stats(engine);
    assert_true(weft_test_image(engine, &portable) && weft_test_image(engine, &exact));
    assert_memory_equal(&before, weft_renderer_stats(engine), sizeof before);

    /* These two places give the same pixels. */
    assert_true(weft_node_set_position(square, (weft_vec2){8.54f, 8.5f}) &&
                weft_test_step(engine, 0));
    assert_fails(weft_test_image(engine, &exact), WEFT_ERROR_CHECK, "24 pixels are wrong");
    assert_true(weft_test_image(engine, &portable));
    assert_true(weft_node_set_position(square, (weft_vec2){9.5f, 8.5f}) &&
                weft_test_step(engine, 0));
    assert_fails(weft_test_image(engine, &portable), WEFT_ERROR_CHECK, "pixels are wrong");
}

static void draw_at_random(weft_node node, void *user_data)
{
    *(float *)user_data = weft_director_random(weft_node_engine(node));
}

TEST(drawing_again_for_a_check_repeats_the_random_numbers_and_uses_none_up)
{
    float drawn[2], next[2];
    for (int checks = 0; checks < 2; checks++) {
        weft_engine own = weft_test_create(&(weft_test_desc){.width = 8, .height = 8, .seed = 5});
        weft_node_create(weft_scene_root(own),
                         &(weft_node_desc){.user_data = &drawn[checks], .draw = draw_at_random});
        assert_true(weft_test_step(own, 0));
        assert_true(!checks || weft_test_save(own, scratch_path("random.png")));
        next[checks] = weft_director_random(own);
        weft_engine_destroy(own);
    }
    assert_true(drawn[0] == drawn[1] && next[0] == next[1] && drawn[0] != next[0]);
}

TEST(a_damaged_tolerance_map_makes_a_reference_unreadable)
{
    assert_true(weft_test_step(engine, 0) && weft_test_save(engine, scratch_path("whole.png")));
    size_t size;
    char *bytes = read_whole_file(scratch_path("whole.png"), &size);
    bytes[size - 18] ^= 1; /* in its checksum */
    const char *path = write_scratch("damaged.png", bytes, size);
    free(bytes);
    assert_fails(weft_image_compare_files(path, path, (weft_tolerance){0}, NULL).matches,
                 WEFT_ERROR_FORMAT, "damaged.png: its tolerance map");
}

TEST(a_reference_is_written_only_when_updating)
{
    weft_node rect = add_rect(root, (weft_rect){4, 8, 4, 4}, RED);
    char path[1024];
    (void)snprintf(path, sizeof path, "%s", scratch_path("box.png"));
    weft_reference_desc reference = {.path = path}, updating = {path, .update = true};
    assert_true(weft_test_step(engine, 0));
    assert_fails(weft_test_image(engine, &reference), WEFT_ERROR_CHECK, "reference is missing");
    assert_true(exists("box.actual.png") && !exists("box.png") && !exists("box.diff.png"));
    assert_true(weft_test_image(engine, &updating) && weft_test_image(engine, &reference));
    assert_false(exists("box.actual.png"));

    assert_true(weft_node_set_position(rect, (weft_vec2){5, 8}) && weft_test_step(engine, 0));
    assert_fails(
        weft_test_image(engine, &reference), WEFT_ERROR_CHECK,
        "8 pixels are wrong, by up to 255; the first, at (4, 8), is #00000000, not #ff0000ff");
    weft_image actual = weft_image_load(scratch_path("box.actual.png"));
    assert_true(same_bytes(actual, picture()) && exists("box.diff.png"));
    weft_image_destroy(actual);

    reference.tolerance.pixels = 8;
    assert_true(weft_test_image(engine, &reference));
    assert_true(!exists("box.actual.png") && !exists("box.diff.png"));
    assert_fails(weft_test_image(engine, NULL), WEFT_ERROR_ARGUMENT, "needs a path");
}

static void draw_by_level(weft_node node, void *odd_level)
{
    bool odd = weft_renderer_batching(engine) == *(weft_batching *)odd_level;
    weft_quad quad = weft_quad_of_rect((weft_rect){2, 1, 2, 2}, odd ? BLUE : RED);
    weft_draw_quads(weft_node_engine(node), &(weft_quads_desc){.quads = &quad, .count = 1});
}

static void creep(weft_node node, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    weft_node_set_position(node, (weft_vec2){weft_node_position(node).x + 1, 0});
}

TEST(the_law_check_sees_a_level_that_differs)
{
    weft_node_set_update(add_rect(root, (weft_rect){0, 0, 4, 4}, GREEN), creep);
    assert_true(weft_test_step(engine, 0) && weft_test_law(engine));

    static weft_batching odd_level;
    weft_node_create(root, &(weft_node_desc){.draw = draw_by_level, .user_data = &odd_level});
    odd_level = WEFT_BATCHING_PLAIN;
    assert_fails(weft_test_law(engine), WEFT_ERROR_CHECK,
                 "at the plain level, against full, 4 pixels");
    odd_level = WEFT_BATCHING_CONSECUTIVE;
    assert_fails(weft_test_law(engine), WEFT_ERROR_CHECK, "at the consecutive level");
    assert_int_equal(weft_renderer_batching(engine), WEFT_BATCHING_FULL);
}

static void wander(weft_node node, float seconds, void *user_data)
{
    assert_true(seconds <= 1.0f / 60);
    ++*(int *)user_data;
    weft_engine own = weft_node_engine(node);
    float x = weft_director_random(own), y = weft_director_random(own);
    assert_true(x >= 0 && x < 1);
    weft_node_set_position(node, (weft_vec2){80 * x, 50 * y});
}

static weft_image play(uint64_t seed)
{
    weft_engine own = weft_test_create(&(weft_test_desc){
        source_path("tests/scenes/animation.scene.json"), .seed = seed, .gles = testing_gles()});
    int updates = 0;
    weft_node ball = weft_node_find(weft_scene_root(own), "ball");
    assert_true(weft_node_set_user_data(ball, &updates) && weft_node_set_update(ball, wander));
    assert_true(weft_test_step(own, 0.5));
    assert_int_equal(updates, 30);
    assert_near(weft_director_time(own), 0.5);
    assert_fails(weft_test_step(own, NAN), WEFT_ERROR_ARGUMENT, "seconds");
    weft_image frame = weft_renderer_read_pixels(own);
    assert_true(weft_engine_destroy(own));
    return frame;
}

TEST(a_clock_and_a_seed_fix_the_bytes)
{
    weft_image frames[] = {play(7), play(8), play(7)};
    assert_true(frames[0].width == 96 && frames[0].height == 64);
    assert_true(same_bytes(frames[0], frames[2]));
    assert_false(same_bytes(frames[0], frames[1]));
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        weft_image_destroy(frames[i]);
    assert_fails(weft_test_create(&(weft_test_desc){.scene = "absent.json"}).id,
                 WEFT_ERROR_NOT_FOUND, "absent.json");
}

static void count_result(const weft_test_result *result, void *context)
{
    assert_true(result->passed);
    assert_int_equal(result->number, ++*(size_t *)context);
}

TEST(a_folder_of_scenes_runs_from_c_and_leaks_nothing)
{
    size_t count = 0;
    assert_true(weft_test_scenes(&(weft_suite_desc){
        source_path("tests/scenes"), "sprite", .tolerance = {.portable = true},
        .failures = scratch_path("failures"), .report = scratch_path("report.html"),
        .junit = scratch_path("junit.xml"), .on_result = count_result, .context = &count}));
    assert_int_equal(count, 2); /* sprite and sprite_layouts */
    assert_true(exists("report.html") && exists("junit.xml"));
    assert_fails(weft_test_scenes(NULL), WEFT_ERROR_ARGUMENT, "folder");
}

static void count_update(weft_node node, float seconds, void *user_data)
{
    (void)node, (void)seconds;
    ++*(int *)user_data;
}

TEST(a_whole_number_of_frames_takes_that_many_updates_however_it_was_rounded)
{
    int updates;
    assert_true(weft_node_set_user_data(root, &updates) &&
                weft_node_set_update(root, count_update));
    for (int frames = 1; frames <= 300; frames++) {
        updates = 0;
        assert_true(weft_test_wait(engine, (double)((float)frames / 60)));
        assert_int_equal(updates, frames);
    }
    updates = 0;
    assert_true(weft_test_wait(engine, 0) && weft_test_wait(engine, 1e9));
    assert_int_equal(updates, 3600);
    assert_fails(weft_test_budget(engine, 9, 9), WEFT_ERROR_STATE, "until a frame");
    assert_fails(weft_test_wait((weft_engine){0}, 0), WEFT_ERROR_HANDLE, "engine");
}

TEST(a_reference_and_its_failures_may_be_named_with_backslashes)
{
    weft_reference_desc reference = {scratch_path("kept\\a.png"),
                                     .failures = scratch_path("failed\\deep"), .update = true};
    assert_true(weft_test_step(engine, 0) && weft_test_image(engine, &reference));
    reference.update = false;
    assert_true(weft_scene_set_background(engine, RED) && weft_test_step(engine, 0));
    assert_fails(weft_test_image(engine, &reference), WEFT_ERROR_CHECK, "pixels are wrong");
    assert_true(exists("kept/a.png") && exists("failed/deep/a.diff.png"));
    assert_true(weft_scene_set_background(engine, CLEAR) && weft_test_step(engine, 0));
    assert_true(weft_test_image(engine, &reference) && !exists("failed/deep/a.diff.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(tolerance_is_by_channel_and_by_count),
        PLAIN_TEST(faint_colour_counts_as_far_as_it_shows),
        ENGINE_TEST(a_pixel_check_names_the_colours_and_the_driver),
        ENGINE_TEST(a_budget_limits_draws_and_uploads),
        ENGINE_TEST(overdraw_counts_what_is_filled_in_every_target),
        ENGINE_TEST(texture_memory_counts_the_atlas_and_what_is_outside_it),
        ENGINE_TEST(a_portable_check_lets_an_edge_give_up_its_pixels_but_not_move),
        PLAIN_TEST(drawing_again_for_a_check_repeats_the_random_numbers_and_uses_none_up),
        ENGINE_TEST(a_damaged_tolerance_map_makes_a_reference_unreadable),
        ENGINE_TEST(a_reference_is_written_only_when_updating),
        ENGINE_TEST(the_law_check_sees_a_level_that_differs),
        PLAIN_TEST(a_clock_and_a_seed_fix_the_bytes),
        PLAIN_TEST(a_folder_of_scenes_runs_from_c_and_leaks_nothing),
        ENGINE_TEST(a_whole_number_of_frames_takes_that_many_updates_however_it_was_rounded),
        ENGINE_TEST(a_reference_and_its_failures_may_be_named_with_backslashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
