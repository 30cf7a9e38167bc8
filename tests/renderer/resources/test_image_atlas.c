/* Images that are packed by themselves: what they save, and that no picture shows it. */
#include "support.h"

#include <SDL_opengl.h>

#define LOAD(pointer, name)                                                                        \
    memcpy(&(pointer), &(void *){weft_engine_gl_function(engine, name)}, sizeof(pointer))

/* The texels of all the engine's GL textures, but for their mipmaps. */
static size_t gpu_texels(void)
{
    GLboolean (*is_texture)(GLuint);
    GLenum (*get_error)(void);
    void (*bind)(GLenum, GLuint), (*get_size)(GLenum, GLint, GLenum, GLint *);
    LOAD(is_texture, "glIsTexture");
    LOAD(get_error, "glGetError");
    LOAD(bind, "glBindTexture");
    LOAD(get_size, "glGetTexLevelParameteriv");
    size_t texels = 0;
    for (GLuint name = 1; name < 256; name++) {
        if (!is_texture(name))
            continue;
        bind(GL_TEXTURE_2D, name);
        GLenum target = get_error() ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
        bind(target, name);
        GLint width, height, depth;
        get_size(target, 0, GL_TEXTURE_WIDTH, &width);
        get_size(target, 0, GL_TEXTURE_HEIGHT, &height);
        get_size(target, 0, GL_TEXTURE_DEPTH, &depth);
        texels += (size_t)width * (size_t)height * (size_t)depth;
    }
    return texels;
}

