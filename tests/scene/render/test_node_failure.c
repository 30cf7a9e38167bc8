/* Nodes that cannot be drawn are left out, and the frame goes on. */
#include "support.h"

/* The frame succeeds with this one message, and later ones at every level with none. */
static void assert_reported_once(weft_error_code code, const char *text)
{
    assert_fails(!weft_director_step(engine, 0), code, text);
    for (int i = 0; i < 8; i++)
        draw();
    assert_law_holds();
    draw();
    assert_int_equal(forgive_failures(), 0);
}

TEST(a_node_that_fails_midway_leaves_nothing_and_comes_back)
{
    weft_node map =
        weft_tilemap_create(root, &(weft_tilemap_desc){.columns = 4096,
                                                       .rows = 4096,
                                                       .cell_width = 8,
                                                       .cell_height = 8,
                                                       .texture = solid_texture(RED, 8)});
    weft_node layer = weft_tilemap_add_layer(map, "", NULL);
    for (int x = 0; x < 4096; x++)
        assert_true(weft_tilemap_set_tile(layer, (weft_cell){x, 0}, 1));
    add_rect(root, (weft_rect){0, 16, 8, 8}, GREEN);
    weft_node_set_scale(map, (weft_vec2){0.001f, 0.001f});
    assert_reported_once(WEFT_ERROR_LIMIT, "zoom in");
    assert_int_equal(draw()->vertices, 4);
    assert_pixel(picture(), 4, 20, GREEN);

    weft_node_set_scale(map, (weft_vec2){1, 1});
    draw();
    assert_pixel(picture(), 4, 4, RED);
    assert_law_holds();
}

static void draw_within_groups(weft_node node, void *user_data)
{
    (void)node, (void)user_data;
    weft_quad quad = weft_quad_of_rect((weft_rect){0, 0, 8, 8}, BLUE);
    assert_true(weft_draw_begin_group(engine, NULL) &&
                weft_draw_quads(engine, &(weft_quads_desc){.quads = &quad, .count = 1}) &&
                weft_draw_end_group(engine));
}

TEST(a_camera_leaves_out_what_shows_its_own_target)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 16, .height = 8});
    weft_camera_create(engine, &(weft_camera_desc){.target = target});
    add_rect(root, (weft_rect){8, 0, 8, 8}, RED);
    add_sprite(root, target, 0, 4);
    add_sprite(weft_clip_create(root, &(weft_clip_desc){.size = {64, 64}}), target, 12, 2);
    weft_node_create(root, &(weft_node_desc){.draw = draw_within_groups});
    assert_reported_once(WEFT_ERROR_STATE, "own target");
    assert_pixel(picture(), 2, 10, BLUE);
    assert_pixel(picture(), 10, 10, RED);
    assert_pixel(picture(), 14, 3, BLUE);
    assert_pixel(picture(), 24, 3, RED);
    weft_image image = weft_texture_read_pixels(target);
    assert_pixel(image, 2, 6, BLUE);
    assert_pixel(image, 14, 3, RED);
    weft_image_destroy(image);
}

TEST(a_cached_list_that_shows_a_target_serves_the_other_cameras)
{
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 64, .height = 64});
    weft_camera_create(engine, &(weft_camera_desc){.target = target});
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    add_sprite(root, target, 16, 16);
    assert_reported_once(WEFT_ERROR_STATE, "own target");
    assert_pixel(picture(), 20, 20, RED);
    assert_pixel(picture(), 36, 36, CLEAR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_node_that_fails_midway_leaves_nothing_and_comes_back),
        ENGINE_TEST(a_camera_leaves_out_what_shows_its_own_target),
        ENGINE_TEST(a_cached_list_that_shows_a_target_serves_the_other_cameras),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
