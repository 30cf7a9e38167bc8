/* Sprites, meshes and the batch node, at sizes that cross the buffers' limits. */
#include "support.h"

static weft_texture four_colors(void)
{
    return weft_texture_create(
        engine, &(weft_texture_desc){.width = 2,
                                     .height = 2,
                                     .pixels = (const weft_color[]){RED, GREEN, BLUE, WHITE}});
}

TEST(the_anchor_moves_only_the_image_and_a_flip_mirrors_it_in_place)
{
    weft_node sprite = weft_sprite_create(
        root, &(weft_sprite_desc){.position = {10, 10}, .texture = four_colors()});
    add_rect(sprite, (weft_rect){5, 0, 1, 1}, BLACK);
    draw();
    assert_pixel(picture(), 9, 9, RED);
    assert_pixel(picture(), 10, 10, WHITE);
    weft_sprite_set_anchor(sprite, (weft_vec2){1, 0});
    weft_sprite_set_flip(sprite, true, false);
    draw();
    assert_pixel(picture(), 8, 10, GREEN);
    assert_pixel(picture(), 9, 11, BLUE);
    assert_pixel(picture(), 15, 10, BLACK);
    weft_sprite_set_flip(sprite, false, true);
    draw();
    assert_pixel(picture(), 8, 10, BLUE);
}

TEST(a_sprites_flips_and_texture_are_read_back)
{
    weft_texture first = four_colors(), second = solid_texture(RED, 4);
    weft_node sprite = add_sprite(root, first, 0, 0);
    bool x = false, y = false;
    for (int flips = 0; flips < 4; flips++) {
        assert_true(weft_sprite_set_flip(sprite, flips & 1, flips & 2));
        assert_true(weft_sprite_flip(sprite, &x, &y));
        assert_int_equal(x + 2 * y, flips);
    }
    assert_true(weft_sprite_flip(sprite, NULL, NULL));
    assert_fails(weft_sprite_flip(root, &x, &y), WEFT_ERROR_ARGUMENT, "sprite");
    assert_false(x || y);

    assert_int_equal(weft_sprite_texture(sprite).id, first.id);
    weft_sheet sheet =
        weft_sheet_create(engine, &(weft_sheet_desc){.texture = second, .cell = {2, 2}});
    assert_true(weft_sprite_set_frame(sprite, weft_sheet_frame_at(sheet, 1)));
    assert_int_equal(weft_sprite_texture(sprite).id, second.id);
}

TEST(a_rectangles_size_is_read_back)
{
    weft_node rect = weft_rect_create(root, &(weft_rect_desc){.size = {3, 4}});
    assert_near(weft_rect_size(rect).x, 3);
    assert_true(weft_rect_set_size(rect, (weft_vec2){5, 6}));
    assert_near(weft_rect_size(rect).y, 6);
}

TEST(a_sprite_shows_a_rectangle_of_its_texture)
{
    weft_texture texture = four_colors();
    weft_node sprite = add_sprite(root, texture, 0, 0);
    assert_true(weft_sprite_set_texture(sprite, texture, (weft_rect){1, 0, 1, 2}));
    assert_fails(weft_sprite_set_texture(sprite, texture, (weft_rect){1, 0, 2, 2}),
                 WEFT_ERROR_ARGUMENT, "passes the edge");
    assert_fails(weft_sprite_create(root, NULL).id, WEFT_ERROR_ARGUMENT, "needs a picture");
    assert_true(weft_sprite_size(sprite).x == 1);
    draw();
    assert_pixel(picture(), 0, 0, GREEN);
    assert_pixel(picture(), 1, 0, CLEAR);
}

static weft_color color_of(int i)
{
    return rgba(i & 255, i >> 8 & 255, 128 + (i >> 16), 255);
}

static void add_grid_of_sprites(weft_node parent, weft_texture texture, int width, int count)
{
    for (int i = 0, y = 0; i < count; i++, y = i / width)
        weft_node_set_color(add_sprite(parent, texture, (float)(i % width), (float)y), color_of(i));
}

