/* A camera that follows a node on a screen that snaps. */
#include "timing.h"

static weft_node hero;

/* A red hero with a blue part on half units, under a green post of the world. */
static void build(float density, weft_follow_desc follow)
{
    weft_screen_configure(engine,
                          &(weft_screen_desc){.size = {64 / density, 64 / density}, .snap = true});
    follow.node = hero = add_sprite(root, solid_texture(RED, 2), 0, 0);
    add_rect(hero, (weft_rect){-1.5f, 2, 3, 2}, BLUE);
    add_rect(root, (weft_rect){10, -2, 1, 2}, GREEN);
    assert_true(weft_camera_follow(weft_scene_camera(engine), &follow));
}

static void walk_to(float x)
{
    weft_node_set_position(hero, XY(x, 0));
    step(1.0f / 60);
    assert_true(x_of(hero) == x);
}

TEST(a_hero_at_a_steady_speed_stands_still_on_the_screen)
{
    /* A lag leaves the camera speed * seconds / (e^(seconds / lag) - 1) behind: here 6.67 units. */
    const struct {
        weft_follow_desc follow;
        float density;
        int column;
    } cases[] = {{{.lag = 0}, 1, 32},
                 {{.lag = 0.15f}, 1, 39},
                 {{.lag = 0.15f}, 3, 52},
                 {{.dead_zone = {25, 0}}, 1, 45},
                 {{.offset = {5.3f, 0}}, 1, 27}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        build(cases[i].density, cases[i].follow);
        for (int frame = 0; frame < 120; frame++) {
            weft_node_set_position(hero, XY((float)frame * 47 / 60, 0));
            pass(1.0f / 60);
        }
        for (int frame = 120; frame < 150; frame++) {
            walk_to((float)frame * 47 / 60);
            assert_int_equal(column_of(RED, 32), cases[i].column);
            assert_int_equal(column_of(BLUE, 32 + 2 * (int)cases[i].density),
                             cases[i].column - (int)(1.5f * cases[i].density));
        }
        assert_law_holds();
        weft_node_destroy(hero);
    }
}

TEST(the_world_stands_still_while_the_hero_is_in_the_dead_zone)
{
    build(1, (weft_follow_desc){.offset = {0.4f, 0}, .dead_zone = {30, 0}});
    for (int frame = 0; frame < 30; frame++) {
        walk_to((float)frame * 0.37f);
        assert_int_equal(column_of(GREEN, 31), 42);
    }
    assert_near(weft_camera_center(weft_scene_camera(engine)).x, 0.4f);
}

TEST(neither_the_world_nor_the_hero_goes_back_while_the_camera_catches_up)
{
    build(1, (weft_follow_desc){.lag = 0.4f});
    int post = 42, column = 32;
    for (int frame = 0; frame < 60; frame++) {
        walk_to((float)frame * 0.43f);
        assert_in_range(column_of(GREEN, 31), post - 1, post);
        assert_in_range(column_of(RED, 32), column, column + 1);
        post = column_of(GREEN, 31);
        column = column_of(RED, 32);
    }
    assert_in_range(post, 25, 27);
}

TEST(a_distant_background_does_not_shake)
{
    build(1, (weft_follow_desc){.lag = 0.1f});
    weft_node sky = weft_parallax_create(root, &(weft_parallax_desc){.factor = {0, 0}});
    add_rect(sky, (weft_rect){5, 5, 2, 2}, WHITE);
    for (int frame = 0; frame < 40; frame++) {
        walk_to((float)frame * 0.71f);
        assert_int_equal(column_of(WHITE, 5), 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_hero_at_a_steady_speed_stands_still_on_the_screen),
        ENGINE_TEST(the_world_stands_still_while_the_hero_is_in_the_dead_zone),
        ENGINE_TEST(neither_the_world_nor_the_hero_goes_back_while_the_camera_catches_up),
        ENGINE_TEST(a_distant_background_does_not_shake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
