/* Stretched, nine-sliced, tiled and progress sprites. */
#include "support.h"

#include <weft/label.h>
#include <weft/shape.h>

enum {
    WIDTH = 30,
    HEIGHT = 50
};

/* The test image. No two texels are alike, and it has a transparent margin of 3, 4, 2 and 6. */
static weft_color texel(int x, int y)
{
    return x < 3 || y < 4 || x >= WIDTH - 2 || y >= HEIGHT - 6 ? CLEAR
                                                               : rgba(8 * x, 5 * y, 200, 255);
}

#define TRIMMED "\"spriteSourceSize\": {\"x\": 3, \"y\": 4}, \"sourceSize\": {\"w\": 30, \"h\": 50}"
#define MARKS "\"scale9Borders\": {\"x\": 6, \"y\": 9, \"w\": 16, \"h\": 30}"

static const char *const packings[] = {"plain", "trimmed", "rotated", "both", "polygon"};
static const weft_insets insets = {6, 9, 8, 11};

static void mount_sheet(void)
{
    static weft_color page[128][128];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            page[1 + y][1 + x] = page[60 + x][1 + HEIGHT - 1 - y] = texel(x, y);
            if (texel(x, y).a)
                page[1 + y - 4][40 + x - 3] = page[60 + x - 3][60 + 39 - (y - 4)] = texel(x, y);
        }
    }
    mount_image("sheet.png", (weft_image){128, 128, page[0]});
    mount_text(
        "sheet.json",
        "{\"frames\": {\"plain\": {\"frame\": {\"x\": 1, \"y\": 1, \"w\": 30, \"h\": 50}},"
        "\"trimmed\": {\"frame\": {\"x\": 40, \"y\": 1, \"w\": 25, \"h\": 40}, " TRIMMED "},"
        "\"rotated\": {\"frame\": {\"x\": 1, \"y\": 60, \"w\": 30, \"h\": 50}, \"rotated\": true},"
        "\"both\": {\"frame\": {\"x\": 60, \"y\": 60, \"w\": 25, \"h\": 40}, \"rotated\": "
        "true, " TRIMMED "},"
        "\"polygon\": {\"frame\": {\"x\": 40, \"y\": 1, \"w\": 25, \"h\": 40}, " TRIMMED ","
        "\"vertices\": [[3, 4], [28, 4], [28, 44], [3, 44]], \"triangles\": [[0, 1, 2], [2, 3, 0]],"
        "\"verticesUV\": [[40, 1], [65, 1], [65, 41], [40, 41]]},"
        "\"marked\": {\"frame\": {\"x\": 1, \"y\": 1, \"w\": 30, \"h\": 50}, " MARKS "}},"
        "\"meta\": {\"slices\": [{\"name\": \"slice\", \"keys\": [{\"bounds\": {\"x\": 0, \"y\": "
        "0, "
        "\"w\": 30, \"h\": 50}, \"center\": {\"x\": 6, \"y\": 9, \"w\": 16, \"h\": 30}}]}]}}");
}

static weft_node shown;

/* Draws the sprite alone in the scene, with its top left at the origin. */
static weft_image show(const char *frame, weft_sprite_desc desc)
{
    if (weft_node_exists(shown))
        weft_node_destroy(shown);
    desc.atlas = desc.atlas || !frame ? desc.atlas : "sheet.json";
    desc.frame_name = frame;
    desc.filter = desc.filter ? desc.filter : WEFT_FILTER_NEAREST;
    shown = weft_sprite_create(root, &desc);
    assert_true(weft_sprite_set_anchor(shown, (weft_vec2){0, 0}));
    draw();
    return picture();
}

/* The texel that a pixel shows along one axis, where the middle is tripled or else tiled. */
static int source_of(int pixel, int first, int last, int image_side, int side, bool tiled)
{
    int middle = image_side - first - last;
    if (pixel < first || pixel >= side - last)
        return pixel < first ? pixel : pixel - side + image_side;
    return first + (tiled ? (pixel - first) % middle : (pixel - first) / 3);
}

/* Checks a sprite of 62 x 110 whose top left is at (left, top). */
static void assert_sliced(weft_image image, int left, int top, int flips, bool tiled)
{
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            int u = flips & 1 ? 61 - (x - left) : x - left,
                v = flips & 2 ? 109 - (y - top) : y - top;
            assert_pixel(image, x, y,
                         texel(source_of(u, 6, 8, WIDTH, 62, tiled),
                               source_of(v, 9, 11, HEIGHT, 110, tiled)));
        }
    }
}

