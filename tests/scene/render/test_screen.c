/* The design resolution, snapping and pins. */
#include "support.h"

static void assert_rect(weft_rect actual, weft_rect expected)
{
    assert_near(actual.x, expected.x);
    assert_near(actual.y, expected.y);
    assert_near(actual.width, expected.width);
    assert_near(actual.height, expected.height);
}

TEST(each_policy_places_the_design)
{
    static const struct {
        weft_fit fit;
        weft_rect area, pixels; /* that the design's corners go to */
    } cases[] = {
        {WEFT_FIT_LETTERBOX, {0, 0, 20, 20}, {25, 0, 50, 50}},
        {WEFT_FIT_FILL, {0, 5, 20, 10}, {0, -25, 100, 100}},
        {WEFT_FIT_STRETCH, {0, 0, 20, 20}, {0, 0, 100, 50}},
        {WEFT_FIT_EXPAND, {-10, 0, 40, 20}, {25, 0, 50, 50}},
        {WEFT_FIT_INTEGER, {0, 0, 20, 20}, {30, 5, 40, 40}},
    };
    assert_true(weft_engine_resize(engine, 100, 50) && weft_scene_set_background(engine, BLUE));
    add_rect(root, (weft_rect){-4, 8, 8, 4}, RED);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(weft_screen_configure(
            engine, &(weft_screen_desc){{20, 20}, cases[i].fit, .bars = GREEN}));
        assert_rect(weft_screen_area(engine), cases[i].area);
        weft_vec2 near = weft_screen_to_pixels(engine, (weft_vec2){0, 0}),
                  far = weft_screen_to_pixels(engine, (weft_vec2){20, 20});
        assert_rect((weft_rect){near.x, near.y, far.x - near.x, far.y - near.y}, cases[i].pixels);
        assert_law_holds();
        weft_image image = picture();
        assert_pixel(image, (int)near.x, 25, RED);
        assert_pixel(image, (int)far.x - 1, 25, BLUE);
        if (near.x > 0)
            assert_pixel(image, (int)near.x - 1, 25, cases[i].fit == WEFT_FIT_EXPAND ? RED : GREEN);
    }
    assert_fails(weft_screen_configure(engine, &(weft_screen_desc){.size = {20, 0}}),
                 WEFT_ERROR_ARGUMENT, "20 x 0");
}

static void assert_clip_covers(int left, int top, int right, int bottom)
{
    draw();
    weft_image image = picture();
    assert_pixel(image, left, top, RED);
    assert_pixel(image, right - 1, bottom - 1, RED);
    assert_pixel(image, left - 1, top, CLEAR);
    assert_pixel(image, left, top - 1, CLEAR);
    assert_pixel(image, right, bottom - 1, CLEAR);
    assert_pixel(image, right - 1, bottom, CLEAR);
}

TEST(points_and_clips_agree_in_a_dense_letterbox_and_after_a_resize)
{
    assert_true(weft_engine_resize(engine, 2000, 1200) &&
                weft_screen_configure(engine, &(weft_screen_desc){.size = {800, 600}}));
    add_rect(weft_clip_create(root, &(weft_clip_desc){.position = {100, 100}, .size = {200, 100}}),
             (weft_rect){-900, -900, 2000, 2000}, RED);
    assert_near(weft_screen_to_design(engine, (weft_vec2){200, 0}).x, 0);
    assert_near(weft_screen_to_design(engine, (weft_vec2){1000, 600}).x, 400);
    assert_near(weft_screen_to_design(engine, (weft_vec2){100, 600}).x, -50);
    assert_near(weft_screen_to_design(engine, (weft_vec2){100, 600}).y, 300);
    assert_clip_covers(400, 200, 800, 400);
    assert_true(weft_engine_resize(engine, 400, 500));
    assert_near(weft_screen_to_design(engine, (weft_vec2){50, 150}).y, 100);
    assert_clip_covers(50, 150, 150, 200);
}

