/* Sheets that real tools made, against the frames that they were made from. */
#include "support.h"

#include <ftw.h>

static weft_sheet load(const char *path)
{
    char relative[256];
    (void)snprintf(relative, sizeof relative, "atlas/%s", path);
    return weft_sheet_create(engine, &(weft_sheet_desc){.path = corpus_path(relative)});
}

static weft_image render(weft_frame frame)
{
    weft_node sprite = weft_sprite_create(root, &(weft_sprite_desc){.frame = frame});
    weft_vec2 size = weft_frame_size(frame);
    assert_true(weft_sprite_set_anchor(sprite, (weft_vec2){0, 0}) &&
                weft_engine_resize(engine, (int)size.x, (int)size.y));
    draw();
    weft_node_destroy(sprite);
    return picture();
}

static weft_image load_original(const char *folder, const char *name)
{
    char path[256];
    name = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    const char *number = strstr(name, "dance") ? name + strlen(name) - strlen("01.png") : NULL;
    if (number)
        (void)snprintf(path, sizeof path, "atlas/cocos-grossini/Images/grossini_dance_%s", number);
    else if (strncmp(name, "grossini", 8) == 0)
        (void)snprintf(path, sizeof path, "atlas/cocos-grossini/Images/%s", name);
    else
        (void)snprintf(path, sizeof path, "atlas/%s/%s%s", folder, name,
                       strchr(name, '.') ? "" : ".png");
    weft_image image = weft_image_load(corpus_path(path));
    if (image.pixels)
        return image;

    /* A nine-patch is compared without its border of markers. */
    forgive_failures();
    (void)snprintf(path, sizeof path, "atlas/%s/%s.9.png", folder, name);
    image = weft_image_load(corpus_path(path));
    for (int y = 1, out = 0; y < image.height - 1; y++) {
        for (int x = 1; x < image.width - 1; x++)
            image.pixels[out++] = image.pixels[y * image.width + x];
    }
    return (weft_image){image.width - 2, image.height - 2, image.pixels};
}

static void assert_rebuilds(const char *path, size_t frames, const char *originals, int tolerance)
{
    weft_sheet sheet = load(path);
    assert_int_equal(weft_sheet_frame_count(sheet), frames);
    for (size_t i = 0; i < frames; i++) {
        weft_frame frame = weft_sheet_frame_at(sheet, i);
        if (strstr(weft_frame_name(frame), "blocks9r.png"))
            continue; /* the corpus lacks its original */
        weft_image original = load_original(originals, weft_frame_name(frame));
        int difference = image_difference(render(frame), original);
        weft_image_destroy(original);
        if (difference > tolerance)
            fail_msg("%s of %s differs by %d", weft_frame_name(frame), path, difference);
    }
}

TEST(packed_frames_render_as_their_originals)
{
    assert_rebuilds("cocos-grossini/animations/grossini.plist", 14, "", 1);
    assert_rebuilds("cocos-grossini/animations/grossini-aliases.plist", 14, "", 1);
    assert_rebuilds("cocos-grossini/animations/grossini_anchors.plist", 14, "", 1);
    assert_rebuilds("cocos-grossini/animations/grossini_polygon.plist", 14, "", 1);
    assert_rebuilds("cocos-grossini/animations/grossini_dance_poly.plist", 14, "", 1);
    assert_rebuilds("cocos-grossini/animations/grossini_family.plist", 3, "", 1);
    assert_rebuilds("cocos-grossini/zwoptex/grossini.plist", 14, "", 1);
    assert_rebuilds("cocos-grossini/zwoptex/grossini-generic.plist", 14, "", 1);
    assert_rebuilds("cocos-misc/Images/blocks9ss.plist", 7, "cocos-misc/Images", 1);
    assert_rebuilds("cocos-misc/Images/test_polygon.plist", 3, "cocos-misc/Images", 1);
    assert_rebuilds("texturepacker-polygon/polygon/dudes.json", 4, "texturepacker-polygon", 1);
    assert_rebuilds("libgdx-ninepatch/skin/skin.atlas", 30, "libgdx-ninepatch/raw", 1);
    /* These two pages themselves differ from the originals, by the amounts that the corpus gives.
     */
    assert_rebuilds("kenney-xml/Spritesheet/platformerTiles_sheet.xml", 48,
                    "kenney-xml/PNG/Platformer tiles", 3);
    assert_rebuilds("cocos-format1/grossini.plist", 14, "", 60);
}

TEST(two_packings_of_one_libgdx_atlas_agree)
{
    weft_sheet paged =
        load("libgdx-multipage/legacy/multiplePages/MultipleTrimmedPageAtlasMap.atlas");
    weft_sheet single =
        load("libgdx-multipage/newFormat/singlePage/SingleTrimmedPageAtlasMap.atlas");
    assert_int_equal(weft_sheet_frame_count(paged), 12);
    for (size_t i = 0; i < 12; i++) {
        weft_frame frame = weft_sheet_frame_at(paged, i);
        render(frame);
        weft_image first = weft_renderer_read_pixels(engine);
        assert_in_range(
            image_difference(first, render(weft_sheet_frame(single, weft_frame_name(frame)))), 0,
            1);
        weft_image_destroy(first);
    }
    assert_string_equal(weft_frame_name(weft_sheet_frame(single, "robot_walk")), "robot_walk_0");
}

static int sheets_seen;

static int load_if_sheet(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)walk;
    const char *extension = strrchr(path, '.');
    if (kind != FTW_F || !strstr(".plist.json.xml.atlas", extension))
        return 0;
    sheets_seen++;
    bool loaded = weft_scene_load(engine, path);
    if (strstr(path, "Info.plist"))
        assert_fails(loaded, WEFT_ERROR_UNSUPPORTED, "not a sprite sheet");
    else if (!loaded)
        fail_msg("%s", weft_last_error().message);
    while (weft_node_first_child(root).id)
        weft_node_destroy(weft_node_first_child(root));
    return 0;
}

TEST(every_sheet_loads_or_is_clearly_refused)
{
    assert_int_equal(nftw(corpus_path("atlas"), load_if_sheet, 16, 0), 0);
    assert_int_equal(sheets_seen, 40);
}

TEST(real_animations_play)
{
    static const char *const cases[][4] = {
        {"cocos-grossini/animations/animations-2.plist", "dance_1", "grossini_dance_01.png",
         "grossini_dance_04.png"},
        {"cocos-grossini/animations/animations.plist", "dance_1", "grossini_dance_01.png",
         "grossini_dance_03.png"},
        {"aseprite/countAndColours.json", "NumbersDown", "countAndColours 14.aseprite",
         "countAndColours 13.aseprite"},
        {"texturepacker-multipack/multi-pack-1.json", "star", "star1.png", "star2.png"},
        {"starling/atlas.xml", "flight_", "flight_00", "flight_05"},
    };
    weft_node sprite = add_sprite(root, solid_texture(RED, 1), 0, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(weft_sprite_play(
            sprite, &(weft_animation_desc){load(cases[i][0]), .name = cases[i][1]}));
        assert_string_equal(weft_frame_name(weft_sprite_frame(sprite)), cases[i][2]);
        weft_director_update(engine, 0.55f);
        assert_string_equal(weft_frame_name(weft_sprite_frame(sprite)), cases[i][3]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(packed_frames_render_as_their_originals),
        ENGINE_TEST(two_packings_of_one_libgdx_atlas_agree),
        ENGINE_TEST(every_sheet_loads_or_is_clearly_refused),
        ENGINE_TEST(real_animations_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