TEST(rotated_and_trimmed_frames_slice_as_the_plain_one_does)
{
    mount_sheet();
    assert_true(weft_engine_resize(engine, 80, 128));
    for (size_t i = 0; i < 8 * COUNT_OF(packings); i++) {
        int flips = (int)(i & 3);
        bool tiled = i & 4;
        show(packings[i / 8],
             (weft_sprite_desc){
                 .position = {20, 18}, .size = {62, 110}, .insets = insets, .tiled = tiled});
        assert_true(weft_sprite_set_anchor(shown, (weft_vec2){0.25f, 0.1f}));
        assert_true(weft_sprite_set_flip(shown, flips & 1, flips & 2));
        assert_int_equal(draw()->commands, 1);
        assert_sliced(picture(), 5, 7, flips, tiled);
        assert_near(weft_node_bounds(shown).width, 62);
        assert_near(weft_sprite_size(shown).y, 110);
    }
}

TEST(a_layout_holds_through_a_change_of_frame_and_in_a_batch_node)
{
    mount_sheet();
    assert_true(weft_engine_resize(engine, 80, 128));
    show("plain", (weft_sprite_desc){0});
    weft_frame frames[] = {weft_frame_find(engine, "both"), weft_frame_find(engine, "rotated")};
    assert_true(
        weft_sprite_play(shown, &(weft_animation_desc){.frames = frames, .frame_count = 2}));
    assert_true(weft_sprite_set_size(shown, (weft_vec2){62, 110}));
    assert_true(weft_sprite_set_insets(shown, insets));
    assert_true(weft_node_set_parent(
        shown, weft_batch_create(root, &(weft_batch_desc){.atlas = "sheet.json"})));
    assert_true(weft_director_step(engine, 0.15f));
    assert_int_equal(weft_sprite_frame(shown).id, frames[1].id);
    assert_sliced(picture(), 0, 0, 0, false);
    assert_law_holds();
}

TEST(a_sprite_can_be_created_playing_an_animation)
{
    mount_sheet();
    /* The frames "plain" and "polygon" begin with this name. */
    weft_sprite_desc desc = {.atlas = "sheet.json", .animation = "p", .size = {9, 9}};
    weft_node sprite = weft_sprite_create(root, &desc);
    uint64_t first = weft_sprite_frame(sprite).id;
    assert_true(first && weft_sprite_is_playing(sprite) && weft_director_step(engine, 0.15f));
    assert_int_not_equal(weft_sprite_frame(sprite).id, first);
    desc.atlas = NULL;
    assert_fails(weft_sprite_create(root, &desc).id, WEFT_ERROR_ARGUMENT, "atlas");
}

static void mount_android_sheet(void)
{
    static weft_color page[64][128];
    for (int y = 0; y < HEIGHT + 2; y++) {
        for (int x = 0; x < WIDTH + 2; x++) {
            bool is_mark = (y == 0 && x > 6 && x <= 22) || (x == 0 && y > 9 && y <= 39);
            page[y][x] = page[x][40 + HEIGHT + 1 - y] = is_mark ? BLACK : texel(x - 1, y - 1);
        }
    }
    mount_image("android.png", (weft_image){128, 64, page[0]});
    mount_text(
        "android.json",
        "{\"frames\": {\"a.9.png\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 32, \"h\": 52}},"
        "\"b.9.png\": {\"frame\": {\"x\": 40, \"y\": 0, \"w\": 32, \"h\": 52}, \"rotated\": true},"
        "\"c.9.png\": {\"frame\": {\"x\": 47, \"y\": 0, \"w\": 29, \"h\": 45}, \"rotated\": true,"
        "\"sourceSize\": {\"w\": 32, \"h\": 52}}}}");
}

