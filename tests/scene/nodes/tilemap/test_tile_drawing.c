/* What a map puts on the screen, and what that costs. */
#include "maps.h"

#define MAGENTA rgba(255, 0, 255, 255)

static void look_at(float x, float y)
{
    assert_true(weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){x, y}));
}

static void fill(weft_node layer, weft_tile tile)
{
    const weft_tilemap_info *info = weft_tilemap_details(layer);
    for (int i = 0; i < info->columns * info->rows; i++)
        put_tile(layer, i % info->columns, i / info->columns, tile);
}

static void assert_all(weft_color color)
{
    draw();
    weft_image image = picture();
    for (int i = 0; i < image.width * image.height; i++)
        assert_pixel(image, i % image.width, i / image.width, color);
}

TEST(unpadded_tiles_neither_bleed_nor_part_at_any_zoom)
{
    static const float zooms[] = {0.75f, 1, 1.37f, 3};
    weft_color pixels[24 * 24];
    for (int i = 0; i < 24 * 24; i++)
        pixels[i] = i % 24 / 8 == 1 && i / 24 / 8 == 1 ? GREEN : MAGENTA;
    mount_image("sheet.png", (weft_image){24, 24, pixels});
    weft_node map = weft_tilemap_create(root, &(weft_tilemap_desc){.columns = 64,
                                                                   .rows = 64,
                                                                   .cell_width = 8,
                                                                   .cell_height = 8,
                                                                   .image = "sheet.png",
                                                                   .position = {0.3f, 0.7f}});
    weft_node layer = weft_tilemap_add_layer(map, NULL, NULL);
    for (int i = 0; i < 64 * 64; i++)
        put_tile(layer, i % 64, i / 64, 5 | (weft_tile)(i % 7) << 29);
    weft_scene_set_background(engine, RED);
    for (int variant = 0; variant < 16; variant++) {
        weft_node_set_filter(map, variant & 4 ? WEFT_FILTER_NEAREST : WEFT_FILTER_LINEAR);
        weft_camera_set_zoom(weft_scene_camera(engine), zooms[variant % 4]);
        weft_node_set_rotation(map, variant & 8 ? 3.7f : 0);
        for (int step = 0; step < 16; step++) {
            look_at(256 + (float)step / 16, 256 + (float)step / 16); /* where four blocks meet */
            assert_all(GREEN);
        }
    }
}

TEST(the_diagonal_flip_comes_first_and_the_fourth_bit_is_cleared)
{
    weft_color pixels[4 * 4];
    for (int i = 0; i < 16; i++)
        pixels[i] = rgba(i % 4 * 60, i / 4 * 60, 0, 255);
    mount_image("slope.png", (weft_image){4, 4, pixels});
    weft_node map = load_map(
        "<map orientation='orthogonal' width='9' height='1' tilewidth='4' tileheight='4'>"
        "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='slope.png'/></tileset>"
        "<layer name='a' width='9' height='1'><data encoding='csv'>1,536870913,1073741825,"
        "1610612737,2147483649,2684354561,3221225473,3758096385,268435457</data></layer></map>");
    for (int i = 0; i < 9; i++) {
        weft_tile tile = weft_tilemap_tile(weft_node_find(map, "a"), (weft_cell){i, 0});
        assert_int_equal(tile, i < 8 ? (weft_tile)i << 29 | 1 : WEFT_TILE_TURN_120 | 1);
        weft_tilemap_create_sprite(map, root, tile, (weft_vec2){(float)i * 4 + 2, 10});
    }
    draw();
    weft_image image = picture();
    for (int i = 0; i < 9 * 16; i++) {
        int flips = i / 16, x = i % 4, y = i / 4 % 4;
        int u = flips & 4 ? 3 - x : x, v = flips & 2 ? 3 - y : y;
        weft_color expected = pixels[flips & 1 ? u * 4 + v : v * 4 + u];
        assert_pixel(image, flips * 4 + x, y, expected);
        assert_pixel(image, flips * 4 + x, y + 8, expected);
    }
}

