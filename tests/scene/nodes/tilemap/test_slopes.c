/* Boxes and rays among tiles that have shapes. */
#include "support.h"

enum {
    BLOCK = 1,
    RISE
};
#define FALL (RISE | WEFT_TILE_FLIP_X)

/* A floor at y = 32, and a hill from x = 16 to 64 whose top is at y = 16. */
static weft_node add_hill(void)
{
    weft_node map =
        weft_tilemap_create(root, &(weft_tilemap_desc){.columns = 5,
                                                       .rows = 3,
                                                       .cell_width = 16,
                                                       .cell_height = 16,
                                                       .texture = solid_texture(RED, 32)});
    assert_true(weft_tilemap_set_shape(map, RISE, (weft_vec2[]){{0, 16}, {16, 0}, {16, 16}}, 3));
    return weft_tilemap_add_layer(
        map, "ground",
        (weft_tile[]){0, 0, 0, 0, 0, 0, RISE, BLOCK, FALL, 0, BLOCK, BLOCK, BLOCK, BLOCK, BLOCK});
}

static float ground_under(weft_rect box)
{
    return fminf(fmaxf(fmaxf(48 - (box.x + box.width), box.x - 32), 16), 32);
}

TEST(a_box_walks_over_a_hill_at_its_full_speed_and_stays_on_it)
{
    weft_node hill = add_hill();
    weft_rect box = {0, 24, 6, 8};
    for (int step = 1; step < 48; step++) {
        const weft_tile_move moved = weft_tilemap_move_box(hill, box, (weft_vec2){1.5f, 0.2f}, 0);
        box = moved.box;
        assert_true(moved.floor && !moved.right);
        assert_float_equal(box.x, 1.5f * (float)step, 0.02f);
        assert_float_equal(box.y + box.height, ground_under(box), 0.02f);
    }
}

TEST(no_motion_takes_a_box_into_the_ground)
{
    weft_node hill = add_hill();
    uint32_t seed = 1;
    for (uint32_t i = 0; i < 2000; i++) {
        weft_rect box = {random_between(&seed, 20, 54), 0, 6, 8};
        for (int step = 0; step < 2; step++) {
            weft_vec2 motion = {random_between(&seed, -3, 3), 0};
            motion.y = random_between(&seed, -2, 14);
            box = weft_tilemap_move_box(hill, box, motion, i % 2 ? WEFT_MOVE_SLIDE : 0).box;
            assert_true(box.y + box.height < ground_under(box) + 0.02f);
        }
    }
}

TEST(a_box_rests_on_a_slope_unless_it_slides)
{
    weft_node hill = add_hill();
    const weft_rect box = {20, 0, 6, 8};
    assert_float_equal(weft_tilemap_move_box(hill, box, (weft_vec2){0, 900}, 0).box.x, 20, 0.01f);
    assert_float_equal(weft_tilemap_move_box(hill, box, (weft_vec2){0, 20}, WEFT_MOVE_SLIDE).box.x,
                       17, 0.05f);
}

TEST(a_ray_hits_the_slope_and_not_its_cell)
{
    weft_hit hit;
    assert_true(weft_tilemap_cast_ray(add_hill(), (weft_vec2){0, 20}, (weft_vec2){80, 0}, &hit));
    assert_float_equal(hit.point.x, 28, 0.01f);
    assert_near(hit.normal.x, -sqrtf(0.5f));
    assert_near(hit.normal.y, -sqrtf(0.5f));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_box_walks_over_a_hill_at_its_full_speed_and_stays_on_it),
        ENGINE_TEST(no_motion_takes_a_box_into_the_ground),
        ENGINE_TEST(a_box_rests_on_a_slope_unless_it_slides),
        ENGINE_TEST(a_ray_hits_the_slope_and_not_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
