/* Images and sheets as artists and their tools save them, and finding the files that they name. */
#include "support.h"

static weft_image load(const char *name)
{
    char path[64];
    (void)snprintf(path, sizeof path, "tests/faults/assets/%s", name);
    return weft_image_load(source_path(path));
}

TEST(every_form_of_pvr_and_webp_decodes)
{
    static const char *const names[] = {"dot.pvr", "dot.pvr.ccz", "pvrtc.pvr", "dot.webp"};
    for (size_t i = 0; i < COUNT_OF(names) - !HAS_WEBP; i++) {
        const weft_image image = load(names[i]);
        assert_pixel(image, 3, 2, RED);
        weft_image_destroy(image);
    }
}

TEST(each_exif_orientation_is_turned_upright)
{
    /* Where the stored image's bottom right goes, and whether its sides are exchanged. */
    static const int corners[9][2] = {{0},    {1, 1}, {0, 1}, {0, 0}, {1, 0},
                                      {1, 1}, {0, 1}, {0, 0}, {1, 0}};
    size_t size;
    char *plain = read_whole_file(source_path("tests/scene/nodes/sheet/assets/corner.jpg"), &size);
    char *bytes = malloc(size + 36);
    assert_non_null(bytes);
    memcpy(bytes + 38, plain + 2, size - 2);
    for (int orientation = 1; orientation <= 8; orientation++) {
        const char head[38] = "\xFF\xD8\xFF\xE1\0\42Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1";
        memcpy(bytes, head, sizeof head);
        bytes[31] = (char)orientation;
        const weft_image image = weft_image_decode(bytes, size + 36);
        assert_int_equal(image.width, orientation < 5 ? 32 : 16);
        assert_in_range(image
                            .pixels[corners[orientation][1] * (image.height - 1) * image.width +
                                    corners[orientation][0] * (image.width - 1)]
                            .r,
                        200, 255);
        weft_image_destroy(image);
    }
    free(plain);
    free(bytes);
}

TEST(apples_png_is_read_as_any_other)
{
    const weft_image image =
        weft_image_load(source_path("tests/scene/nodes/sheet/assets/apple.png"));
    assert_pixel(image, 0, 0, RED);
    assert_pixel_near(image, 1, 0, rgba(255, 128, 0, 128));
    weft_image_destroy(image);
}

#define FRAME(name)                                                                                \
    "{'filename': '" name "', 'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}, 'duration': 100}"

static void mount_square(const char *path, weft_color color)
{
    weft_color pixels[16];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = color;
    mount_image(path, (weft_image){4, 4, pixels});
}

static float width_of(weft_sprite_desc desc)
{
    return weft_sprite_size(weft_sprite_create(root, &desc)).x;
}

TEST(density_is_given_or_taken_from_the_name_or_the_scale)
{
    mount_square("a@2x.png", RED);
    mount_square("b.png", RED);
    mount_json("b.json",
               "{'meta': {'image': 'b.png', 'scale': '0.5'}, 'frames': [" FRAME("a") "]}");
    assert_near(width_of((weft_sprite_desc){.image = "a@2x.png"}), 4);
    assert_near(
        width_of((weft_sprite_desc){.image = "a@2x.png", .density = WEFT_DENSITY_FROM_FILE}), 2);
    assert_near(width_of((weft_sprite_desc){.image = "b.png", .density = 4}), 1);
    assert_near(width_of((weft_sprite_desc){.atlas = "b.json", .frame_name = "a"}), 4);
    assert_near(width_of((weft_sprite_desc){
                    .atlas = "b.json", .frame_name = "a", .density = WEFT_DENSITY_FROM_FILE}),
                8);
    assert_fails(weft_sprite_create(root, &(weft_sprite_desc){.image = "b.png", .density = 99}).id,
                 WEFT_ERROR_ARGUMENT, "density");
}

static const char *first_frame_of(weft_sheet sheet, const char *animation)
{
    weft_node sprite =
        weft_sprite_create(root, &(weft_sprite_desc){.frame = weft_sheet_frame_at(sheet, 0)});
    assert_true(weft_sprite_play(sprite, &(weft_animation_desc){sheet, .name = animation}));
    return weft_frame_name(weft_sprite_frame(sprite));
}

