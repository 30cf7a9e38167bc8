/* A file that is cut off at any byte, as by a full disk or an editor that is still saving, is
 * refused with one message that names it. */
#include "fixtures.h"

static bool load_image(const char *path)
{
    return weft_texture_create(engine, &(weft_texture_desc){.path = path}).id;
}

static bool load_sheet(const char *path)
{
    return weft_sheet_create(engine, &(weft_sheet_desc){.path = path}).id;
}

static bool load_map(const char *path)
{
    return weft_tilemap_create(root, &(weft_tilemap_desc){.file = path}).id;
}

/* `spare` bytes at the end of the file say nothing. `user` is the file that names it, or itself. */
static void check_cuts(const char *name, const char *user, size_t spare, bool (*load)(const char *))
{
    size_t size;
    char *bytes = read_whole_file(fixture(name), &size);
    assert_true(weft_assets_set_folder(engine, fixture("")));
    for (size_t kept = 0; kept < size - spare; kept++) {
        assert_true(weft_engine_mount(engine, name, bytes, kept));
        assert_true(weft_engine_mount(engine, "../clean/cave.ldtkl", bytes, kept));
        if (load(user))
            fail_msg("%s loads from %zu of its %zu bytes", name, kept, size);
        assert_fails(false, weft_last_error().code, name);
        assert_int_not_equal(weft_last_error().code, WEFT_ERROR_MEMORY);
    }
    free(bytes);
    renew_engine();
    assert_true(load(fixture(user)));
    renew_engine();
}

TEST(images)
{
    static const char *const names[] = {"hero.aseprite", "dot.pvr", "dot.pvr.ccz", "pvrtc.pvr",
                                        "dot.webp"};
    for (size_t i = 0; i < COUNT_OF(names) - !HAS_WEBP; i++)
        check_cuts(names[i], names[i], 0, load_image);
}

TEST(sheets)
{
    static const char *const names[] = {"hero.aseprite", "flash.gif", "flash.webp"};
    for (size_t i = 0; i < COUNT_OF(names) - !HAS_WEBP; i++)
        check_cuts(names[i], names[i], 0, load_sheet);
}

TEST(maps)
{
    check_cuts("level.ldtk", "level.ldtk", 1, load_map);
    check_cuts("cave.ldtkl", "level.ldtk", 1, load_map);
    check_cuts("land.world", "land.world", 1, load_map);
    check_cuts("new.tmx", "new.tmx", 1, load_map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {BORROWER_TEST(images), BORROWER_TEST(sheets),
                                       BORROWER_TEST(maps)};
    return cmocka_run_group_tests(tests, save_clean_fixtures, NULL);
}
