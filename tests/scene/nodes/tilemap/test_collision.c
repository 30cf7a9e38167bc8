/* Boxes and rays among tiles of 8 x 8. */
#include "maps.h"

#include <weft/collision.h>

enum {
    WALL = 1,
    ICE = 2,
    PLANK = 3,
    BUSH = 4
};

static weft_node terrain(int columns, int rows)
{
    weft_node layer = blank_layer(columns, rows);
    assert_true(weft_tilemap_set_solidity(layer, PLANK, WEFT_TILE_ONE_WAY));
    assert_true(weft_tilemap_set_solidity(layer, BUSH, WEFT_TILE_OPEN));
    return layer;
}

static weft_tile_move move(weft_node layer, weft_rect box, float x, float y)
{
    return weft_tilemap_move_box(layer, box, (weft_vec2){x, y}, 0);
}

TEST(no_speed_takes_a_box_through_one_tile)
{
    static const float speeds[] = {100, 5000, 1e9f};
    weft_node layer = terrain(9, 9);
    put_tile(layer, 4, 4, WALL | WEFT_TILE_FLIP_X);
    put_tile(layer, 2, 4, BUSH);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        weft_tile_move m = move(layer, (weft_rect){-50, 30, 3, 3}, speeds[i], 0);
        assert_true(m.box.x == 29 && m.box.y == 30 && m.right && !m.left && !m.floor && !m.ceiling);
        m = move(layer, (weft_rect){99, 39, 3, 3}, -speeds[i], 0);
        assert_true(m.box.x == 40 && m.left && !m.right);
        m = move(layer, (weft_rect){30, 0, 3, 3}, 0, speeds[i]);
        assert_true(m.box.y == 29 && m.floor && m.floor_tile == (WALL | WEFT_TILE_FLIP_X));
        m = move(layer, (weft_rect){30, 60, 3, 3}, 0, -speeds[i]);
        assert_true(m.box.y == 40 && m.ceiling && !m.floor && !m.floor_tile);
    }
}

TEST(a_box_slides_along_a_floor_and_fits_a_gap_of_its_own_size)
{
    weft_node layer = terrain(4000, 3);
    for (int x = 0; x < 4000; x++) {
        put_tile(layer, x, 0, WALL);
        put_tile(layer, x, 2, x % 2 ? ICE : WALL);
    }
    for (int size = 0; size < 2; size++) {
        weft_rect box = {0.1f, 8, 5.3f, size ? 8 : 5.7f};
        box = move(layer, box, 0, 9).box;
        while (box.x < 31000) {
            weft_tile_move m = move(layer, box, 7.37f, 0.4f);
            assert_true(m.floor && !m.right && m.box.y == box.y && m.box.x > box.x + 7.3f);
            box = m.box;
            assert_int_equal(m.floor_tile, (int)((box.x + 2.65) / 8) % 2 ? ICE : WALL);
        }
    }
}

TEST(a_box_of_no_size_slides_too_and_stays_in_its_room)
{
    weft_node layer = terrain(6, 6);
    for (int i = 1; i < 5; i++) { /* the walls meet only at their corners */
        put_tile(layer, i, 0, WALL);
        put_tile(layer, i, 5, WALL);
        put_tile(layer, 0, i, WALL);
        put_tile(layer, 5, i, WALL);
    }
    static const weft_vec2 pushes[] = {{1, 9}, {9, -1}, {-1, -9}, {-9, 1}};
    static const weft_vec2 corners[] = {{40, 40}, {40, 8}, {8, 8}, {8, 40}};
    weft_rect point = {20, 20, 0, 0};
    for (size_t i = 0; i < COUNT_OF(pushes); i++) {
        for (int step = 0; step < 40; step++)
            point = move(layer, point, pushes[i].x, pushes[i].y).box;
        assert_near(point.x, corners[i].x);
        assert_near(point.y, corners[i].y);
    }
}

