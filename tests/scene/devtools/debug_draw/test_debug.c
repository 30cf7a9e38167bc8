/* Debug lines and text. */
#include <weft/debug.h>

#include "support.h"

static int count_of(weft_color color)
{
    weft_image image = picture();
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += memcmp(&image.pixels[i], &color, sizeof color) == 0;
    return count;
}

TEST(an_outline_lies_over_the_scene_one_pixel_wide_for_one_frame)
{
    weft_node_set_global_z(add_rect(root, (weft_rect){0, 0, 64, 64}, BLUE), 99);
    weft_debug_rect(engine, (weft_rect){30, 30, 5, 4}, RED);
    weft_camera_set_zoom(weft_scene_camera(engine), 2);
    draw();
    assert_int_equal(count_of(RED), 2 * (10 + 8));
    assert_pixel(picture(), 28, 28, RED);
    assert_pixel(picture(), 38, 36, RED);
    draw();
    assert_int_equal(count_of(RED), 0);
}

static void print_second_line(weft_engine own, void *context)
{
    (void)context;
    weft_debug_print(own, "%s", "second");
}

static void draw_in_update(weft_node node, float seconds, void *user_data)
{
    (void)node, (void)seconds, (void)user_data;
    weft_debug_circle(engine, (weft_vec2){32, 20}, 10, GREEN);
    weft_debug_line(engine, (weft_vec2){-3e38f, 0}, (weft_vec2){3e38f, 3e38f}, RED);
    weft_debug_print(engine, "first %d", 1);
}

TEST(primitives_added_in_each_update_neither_pile_up_nor_allocate)
{
    weft_node_set_update(root, draw_in_update);
    weft_director_add_listener(engine, WEFT_EVENT_AFTER_UPDATE, print_second_line, NULL);
    draw();
    int text_pixels = count_of(WHITE);
    assert_int_equal(draw()->draw_calls, 0);
    assert_int_equal(count_of(WHITE), text_pixels);
    assert_in_range(count_of(GREEN), 55, 80);
    assert_law_holds();
    weft_director_remove_listener(engine, WEFT_EVENT_AFTER_UPDATE, print_second_line, NULL);
    draw();
    int fewer = count_of(WHITE);
    size_t calls = heap.calls;
    for (int i = 0; i < 100; i++)
        weft_director_update(engine, 1);
    draw();
    assert_int_equal(heap.calls, calls);
    assert_true(count_of(WHITE) == fewer && 0 < fewer && fewer < text_pixels);
}

TEST(text_shows_a_question_mark_for_each_other_character)
{
    weft_debug_text(engine, (weft_vec2){2, 2}, RED, "a%s\nb\t", "é你");
    draw();
    weft_image odd = weft_renderer_read_pixels(engine);
    weft_debug_text(engine, (weft_vec2){2, 2}, RED, "a??\nb?");
    draw();
    assert_true(count_of(RED) > 30 && same_bytes(odd, picture()));
    weft_image_destroy(odd);
    assert_true(weft_debug_print(engine, "%9000s", "long"));
    assert_fails(weft_debug_circle(engine, (weft_vec2){0}, NAN, RED), WEFT_ERROR_ARGUMENT,
                 "finite");
}

TEST(a_string_is_drawn_as_it_is_and_not_as_a_format)
{
    weft_debug_text(engine, (weft_vec2){2, 2}, RED, "5%%d");
    weft_debug_print(engine, "%%s");
    draw();
    weft_image formatted = weft_renderer_read_pixels(engine);
    assert_true(weft_debug_text_string(engine, (weft_vec2){2, 2}, RED, "5%d"));
    assert_true(weft_debug_print_string(engine, "%s"));
    draw();
    assert_true(count_of(RED) > 0 && count_of(WHITE) > 0 && same_bytes(formatted, picture()));
    weft_image_destroy(formatted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(an_outline_lies_over_the_scene_one_pixel_wide_for_one_frame),
        ENGINE_TEST(primitives_added_in_each_update_neither_pile_up_nor_allocate),
        ENGINE_TEST(text_shows_a_question_mark_for_each_other_character),
        ENGINE_TEST(a_string_is_drawn_as_it_is_and_not_as_a_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
