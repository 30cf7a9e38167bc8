/* The sheet readers, on sheets of our own. One image of 30 x 50 is packed plain, trimmed, rotated,
 * and both trimmed and rotated. Trimming keeps 20 x 36 of it, at (3, 9). */
#include "support.h"

#include <locale.h>

static weft_color source_pixel(int x, int y)
{
    return x >= 3 && x < 23 && y >= 9 && y < 45 ? rgba(8 * x, 5 * y, x * y, 255) : CLEAR;
}

/* The frames are plain at (0, 0), trimmed at (32, 0), rotated at (0, 52) and both at (52, 52). */
static void mount_page(const char *path, bool clockwise)
{
    static weft_color page[96][96];
    memset(page, 0, sizeof page);
    for (int y = 0; y < 50; y++) {
        for (int x = 0; x < 30; x++) {
            page[y][x] = source_pixel(x, y);
            page[52 + (clockwise ? x : 29 - x)][clockwise ? 49 - y : y] = source_pixel(x, y);
            if (!source_pixel(x, y).a)
                continue;
            page[y - 9][32 + x - 3] = source_pixel(x, y);
            page[52 + (clockwise ? x - 3 : 22 - x)][52 + (clockwise ? 44 - y : y - 9)] =
                source_pixel(x, y);
        }
    }
    mount_image(path, (weft_image){96, 96, (weft_color *)page});
}

#define COCOS_2(name, rect, offset, rotated)                                                       \
    "<key>" name "</key><dict><key>frame</key><string>" rect                                       \
    "</string><key>offset</key><string>" offset "</string><key>rotated</key><" rotated             \
    "/><key>sourceSize</key><string>{30, 50}</string></dict>\r\n"
#define COCOS_3(name, rect, size, offset, rotated)                                                 \
    "<key>" name "</key><dict><key>textureRect</key><string>" rect                                 \
    "</string><key>spriteSize</key><string>" size                                                  \
    "</string><key>spriteOffset</key><string>" offset                                              \
    "</string><key>textureRotated</key><" rotated                                                  \
    "/><key>spriteSourceSize</key><string>{30,50}</string></dict>"
#define PLIST(format, frames)                                                                      \
    "\xEF\xBB\xBF<?xml version=\"1.0\"?>\r\n<plist><dict><key>frames</key><dict>" frames           \
    "</dict><key>metadata</key><dict><key>format</key><integer>" format                            \
    "</integer></dict></dict></plist>"
#define PACKED(name, x, y, w, h, left, top, rotated)                                               \
    "{\"filename\": \"" name "\", \"frame\": {\"x\": " #x ", \"y\": " #y ", \"w\": " #w            \
    ", \"h\": " #h "}, \"rotated\": " #rotated ", \"spriteSourceSize\": {\"x\": " #left            \
    ", \"y\": " #top "}, \"sourceSize\": {\"w\": 30, \"h\": 50}}"
#define SUBTEXTURE(name, x, y, w, h, left, top, rotated)                                           \
    "<SubTexture name='" name "' x='" #x "' y='" #y "' width='" #w "' height='" #h                 \
    "' frameX='" #left "' frameY='" #top "' frameWidth='30' frameHeight='50' rotated='" #rotated   \
    "'/>"

/* clang-format off */
static const char *const dialects[] = {
    PLIST("2", COCOS_2("plain", "{{0, 0}, {30, 50}}", "{0, 0}", "false")
               COCOS_2("trimmed", "{{32, 0}, {20, 36}}", "{-2.0, -2}", "false")
               COCOS_2("rotated", "{{0, 52}, {30, 50}}", "{0, 0}", "true")
               COCOS_2("both", "{{52, 52}, {20, 36}}", "{-2, -2}", "true")),
    PLIST("3", COCOS_3("plain", "{{0,0},{30,50}}", "{30,50}", "{0,0}", "false")
               COCOS_3("trimmed", "{{32,0},{20,36}}", "{20,36}", "{-2,-2}", "false")
               COCOS_3("rotated", "{{0,52},{50,30}}", "{30,50}", "{0,0}", "true")
               COCOS_3("both", "{{52,52},{20,36}}", "{20,36}", "{-2,-2}", "true")),
    "{\"meta\": {\"image\": \"export\\\\sheet.png\"}, \"frames\": ["
        PACKED("plain", 0, 0, 30, 50, 0, 0, false) "," PACKED("trimmed", 32, 0, 20, 36, 3.0, 9, false) ","
        PACKED("rotated", 0, 52, 30, 50, 0, 0, true) "," PACKED("both", 52, 52, 20, 36, 3, 9, true) "]}",
    "<TextureAtlas imagePath='stale.png'>"
        SUBTEXTURE("plain", 0, 0, 30, 50, 0, 0, false) SUBTEXTURE("trimmed", 32, 0, 20, 36, -3.0, -9, false)
        SUBTEXTURE("rotated", 0, 52, 50, 30, 0, 0, true) SUBTEXTURE("both", 52, 52, 36, 20, -3, -9, true)
        "</TextureAtlas>",
    "\r\nother.png\r\nsize: 96, 96\r\nplain\r\n  xy: 0, 0\r\n  size: 30, 50\r\n  index: -1\r\n"
        "trimmed\r\n  rotate: false\r\n  xy: 32, 0\r\n  size: 20, 36\r\n  orig: 30, 50\r\n  offset: 3, 5\r\n"
        "rotated\rbounds:0,52,30,50\nrotate:90\r\nboth\r\nbounds:52,52,20,36\r\noffsets:3,5,30,50\r\nrotate:true",
};
/* clang-format on */

