/* Flashes, outlines, shadows, dissolves and palettes. */
#include "support.h"

static int count_pixels(weft_color color)
{
    const weft_image image = picture();
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += memcmp(&image.pixels[i], &color, sizeof color) == 0;
    return count;
}

/* The red middle frame of three, at (20, 20). Its neighbours are blue, and its last row is clear.
 */
static weft_node add_frame(void)
{
    weft_color texels[24 * 8];
    for (int i = 0; i < 24 * 8; i++)
        texels[i] = i % 24 / 8 != 1 ? BLUE : i < 24 * 7 ? RED : CLEAR;
    weft_texture texture = weft_texture_create(
        engine, &(weft_texture_desc){.width = 24, .height = 8, .pixels = texels});
    return weft_sprite_create(
        root, &(weft_sprite_desc){.position = {24, 24}, .texture = texture, .rect = {8, 0, 8, 8}});
}

TEST(a_flash_replaces_colours_by_its_alpha_and_reaches_descendants)
{
    weft_node group = weft_node_create(root, NULL);
    weft_node_set_parent(add_frame(), group);
    draw();
    assert_true(weft_node_set_flash(group, rgba(0, 255, 0, 102)));
    draw();
    assert_pixel_near(picture(), 22, 22, rgba(153, 102, 0, 255));
    assert_pixel(picture(), 22, 27, CLEAR);
    weft_node_set_flash(group, WHITE);
    assert_in_range(draw()->uploaded_bytes, 1, 64);
    assert_int_equal(count_pixels(WHITE), 8 * 7);
}

TEST(an_outline_passes_the_frame_and_takes_nothing_from_its_neighbours)
{
    weft_node sprite = add_frame();
    assert_true(weft_node_set_outline(sprite, 2, GREEN));
    draw();
    const weft_image image = picture();
    for (int i = 16; i < 32; i++) {
        assert_pixel(image, i, 23, i < 18 || i >= 30 ? CLEAR : i < 20 || i >= 28 ? GREEN : RED);
        assert_pixel(image, 23, i, i < 18 || i >= 29 ? CLEAR : i < 20 || i >= 27 ? GREEN : RED);
    }
    assert_law_holds();
    weft_node_set_position(sprite, (weft_vec2){-4, 24});
    draw();
    assert_pixel(picture(), 1, 23, GREEN);
}

TEST(a_shadow_is_the_silhouette_of_any_kind_of_node)
{
    weft_node nodes[] = {
        add_frame(),
        weft_shape_create(root,
                          &(weft_shape_desc){.position = {20, 40}, .size = {8, 7}, .fill = RED})};
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        assert_true(weft_node_set_shadow(nodes[i], (weft_vec2){12, 3}, BLACK));
    assert_int_equal(draw()->draw_calls, 1);
    assert_int_equal(count_pixels(BLACK), 2 * 8 * 7);
    assert_int_equal(count_pixels(RED), 2 * 8 * 7);
    assert_pixel(picture(), 39, 29, BLACK);
    assert_pixel(picture(), 32, 43, BLACK);
    assert_fails(weft_node_set_shadow(root, (weft_vec2){1, 1}, BLACK), WEFT_ERROR_ARGUMENT,
                 "layer");
}

TEST(a_dissolve_takes_more_away_as_it_grows)
{
    weft_node rect = add_rect(root, (weft_rect){0, 0, 64, 64}, RED);
    int last = 64 * 64 + 1;
    for (int quarters = 0; quarters <= 4; quarters++) {
        weft_node_set_dissolve(rect, (float)quarters / 4);
        draw();
        const int left = count_pixels(RED);
        assert_in_range(left, quarters ? 0 : 64 * 64, quarters < 4 ? last - 1 : 0);
        last = left;
    }
}

TEST(a_palette_swaps_only_its_colours_for_only_its_node)
{
    weft_node swapped = add_frame();
    weft_node_set_position(add_frame(), (weft_vec2){44, 24});
    assert_true(
        weft_node_set_palette(swapped, (weft_color[]){BLUE, RED}, (weft_color[]){WHITE, GREEN}, 2));
    assert_int_equal(draw()->draw_calls, 1);
    assert_int_equal(count_pixels(GREEN), 8 * 7);
    assert_int_equal(count_pixels(RED), 8 * 7);
    weft_node_set_palette(swapped, NULL, NULL, 0);
    draw();
    assert_int_equal(count_pixels(RED), 2 * 8 * 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_flash_replaces_colours_by_its_alpha_and_reaches_descendants),
        ENGINE_TEST(an_outline_passes_the_frame_and_takes_nothing_from_its_neighbours),
        ENGINE_TEST(a_shadow_is_the_silhouette_of_any_kind_of_node),
        ENGINE_TEST(a_dissolve_takes_more_away_as_it_grows),
        ENGINE_TEST(a_palette_swaps_only_its_colours_for_only_its_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
