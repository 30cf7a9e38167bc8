/* Cells and points, in every orientation. */
#include "maps.h"

enum {
    GRID_VARIANTS = 10,
    SIDE = 12
};

/* Orthogonal, isometric, and the four stagger variants of each of the other two orientations. */
static weft_tilemap_desc grid_desc(int variant)
{
    return (weft_tilemap_desc){.columns = SIDE,
                               .rows = SIDE,
                               .cell_width = 20,
                               .cell_height = 12,
                               .image = "cell.png",
                               .orientation = variant < 2   ? (weft_orientation)variant
                                              : variant < 6 ? WEFT_ORIENTATION_STAGGERED
                                                            : WEFT_ORIENTATION_HEXAGONAL,
                               .stagger_x = variant & 1,
                               .stagger_even = variant & 2,
                               .hex_side = 4};
}

/* For an offset from a cell's centre, this is less than 1 if it lies inside the cell's shape. */
static float depth(const weft_tilemap_desc *desc, float x, float y)
{
    x = fabsf(x) / 10;
    y = fabsf(y) / 6;
    if (desc->orientation == WEFT_ORIENTATION_ORTHOGONAL)
        return fmaxf(x, y);
    if (desc->orientation != WEFT_ORIENTATION_HEXAGONAL)
        return x + y;
    return desc->stagger_x ? fmaxf(y, x + y * (1 - 4.0f / 20)) : fmaxf(x, y + x * (1 - 4.0f / 12));
}

static void mount_cell(void)
{
    weft_color pixels[20 * 12];
    for (int i = 0; i < 20 * 12; i++)
        pixels[i] = rgba(i % 20 * 12, i / 20 * 20, 255, 160);
    mount_image("cell.png", (weft_image){20, 12, pixels});
}

TEST(a_point_lies_in_the_shape_of_the_cell_that_is_found_for_it)
{
    uint32_t seed = 1;
    mount_cell();
    for (int variant = 0; variant < GRID_VARIANTS; variant++) {
        const weft_tilemap_desc desc = grid_desc(variant);
        weft_node map = weft_tilemap_create(root, &desc);
        for (int i = 0; i < 2000; i++) {
            float x = random_between(&seed, -200, 200), y = random_between(&seed, -200, 200);
            weft_cell cell = weft_tilemap_to_cell(map, (weft_vec2){x, y});
            weft_vec2 center = weft_tilemap_cell_center(map, cell);
            assert_true(depth(&desc, x - center.x, y - center.y) <= 1.0001f);
        }
    }
}

TEST(the_first_cells_of_each_orientation_lie_where_tiled_has_them)
{
    static const weft_vec2 centers[GRID_VARIANTS] = {{30, 18}, {120, 18}, {30, 12}, {20, 18},
                                                     {40, 12}, {20, 24},  {30, 14}, {22, 18},
                                                     {40, 14}, {22, 24}};
    mount_cell();
    for (int variant = 0; variant < GRID_VARIANTS; variant++) {
        const weft_tilemap_desc desc = grid_desc(variant);
        weft_node map = weft_tilemap_create(root, &desc);
        weft_vec2 center = weft_tilemap_cell_center(map, (weft_cell){1, 1});
        assert_near(center.x, centers[variant].x);
        assert_near(center.y, centers[variant].y);
    }
}

/* The tiles are large, translucent and flipped, so any that is missed or out of order shows. */
TEST(a_part_of_a_map_looks_as_it_does_in_the_whole)
{
    uint32_t seed = 2;
    mount_cell();
    for (int variant = 0; variant < GRID_VARIANTS; variant++) {
        weft_tilemap_desc desc = grid_desc(variant);
        desc.tile_width = desc.cell_width, desc.tile_height = desc.cell_height;
        desc.cell_width = 12, desc.cell_height = 8, desc.filter = WEFT_FILTER_NEAREST;
        weft_tile tiles[SIDE * SIDE];
        for (size_t i = 0; i < COUNT_OF(tiles); i++)
            tiles[i] = 1 | random_below(&seed, 8) << 29 >> (variant < 6 ? 0 : 30)
                                                               << (variant < 6 ? 0 : 30);
        weft_node map = weft_tilemap_create(root, &desc);
        weft_tilemap_add_layer(map, NULL, tiles);
        weft_engine_resize(engine, 256, 256);
        weft_node_set_position(map, (weft_vec2){40, 40});
        draw();
        weft_image whole = weft_renderer_read_pixels(engine);
        weft_engine_resize(engine, 16, 16);
        for (int i = 0; i < 30; i++) {
            int x = (int)random_below(&seed, 200), y = (int)random_below(&seed, 150);
            weft_node_set_position(map, (weft_vec2){(float)(40 - x), (float)(40 - y)});
            draw();
            weft_image part = picture();
            for (int p = 0; p < 16 * 16; p++)
                assert_pixel(part, p % 16, p / 16, whole.pixels[(y + p / 16) * 256 + x + p % 16]);
        }
        weft_image_destroy(whole);
        weft_node_destroy(map);
    }
}