static weft_sheet load(const char *text)
{
    mount_text("シート 1/sheet.DATA", text);
    return weft_sheet_create(engine, &(weft_sheet_desc){.path = "シート 1\\sheet.DATA"});
}

static void assert_shows_the_image(weft_frame frame, bool flip_x, bool flip_y)
{
    weft_node sprite =
        weft_sprite_create(root, &(weft_sprite_desc){.position = {13, 45}, .frame = frame});
    assert_true(weft_sprite_set_anchor(sprite, (weft_vec2){0.1f, 0.8f}) &&
                weft_sprite_set_flip(sprite, flip_x, flip_y));
    assert_true(weft_sprite_size(sprite).x == 30 && weft_sprite_size(sprite).y == 50);
    draw();
    weft_image image = picture();
    for (int y = -5; y < 59; y++) {
        for (int x = -10; x < 54; x++)
            assert_pixel(image, 10 + x, 5 + y,
                         source_pixel(flip_x ? 29 - x : x, flip_y ? 49 - y : y));
    }
    weft_node_destroy(sprite);
}

static void mount_pages(void)
{
    mount_page("シート 1/sheet.png", true);
    mount_page("シート 1/other.png", false);
}

/* phaser#4406, pixi#2436 */
TEST(rotated_and_trimmed_frames_look_like_plain_ones_under_every_flip)
{
    mount_pages();
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        weft_sheet sheet = load(dialects[i]);
        assert_int_equal(weft_sheet_frame_count(sheet), 4);
        for (size_t j = 0; j < 16; j++)
            assert_shows_the_image(weft_sheet_frame_at(sheet, j / 4), j & 1, j & 2);
        weft_sheet_destroy(sheet);
    }
}

TEST(a_sheet_cut_off_anywhere_loads_or_fails_cleanly)
{
    mount_pages();
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        for (size_t size = 0; size < strlen(dialects[i]); size++) {
            weft_engine_mount(engine, "シート 1/sheet.cut", dialects[i], size);
            weft_sheet sheet =
                weft_sheet_create(engine, &(weft_sheet_desc){.path = "シート 1/sheet.cut"});
            assert_int_equal(forgive_failures(), !sheet.id);
            /* Only libGDX's format has no closing delimiter whose absence shows the cut. */
            assert_true(sheet.id ? i == 4 && weft_sheet_destroy(sheet)
                                 : strstr(weft_last_error().message, "sheet.cut") != NULL);
        }
    }
}

static const char format_0[] =
    "<plist><dict><key>frames</key><dict><key>a</key><dict><key>x</key><integer>32</"
    "integer><key>y</key>"
    "<integer>0</integer><key>width</key><real>20</real><key>height</key><integer>36</integer>"
    "<key>offsetX</key><real>-0.2e1</real><key>offsetY</key><integer>-2</"
    "integer><key>originalWidth</key>"
    "<integer>30</integer><key>originalHeight</key><integer>-50</integer></dict></dict></dict></"
    "plist>";

TEST(numbers_read_the_same_under_a_decimal_comma)
{
    set_german_locale();
    mount_pages();
    for (size_t i = 0; i <= COUNT_OF(dialects); i++) {
        weft_sheet sheet = load(i ? dialects[i - 1] : format_0);
        assert_shows_the_image(weft_sheet_frame_at(sheet, i != 0), false, false);
        weft_sheet_destroy(sheet);
    }
    assert_non_null(setlocale(LC_ALL, "C"));
}