TEST(a_child_of_a_layer_lies_between_it_and_the_next)
{
    weft_node ground = blank_layer(2, 1), map = weft_node_parent(ground);
    weft_node roof = weft_tilemap_add_layer(map, "roof", (const weft_tile[]){0, 2});
    fill(ground, 1);
    add_rect(ground, (weft_rect){4, 0, 12, 8}, BLUE);
    draw();
    assert_pixel(picture(), 2, 2, RED);
    assert_pixel(picture(), 6, 2, BLUE);
    assert_pixel(picture(), 10, 2, GREEN);
    assert_int_equal(weft_node_find(map, "roof").id, roof.id);
    weft_node_set_visible(roof, false);
    draw();
    assert_pixel(picture(), 10, 2, BLUE);
}

TEST(a_layer_outlives_its_map_and_takes_its_blend_until_then)
{
    weft_node layer = blank_layer(8, 8), map = weft_node_parent(layer);
    fill(layer, 1);
    weft_scene_set_background(engine, BLUE);
    assert_all(RED);
    weft_node_set_blend(map, WEFT_BLEND_ADD);
    assert_all(MAGENTA);
    weft_node_set_parent(layer, root);
    weft_node_destroy(map);
    fill(layer, 2);
    assert_all(GREEN);
}

TEST(a_changed_tile_shows_in_the_next_frame_wherever_it_is)
{
    weft_node layer = blank_layer(300, 8);
    fill(layer, 1);
    for (int x = 0; x < 300; x += 37) {
        for (int frame = 0; frame < 40; frame++)
            draw();
        put_tile(layer, x, 1, 3);
        look_at((float)x * 8 + 32, 32);
        draw();
        assert_pixel(picture(), 4, 12, BLUE);
        assert_pixel(picture(), 12, 12, RED);
    }
}

TEST(panning_draws_only_what_is_near_and_mostly_uploads_nothing)
{
    weft_node layer = blank_layer(256, 256);
    fill(layer, 1);
    int uploads = 0;
    size_t calls = 0;
    for (int frame = 0; frame < 1200; frame++) {
        calls = frame == 600 ? heap.calls : calls;
        look_at(100 + (float)frame * 0.4f, 100);
        const weft_stats *stats = draw();
        assert_in_range(stats->vertices, 4 * 8 * 8, 4 * 20 * 14);
        assert_int_equal(stats->draw_calls, 1);
        uploads += stats->uploaded_bytes > 0;
    }
    assert_in_range(uploads, 1, 1200 / 20);
    assert_int_equal(heap.calls, calls);
    weft_renderer_set_batching(engine, WEFT_BATCHING_PLAIN);
    assert_in_range(draw()->vertices, 4 * 8 * 8, 4 * 10 * 10);
}

TEST(cameras_far_apart_draw_only_what_each_sees)
{
    weft_node layer = blank_layer(8000, 8000);
    put_tile(layer, 1, 1, 1);
    put_tile(layer, 7000, 7000, 2);
    weft_camera other =
        weft_camera_create(engine, &(weft_camera_desc){.viewport = {32, 32, 32, 32}});
    weft_camera_set_center(other, weft_tilemap_cell_center(layer, (weft_cell){7000, 7000}));
    assert_law_holds();
    draw();
    assert_pixel(picture(), 12, 12, RED);
    assert_pixel(picture(), 48, 48, GREEN);
}

TEST(a_cell_takes_under_five_bytes)
{
    weft_node layer = blank_layer(512, 512);
    size_t before = heap.live_bytes;
    fill(layer, 1);
    assert_in_range(heap.live_bytes - before, 4 * 512 * 512, 5 * 512 * 512);
}

TEST(tiles_and_their_sprites_animate_whatever_the_step)
{
    weft_node map = load_map(SQUARE_MAP(
        "width='1' height='1'", TILESET_OPENING
        "<tile id='3'><animation><frame tileid='0' duration='100'/>"
        "<frame tileid='2' duration='300'/></animation></tile></tileset>"
        "<layer width='1' height='1'><data encoding='csv'>4</data></layer>"
        "<objectgroup><object gid='4' x='8' y='8'/><object gid='4' x='16' y='8'/></objectgroup>"));
    weft_node_destroy(weft_tilemap_object_at(map, 1)->sprite);
    static const float steps[] = {0, 0.09f, 0.02f, 0.28f, 0.02f, 4.2f};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_true(weft_director_step(engine, steps[i]));
        weft_color expected = i == 2 || i == 3 || i == 5 ? BLUE : RED;
        assert_pixel(picture(), 4, 4, expected);
        assert_pixel(picture(), 12, 4, expected);
    }
}