TEST(insets_come_from_the_sheets_nine_patch_borders)
{
    mount_sheet();
    mount_android_sheet();
    mount_text("gdx.atlas",
               "sheet.png\nsize: 128, 128\nmarked\nbounds: 1, 1, 30, 50\nsplit: 6, 8, 9, 11\n");
    assert_true(weft_engine_resize(engine, 80, 128));
    const char *const marked[][2] = {{"sheet.json", "marked"},    {"sheet.json", "slice"},
                                     {"android.json", "a.9.png"}, {"android.json", "b.9.png"},
                                     {"android.json", "c.9.png"}, {"gdx.atlas", "marked"}};
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        assert_sliced(
            show(marked[i][1], (weft_sprite_desc){.atlas = marked[i][0], .size = {62, 110}}), 0, 0,
            0, false);
        assert_near(weft_frame_size(weft_sprite_frame(shown)).x, WIDTH);
    }
}

TEST(a_stretched_middle_takes_no_colour_from_its_borders)
{
    const weft_color row[] = {RED, GREEN, BLUE};
    weft_texture texture =
        weft_texture_create(engine, &(weft_texture_desc){.width = 3, .height = 1, .pixels = row});
    weft_image image = show(NULL, (weft_sprite_desc){.texture = texture,
                                                     .filter = WEFT_FILTER_LINEAR,
                                                     .size = {60, 4},
                                                     .insets = {1, 0, 1, 0}});
    for (int x = 0; x < 60; x++)
        assert_pixel(image, x, 2, x == 0 ? RED : x == 59 ? BLUE : GREEN);
    assert_true(weft_sprite_set_size(shown, (weft_vec2){0, 4}));
    assert_int_equal(draw()->vertices, 0);
}

TEST(tiles_shift_alike_whether_or_not_the_texture_repeats)
{
    const weft_color cells[] = {RED, GREEN, BLUE, WHITE, BLACK, CLEAR};
    for (int wrap = WEFT_WRAP_CLAMP; wrap <= WEFT_WRAP_REPEAT; wrap++) {
        weft_texture texture = weft_texture_create(
            engine, &(weft_texture_desc){
                        .width = 3, .height = 2, .pixels = cells, .wrap = (weft_wrap)wrap});
        show(NULL, (weft_sprite_desc){.texture = texture, .size = {40, 21}});
        assert_true(weft_sprite_set_tile_offset(shown, (weft_vec2){4, -7}));
        assert_int_equal(draw()->vertices, wrap ? 4 : 4 * 14 * 11);
        weft_image image = picture();
        for (int i = 0; i < 64 * 64; i++) {
            int x = i % 64, y = i / 64;
            assert_pixel(image, x, y,
                         x < 40 && y < 21 ? cells[(y + 7) % 2 * 3 + (x + 2) % 3] : CLEAR);
        }
        if (wrap)
            assert_true(weft_sprite_set_size(shown, (weft_vec2){1e5f, 1e5f}));
        else
            assert_fails(weft_sprite_set_size(shown, (weft_vec2){1e5f, 1e5f}), WEFT_ERROR_LIMIT,
                         "tiles");
    }
}

/* The progress at which a pixel's centre appears. */
static float threshold(weft_reveal reveal, int column, int row)
{
    float x = (float)column + 0.5f, y = (float)row + 0.5f;
    float turn = 0.5f + atan2f(WIDTH / 2.0f - x, y - HEIGHT / 2.0f) / 6.2831853f;
    return (const float[]){
        0, x / WIDTH, 1 - x / WIDTH, y / HEIGHT, 1 - y / HEIGHT, turn, 1 - turn}[reveal];
}

TEST(progress_reveals_the_image_in_place)
{
    mount_sheet();
    for (size_t i = 0; i < 6 * COUNT_OF(packings); i++) {
        weft_reveal reveal = (weft_reveal)(1 + i % 6);
        show(packings[i / 6], (weft_sprite_desc){.reveal = reveal});
        for (int step = 0; step <= 6; step++) {
            float progress = (float)step / 6;
            assert_true(weft_sprite_set_progress(shown, progress));
            draw();
            weft_image image = picture();
            for (int j = 0; j < WIDTH * HEIGHT; j++) {
                int x = j % WIDTH, y = j / WIDTH;
                if (fabsf(threshold(reveal, x, y) - progress) > 0.002f)
                    assert_pixel(image, x, y,
                                 threshold(reveal, x, y) < progress ? texel(x, y) : CLEAR);
            }
        }
    }
    assert_true(weft_sprite_set_progress(shown, 7));
    assert_near(weft_sprite_progress(shown), 1);
}

