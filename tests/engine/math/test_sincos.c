/* The accuracy of the sine table, and the bits of both kinds of sine. */
#include "engine/math/sincos.h"

#include "support.h"

TEST(the_table_is_close_everywhere_and_exact_at_right_angles)
{
    weft_sincos_table table;
    weft_sincos_table_fill(&table);
    uint32_t seed = 3;
    float lanes[4];
    for (int i = 0; i < 20000; i++) {
        float degrees = random_between(&seed, -1, 1) * (i % 2 ? 400.0f : i % 4 ? 9e4f : 1e9f);
        double radians = fmod(degrees, 360) * 3.14159265358979323846 / 180;
        f32x4_store(lanes, weft_sincos_lookup(&table, degrees));
        assert_true(fabs(lanes[0] - cos(radians)) < 5e-7 && fabs(lanes[1] - sin(radians)) < 5e-7);
    }
    for (int quarter = -9; quarter <= 9; quarter++) {
        f32x4_store(lanes, weft_sincos_lookup(&table, 90 * (float)quarter));
        assert_true((lanes[0] == (const float[]){1, 0, -1, 0}[quarter & 3]));
        assert_true((lanes[1] == (const float[]){0, 1, 0, -1}[quarter & 3]));
    }
}

static uint32_t add_to_checksum(uint32_t checksum, f32x4 cosine_and_sine)
{
    uint32_t bits[4];
    f32x4_store(bits, cosine_and_sine);
    return (checksum * 31 + bits[0]) * 31 + bits[1];
}

/* If these checksums change, existing recordings may replay differently. */
TEST(sines_keep_the_bits_that_recordings_depend_on)
{
    weft_sincos_table table;
    weft_sincos_table_fill(&table);
    uint32_t exact = 0, looked_up = 0;
    for (int i = -8000; i <= 8000; i++) {
        float degrees = (float)i * 0.137f;
        weft_vec2 direction = weft_sincos(degrees);
        exact = add_to_checksum(exact, f32x4_pair(direction.x, direction.y));
        looked_up = add_to_checksum(looked_up, weft_sincos_lookup(&table, degrees));
    }
    assert_int_equal(exact, 0xA64BA926u);
    assert_int_equal(looked_up, 0xA2CA22EAu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(the_table_is_close_everywhere_and_exact_at_right_angles),
        PLAIN_TEST(sines_keep_the_bits_that_recordings_depend_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