TEST(parallax_multiplies_through_groups_and_is_measured_from_its_origin)
{
    weft_node map = load_map(
        SQUARE_MAP("width='1' height='1' parallaxoriginx='32'", TILESET
                   "<group name='far' parallaxx='0.5'><layer name='hills' width='1' height='1' "
                   "parallaxx='0.5' offsetx='16'><data encoding='csv'>1</data></layer></group>"));
    draw();
    assert_pixel(picture(), 16, 0, RED);
    look_at(32 + 40, 32);
    draw();
    assert_pixel(picture(), 5, 0, CLEAR);
    assert_pixel(picture(), 6, 0, RED);
    weft_node_set_position(weft_node_find(map, "far/hills"), (weft_vec2){26, 0});
    draw();
    assert_pixel(picture(), 15, 0, CLEAR);
    assert_pixel(picture(), 16, 0, RED);
    weft_node_destroy(map);
    map = weft_tilemap_create(root, &(weft_tilemap_desc){.file = "level.tmx", .no_parallax = true});
    draw();
    assert_near(weft_node_position(weft_node_find(map, "far/hills")).x, 16);
}

TEST(an_image_layer_repeats_without_end)
{
    load_map(SQUARE_MAP("width='1' height='1'",
                        "<imagelayer repeatx='1' offsety='8'>"
                        "<image source='tiles.png' trans='00ff00'/></imagelayer>"));
    look_at(32 - 32 * 5000, 32);
    draw();
    assert_pixel(picture(), 32, 8, RED);
    assert_pixel(picture(), 40, 8, CLEAR);
    assert_pixel(picture(), 63, 15, WHITE);
    assert_pixel(picture(), 32, 16, CLEAR);
}

TEST(tiles_can_be_scaled_to_the_cell_and_fill_several_pages)
{
    weft_image wide = {2100, 2, calloc((size_t)2100 * 2, sizeof(weft_color))};
    for (int i = 0; i < 2100 * 2; i++)
        wide.pixels[i] = BLUE;
    mount_image("wide.png", wide);
    free(wide.pixels);
    load_map(SQUARE_MAP(
        "width='3' height='1'",
        "<tileset firstgid='1' tilerendersize='grid'><tile id='0'><image source='wide.png'/></tile>"
        "</tileset><tileset firstgid='2' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
        "<tile id='7' x='8' y='0' width='4' height='2'><image source='tiles.png'/></tile></tileset>"
        "<layer width='3' height='1'><data encoding='csv'>1,9,1</data></layer>"));
    draw();
    assert_pixel(picture(), 7, 0, BLUE);
    assert_pixel(picture(), 8, 1, CLEAR);
    assert_pixel(picture(), 8, 2, GREEN);
    assert_pixel(picture(), 15, 5, GREEN);
    assert_pixel(picture(), 23, 7, BLUE);
    assert_law_holds();
}

TEST(a_layer_with_too_many_cells_in_view_is_left_out)
{
    blank_layer(4096, 4096);
    weft_camera_set_zoom(weft_scene_camera(engine), 0.0005f);
    assert_fails(!weft_director_step(engine, 0), WEFT_ERROR_LIMIT, "zoom in");
    weft_camera_set_zoom(weft_scene_camera(engine), 1);
    assert_all(CLEAR);
}

TEST(a_sprite_of_a_turned_hexagon_looks_as_its_cell_does)
{
    mount_tiles();
    const weft_tilemap_desc desc = {.position = {16, 28},
                                    .columns = 1,
                                    .rows = 1,
                                    .cell_width = 32,
                                    .cell_height = 8,
                                    .image = "tiles.png",
                                    .orientation = WEFT_ORIENTATION_HEXAGONAL};
    weft_node layer = weft_tilemap_add_layer(weft_tilemap_create(root, &desc), NULL, NULL);
    for (weft_tile flips = 0; flips < 16; flips++) {
        put_tile(layer, 0, 0, flips << 28 | 1);
        draw();
        weft_image cell = weft_renderer_read_pixels(engine);
        put_tile(layer, 0, 0, 0);
        weft_node sprite =
            weft_tilemap_create_sprite(layer, root, flips << 28 | 1, (weft_vec2){32, 32});
        draw();
        int difference = image_difference(cell, picture());
        weft_image_destroy(cell);
        assert_in_range(difference, 0, 1);
        weft_node_destroy(sprite);
    }
}

