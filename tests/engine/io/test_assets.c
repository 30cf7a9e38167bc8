/* The asset search path, and preloading. */
#include <weft/assets.h>

#include "display.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static char program[FILENAME_MAX];

static const char shader_text[] = "vec4 shade(vec2 uv, vec4 color) { return color; }";

/* The tests tell images apart by their widths. */
static const char *save_image(const char *path, int width)
{
    static weft_color pixels[512];
    assert_true(weft_image_save((weft_image){width, 1, pixels}, path));
    return path;
}

static int width_of(const char *path)
{
    weft_texture texture = weft_texture_create(engine, &(weft_texture_desc){.path = path});
    if (!texture.id)
        return 0;
    int width = (int)weft_texture_size(texture).x;
    weft_texture_destroy(texture);
    return width;
}

TEST(a_file_beside_the_program_is_found_from_any_working_directory)
{
    char name[64], beside[2 * FILENAME_MAX];
    (void)snprintf(name, sizeof name, "beside-%ld.png", (long)getpid());
    (void)snprintf(beside, sizeof beside, "%.*s/%s", (int)(strrchr(program, '/') - program),
                   program, name);
    save_image(beside, 3);
    save_image(scratch_path(name), 5);
    int first = width_of(name);
    weft_assets_set_folder(engine, "../io");
    int relative = width_of(name);
    weft_assets_set_folder(engine, NULL);
    int without = width_of(name);
    assert_int_equal(remove(beside), 0);
    assert_true(first == 3 && relative == 3 && without == 5);
}

TEST(mounts_come_before_the_asset_folder_and_the_working_directory_last)
{
    assert_int_equal(mkdir(scratch_path("my art é"), 0700), 0);
    weft_assets_set_folder(engine, scratch_path("my art é\\"));
    assert_fails(width_of("order.png"), WEFT_ERROR_NOT_FOUND, "order.png: no such file");
    save_image(scratch_path("order.png"), 1);
    assert_int_equal(width_of("order.png"), 1);
    save_image(scratch_path("my art é/order.png"), 2);
    assert_int_equal(width_of("order.png"), 2);
    mount_image("order.png", (weft_image){3, 1, (weft_color[3]){{0}}});
    assert_int_equal(width_of("order.png"), 3);
}

TEST(a_games_own_file_is_read_from_where_images_are_found)
{
    write_scratch("level.dat", "a\0b\r\n", 5);
    weft_file_data data = weft_file_data_load(engine, ".\\level.dat");
    assert_int_equal(data.size, 5);
    assert_memory_equal(data.bytes, "a\0b\r\n", 6);
    weft_file_data_destroy(data);

    mount_text("level.dat", "");
    data = weft_file_data_load(engine, "level.dat");
    assert_true(data.bytes && data.size == 0);
    weft_file_data_destroy(data);
    assert_fails(weft_file_data_load(engine, "gone.dat").bytes, WEFT_ERROR_NOT_FOUND,
                 "gone.dat: no such file");
}

TEST(a_preloaded_file_is_taken_once_without_the_disk)
{
    const char *paths[] = {".\\ahead.png", "ahead.frag"};
    save_image("ahead.png", 7);
    write_scratch("ahead.frag", shader_text, strlen(shader_text));
    assert_true(weft_assets_progress(engine) == 1 && weft_assets_preload(engine, paths, 2));
    for (int step = 0; step < 3; step++) {
        assert_true(weft_assets_progress(engine) == (float)step / 2);
        weft_director_update(engine, 0);
    }
    assert_true(remove("ahead.png") == 0 && remove("ahead.frag") == 0);
    weft_shader_desc shader = {.path = "ahead.frag"};
    assert_int_equal(width_of("ahead.png"), 7);
    assert_true(weft_shader_create(engine, &shader).id);
    assert_fails(width_of("ahead.png"), WEFT_ERROR_NOT_FOUND, "no such file");
    assert_fails(weft_shader_create(engine, &shader).id, WEFT_ERROR_NOT_FOUND, "no such file");
}