TEST(an_exports_tags_number_the_sprites_frames_and_not_its_own)
{
    mount_square("s.png", RED);
    mount_json("s.json",
               "{'frames': [" FRAME("s 0.aseprite") "," FRAME("s 3.aseprite") "," FRAME(
                   "s 4.aseprite") "], 'meta': {'image': 's.png', 'frameTags': [{'name': 'blink', "
                                   "'from': 0, 'to': 1}, {'name': 'walk', 'from': 2, 'to': 4}]}}");
    const weft_sheet sheet = weft_sheet_create(engine, &(weft_sheet_desc){.path = "s.json"});
    assert_string_equal(first_frame_of(sheet, "blink"), "s 0.aseprite");
    assert_string_equal(first_frame_of(sheet, "walk"), "s 3.aseprite");
}

#define SUBTEXTURE(name, more)                                                                     \
    "<SubTexture name='" name "' x='0' y='0' width='4' height='4' " more "/>"

TEST(animates_pivot_holds_for_a_symbols_frames_and_xml_may_be_utf_16)
{
    static const char text[] =
        "<TextureAtlas imagePath='s.png'>" SUBTEXTURE("run0000", "pivotX='1' pivotY='4'")
            SUBTEXTURE("run0001", "") SUBTEXTURE("sit0000", "") "</TextureAtlas>";
    char wide[2 * sizeof text] = "\xFF\xFE";
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    mount_square("s.png", RED);
    assert_true(weft_engine_mount(engine, "s.xml", wide, sizeof wide));
    assert_near(
        weft_sprite_anchor(weft_sprite_create(root, &(weft_sprite_desc){.atlas = "s.xml",
                                                                        .frame_name = "run0001"}))
            .x,
        0.25f);
    assert_near(
        weft_sprite_anchor(weft_sprite_create(root, &(weft_sprite_desc){.atlas = "s.xml",
                                                                        .frame_name = "sit0000"}))
            .x,
        0.5f);
}

static bool loads_with_image(const char *image)
{
    char text[256];
    (void)snprintf(text, sizeof text,
                   "<TextureAtlas imagePath='%s'>" SUBTEXTURE("a", "") "</TextureAtlas>", image);
    mount_text("art/sheets/s.xml", text);
    const weft_sheet sheet =
        weft_sheet_create(engine, &(weft_sheet_desc){.path = "art/sheets/s.xml"});
    return sheet.id && weft_sheet_destroy(sheet);
}

TEST(a_stale_path_finds_its_file_with_a_warning_unless_that_is_ambiguous)
{
    mount_square("art/sheets/near.png", RED);
    mount_square("art/images/far.png", RED);
    mount_square("art/sheets/Twin.png", RED);
    mount_square("art/sheets/TWIN.png", RED);
    assert_true(loads_with_image("near.png") && !*warnings());
    assert_true(loads_with_image("C:\\Users\\Kim\\near.png") &&
                strstr(warnings(), "so \"art/sheets/near.png\" is used"));
    assert_true(loads_with_image("/home/kim/game/images/far.png") &&
                loads_with_image("../Images/FAR.PNG"));
    assert_non_null(strstr(warnings(), "so \"art/images/far.png\" is used"));
    assert_fails(loads_with_image("twin.png"), WEFT_ERROR_NOT_FOUND, "letter case");
    assert_fails(loads_with_image("gone.png"), WEFT_ERROR_NOT_FOUND,
                 "art/sheets/gone.png: no such file");
    assert_true(
        weft_texture_create(engine, &(weft_texture_desc){.path = "Art/sheets/Near.png"}).id);
}

TEST(a_known_format_that_weft_does_not_read_is_named)
{
    static const char *const files[][2] = {{"8BPS0000000", "Photoshop"},
                                           {"ASEF0000000", "swatch"},
                                           {"gimp xcf v011", "GIMP"},
                                           {"CCZp000000000000000", "encrypted"}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_fails(weft_image_decode(files[i][0], strlen(files[i][0])).pixels,
                     WEFT_ERROR_UNSUPPORTED, files[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(every_form_of_pvr_and_webp_decodes),
        PLAIN_TEST(each_exif_orientation_is_turned_upright),
        PLAIN_TEST(apples_png_is_read_as_any_other),
        ENGINE_TEST(density_is_given_or_taken_from_the_name_or_the_scale),
        ENGINE_TEST(an_exports_tags_number_the_sprites_frames_and_not_its_own),
        ENGINE_TEST(animates_pivot_holds_for_a_symbols_frames_and_xml_may_be_utf_16),
        ENGINE_TEST(a_stale_path_finds_its_file_with_a_warning_unless_that_is_ambiguous),
        PLAIN_TEST(a_known_format_that_weft_does_not_read_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