TEST(an_animated_object_keeps_its_size_whatever_that_of_its_frames)
{
    weft_node map = load_map(SQUARE_MAP(
        "width='1' height='1'",
        "<tileset firstgid='1'><tile id='0' width='8'><image source='tiles.png'/><animation>"
        "<frame tileid='0' duration='100'/><frame tileid='1' duration='100'/></animation></tile>"
        "<tile id='1' x='8' width='4'><image source='tiles.png'/></tile></tileset>"
        "<objectgroup><object gid='1' y='16' width='16' height='16'/></objectgroup>"));
    assert_true(weft_director_step(engine, 0.15f));
    assert_near(weft_node_bounds(weft_tilemap_object_at(map, 0)->sprite).width, 16);
    assert_pixel(picture(), 15, 0, GREEN);
}

TEST(a_tinted_translucent_layer_is_within_a_level_of_exact_arithmetic)
{
    load_map(SQUARE_MAP(
        "width='1' height='1'", TILESET
        "<layer width='1' height='1'><data encoding='csv'>3</data></layer><group opacity='0.5'>"
        "<layer width='1' height='1' opacity='0.8' tintcolor='#c86432'><data "
        "encoding='csv'>4</data></layer></group>"));
    draw();
    assert_pixel_near(picture(), 4, 4, rgba(80, 40, 20 + 153, 255));
}

TEST(lines_along_the_edges_of_small_tiles_keep_their_brightness_as_the_camera_pans)
{
    weft_color pixels[32 * 32];
    for (int i = 0; i < 32 * 32; i++)
        pixels[i] = i % 32 < 2 ? WHITE : BLACK;
    mount_image("lined.png", (weft_image){32, 32, pixels});
    weft_node map = weft_tilemap_create(
        root,
        &(weft_tilemap_desc){
            .columns = 24, .rows = 24, .cell_width = 32, .cell_height = 32, .image = "lined.png"});
    fill(weft_tilemap_add_layer(map, NULL, NULL), 1);
    weft_camera_set_zoom(weft_scene_camera(engine), 0.125f);
    for (int step = 0; step < 8; step++) {
        look_at(384 + (float)step, 384);
        draw();
        const weft_color *row = picture().pixels;
        int sum = 0;
        for (int x = 0; x < 64; x++)
            sum += row[x].r;
        assert_in_range(sum / 64, 15, 17);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(lines_along_the_edges_of_small_tiles_keep_their_brightness_as_the_camera_pans),
        ENGINE_TEST(unpadded_tiles_neither_bleed_nor_part_at_any_zoom),
        ENGINE_TEST(the_diagonal_flip_comes_first_and_the_fourth_bit_is_cleared),
        ENGINE_TEST(a_child_of_a_layer_lies_between_it_and_the_next),
        ENGINE_TEST(a_layer_outlives_its_map_and_takes_its_blend_until_then),
        ENGINE_TEST(a_changed_tile_shows_in_the_next_frame_wherever_it_is),
        ENGINE_TEST(panning_draws_only_what_is_near_and_mostly_uploads_nothing),
        ENGINE_TEST(cameras_far_apart_draw_only_what_each_sees),
        ENGINE_TEST(a_cell_takes_under_five_bytes),
        ENGINE_TEST(tiles_and_their_sprites_animate_whatever_the_step),
        ENGINE_TEST(parallax_multiplies_through_groups_and_is_measured_from_its_origin),
        ENGINE_TEST(an_image_layer_repeats_without_end),
        ENGINE_TEST(tiles_can_be_scaled_to_the_cell_and_fill_several_pages),
        ENGINE_TEST(a_layer_with_too_many_cells_in_view_is_left_out),
        ENGINE_TEST(a_sprite_of_a_turned_hexagon_looks_as_its_cell_does),
        ENGINE_TEST(an_animated_object_keeps_its_size_whatever_that_of_its_frames),
        ENGINE_TEST(a_tinted_translucent_layer_is_within_a_level_of_exact_arithmetic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