TEST(insets_and_the_tile_offset_are_read_back)
{
    weft_node sprite = add_sprite(root, solid_texture(RED, 32), 0, 0);
    assert_near(weft_sprite_insets(sprite).left, 0);
    assert_near(weft_sprite_tile_offset(sprite).x, 0);
    assert_true(weft_sprite_set_insets(sprite, insets));
    assert_true(weft_sprite_set_tile_offset(sprite, (weft_vec2){3, -4}));
    assert_near(weft_sprite_insets(sprite).left, insets.left);
    assert_near(weft_sprite_insets(sprite).bottom, insets.bottom);
    assert_near(weft_sprite_tile_offset(sprite).x, 3);
    assert_near(weft_sprite_tile_offset(sprite).y, -4);
}

TEST(a_bad_layout_is_refused)
{
    weft_sprite_desc desc = {.texture = solid_texture(RED, 8), .insets = {5, 0, 4, 0}};
    assert_fails(weft_sprite_create(root, &desc).id, WEFT_ERROR_ARGUMENT, "do not fit");
    assert_int_equal(weft_node_first_child(root).id, 0);
    weft_node sprite = add_sprite(root, desc.texture, 0, 0);
    assert_fails(weft_sprite_set_size(sprite, (weft_vec2){-1, 1}), WEFT_ERROR_ARGUMENT, "negative");
    assert_fails(weft_sprite_set_progress(sprite, NAN), WEFT_ERROR_ARGUMENT, "finite");
    assert_near(weft_sprite_size(sprite).x, 8);
    assert_near(weft_sprite_progress(sprite), 1);
}

static void add_button(int number, weft_texture icon)
{
    int column = number % 10, row = number / 10;
    weft_vec2 center = {64 + 128 * (float)column, 18 + 36 * (float)row};
    weft_shape_create(root, &(weft_shape_desc){.position = {center.x - 63, center.y - 17},
                                               .size = {126, 34},
                                               .radius = 8,
                                               .fill = BLUE,
                                               .stroke = WHITE});
    weft_node button = weft_sprite_create(
        root, &(weft_sprite_desc){.position = center,
                                  .image = source_path("tests/scenes/assets/panel.png"),
                                  .size = {116, 28},
                                  .insets = {8, 8, 8, 8}});
    weft_sprite_create(button, &(weft_sprite_desc){.position = {-42, 0}, .texture = icon});
    weft_node label =
        weft_label_create(button, &(weft_label_desc){.position = {-30, -9}, .font_size = 14});
    assert_true(weft_label_printf(label, "Button %d", number));
}

TEST(two_hundred_buttons_with_icons_and_labels_over_shapes_take_at_most_three_draws)
{
    const weft_gradient_stop sky[] = {{0, BLACK}, {1, GREEN}};
    assert_true(weft_engine_resize(engine, 1280, 720));
    weft_shape_create(root,
                      &(weft_shape_desc){.size = {1280, 720},
                                         .fill_gradient = {{640, 360}, .radius = 700, sky, 2}});
    weft_texture icon = solid_texture(RED, 16);
    for (int i = 0; i < 200; i++)
        add_button(i, icon);
    for (int frame = 0; frame < 18; frame++) {
        const weft_stats *stats = draw();
        assert_int_equal(stats->commands, 1 + 4 * 200);
        assert_in_range(stats->draw_calls, 1, 3);
    }
    assert_int_equal(draw()->uploaded_bytes, 0);
    assert_pixel(picture(), 1174, 702, RED);
    assert_law_holds();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(rotated_and_trimmed_frames_slice_as_the_plain_one_does),
        ENGINE_TEST(a_layout_holds_through_a_change_of_frame_and_in_a_batch_node),
        ENGINE_TEST(a_sprite_can_be_created_playing_an_animation),
        ENGINE_TEST(insets_come_from_the_sheets_nine_patch_borders),
        ENGINE_TEST(a_stretched_middle_takes_no_colour_from_its_borders),
        ENGINE_TEST(tiles_shift_alike_whether_or_not_the_texture_repeats),
        ENGINE_TEST(progress_reveals_the_image_in_place),
        ENGINE_TEST(insets_and_the_tile_offset_are_read_back),
        ENGINE_TEST(a_bad_layout_is_refused),
        ENGINE_TEST(two_hundred_buttons_with_icons_and_labels_over_shapes_take_at_most_three_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
