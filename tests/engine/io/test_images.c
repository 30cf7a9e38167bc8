/* Loading and saving image files. */
#include "support.h"

#include <glob.h>
#include <jansson.h>

static glob_t find(const char *pattern)
{
    glob_t found;
    assert_int_equal(glob(corpus_path(pattern), 0, NULL, &found), 0);
    return found;
}

static void assert_same_image(const char *path, const char *oracle, int tolerance)
{
    weft_image image = weft_image_load(path), expected = weft_image_load(oracle);
    if (image_difference(image, expected) > tolerance)
        fail_msg("%s differs from %s by %d", path, oracle, image_difference(image, expected));
    weft_image_destroy(image);
    weft_image_destroy(expected);
}

TEST(a_saved_png_loads_back_exactly)
{
    weft_color pixels[] = {{1, 2, 3, 4}, {255, 0, 128, 255}, {9, 9, 9, 0}};
    assert_true(weft_image_save((weft_image){1, 3, pixels}, scratch_path("рисунок 1.PNG")));
    weft_image loaded = weft_image_load(scratch_path("рисунок 1.PNG"));
    assert_true(same_bytes(loaded, (weft_image){1, 3, pixels}));
    weft_image_destroy(loaded);
}

TEST(files_that_are_no_image_are_refused_by_name)
{
    assert_fails(weft_image_load("nowhere/hero.png").pixels, WEFT_ERROR_NOT_FOUND,
                 "nowhere/hero.png: no such file");
    assert_fails(weft_image_load(scratch_path(".")).pixels, WEFT_ERROR_FILE, "not a file");
    assert_fails(weft_image_load(write_scratch("a.png", "words", 5)).pixels, WEFT_ERROR_UNSUPPORTED,
                 "a.png: not a PNG");
    assert_fails(weft_image_decode(NULL, 0).pixels, WEFT_ERROR_UNSUPPORTED, "not a PNG");
    assert_fails(weft_image_save((weft_image){1, 1, &RED}, "nowhere/a.png"), WEFT_ERROR_FILE,
                 "nowhere/a.png");
}

TEST(an_oversized_image_is_refused_before_memory_is_taken)
{
    const uint8_t tga[18] = {0, 0, 2, [12] = 0x20, 0x4E, 0x20, 0x4E, 32}; /* 20,000 pixels square */
    assert_fails(weft_image_decode(tga, sizeof tga).pixels, WEFT_ERROR_LIMIT, "20000 x 20000");
    assert_in_range(heap.peak_bytes, 0, 1 << 20);
}

static void assert_truncations_are_refused(const char *path)
{
    size_t size;
    char *bytes = read_whole_file(path, &size);
    for (size_t kept = 1; kept < size * 3 / 4; kept += 1 + kept / 4) {
        if (weft_image_decode(bytes, kept).pixels)
            fail_msg("%s loaded from %zu of its %zu bytes", path, kept, size);
        assert_int_equal(forgive_failures(), 1);
    }
    free(bytes);
}

TEST(our_own_truncated_images_are_refused)
{
    uint8_t tga[18 + 16 * 16 * 4] = {0, 0, 2, [12] = 16, 0, 16, 0, 32};
    weft_image whole = weft_image_decode(tga, sizeof tga);
    assert_int_equal(whole.width, 16);
    weft_image_destroy(whole);
    assert_fails(weft_image_decode(tga, sizeof tga - 1).pixels, WEFT_ERROR_FORMAT, "cut short");
    assert_truncations_are_refused(source_path("demos/assets/bunny.png"));
}

/* Changes one byte, which is `offset` past the code of the first such marker. */
static void assert_changed_jpeg_fails(uint8_t marker, size_t offset, uint8_t byte,
                                      weft_error_code code, const char *cause)
{
    size_t size, at = 1;
    uint8_t *bytes = (uint8_t *)read_whole_file(source_path("tests/faults/assets/dot.jpg"), &size);
    while (bytes[at - 1] != 0xFF || bytes[at] != marker)
        at++;
    bytes[at + offset] = byte;
    assert_fails(weft_image_decode(bytes, size).pixels, code, cause);
    free(bytes);
}

TEST(a_jpeg_is_refused_unless_its_tables_and_scans_are_whole)
{
    const uint8_t frame = 0xC0, huffman = 0xC4, scan = 0xDA, quantization = 0xDB, comment = 0xFE;
    assert_changed_jpeg_fails(huffman, 0, comment, WEFT_ERROR_FORMAT, "Huffman table is missing");
    assert_changed_jpeg_fails(huffman, 19, 255, WEFT_ERROR_FORMAT, "Huffman table is damaged");
    assert_changed_jpeg_fails(scan, 5, 0x03, WEFT_ERROR_FORMAT, "Huffman table is missing");
    assert_changed_jpeg_fails(quantization, 0, comment, WEFT_ERROR_FORMAT, "quantization table");
    assert_changed_jpeg_fails(scan, 0, comment, WEFT_ERROR_FORMAT, "has no data");
    assert_changed_jpeg_fails(frame, 0, 0xC9, WEFT_ERROR_UNSUPPORTED, "arithmetic");
    assert_same_image(source_path("tests/fuzz/seeds/image/progressive.jpg"),
                      source_path("tests/scene/nodes/sheet/assets/corner.jpg"), 8);
}

