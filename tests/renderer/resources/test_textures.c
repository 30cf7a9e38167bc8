/* Textures: formats, sampling, updates and the cache. */
#include "support.h"

static weft_color expected_texel(const uint8_t *bytes, weft_pixel_format format)
{
    if (format == WEFT_PIXELS_GRAY)
        return rgba(bytes[0], bytes[0], bytes[0], 255);
    if (format == WEFT_PIXELS_ALPHA)
        return bytes[0] ? rgba(255, 255, 255, bytes[0]) : CLEAR;
    return rgba(bytes[0], bytes[1], bytes[2], 255);
}

/* The buffer ends with its last pixel, so that AddressSanitizer sees any read past it. */
static void check_upload(weft_pixel_format format, size_t step, int width, size_t padding)
{
    size_t stride = (size_t)width * step + padding, size = 3 * stride - padding;
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    for (size_t i = 0; i < size; i++)
        bytes[i] = step == 4 && i % stride % 4 == 3 ? 255 : (uint8_t)(i * 7);
    weft_texture_desc desc = {.width = width,
                              .height = 3,
                              .pixels = bytes,
                              .stride = padding ? stride : 0,
                              .format = format};
    weft_texture made = weft_texture_create(engine, &desc);
    weft_texture patched =
        weft_texture_create(engine, &(weft_texture_desc){.width = width + 2, .height = 5});
    assert_true(weft_texture_update(
        patched, &(weft_texture_update_desc){1, 1, width, 3, bytes, desc.stride, format}));

    weft_image whole = weft_texture_read_pixels(made), part = weft_texture_read_pixels(patched);
    for (int i = 0; i < 3 * width; i++) {
        int x = i % width, y = i / width;
        weft_color texel = expected_texel(bytes + (size_t)y * stride + (size_t)x * step, format);
        assert_pixel(whole, x, y, texel);
        assert_pixel(part, x + 1, y + 1, texel);
    }
    assert_pixel(part, width + 1, 1, CLEAR);
    weft_image_destroy(whole);
    weft_image_destroy(part);
    free(bytes);
}

/* sokol#767 */
TEST(rows_of_any_length_upload_exactly)
{
    for (int i = 0; i < 8; i++) {
        int width = (const int[]){1, 3, 5, 17}[i / 2];
        size_t padding = i % 2 ? 3 : 0;
        check_upload(WEFT_PIXELS_GRAY, 1, width, padding);
        check_upload(WEFT_PIXELS_ALPHA, 1, width, padding);
        check_upload(WEFT_PIXELS_RGB, 3, width, padding);
        check_upload(WEFT_PIXELS_RGBA, 4, width, padding);
    }
}

TEST(premultiplied_pixels_are_not_multiplied_again)
{
    weft_color half = {128, 0, 0, 128};
    mount_image("half.png", (weft_image){1, 1, &half});
    const weft_texture_desc sources[] = {{.path = "half.png"},
                                         {.width = 1, .height = 1, .pixels = &half}};
    for (int i = 0; i < 4; i++) {
        weft_texture_desc desc = sources[i / 2];
        desc.format = i % 2 ? WEFT_PIXELS_RGBA_PREMULTIPLIED : WEFT_PIXELS_RGBA;
        weft_image image = weft_texture_read_pixels(weft_texture_create(engine, &desc));
        assert_pixel_near(image, 0, 0, rgba(i % 2 ? 255 : 128, 0, 0, 128));
        weft_image_destroy(image);
    }
}

static weft_node show_pair(weft_color left, weft_color right, weft_texture_desc desc, float width)
{
    desc.width = 2;
    desc.height = 1;
    desc.pixels = (const weft_color[]){left, right};
    weft_sprite_desc sprite = {.texture = weft_texture_create(engine, &desc),
                               .rect = {0, 0, width, 1}};
    weft_node node = weft_sprite_create(root, &sprite);
    weft_sprite_set_anchor(node, (weft_vec2){0, 0});
    return node;
}

TEST(the_colour_of_a_transparent_texel_does_not_bleed)
{
    weft_node_set_scale(show_pair(RED, rgba(0, 255, 0, 0), (weft_texture_desc){0}, 2),
                        (weft_vec2){2, 1});
    draw();
    assert_pixel_near(picture(), 2, 0, rgba(255, 0, 0, 64));
}

TEST(a_sprite_can_override_its_textures_filter)
{
    weft_node sprite =
        show_pair(BLACK, WHITE, (weft_texture_desc){.filter = WEFT_FILTER_NEAREST}, 2);
    weft_node_set_scale(sprite, (weft_vec2){2, 1});
    draw();
    assert_pixel(picture(), 1, 0, BLACK);
    weft_node_set_filter(sprite, WEFT_FILTER_LINEAR);
    draw();
    assert_pixel_near(picture(), 1, 0, rgba(64, 64, 64, 255));
}

TEST(textures_repeat_and_mirror)
{
    show_pair(RED, BLUE, (weft_texture_desc){.wrap = WEFT_WRAP_REPEAT}, 4);
    weft_node_set_position(show_pair(RED, BLUE, (weft_texture_desc){.wrap = WEFT_WRAP_MIRROR}, 4),
                           (weft_vec2){0, 1});
    draw();
    assert_pixel(picture(), 2, 0, RED);
    assert_pixel(picture(), 2, 1, BLUE);
    assert_pixel(picture(), 3, 1, RED);
}

