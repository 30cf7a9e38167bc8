/* Drawing with no node. */
#include "support.h"

TEST(each_thing_looks_like_its_node_and_lasts_one_frame)
{
    const weft_texture texture = solid_texture(GREEN, 8);
    const weft_label_desc text = {.position = {4, 40}, .text = "Hi", .outline = 1};
    const weft_shape_desc shape = {
        .position = {40, 40}, .size = {16, 12}, .radius = 4, .stroke = RED, .stroke_width = 2};
    weft_node parent = weft_node_create(root, &(weft_node_desc){.position = {2, 3}});
    weft_node_set_color(parent, rgba(255, 200, 128, 255));
    assert_true(
        weft_immediate_sprite(parent, 0,
                              &(weft_immediate_sprite_desc){
                                  {10, 10}, .texture = texture, .rotation = 90, .scale = {2, 1}}));
    assert_true(weft_immediate_rect(parent, 0, (weft_rect){10, 10, 9, 9}, BLUE));
    assert_true(weft_immediate_circle(parent, 0, (weft_vec2){40, 12}, 8, RED));
    assert_true(weft_immediate_shape(parent, 0, &shape) && weft_immediate_text(parent, 0, &text));
    assert_int_equal(draw()->draw_calls, 1);
    weft_image drawn = weft_renderer_read_pixels(engine);
    assert_int_equal(draw()->draw_calls, 0);

    weft_node sprite =
        weft_sprite_create(parent, &(weft_sprite_desc){.position = {10, 10}, .texture = texture});
    assert_true(weft_node_set_rotation(sprite, 90) &&
                weft_node_set_scale(sprite, (weft_vec2){2, 1}));
    add_rect(parent, (weft_rect){10, 10, 9, 9}, BLUE);
    weft_shape_create(
        parent, &(weft_shape_desc){
                    .position = {40, 12}, .figure = WEFT_FIGURE_CIRCLE, .radius = 8, .fill = RED});
    weft_shape_create(parent, &shape);
    weft_label_create(parent, &text);
    draw();
    assert_in_range(image_difference(drawn, picture()), 0, 1);
    weft_image_destroy(drawn);
}

TEST(z_places_things_among_the_children)
{
    weft_node_set_z(add_rect(root, (weft_rect){0, 0, 16, 8}, GREEN), 1);
    weft_immediate_rect(root, 2, (weft_rect){0, 0, 4, 8}, RED);
    weft_immediate_line(root, 0, (weft_vec2){0, 4}, (weft_vec2){32, 4}, 4, BLUE);
    draw();
    const weft_image image = picture();
    assert_pixel(image, 2, 4, RED);
    assert_pixel(image, 10, 4, GREEN);
    assert_pixel(image, 20, 4, BLUE);
    assert_pixel(image, 20, 7, CLEAR);
    assert_int_equal(weft_node_next_sibling(weft_node_first_child(root)).id, 0);
}

static void mark(weft_node node, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    weft_immediate_rect(node, 0, (weft_rect){0, 0, 8, 8}, rgba(255, 0, 0, 128));
}

TEST(what_a_fixed_update_draws_shows_once_in_every_frame)
{
    weft_director_set_fixed_step(engine, 0.1f);
    weft_node_set_fixed_update(weft_node_create(root, NULL), mark);
    const float steps[] = {0.11f, 0.01f, 0.25f, 0};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_true(weft_director_step(engine, steps[i]));
        assert_pixel_near(picture(), 4, 4, rgba(255, 0, 0, 128));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(each_thing_looks_like_its_node_and_lasts_one_frame),
        ENGINE_TEST(z_places_things_among_the_children),
        ENGINE_TEST(what_a_fixed_update_draws_shows_once_in_every_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