TEST(a_one_way_tile_stops_only_what_comes_down_on_it)
{
    weft_node layer = terrain(3, 3);
    put_tile(layer, 1, 1, PLANK);
    const weft_rect above = {9, 4, 4, 4};
    assert_true(move(layer, above, 0, 50).floor);
    assert_near(move(layer, (weft_rect){9, 20, 4, 4}, 0, -20).box.y, 0);
    assert_near(move(layer, (weft_rect){0, 9, 4, 4}, 20, 0).box.x, 20);
    assert_false(move(layer, (weft_rect){9, 4.5f, 4, 4}, 0, 5).floor);
    assert_false(
        weft_tilemap_move_box(layer, above, (weft_vec2){0, 1}, WEFT_MOVE_DROP_THROUGH).floor);
    assert_true(weft_tilemap_cast_ray(layer, (weft_vec2){12, 8}, (weft_vec2){0, 1}, NULL));
    assert_false(weft_tilemap_cast_ray(layer, (weft_vec2){12, 20}, (weft_vec2){0, -20}, NULL));
    assert_false(weft_tilemap_cast_ray(layer, (weft_vec2){0, 12}, (weft_vec2){20, 0}, NULL));
}

TEST(a_box_can_leave_a_tile_that_it_starts_in)
{
    weft_node layer = terrain(3, 3);
    put_tile(layer, 1, 1, WALL);
    assert_near(move(layer, (weft_rect){10, 10, 4, 4}, 10, 0).box.x, 20);
}

enum {
    MAZE = 40
};

static weft_node maze(uint32_t *seed, uint32_t sparseness)
{
    weft_node layer = terrain(MAZE, MAZE);
    for (int i = 0; i < MAZE * MAZE; i++)
        put_tile(layer, i % MAZE, i / MAZE, i > MAZE * 3 && !random_below(seed, sparseness));
    return layer;
}

/* The expected hit, found by testing every wall. */
static float first_wall(weft_node layer, weft_hitbox moving, weft_vec2 motion, weft_hit *first)
{
    *first = (weft_hit){.fraction = 2};
    for (int i = 0; i < MAZE * MAZE; i++) {
        weft_cell cell = {i % MAZE, i / MAZE};
        weft_hitbox wall = {weft_tilemap_cell_center(layer, cell), {4, 4}, 0};
        weft_hit hit;
        if (weft_tilemap_tile(layer, cell) && weft_hitbox_cast(moving, motion, wall, &hit) &&
            hit.fraction < first->fraction) {
            *first = hit;
            first->cell = cell;
        }
    }
    return first->fraction;
}

TEST(a_wandering_box_never_ends_in_a_wall)
{
    uint32_t seed = 1;
    weft_node layer = maze(&seed, 9);
    weft_rect box = {150, 2, 6.3f, 11.1f};
    int stopped = 0;
    for (int i = 0; i < 2000; i++) {
        float x = random_between(&seed, -40, 40) + (160 - box.x) / 20;
        float y = random_between(&seed, -40, 40) + (160 - box.y) / 20;
        weft_tile_move m = move(layer, box, x, y);
        box = m.box;
        weft_hit hit;
        weft_rect inner = {box.x + 0.002f, box.y + 0.002f, box.width - 0.004f, box.height - 0.004f};
        assert_true(first_wall(layer, weft_hitbox_rect(inner), (weft_vec2){0}, &hit) > 1);
        stopped += m.left || m.right || m.floor || m.ceiling;
    }
    assert_true(stopped > 500);
}

TEST(a_ray_meets_the_wall_that_testing_every_one_finds)
{
    uint32_t seed = 2;
    weft_node layer = maze(&seed, 20);
    int hits = 0;
    for (int i = 0; i < 1500; i++) {
        weft_vec2 from, motion;
        from.x = random_between(&seed, -100, 420);
        from.y = random_between(&seed, -100, 420);
        motion.x = i % 7 == 0 ? 0 : random_between(&seed, -500, 500);
        motion.y = i % 5 == 0 ? 0 : random_between(&seed, -500, 500);
        weft_hit hit, expected;
        bool met = first_wall(layer, weft_hitbox_circle(from, 0), motion, &expected) <= 1;
        assert_int_equal(weft_tilemap_cast_ray(layer, from, motion, &hit), met);
        if (!met)
            continue;
        assert_near(hit.point.x, expected.point.x);
        assert_near(hit.point.y, expected.point.y);
        assert_true(hit.cell.x == expected.cell.x && hit.cell.y == expected.cell.y &&
                    hit.id == WALL);
        assert_true(hit.normal.x == expected.normal.x && hit.normal.y == expected.normal.y);
        hits++;
    }
    assert_true(hits > 200);
}