TEST(snapping_keeps_a_sprites_texels_at_every_fraction)
{
    const weft_color texels[] = {RED, GREEN, BLUE};
    weft_node sprite =
        add_sprite(root,
                   weft_texture_create(
                       engine, &(weft_texture_desc){.width = 3, .height = 1, .pixels = texels}),
                   0, 0);
    assert_true(weft_screen_configure(engine, &(weft_screen_desc){.snap = true}));
    for (int step = 0; step < 16; step++) {
        weft_node_set_position(sprite, (weft_vec2){10 + (float)step / 16, 10.4f});
        weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){32 + (float)step / 40, 32});
        draw();
        weft_image image = picture();
        for (int x = 0; x < 3; x++)
            assert_pixel(image, 10 + (step >= 8) + x, 10, texels[x]);
    }
}

TEST(a_pinned_node_keeps_to_its_corner)
{
    weft_node loose = add_rect(root, (weft_rect){0, 0, 2, 2}, RED),
              held = add_rect(weft_hud_create(root, NULL), (weft_rect){0, 0, 2, 2}, GREEN);
    assert_true(
        weft_screen_configure(engine, &(weft_screen_desc){{64, 64}, .fit = WEFT_FIT_EXPAND}));
    assert_true(weft_node_pin(loose, (weft_vec2){1, 1}, (weft_vec2){-2, -2}) &&
                weft_node_pin(held, (weft_vec2){0, 0}, (weft_vec2){1, 1}));
    assert_near(weft_node_position(loose).x, 62);
    weft_engine_resize(engine, 100, 64);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){300, 70});
    draw();
    assert_pixel(picture(), 99, 63, RED);
    assert_pixel(picture(), 1, 1, GREEN);
    assert_true(weft_node_unpin(held) && weft_engine_resize(engine, 120, 64));
    draw();
    assert_pixel(picture(), 11, 1, GREEN);
    assert_near(weft_node_from_screen(held, weft_node_to_screen(held, (weft_vec2){5, 7})).y, 7);
}

TEST(a_hud_may_itself_be_pinned)
{
    weft_node hud = weft_hud_create(root, NULL);
    add_rect(hud, (weft_rect){0, 0, 2, 2}, RED);
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){500, 500});
    assert_true(weft_node_pin(hud, (weft_vec2){0.5f, 1}, (weft_vec2){0, -2}));
    draw();
    assert_pixel(picture(), 32, 63, RED);
}

TEST(pinning_again_moves_the_one_pin_and_takes_no_memory)
{
    weft_node nodes[50];
    for (int i = 0; i < 50; i++) {
        nodes[i] = weft_node_create(root, NULL);
        assert_true(weft_node_pin(nodes[i], (weft_vec2){0, 0}, (weft_vec2){0, 0}));
    }
    for (int i = 0; i < 50; i += 3)
        assert_true(i % 2 ? weft_node_unpin(nodes[i]) : weft_node_destroy(nodes[i]));
    draw();
    size_t calls = 0;
    for (int round = 0; round < 100; round++) {
        calls = round == 1 ? heap.calls : calls; /* the first has the scene list them as changed */
        for (int i = 0; i < 50; i++)
            assert_true(i % 3 == 0 ||
                        weft_node_pin(nodes[i], (weft_vec2){1, 0}, (weft_vec2){0, 0}));
    }
    assert_int_equal(heap.calls, calls);
    assert_true(weft_node_unpin(nodes[49]) && weft_engine_resize(engine, 100, 64));
    draw();
    for (int i = 1; i < 50; i++) {
        if (i % 6)
            assert_near(weft_node_position(nodes[i]).x, i % 3 == 0 ? 0 : i == 49 ? 64 : 100);
    }
    assert_fails(weft_node_pin(nodes[1], (weft_vec2){NAN, 0}, (weft_vec2){0, 0}),
                 WEFT_ERROR_ARGUMENT, "anchor");
    assert_fails(weft_node_unpin(nodes[0]), WEFT_ERROR_HANDLE, "node");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_hud_may_itself_be_pinned),
        ENGINE_TEST(each_policy_places_the_design),
        ENGINE_TEST(points_and_clips_agree_in_a_dense_letterbox_and_after_a_resize),
        ENGINE_TEST(snapping_keeps_a_sprites_texels_at_every_fraction),
        ENGINE_TEST(a_pinned_node_keeps_to_its_corner),
        ENGINE_TEST(pinning_again_moves_the_one_pin_and_takes_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