TEST(a_polygon_frame_hides_its_neighbours_and_keeps_its_aliases_and_anchor)
{
    mount_pages();
    weft_sheet sheet = load(PLIST(
        "3",
        "<key>a</key><dict><key>textureRect</key><string>{{0,0},{60,50}}</string>"
        "<key>aliases</key><array><string>b</string></array><key>anchor</key><string>{0,1}</string>"
        "<key>vertices</key><string>0 0 30 0 30 50 0 50</string><key>verticesUV</key>"
        "<string>0 0 30 0 30 50 0 50</string><key>triangles</key><string>0 1 2 0 2 "
        "3</string></dict>"));
    assert_string_equal(weft_frame_name(weft_frame_find(engine, "b")), "a");
    weft_node sprite =
        weft_sprite_create(root, &(weft_sprite_desc){.frame = weft_sheet_frame(sheet, "a")});
    assert_true(weft_sprite_anchor(sprite).x == 0 && weft_sprite_anchor(sprite).y == 0);
    assert_law_holds();
    assert_pixel(picture(), 5, 10, source_pixel(5, 10));
    assert_pixel(picture(), 40, 10, CLEAR);
}

TEST(multipack_files_that_name_each_other_make_one_sheet)
{
    mount_pages();
    mount_text("シート 1/other.json",
               "{\"meta\": {\"related_multi_packs\": [\"sheet.DATA\"]}, \"frames\": [" PACKED(
                   "b", 0, 0, 30, 50, 0, 0, false) "]}");
    weft_sheet sheet =
        load("{\"meta\": {\"related_multi_packs\": [\"./other.json\"]}, \"frames\": [" PACKED(
            "a", 0, 0, 30, 50, 0, 0, false) "]}");
    assert_int_equal(weft_sheet_frame_count(sheet), 2);
    assert_string_equal(weft_texture_path(weft_frame_texture(weft_sheet_frame(sheet, "b"))),
                        "シート 1/other.png");
    assert_int_equal(load("no need to read it again").id, sheet.id);
}

TEST(a_slice_is_a_frame_even_of_a_trimmed_sprite)
{
    mount_pages();
    weft_sheet sheet =
        load("{\"meta\": {\"slices\": [{\"name\": \"s\", \"keys\": [{\"frame\": 0, \"pivot\": "
             "{\"x\": 0, \"y\": 0},"
             "\"bounds\": {\"x\": 1, \"y\": 10, \"w\": 6, \"h\": 4}}]}]}, \"frames\": [" PACKED(
                 "a", 32, 0, 20, 36, 3, 9, false) "]}");
    weft_sprite_create(root, &(weft_sprite_desc){.frame = weft_sheet_frame(sheet, "s")});
    draw();
    for (int x = 0; x < 8; x++)
        assert_pixel(picture(), x, 0, x < 6 ? source_pixel(x + 1, 10) : CLEAR);
}

TEST(a_grid_is_numbered_along_its_rows)
{
    mount_page("grid.png", true);
    weft_sheet_desc desc = {
        .image = "grid.png", .cell = {30, 20}, .margin = {2, 1}, .spacing = {2, 5}};
    weft_sheet sheet = weft_sheet_create(engine, &desc);
    assert_int_equal(weft_sheet_frame_count(sheet), 3 * 4);
    weft_sprite_create(
        root, &(weft_sprite_desc){.position = {15, 10}, .frame = weft_sheet_frame(sheet, "3")});
    draw();
    assert_pixel(picture(), 2, 0, source_pixel(4, 26));
    assert_fails(weft_sheet_frame_at(sheet, 12).id, WEFT_ERROR_ARGUMENT, "out of range");
    desc.cell.x = 0;
    assert_fails(weft_sheet_create(engine, &desc).id, WEFT_ERROR_ARGUMENT, "needs a cell");
}

