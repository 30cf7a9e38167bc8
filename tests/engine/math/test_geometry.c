/* Colours, vectors and transforms. */
#include <weft/geometry.h>

#include "support.h"

static void assert_color(weft_color color, int r, int g, int b, int a)
{
    assert_int_equal(color.r, r);
    assert_int_equal(color.g, g);
    assert_int_equal(color.b, b);
    assert_int_equal(color.a, a);
}

TEST(colors_are_opaque_unless_given_an_alpha)
{
    assert_color(weft_rgb(1, 2, 3), 1, 2, 3, 255);
    assert_color(weft_rgba(1, 2, 3, 4), 1, 2, 3, 4);
    assert_color(weft_hex(0xFF8001), 255, 128, 1, 255);
    assert_color(weft_hex(0), 0, 0, 0, 255);
    assert_color(weft_hex(0x12345678), 0x34, 0x56, 0x78, 255);
}

/* A call through a volatile pointer cannot be inlined, so it reaches the library's definition. */
TEST(the_library_exports_its_inline_functions)
{
    weft_color (*volatile hex)(uint32_t) = weft_hex;
    weft_vec2 (*volatile lerp)(weft_vec2, weft_vec2, float) = weft_vec2_lerp;
    assert_color(hex(0x102030), 16, 32, 48, 255);
    weft_vec2 point = lerp((weft_vec2){0, 8}, (weft_vec2){4, 0}, 0.25f);
    assert_true(point.x == 1 && point.y == 6);
}

TEST(vectors_rotate_clockwise_and_zero_has_no_direction)
{
    weft_vec2 v = weft_vec2_rotate((weft_vec2){3, 4}, 90);
    assert_true(v.x == -4 && v.y == 3);
    assert_near(weft_vec2_angle((weft_vec2){0, 2}), 90);
    assert_near(weft_vec2_normalize(v).x, -0.8f);
    assert_near(weft_vec2_length(weft_vec2_lerp(v, (weft_vec2){0, 0}, 0.2f)), 4);
    assert_near(weft_vec2_normalize((weft_vec2){0, 0}).x, 0);
}

TEST(a_rotated_vector_is_right_to_the_last_digit_or_two)
{
    for (int i = -8000; i <= 8000; i++) {
        float degrees = (float)i * 0.137f;
        double radians = (double)degrees * 3.14159265358979323846 / 180;
        weft_vec2 v = weft_vec2_rotate((weft_vec2){1, 0}, degrees);
        assert_true(fabs(v.x - cos(radians)) < 1e-7 && fabs(v.y - sin(radians)) < 1e-7);
    }
}

TEST(transforms_compose_inner_first_and_invert)
{
    const weft_affine rotation = {0, 2, -2, 0, 0, 0}, translation = {1, 0, 0, 1, 10, 0};
    weft_affine both = weft_affine_multiply(rotation, translation), inverse;
    weft_vec2 there = weft_affine_apply(both, (weft_vec2){1, 3});
    assert_true(there.x == -6 && there.y == 22);
    assert_true(weft_affine_invert(both, &inverse));
    weft_vec2 back = weft_affine_apply(inverse, there);
    assert_true(back.x == 1 && back.y == 3);
    assert_fails(weft_affine_invert((weft_affine){1, 2, 2, 4, 0, 0}, &inverse), WEFT_ERROR_ARGUMENT,
                 "no inverse");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(colors_are_opaque_unless_given_an_alpha),
        PLAIN_TEST(the_library_exports_its_inline_functions),
        PLAIN_TEST(vectors_rotate_clockwise_and_zero_has_no_direction),
        PLAIN_TEST(a_rotated_vector_is_right_to_the_last_digit_or_two),
        PLAIN_TEST(transforms_compose_inner_first_and_invert),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