static void fill(weft_texture texture, weft_color color)
{
    weft_vec2 size = weft_texture_size(texture);
    size_t count = (size_t)(size.x * size.y);
    weft_color *pixels = malloc(count * sizeof *pixels);
    assert_non_null(pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = color;
    assert_true(weft_texture_update(texture, &(weft_texture_update_desc){.pixels = pixels}));
    free(pixels);
}

static weft_texture blank(int side)
{
    return weft_texture_create(engine, &(weft_texture_desc){.width = side, .height = side});
}

static weft_texture checkerboard(int width, int height)
{
    static weft_color texels[64 * 64];
    for (int i = 0; i < width * height; i++)
        texels[i] = (i % width + i / width) % 2 ? WHITE : BLACK;
    return weft_texture_create(
        engine, &(weft_texture_desc){.width = width, .height = height, .pixels = texels});
}

TEST(overlapping_images_of_any_size_and_filter_share_a_draw)
{
    for (int i = 0; i < 60; i++) {
        weft_node sprite = add_sprite(root, checkerboard(3 + i, 64 - i), 0, 0);
        weft_node_set_filter(sprite, i % 2 ? WEFT_FILTER_NEAREST : WEFT_FILTER_LINEAR);
    }
    assert_int_equal(draw()->draw_calls, 1);
    assert_law_holds();
}

TEST(a_frame_never_shows_its_neighbours)
{
    static weft_color texels[48 * 48];
    for (int i = 0; i < 48 * 48; i++)
        texels[i] = i % 48 >= 13 && i % 48 < 30 && i / 48 >= 7 && i / 48 < 29 ? GREEN : RED;
    solid_texture(RED, 16);
    weft_texture sheet = weft_texture_create(
        engine, &(weft_texture_desc){.width = 48, .height = 48, .pixels = texels});
    solid_texture(RED, 16);
    weft_node sprite =
        weft_sprite_create(root, &(weft_sprite_desc){.texture = sheet, .rect = {13, 7, 17, 22}});
    uint32_t seed = 1;
    for (int round = 0; round < 60; round++) {
        float scale = exp2f(random_between(&seed, -3.5f, 1.5f)), at = random_between(&seed, 31, 33);
        weft_node_set_position(sprite, (weft_vec2){at, at});
        weft_node_set_scale(sprite, (weft_vec2){scale, scale});
        weft_node_set_rotation(sprite, round % 3 ? 0 : random_between(&seed, 0, 360));
        weft_node_set_filter(sprite, round % 2 ? WEFT_FILTER_NEAREST : WEFT_FILTER_LINEAR);
        draw();
        weft_image image = picture();
        int green = 0;
        for (int i = 0; i < 64 * 64; i++) {
            assert_int_equal(image.pixels[i].r, 0);
            green += image.pixels[i].g == 255;
        }
        assert_true(green > 0);
    }
}

TEST(a_centred_sprite_of_odd_size_shows_its_texels_exactly)
{
    weft_sprite_create(root,
                       &(weft_sprite_desc){.texture = checkerboard(5, 7), .position = {20, 20}});
    draw();
    weft_image image = picture();
    int white = 0, black = 0;
    for (int i = 0; i < 64 * 64; i++) {
        white += !memcmp(&image.pixels[i], &WHITE, sizeof WHITE);
        black += !memcmp(&image.pixels[i], &BLACK, sizeof BLACK);
    }
    assert_int_equal(white, 17);
    assert_int_equal(black, 18);
}

TEST(pixel_art_on_a_half_pixel_shows_each_texel_once)
{
    weft_node sprite = add_sprite(root, checkerboard(6, 6), 20.5f, 20.5f);
    weft_node_set_filter(sprite, WEFT_FILTER_NEAREST);
    for (int turn = 0; turn < 8; turn++) {
        weft_node_set_rotation(sprite, 90 * (float)turn);
        weft_sprite_set_flip(sprite, turn >= 4, false);
        draw();
        weft_image image = picture();
        int shown = 0;
        for (const weft_color *at = image.pixels; at < image.pixels + (size_t)64 * 63; at++) {
            shown += at->a == 255;
            assert_false(at->a &&
                         (!memcmp(at, at + 1, sizeof *at) || !memcmp(at, at + 64, sizeof *at)));
        }
        assert_int_equal(shown, 36);
    }
}

TEST(a_fine_pattern_that_is_drawn_small_is_an_even_grey_wherever_it_stands)
{
    weft_node sprite = add_sprite(root, checkerboard(64, 64), 0, 0);
    weft_node_set_scale(sprite, (weft_vec2){0.23f, 0.23f});
    for (int step = 0; step < 8; step++) {
        weft_node_set_position(sprite, (weft_vec2){(float)step / 8, 0});
        draw();
        for (int x = 2; x < 13; x++)
            assert_pixel_near(picture(), x, 7, rgba(128, 128, 128, 255));
    }
}

TEST(images_keep_their_texels_as_the_atlas_grows_and_room_is_reused)
{
    weft_texture textures[64] = {0};
    weft_node sprites[COUNT_OF(textures)] = {0};
    weft_color colors[COUNT_OF(textures)] = {0};
    uint32_t seed = 2;
    for (int round = 0; round < 200; round++) {
        uint32_t i = random_below(&seed, COUNT_OF(textures));
        if (weft_node_exists(sprites[i]))
            assert_true(weft_node_destroy(sprites[i]) && weft_texture_destroy(textures[i]));
        int side = 17 + (int)random_below(&seed, 16);
        colors[i] = weft_hex(random_below(&seed, 1 << 24));
        textures[i] = solid_texture(colors[i], side);
        sprites[i] = add_sprite(root, textures[i], (float)i, 0);
        weft_node_set_scale(sprites[i], (weft_vec2){1 / (float)side, 1});
        draw();
        weft_image image = picture();
        for (int x = 0; x < 64; x++)
            assert_pixel(image, x, 0, colors[x]);
    }
}

TEST(an_image_that_only_nodes_named_is_freed_with_them)
{
    mount_image("dot.png", (weft_image){1, 1, &RED});
    add_rect(root, (weft_rect){0, 0, 1, 1}, WHITE);
    size_t before = draw()->textures;
    weft_node sprite = weft_sprite_create(root, &(weft_sprite_desc){.image = "dot.png"});
    assert_int_equal(draw()->textures, before + 1);
    weft_node_destroy(sprite);
    assert_int_equal(draw()->textures, before);
}

TEST(empty_layers_are_given_back_from_under_an_image_that_stays)
{
    const size_t layer = (size_t)2048 * 2048;
    weft_texture textures[6];
    for (size_t i = 0; i < COUNT_OF(textures); i++)
        fill(textures[i] = blank(1400), i == 5 ? GREEN : RED);
    add_sprite(root, textures[5], 0, 32);
    weft_node_set_scale(add_sprite(root, textures[5], 0, 0), (weft_vec2){0.01f, 0.01f});
    draw();
    assert_true(gpu_texels() > 6 * layer);

    for (size_t i = 0; i < 5; i++)
        weft_texture_destroy(textures[i]);
    draw();
    assert_true(gpu_texels() < 4 * layer);
    draw();
    assert_pixel(picture(), 40, 40, GREEN);
    assert_pixel(picture(), 7, 7, GREEN);
}

TEST(a_texture_that_is_filled_later_or_read_back_is_stored_once)
{
    draw();
    size_t before = gpu_texels();
    weft_texture texture = blank(50);
    fill(texture, GREEN);
    assert_int_equal(gpu_texels(), before);
    weft_image image = weft_texture_read_pixels(texture);
    assert_pixel(image, 49, 49, GREEN);
    weft_image_destroy(image);
    assert_int_equal(gpu_texels(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(overlapping_images_of_any_size_and_filter_share_a_draw),
        ENGINE_TEST(a_frame_never_shows_its_neighbours),
        ENGINE_TEST(a_centred_sprite_of_odd_size_shows_its_texels_exactly),
        ENGINE_TEST(pixel_art_on_a_half_pixel_shows_each_texel_once),
        ENGINE_TEST(a_fine_pattern_that_is_drawn_small_is_an_even_grey_wherever_it_stands),
        ENGINE_TEST(images_keep_their_texels_as_the_atlas_grows_and_room_is_reused),
        ENGINE_TEST(an_image_that_only_nodes_named_is_freed_with_them),
        ENGINE_TEST(empty_layers_are_given_back_from_under_an_image_that_stays),
        ENGINE_TEST(a_texture_that_is_filled_later_or_read_back_is_stored_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