static void add_grid_as_one_mesh(int width, int count)
{
    weft_vertex *vertices = calloc((size_t)count, sizeof(weft_vertex[4]));
    uint32_t *indices = calloc((size_t)count, sizeof(uint32_t[6]));
    for (int i = 0; vertices && i < 4 * count; i++) {
        int x = i / 4 % width + i / 2 % 2, y = i / 4 / width + i % 2;
        vertices[i] = (weft_vertex){{(float)x, (float)y}, .color = color_of(i / 4)};
    }
    for (int i = 0; indices && i < 6 * count; i++)
        indices[i] = (uint32_t)(i / 6 * 4 + (const int[]){0, 1, 2, 3, 2, 1}[i % 6]);
    assert_true(weft_mesh_create(root, &(weft_mesh_desc){.vertices = vertices,
                                                         .vertex_count = 4 * (size_t)count,
                                                         .indices = indices,
                                                         .index_count = 6 * (size_t)count})
                    .id);
    free(vertices);
    free(indices);
}

static void assert_grid_draws(int width, int count, size_t draws)
{
    weft_engine_resize(engine, width, (count + width - 1) / width);
    for (int level = WEFT_BATCHING_CONSECUTIVE; level >= WEFT_BATCHING_FULL; level--) {
        weft_renderer_set_batching(engine, (weft_batching)level);
        assert_int_equal(draw()->draw_calls, draws);
        weft_image image = picture();
        for (int i = 0; i < count; i++)
            assert_pixel(image, i % width, i / width, color_of(i));
    }
}

/* pixi#6184 */
TEST(forty_thousand_sprites_all_show)
{
    add_grid_of_sprites(root, solid_texture(WHITE, 1), 200, 40000);
    assert_grid_draws(200, 40000, 3);
}

TEST(forty_thousand_quads_of_one_mesh_all_show)
{
    add_grid_as_one_mesh(200, 40000);
    assert_grid_draws(200, 40000, 3);
}

TEST(a_mesh_of_200000_vertices_draws_correctly)
{
    add_grid_as_one_mesh(250, 50000);
    assert_grid_draws(250, 50000, 4);
    assert_int_equal(draw()->commands, 1);
    assert_law_holds();
}

TEST(a_hundred_thousand_quads_take_seven_draws)
{
    add_grid_of_sprites(root, solid_texture(WHITE, 1), 400, 100000);
    assert_grid_draws(400, 100000, 7);
    assert_int_equal(draw()->commands, 100000);
    assert_int_equal(draw_info(6)->reason, WEFT_REASON_VERTEX_LIMIT);
}

TEST(a_mesh_takes_new_vertices)
{
    add_grid_as_one_mesh(1, 1);
    weft_node mesh = weft_node_first_child(root);
    draw();
    const weft_vertex wide[] = {{{9, 0}, .color = color_of(0)}, {{9, 1}, .color = color_of(0)}};
    assert_true(weft_mesh_set_vertices(mesh, 2, wide, 2));
    assert_fails(weft_mesh_set_vertices(mesh, 3, wide, 2), WEFT_ERROR_ARGUMENT,
                 "out of range for a mesh of 4");
    draw();
    assert_pixel(picture(), 8, 0, color_of(0));
}

TEST(a_batch_holds_16383_quads_in_one_draw_and_more_in_more)
{
    weft_texture texture = solid_texture(WHITE, 1);
    weft_node batch = weft_batch_create(root, &(weft_batch_desc){.texture = texture});
    add_grid_of_sprites(batch, texture, 128, 16383);
    assert_grid_draws(128, 16383, 1);
    weft_node_set_color(add_sprite(batch, texture, 127, 127), color_of(16383));
    assert_grid_draws(128, 16384, 2);
}