TEST(an_infinite_map_starts_at_its_first_chunk_and_grows)
{
    weft_node map = load_map(SQUARE_MAP(
        "width='4' height='4' infinite='1'", TILESET
        "<layer name='a'><data encoding='csv'><chunk x='-18' y='3' width='2' height='1'>1,2</chunk>"
        "</data></layer><objectgroup><object name='o' x='-144' y='24'/></objectgroup>"));
    weft_node layer = weft_node_find(map, "a");
    const weft_tilemap_info *info = weft_tilemap_details(map);
    assert_true(info->infinite && info->first.x == -32 && info->columns == 16 && info->rows == 16);
    assert_int_equal(weft_tilemap_tile(layer, (weft_cell){-17, 3}), 2);
    assert_near(weft_tilemap_cell_center(map, (weft_cell){-18, 3}).x, 14 * 8 + 4);
    assert_near(weft_tilemap_find_object(map, "o")->position.x, 14 * 8);

    size_t before = heap.live_bytes;
    put_tile(layer, 90000, -70000, 3);
    assert_in_range(heap.live_bytes - before, 0, 2 * 8192); /* a chunk, and one to note the edit */
    weft_camera_set_center(weft_scene_camera(engine),
                           weft_tilemap_cell_center(map, (weft_cell){90000, -70000}));
    draw();
    assert_pixel(picture(), 32, 32, BLUE);
}

TEST(wrong_cells_tiles_and_nodes_are_refused)
{
    weft_node layer = blank_layer(4, 4), map = weft_node_parent(layer);
    const weft_cell cell = {1, 1};
    assert_int_equal(weft_tilemap_tile(layer, (weft_cell){INT32_MIN, INT32_MAX}), 0);
    assert_fails(weft_tilemap_set_tile(layer, (weft_cell){4, 0}, 1), WEFT_ERROR_ARGUMENT,
                 "outside");
    assert_fails(weft_tilemap_set_tile(layer, cell, 5), WEFT_ERROR_ARGUMENT, "tile id 5");
    assert_fails(weft_tilemap_set_tile(map, cell, 1), WEFT_ERROR_ARGUMENT, "layer of tiles");
    assert_fails(weft_tilemap_details(root), WEFT_ERROR_ARGUMENT, "tilemap");
    assert_fails(weft_tilemap_create_sprite(map, root, 0, (weft_vec2){0}).id, WEFT_ERROR_ARGUMENT,
                 "tile id 0");
    assert_fails(weft_tilemap_create(root, NULL).id, WEFT_ERROR_ARGUMENT, "one of a file");
    assert_fails(weft_tilemap_create(root, &(weft_tilemap_desc){.image = "tiles.png"}).id,
                 WEFT_ERROR_ARGUMENT, "columns");
    weft_properties properties = weft_tilemap_properties(map);
    weft_node_destroy(map);
    assert_fails(weft_tilemap_set_tile(layer, cell, 1), WEFT_ERROR_HANDLE, "node");
    assert_fails(weft_property_bool(properties, "x", false), WEFT_ERROR_HANDLE, "properties");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_point_lies_in_the_shape_of_the_cell_that_is_found_for_it),
        ENGINE_TEST(the_first_cells_of_each_orientation_lie_where_tiled_has_them),
        ENGINE_TEST(a_part_of_a_map_looks_as_it_does_in_the_whole),
        ENGINE_TEST(an_infinite_map_starts_at_its_first_chunk_and_grows),
        ENGINE_TEST(wrong_cells_tiles_and_nodes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