#define FLAG(id, name, value)                                                                      \
    "<tile id='" id "'><properties><property name='" name "' type='bool' value='" value            \
    "'/></properties></tile>"

TEST(properties_say_which_tiles_are_solid)
{
    weft_node map = load_map(SQUARE_MAP(
        "width='1' height='1'",
        TILESET_OPENING FLAG("0", "solid", "false")
            FLAG("1", "one_way",
                 "true") "</tileset>"
                         "<tileset firstgid='5' tilewidth='8' tileheight='8'><image "
                         "source='tiles.png'/>" FLAG("0", "solid", "true") "</tileset>"));
    static const weft_solidity expected[] = {WEFT_TILE_OPEN,  WEFT_TILE_OPEN,  WEFT_TILE_ONE_WAY,
                                             WEFT_TILE_SOLID, WEFT_TILE_SOLID, WEFT_TILE_SOLID,
                                             WEFT_TILE_OPEN};
    for (weft_tile tile = 0; tile < COUNT_OF(expected); tile++)
        assert_int_equal(weft_tilemap_solidity(map, tile), expected[tile]);
}

TEST(the_tiles_of_an_infinite_map_collide_where_they_show)
{
    weft_node map = load_map(SQUARE_MAP(
        "width='1' height='1' infinite='1'", TILESET
        "<layer name='a'><data encoding='csv'><chunk x='-3' y='-2' width='1' height='1'>1</chunk>"
        "</data></layer><layer name='empty'/>"));
    const weft_rect box = {13 * 8, 0, 4, 4};
    assert_near(move(weft_node_find(map, "a"), box, 0, 500).box.y, 14 * 8 - 4);
    assert_near(move(weft_node_find(map, "empty"), box, 300, 500).box.y, 500);
    assert_false(weft_tilemap_cast_ray(weft_node_find(map, "empty"), (weft_vec2){0},
                                       (weft_vec2){500, 500}, NULL));
}

TEST(other_orientations_and_bad_motions_are_refused)
{
    const weft_rect box = {1, 2, 3, 4};
    assert_fails(move(terrain(2, 2), box, NAN, 5).box.y != 2, WEFT_ERROR_ARGUMENT, "motion");
    assert_fails(weft_tilemap_move_box(terrain(2, 2), box, (weft_vec2){0, 5}, 4).box.y != 2,
                 WEFT_ERROR_ARGUMENT, "WEFT_MOVE_");
    weft_node map = load_map(
        "<map orientation='isometric' width='1' height='1' tilewidth='8' tileheight='8'/>");
    assert_fails(move(weft_tilemap_add_layer(map, NULL, NULL), box, 0, 5).box.y != 2,
                 WEFT_ERROR_UNSUPPORTED, "orthogonal");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(no_speed_takes_a_box_through_one_tile),
        ENGINE_TEST(a_box_slides_along_a_floor_and_fits_a_gap_of_its_own_size),
        ENGINE_TEST(a_box_of_no_size_slides_too_and_stays_in_its_room),
        ENGINE_TEST(a_one_way_tile_stops_only_what_comes_down_on_it),
        ENGINE_TEST(a_box_can_leave_a_tile_that_it_starts_in),
        ENGINE_TEST(a_wandering_box_never_ends_in_a_wall),
        ENGINE_TEST(a_ray_meets_the_wall_that_testing_every_one_finds),
        ENGINE_TEST(properties_say_which_tiles_are_solid),
        ENGINE_TEST(the_tiles_of_an_infinite_map_collide_where_they_show),
        ENGINE_TEST(other_orientations_and_bad_motions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