TEST(faults_name_the_file_and_the_place)
{
    static const struct {
        const char *text;
        weft_error_code code;
        const char *message;
    } cases[] = {
        {"{\"frames\": {\"a\": {\"frame\": {\"x\": \"1\", \"y\": 0}}}}", WEFT_ERROR_FORMAT,
         "sheet.DATA: frames.a.frame.x: expected a number"},
        {"{\"frames\": [" PACKED("a", 90, 0, 20, 36, 0, 0, false) "]}", WEFT_ERROR_FORMAT,
         "\"a\" lies outside its image of 96 x 96"},
        {"{\"frames\": [], \"meta\": {\"frameTags\": [{\"name\": \"a\", \"from\": 0, \"to\": 1}]}}",
         WEFT_ERROR_FORMAT, "meta.frameTags[0].from"},
        {"{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}, "
         "\"triangles\": [[0, 1, 2]]}}}",
         WEFT_ERROR_FORMAT, "index 0 is out of range"},
        {PLIST("4", ""), WEFT_ERROR_FORMAT, "metadata.format: 4 is out of range"},
        {PLIST("2", COCOS_2("a", "{{0,0},{nan,1}}", "{0,0}", "true")), WEFT_ERROR_FORMAT,
         "frames.a.frame: expected 4 finite numbers"},
        {PLIST("2", "<key>a</key><array><true/><real>1,5</real></array>"), WEFT_ERROR_FORMAT,
         "frames.a[1]: expected 1 finite number with a decimal point, not \"1,5\""},
        {PLIST("2", "<key>a</key><key>b</key><dict/>"), WEFT_ERROR_FORMAT,
         "frames: line 2: a <dict> must hold pairs"},
        {PLIST("2", "<key>a</key><text/>"), WEFT_ERROR_FORMAT,
         "frames.a: line 2: expected a value"},
        {"<plist/>", WEFT_ERROR_FORMAT, "just one value"},
        {"\n\n<TextureAtlas><</TextureAtlas>", WEFT_ERROR_FORMAT, "line 3: not valid XML"},
        {"\n<?xml version='1.0'?><plist><dict/></plist>", WEFT_ERROR_UNSUPPORTED,
         "not a sprite sheet"},
        {"<TextureAtlas>\n<SubTexture</TextureAtlas>", WEFT_ERROR_FORMAT, "line 2: not valid XML"},
        {"<TextureAtlas><SubTexture name='a' x='1,5' y='0' width='1' height='1'/></TextureAtlas>",
         WEFT_ERROR_FORMAT, "SubTexture[0].x: expected 1 finite number with a decimal point"},
        {"other.png\na\n  xy: 1\n", WEFT_ERROR_FORMAT, "sheet.DATA:3: expected 2"},
        {"Dear diary", WEFT_ERROR_UNSUPPORTED, "not a file that Weft reads"},
    };
    mount_pages();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(load(cases[i].text).id, cases[i].code, cases[i].message);
    assert_fails(weft_sheet_frame(load(dialects[0]), "plian").id, WEFT_ERROR_NOT_FOUND,
                 "no frame \"plian\" in sheet.DATA (did you mean \"plain\"?)");
}

TEST(a_grid_of_too_many_cells_is_refused_before_memory_is_taken)
{
    static const uint8_t texels[1025 * 1024];
    const weft_texture_desc large = {
        .width = 1025, .height = 1024, .pixels = texels, .format = WEFT_PIXELS_GRAY};
    weft_sheet_desc desc = {.texture = weft_texture_create(engine, &large), .cell = {1, 1}};
    size_t before = heap.peak_bytes = heap.live_bytes;
    assert_fails(weft_sheet_create(engine, &desc).id, WEFT_ERROR_LIMIT, "1048576 frames");
    assert_in_range(heap.peak_bytes - before, 0, 1 << 16);
}

TEST(an_image_in_place_of_its_sheet_is_called_an_image)
{
    mount_page("grid.png", true);
    assert_fails(weft_sheet_create(engine, &(weft_sheet_desc){"grid.png", .cell = {8, 8}}).id,
                 WEFT_ERROR_FORMAT, "grid.png: this is an image");
}

TEST(a_sheet_of_another_engine_is_refused)
{
    mount_pages();
    weft_sprite_desc desc = {.sheet = load(dialects[0]), .frame_name = "both"};
    weft_engine other = weft_engine_create(&(weft_engine_desc){.headless = true});
    assert_fails(weft_sprite_create(weft_scene_root(other), &desc).id, WEFT_ERROR_HANDLE, "engine");
    assert_true(weft_engine_destroy(other) && weft_sprite_create(root, &desc).id);
}

