/* Seeded random numbers. */
#include <weft/random.h>

#include "support.h"

#include <limits.h>

TEST(the_stream_is_splitmix64_and_the_director_shares_it)
{
    weft_random random = {0};
    assert_true(weft_random_bits(&random) == 0xE220A8397B1DCDAFu);
    assert_true(weft_random_bits(&random) == 0x6E789E6AA1B965F4u);
    weft_director_set_seed(engine, random.state);
    for (int i = 0; i < 5; i++)
        assert_true(weft_director_random(engine) == weft_random_float(&random, 0, 1));
}

TEST(ranges_are_even_and_keep_to_their_ends)
{
    weft_random random = {7};
    int faces[6] = {0}, negative = 0;
    for (int i = 0; i < 60000; i++) {
        int face = weft_random_int(&random, -2, 3) + 2;
        assert_in_range(face, 0, 5);
        faces[face]++;
        negative += weft_random_int(&random, INT_MIN, INT_MAX) < 0;
        assert_true(weft_random_float(&random, 16777216.0f, 16777218.0f) == 16777216.0f);
        assert_true(isfinite(weft_random_float(&random, -3e38f, 3e38f)));
    }
    for (int face = 0; face < 6; face++)
        assert_in_range(faces[face], 9700, 10300);
    assert_in_range(negative, 29500, 30500);
    assert_true(weft_random_int(&random, 4, 4) == 4 && weft_random_float(&random, 2, 2) == 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_stream_is_splitmix64_and_the_director_shares_it),
        ENGINE_TEST(ranges_are_even_and_keep_to_their_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