TEST(mipmaps_average_the_whole_and_follow_updates)
{
    uint8_t texels[8 * 8] = {0};
    memset(texels, 255, 16); /* the top quarter, which plain filtering would miss */
    weft_texture texture =
        weft_texture_create(engine, &(weft_texture_desc){.width = 8,
                                                         .height = 8,
                                                         .pixels = texels,
                                                         .format = WEFT_PIXELS_GRAY,
                                                         .mipmaps = true});
    weft_node_set_scale(add_sprite(root, texture, 0, 0), (weft_vec2){0.125f, 0.125f});
    draw();
    assert_pixel_near(picture(), 0, 0, rgba(64, 64, 64, 255));
    weft_texture_update(
        texture, &(weft_texture_update_desc){.y = 6, .pixels = texels, .format = WEFT_PIXELS_GRAY});
    draw();
    assert_pixel_near(picture(), 0, 0, rgba(128, 128, 128, 255));
}

TEST(files_are_cached_until_their_texture_is_destroyed)
{
    mount_image("art/a.png", (weft_image){1, 1, &RED});
    weft_texture first = weft_texture_create(engine, &(weft_texture_desc){.path = "art/a.png"});
    assert_int_equal(
        weft_texture_create(engine, &(weft_texture_desc){.path = "art\\x\\..\\a.png"}).id,
        first.id);
    assert_int_not_equal(
        weft_texture_create(engine, &(weft_texture_desc){"art/a.png", .mipmaps = true}).id,
        first.id);
    assert_string_equal(weft_texture_path(first), "art/a.png");
    add_sprite(root, first, 0, 0);

    mount_image("art/a.png", (weft_image){1, 1, &BLUE});
    assert_true(weft_texture_destroy(first));
    assert_fails(weft_texture_size(first).x > 0, WEFT_ERROR_HANDLE, "stale texture");
    add_sprite(root, weft_texture_create(engine, &(weft_texture_desc){.path = "art/a.png"}), 1, 0);
    draw();
    assert_pixel(picture(), 0, 0, RED);
    assert_pixel(picture(), 1, 0, BLUE);
}

TEST(textures_that_nothing_holds_are_freed)
{
    size_t steady = 0;
    for (int i = 0; i < 50; i++) {
        weft_texture texture = solid_texture(RED, 4);
        weft_node sprite = add_sprite(root, texture, 0, 0);
        draw();
        weft_texture_destroy(texture);
        weft_node_destroy(sprite);
        draw();
        steady = i == 10 ? heap.live_bytes : steady;
    }
    assert_int_equal(heap.live_bytes, steady);
}

TEST(a_texture_that_is_released_and_used_again_stays_alive)
{
    size_t before = draw()->textures;
    weft_texture textures[] = {solid_texture(RED, 1), solid_texture(GREEN, 1),
                               solid_texture(BLUE, 1)};
    for (int i = 0; i < 6; i++)
        weft_node_destroy(add_sprite(root, textures[i % 3], 0, 0));
    weft_node kept = add_sprite(root, textures[1], 0, 0);
    for (int i = 0; i < 3; i++)
        weft_texture_destroy(textures[i]);
    assert_int_equal(draw()->textures, before + 1);
    assert_pixel(picture(), 0, 0, GREEN);
    weft_node_destroy(kept);
    draw();
    assert_int_equal(draw()->textures, before);
}

TEST(bad_textures_are_refused)
{
    weft_texture texture = solid_texture(RED, 4);
    assert_fails(weft_texture_create(engine, NULL).id, WEFT_ERROR_ARGUMENT, "empty");
    assert_fails(weft_texture_create(engine, &(weft_texture_desc){.width = 20000, .height = 1}).id,
                 WEFT_ERROR_LIMIT, "16384");
    assert_fails(
        weft_texture_update(texture, &(weft_texture_update_desc){2, 0, 3, 1, .pixels = &RED}),
        WEFT_ERROR_ARGUMENT, "do not fit");
    assert_fails(
        weft_texture_update(texture, &(weft_texture_update_desc){.pixels = &RED, .stride = 4}),
        WEFT_ERROR_ARGUMENT, "stride");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(rows_of_any_length_upload_exactly),
        ENGINE_TEST(premultiplied_pixels_are_not_multiplied_again),
        ENGINE_TEST(the_colour_of_a_transparent_texel_does_not_bleed),
        ENGINE_TEST(a_sprite_can_override_its_textures_filter),
        ENGINE_TEST(textures_repeat_and_mirror),
        ENGINE_TEST(mipmaps_average_the_whole_and_follow_updates),
        ENGINE_TEST(files_are_cached_until_their_texture_is_destroyed),
        ENGINE_TEST(textures_that_nothing_holds_are_freed),
        ENGINE_TEST(a_texture_that_is_released_and_used_again_stays_alive),
        ENGINE_TEST(bad_textures_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