TEST(a_failure_is_reported_in_its_step_and_the_rest_go_on)
{
    size_t size;
    char *whole = read_whole_file(save_image("whole.png", 9), &size);
    write_scratch("cut.png", whole, size - 20);
    free(whole);
    weft_assets_preload(engine, (const char *[]){"absent.png", "cut.png", "whole.png"}, 3);
    assert_fails(!weft_director_update(engine, 0), WEFT_ERROR_NOT_FOUND, "absent.png: no such");
    assert_fails(!weft_director_update(engine, 0), WEFT_ERROR_FORMAT, "cut.png: cannot decode");
    weft_director_update(engine, 0);
    assert_true(weft_assets_progress(engine) == 1 && weft_assets_failure_count(engine) == 2);
    weft_assets_preload(engine, (const char *[]){"whole.png"}, 1);
    assert_true(weft_assets_progress(engine) == 0 && weft_assets_failure_count(engine) == 0);
    assert_fails(weft_assets_preload(engine, NULL, 1), WEFT_ERROR_ARGUMENT, "NULL");
}

TEST(a_file_mounted_meanwhile_wins)
{
    weft_color pixels[4] = {{0}};
    mount_image("a.png", (weft_image){1, 1, pixels});
    mount_image("kept.png", (weft_image){2, 1, pixels});
    weft_assets_preload(engine, (const char *[]){"a.png", save_image("b.png", 1), "kept.png"}, 3);
    mount_image("a.png", (weft_image){3, 1, pixels});
    mount_image("b.png", (weft_image){4, 1, pixels});
    for (int i = 0; i < 3; i++)
        weft_director_update(engine, 0);
    assert_true(width_of("a.png") == 3 && width_of("b.png") == 4);
    assert_true(width_of("kept.png") == 2 && width_of("kept.png") == 2);
}

TEST(forgetting_or_closing_midway_frees_everything)
{
    const char *paths[50];
    save_image("many.png", 512);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        paths[i] = "many.png";
    weft_assets_preload(engine, paths, COUNT_OF(paths));
    weft_director_update(engine, 0);
    assert_true(weft_assets_forget(engine) && weft_assets_progress(engine) == 1);
    save_image("many.png", 2);
    assert_int_equal(width_of("many.png"), 2);
    weft_assets_preload(engine, paths, COUNT_OF(paths));
}

TEST(running_out_of_memory_on_either_thread_loses_nothing)
{
    save_image("scarce.png", 6);
    weft_assets_progress(engine);
    size_t failing = 0;
    for (bool failed = true; failed;) {
        heap.calls_until_failure = ++failing;
        weft_assets_preload(engine, (const char *[]){"scarce.png"}, 1);
        weft_director_update(engine, 0);
        failed = !heap.calls_until_failure;
        heap.calls_until_failure = 0;
        assert_in_range(forgive_failures(), 0, 2 * failed);
        assert_true(weft_assets_progress(engine) == 1 && width_of("scarce.png") == 6);
    }
    assert_true(failing > 5);
}

TEST(a_window_goes_on_drawing_while_files_are_read)
{
    if (!getenv("WEFT_TEST_WINDOW"))
        skip();
    weft_engine headless = engine;
    engine = weft_engine_create(NULL);
    weft_assets_preload(engine, (const char *[]){save_image("1.png", 1), save_image("2.png", 2)},
                        2);
    for (int i = 0; i < 30000 && weft_assets_progress(engine) < 1; i++) {
        assert_true(weft_director_frame(engine));
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    assert_true(remove("2.png") == 0 && width_of("2.png") == 2);
    weft_engine_destroy(engine);
    engine = headless;
}

int main(int argc, char **argv)
{
    if (argc < 1 || !realpath(argv[0], program) || chdir(scratch_path("")) != 0)
        return 1;
    if (!keep_display_if_asked())
        return 1;
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_file_beside_the_program_is_found_from_any_working_directory),
        ENGINE_TEST(mounts_come_before_the_asset_folder_and_the_working_directory_last),
        ENGINE_TEST(a_games_own_file_is_read_from_where_images_are_found),
        ENGINE_TEST(a_preloaded_file_is_taken_once_without_the_disk),
        ENGINE_TEST(a_failure_is_reported_in_its_step_and_the_rest_go_on),
        ENGINE_TEST(a_file_mounted_meanwhile_wins),
        ENGINE_TEST(forgetting_or_closing_midway_frees_everything),
        ENGINE_TEST(running_out_of_memory_on_either_thread_loses_nothing),
        ENGINE_TEST(a_window_goes_on_drawing_while_files_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