TEST(truncated_images_of_every_format_are_refused)
{
    static const char *const paths[] = {"images/jpeg-ijg/testorig.jpg", "images/bmp/video-001.bmp",
                                        "images/gif-still/test_image.gif",
                                        "images/tga/rgb24_bottom_left_rle.tga",
                                        "images/game-textures/TerrainTest/GreenSkin.jpg"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_truncations_are_refused(corpus_path(paths[i]));
}

/* When it is drawn unscaled at a whole position, each image reproduces its own texels. */
TEST(every_image_in_the_corpus_loads_and_draws)
{
    static const char *const patterns[] = {"images/*/*.[pbtgj][nmgip][gpaf]",
                                           "images/*/*/*.[pbj][nmp][gp]", "images/pixi/*/*/*/*.jpg",
                                           "images/pixi/*/*/*/*/*.gif"};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob_t found = find(patterns[i]);
        for (size_t j = 0; j < found.gl_pathc; j++, total++) {
            weft_image image = weft_image_load(found.gl_pathv[j]);
            assert_true(weft_scene_load(engine, found.gl_pathv[j]));
            draw();
            assert_in_range(image_difference(picture(), image), 0, 1);
            weft_image_destroy(image);
            weft_node_destroy(weft_node_first_child(root));
        }
        globfree(&found);
    }
    assert_int_equal(total, 214);
}

TEST(pngs_match_their_published_pixels)
{
    glob_t found = find("images/pngsuite/json/*.json");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "images/pngsuite/png/%.8s.png",
                       strrchr(found.gl_pathv[i], '/') + 1);
        weft_image image = weft_image_load(corpus_path(name));
        json_t *values = json_load_file(found.gl_pathv[i], 0, NULL);
        assert_int_equal(json_array_size(values), 4 * image.width * image.height);
        for (size_t j = 0; j < json_array_size(values); j++)
            assert_true(((uint8_t *)image.pixels)[j] ==
                            json_integer_value(json_array_get(values, j)) ||
                        (j % 4 < 3 && image.pixels[j / 4].a == 0));
        json_decref(values);
        weft_image_destroy(image);
    }
    assert_int_equal(found.gl_pathc, 30);
    globfree(&found);
}

TEST(bmps_match_their_pngs)
{
    glob_t found = find("images/bmp/*.bmp");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char oracle[FILENAME_MAX];
        (void)snprintf(oracle, sizeof oracle, "%.*s.png", (int)strlen(found.gl_pathv[i]) - 4,
                       found.gl_pathv[i]);
        assert_same_image(found.gl_pathv[i], oracle, 0);
    }
    globfree(&found);
}

TEST(tgas_match_their_pngs)
{
    static const char *const pairs[][2] = {{"?bw8.tga", "bw.png"},
                                           {"?cm8.tga", "color.png"},
                                           {"?tc*.tga", "color.png"},
                                           {"monochrome8*.tga", "monochrome8.png"},
                                           {"monochrome16*.tga", "monochrome16.png"},
                                           {"rgb24*[te].tga", "rgb24.0.png"},
                                           {"rgb24*map.tga", "rgb24.1.png"},
                                           {"rgb32*[te].tga", "rgb32.0.png"},
                                           {"rgb32*map.tga", "rgb32.1.png"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "images/tga/%s", pairs[i][0]);
        glob_t found = find(name);
        (void)snprintf(name, sizeof name, "images/tga/%s", pairs[i][1]);
        for (size_t j = 0; j < found.gl_pathc; j++)
            assert_same_image(found.gl_pathv[j], corpus_path(name), 0);
        globfree(&found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(a_saved_png_loads_back_exactly),
        PLAIN_TEST(files_that_are_no_image_are_refused_by_name),
        PLAIN_TEST(an_oversized_image_is_refused_before_memory_is_taken),
        PLAIN_TEST(our_own_truncated_images_are_refused),
        PLAIN_TEST(a_jpeg_is_refused_unless_its_tables_and_scans_are_whole),
        PLAIN_TEST(truncated_images_of_every_format_are_refused),
        ENGINE_TEST(every_image_in_the_corpus_loads_and_draws),
        PLAIN_TEST(pngs_match_their_published_pixels),
        PLAIN_TEST(bmps_match_their_pngs),
        PLAIN_TEST(tgas_match_their_pngs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
