/* A camera that draws into a texture first: for its filters, or for the design's grid. */
#include "support.h"

static void set_filter(weft_layer_filter filter)
{
    assert_true(weft_camera_set_filters(weft_scene_camera(engine), &filter, 1));
    draw();
}

TEST(filters_take_in_the_background_and_leave_out_the_hud)
{
    static const float swap[20] = {0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0};
    weft_scene_set_background(engine, RED);
    add_rect(weft_hud_create(root, NULL), (weft_rect){0, 0, 8, 8}, RED);
    add_rect(root, (weft_rect){20, 0, 8, 8}, GREEN);
    set_filter((weft_layer_filter){.color_matrix = swap});
    assert_pixel(picture(), 4, 4, RED);
    assert_pixel(picture(), 24, 4, RED);
    assert_pixel(picture(), 24, 60, GREEN);
    assert_law_holds();
}

TEST(grading_follows_its_numbers_and_its_table)
{
    weft_scene_set_background(engine, rgba(100, 60, 20, 255));
    set_filter((weft_layer_filter){.exposure = 1});
    assert_pixel_near(picture(), 9, 9, rgba(200, 120, 40, 255));
    set_filter((weft_layer_filter){.contrast = -1});
    assert_pixel_near(picture(), 9, 9, rgba(128, 128, 128, 255));
    set_filter((weft_layer_filter){.saturation = -1});
    assert_int_equal(picture().pixels[0].r, picture().pixels[0].b);
    set_filter((weft_layer_filter){.vignette = 1});
    assert_pixel_near(picture(), 32, 32, rgba(100, 60, 20, 255));
    assert_in_range(picture().pixels[0].r, 0, 5);

    weft_color negative[4 * 2];
    for (int i = 0; i < 8; i++)
        negative[i] = rgba(i & 1 ? 0 : 255, i & 4 ? 0 : 255, i & 2 ? 0 : 255, 255);
    set_filter((weft_layer_filter){
        .lookup_table = weft_texture_create(
            engine, &(weft_texture_desc){.width = 4, .height = 2, .pixels = negative})});
    assert_pixel_near(picture(), 9, 9, rgba(155, 195, 235, 255));
}

TEST(only_highlights_bloom)
{
    weft_scene_set_background(engine, BLACK);
    add_rect(root, (weft_rect){8, 8, 8, 8}, WHITE);
    add_rect(root, (weft_rect){44, 44, 8, 8}, rgba(120, 120, 120, 255));
    set_filter((weft_layer_filter){.bloom = 1, .bloom_radius = 8});
    assert_in_range(picture().pixels[12 * 64 + 17].r, 20, 200);
    assert_pixel(picture(), 53, 48, BLACK);
}

static bool is_in_blocks(int left)
{
    const weft_image image = picture();
    bool same = true;
    for (int y = 0; y < 64; y++) {
        for (int x = left; x < 64; x++)
            same &= memcmp(&image.pixels[y * 64 + x],
                           &image.pixels[(y & ~3) * 64 + ((x - left) & ~3) + left], 4) == 0;
    }
    return same;
}

TEST(on_the_design_grid_all_is_in_blocks_that_glide_by_pixels)
{
    weft_screen_configure(engine,
                          &(weft_screen_desc){{16, 16}, .pixel_art = WEFT_PIXEL_ART_DESIGN_GRID});
    weft_node rect = add_rect(root, (weft_rect){8, 3, 7, 7}, RED);
    weft_node_set_rotation(rect, 40);
    for (int pixels = 0; pixels < 4; pixels++) {
        weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){8 - (float)pixels / 4, 8});
        draw();
        assert_true(is_in_blocks(pixels));
        assert_false(is_in_blocks((pixels + 1) % 4));
        assert_near(weft_node_to_screen(rect, (weft_vec2){0}).x, 8 + (float)pixels / 4);
    }
    add_rect(weft_hud_create(root, NULL), (weft_rect){2, 0, 0.25f, 1}, BLUE);
    draw();
    assert_pixel(picture(), 8, 1, BLUE);
    assert_pixel(picture(), 9, 1, CLEAR);
    assert_law_holds();
}

TEST(pixel_art_takes_the_nearest_filter_for_nodes_that_exist_too)
{
    weft_color texels[] = {BLACK, WHITE};
    add_sprite(root,
               weft_texture_create(engine,
                                   &(weft_texture_desc){.width = 2, .height = 1, .pixels = texels}),
               0, 0);
    weft_screen_configure(engine, &(weft_screen_desc){{4, 4}, .pixel_art = WEFT_PIXEL_ART_NEAREST});
    draw();
    assert_pixel(picture(), 15, 4, BLACK);
    assert_pixel(picture(), 16, 4, WHITE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(filters_take_in_the_background_and_leave_out_the_hud),
        ENGINE_TEST(grading_follows_its_numbers_and_its_table),
        ENGINE_TEST(only_highlights_bloom),
        ENGINE_TEST(on_the_design_grid_all_is_in_blocks_that_glide_by_pixels),
        ENGINE_TEST(pixel_art_takes_the_nearest_filter_for_nodes_that_exist_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