TEST(a_nine_patch_border_is_removed_whatever_the_case_of_its_name)
{
    weft_color pixels[4 * 4] = {[1] = BLACK, [4] = BLACK, [5] = RED};
    mount_image("シート 1/sheet.png", (weft_image){4, 4, pixels});
    weft_sheet sheet = load("sheet.png\nA.9.PNG\nbounds: 0, 0, 4, 4\nb.png\nbounds: 0, 0, 4, 4");
    assert_near(weft_frame_size(weft_sheet_frame_at(sheet, 0)).x, 2);
    assert_near(weft_frame_size(weft_sheet_frame_at(sheet, 1)).x, 4);
}

/* The top left pixel of a frame of 8 x 8 texels, drawn at this scale. */
static weft_color corner_at_scale(weft_sheet_desc desc, float scale)
{
    weft_frame frame = weft_sheet_frame_at(weft_sheet_create(engine, &desc), 0);
    weft_node sprite = weft_sprite_create(root, &(weft_sprite_desc){.frame = frame});
    assert_true(weft_sprite_set_anchor(sprite, (weft_vec2){0, 0}) &&
                weft_node_set_scale(sprite, (weft_vec2){scale, scale}));
    draw();
    weft_node_destroy(sprite);
    return picture().pixels[0];
}

TEST(the_descriptor_or_else_the_file_chooses_the_image_and_its_sampling)
{
    weft_color stripes[8 * 8];
    for (size_t i = 0; i < COUNT_OF(stripes); i++)
        stripes[i] = i % 4 == 1 ? WHITE : BLACK;
    mount_image("stripes.png", (weft_image){8, 8, stripes});
    mount_text("a.atlas", "absent.png\nfilter: Linear, Linear\na\nbounds: 0, 0, 8, 8");
    const weft_sheet_desc descs[] = {{"a.atlas", .image = "stripes.png"},
                                     {.image = "stripes.png", .cell = {8, 8}}};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        weft_sheet_desc sharp = descs[i], mipmapped = descs[i];
        sharp.filter = WEFT_FILTER_NEAREST;
        mipmapped.mipmaps = true;
        mipmapped.filter = WEFT_FILTER_NEAREST;
        assert_in_range(corner_at_scale(descs[i], 0.25f).r, 62, 66);
        assert_in_range(corner_at_scale(mipmapped, 0.25f).r, 62, 66);
        assert_int_equal(corner_at_scale(sharp, 0.4f).r, 255);
    }
    mount_text("b.atlas", "stripes.png\na\nbounds: 0, 0, 8, 8");
    assert_int_equal(corner_at_scale((weft_sheet_desc){.path = "b.atlas"}, 0.4f).r, 255);
}

TEST(a_batch_takes_its_texture_from_an_atlas_or_an_image)
{
    mount_pages();
    load(dialects[0]);
    const weft_batch_desc descs[] = {{"a", {15, 25}, .atlas = "シート 1/sheet.DATA"},
                                     {"a", {15, 25}, .image = "シート 1/sheet.png"}};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        weft_node batch = weft_batch_create(root, &descs[i]);
        weft_sprite_create(weft_node_find(root, "a"), &(weft_sprite_desc){.frame_name = "both"});
        draw();
        assert_pixel(picture(), 5, 10, source_pixel(5, 10));
        weft_node_destroy(batch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(rotated_and_trimmed_frames_look_like_plain_ones_under_every_flip),
        ENGINE_TEST(a_sheet_cut_off_anywhere_loads_or_fails_cleanly),
        ENGINE_TEST(numbers_read_the_same_under_a_decimal_comma),
        ENGINE_TEST(a_polygon_frame_hides_its_neighbours_and_keeps_its_aliases_and_anchor),
        ENGINE_TEST(multipack_files_that_name_each_other_make_one_sheet),
        ENGINE_TEST(a_slice_is_a_frame_even_of_a_trimmed_sprite),
        ENGINE_TEST(a_grid_is_numbered_along_its_rows),
        ENGINE_TEST(faults_name_the_file_and_the_place),
        ENGINE_TEST(a_grid_of_too_many_cells_is_refused_before_memory_is_taken),
        ENGINE_TEST(an_image_in_place_of_its_sheet_is_called_an_image),
        ENGINE_TEST(a_sheet_of_another_engine_is_refused),
        ENGINE_TEST(a_nine_patch_border_is_removed_whatever_the_case_of_its_name),
        ENGINE_TEST(the_descriptor_or_else_the_file_chooses_the_image_and_its_sampling),
        ENGINE_TEST(a_batch_takes_its_texture_from_an_atlas_or_an_image),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