TEST(a_batch_uploads_only_what_changed)
{
    weft_texture texture = solid_texture(WHITE, 1);
    weft_node batch = weft_batch_create(root, &(weft_batch_desc){.texture = texture});
    add_grid_of_sprites(batch, texture, 10, 100);
    draw();
    weft_node_set_position(batch, (weft_vec2){20, 0});
    assert_int_equal(draw()->uploaded_bytes, 16);
    assert_pixel(picture(), 20, 0, color_of(0));
    for (int frame = 1; frame < 6; frame++) {
        weft_node_set_position(weft_node_first_child(batch), (weft_vec2){-(float)frame, 0});
        assert_int_equal(draw()->uploaded_bytes, 16);
        assert_pixel(picture(), 20 - frame, 0, color_of(0));
    }
    add_sprite(batch, texture, 30, 0);
    assert_in_range(draw()->uploaded_bytes, 96, 2 * 96);
    assert_pixel(picture(), 50, 0, WHITE);
}

TEST(a_batchs_descendants_are_inserted_reordered_and_removed_in_z_order)
{
    weft_texture texture = solid_texture(WHITE, 4);
    weft_node batch = weft_batch_create(root, &(weft_batch_desc){.texture = texture});
    weft_node red = add_sprite(batch, texture, 0, 0), blue = add_sprite(root, texture, 0, 0);
    weft_node deep =
        weft_sprite_create(weft_node_create(batch, NULL), &(weft_sprite_desc){.color = GREEN});
    weft_node_set_color(red, RED);
    weft_node_set_color(blue, BLUE);
    assert_true(weft_node_set_parent(blue, batch) && weft_node_set_z(blue, -1));
    assert_int_equal(draw()->draw_calls, 1);
    assert_pixel(picture(), 1, 1, GREEN);
    assert_pixel(picture(), 3, 3, RED);
    weft_node_set_z(blue, 1);
    draw();
    assert_pixel(picture(), 1, 1, BLUE);
    weft_node_destroy(blue);
    weft_node_set_visible(deep, false);
    draw();
    assert_pixel(picture(), 1, 1, RED);
}

TEST(a_batch_refuses_what_it_cannot_hold)
{
    weft_texture own = solid_texture(RED, 4), other = solid_texture(BLUE, 4);
    weft_node batch = weft_batch_create(root, &(weft_batch_desc){.texture = own});
    weft_node inside = add_sprite(batch, own, 0, 0), outside = add_sprite(root, own, 10, 0);
    add_sprite(outside, other, 10, 0);
    assert_fails(weft_sprite_create(inside, &(weft_sprite_desc){.texture = other}).id,
                 WEFT_ERROR_ARGUMENT, "one texture");
    assert_fails(weft_sprite_set_texture(inside, other, (weft_rect){0}), WEFT_ERROR_ARGUMENT,
                 "one texture");
    assert_fails(weft_node_set_parent(outside, batch), WEFT_ERROR_ARGUMENT, "one texture");
    assert_fails(weft_rect_create(batch, NULL).id, WEFT_ERROR_ARGUMENT, "only sprites and groups");
    assert_law_holds();
    assert_pixel(picture(), 1, 1, RED);
    assert_pixel(picture(), 21, 1, BLUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_anchor_moves_only_the_image_and_a_flip_mirrors_it_in_place),
        ENGINE_TEST(a_sprites_flips_and_texture_are_read_back),
        ENGINE_TEST(a_rectangles_size_is_read_back),
        ENGINE_TEST(a_sprite_shows_a_rectangle_of_its_texture),
        ENGINE_TEST(forty_thousand_sprites_all_show),
        ENGINE_TEST(forty_thousand_quads_of_one_mesh_all_show),
        ENGINE_TEST(a_mesh_of_200000_vertices_draws_correctly),
        ENGINE_TEST(a_hundred_thousand_quads_take_seven_draws),
        ENGINE_TEST(a_mesh_takes_new_vertices),
        ENGINE_TEST(a_batch_holds_16383_quads_in_one_draw_and_more_in_more),
        ENGINE_TEST(a_batch_uploads_only_what_changed),
        ENGINE_TEST(a_batchs_descendants_are_inserted_reordered_and_removed_in_z_order),
        ENGINE_TEST(a_batch_refuses_what_it_cannot_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
