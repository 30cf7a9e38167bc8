/* The assets inside a program. This one has a package of its own, as an exported game has. */
#include "engine/io/package.h"
#include "support.h"

static weft_packaged_file files[] = {
    {"assets/a.txt", "top", 3},
    {"assets/dot.png", NULL, 0},
    {"assets/hd/a.txt", "sharp", 5},
    {"assets/é b.txt", "odd", 3},
};

const weft_package weft_linked_package = {files, COUNT_OF(files)};

static void assert_reads(const char *path, const char *text)
{
    weft_file_data data = weft_file_data_load(engine, path);
    assert_non_null(data.bytes);
    assert_string_equal(data.bytes, text);
    weft_file_data_destroy(data);
}

TEST(a_file_is_found_with_and_without_the_name_of_the_assets_folder)
{
    assert_reads("a.txt", "top");
    assert_reads("assets\\a.txt", "top");
    assert_reads("../assets/hd/a.txt", "sharp");
    assert_reads("é b.txt", "odd");
    assert_fails(weft_file_data_load(engine, "hd").bytes, WEFT_ERROR_NOT_FOUND, "no such file");
    assert_fails(weft_file_data_load(engine, "/a.txt").bytes, WEFT_ERROR_NOT_FOUND, "no such file");
}

TEST(mounts_come_first_and_then_the_asset_folder)
{
    assert_true(weft_assets_set_folder(engine, "assets/hd"));
    assert_reads("a.txt", "sharp");
    assert_reads("é b.txt", "odd");
    mount_text("a.txt", "mounted");
    assert_reads("a.txt", "mounted");
}

TEST(an_image_is_loaded_with_no_engine_and_is_preloaded)
{
    assert_true(weft_image_save((weft_image){1, 1, &RED}, scratch_path("saved.png")));
    char *png = read_whole_file(scratch_path("saved.png"), &files[1].size);
    files[1].bytes = png;
    weft_image image = weft_image_load("dot.png");
    assert_pixel(image, 0, 0, RED);
    weft_image_destroy(image);

    assert_true(weft_assets_preload(engine, (const char *[]){"dot.png"}, 1));
    weft_director_update(engine, 0);
    files[1].size = 0;
    assert_true(weft_texture_create(engine, &(weft_texture_desc){.path = "dot.png"}).id);
    free(png);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_file_is_found_with_and_without_the_name_of_the_assets_folder),
        ENGINE_TEST(mounts_come_first_and_then_the_asset_folder),
        ENGINE_TEST(an_image_is_loaded_with_no_engine_and_is_preloaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
