/* The inline functions of weft/geometry.h. */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(colors_are_opaque_unless_given_an_alpha),
        PLAIN_TEST(the_library_exports_its_inline_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
