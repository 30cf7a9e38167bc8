/* Each form of the vector code must give the bits of scalar arithmetic. It needs no library, so it
 * also runs built for NEON, under qemu-user. */
#include "engine/math/sincos_simd.h"
#include "support.h"

enum {
    ROUNDS = 2000
};

static uint32_t random_state = 1;

static uint32_t random_bits(void)
{
    random_state ^= random_state << 13;
    random_state ^= random_state >> 17;
    return random_state ^= random_state << 5;
}

static f32x4 awkward_vector(float lanes[4])
{
    static const float awkward[] = {0.0f, -0.0f, 1, -1, 1e-40f, 3e38f, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < 4; i++)
        lanes[i] = random_bits() % 2 ? awkward[random_bits() % COUNT_OF(awkward)]
                                     : (float)(int32_t)random_bits() / 65536;
    return f32x4_load(lanes);
}

/* Processors differ in which NaN they give. */
static void assert_lanes(f32x4 actual, const float expected[4])
{
    float lanes[4];
    f32x4_store(lanes, actual);
    for (int i = 0; i < 4; i++) {
        if (!(isnan(lanes[i]) && isnan(expected[i])))
            assert_memory_equal(&lanes[i], &expected[i], sizeof(float));
    }
}

#define LANES(formula) ((const float[]){formula(0), formula(1), formula(2), formula(3)})

TEST(arithmetic_is_that_of_scalars)
{
#define SUM(i) (a[i] + b[i])
#define DIFFERENCE(i) (a[i] - b[i])
#define PRODUCT(i) (a[i] * b[i])
#define QUOTIENT(i) (a[i] / b[i])
#define ROOT(i) sqrtf(a[i])
#define ROUNDED_TWICE(i) (c[i] + (volatile float){a[i] * b[i]})
    for (int round = 0; round < ROUNDS; round++) {
        float a[4], b[4], c[4];
        f32x4 x = awkward_vector(a), y = awkward_vector(b), z = awkward_vector(c);
        assert_lanes(f32x4_add(x, y), LANES(SUM));
        assert_lanes(f32x4_sub(x, y), LANES(DIFFERENCE));
        assert_lanes(f32x4_mul(x, y), LANES(PRODUCT));
        assert_lanes(f32x4_div(x, y), LANES(QUOTIENT));
        assert_lanes(f32x4_sqrt(x), LANES(ROOT));
        assert_lanes(f32x4_add_product(z, x, y), LANES(ROUNDED_TWICE));
    }
}

TEST(comparisons_take_the_second_operand_for_nan_and_for_equal_zeros)
{
#define LESSER(i) (a[i] < b[i] ? a[i] : b[i])
#define GREATER(i) (a[i] > b[i] ? a[i] : b[i])
#define WHERE_LESS(i) (a[i] < b[i] ? c[i] : 0)
    for (int round = 0; round < ROUNDS; round++) {
        float a[4], b[4], c[4];
        f32x4 x = awkward_vector(a), y = awkward_vector(b), z = awkward_vector(c);
        assert_lanes(f32x4_min(x, y), LANES(LESSER));
        assert_lanes(f32x4_max(x, y), LANES(GREATER));
        assert_lanes(f32x4_where_less(x, y, z), LANES(WHERE_LESS));
        assert_int_equal(f32x4_all_at_most(x, y),
                         a[0] <= b[0] && a[1] <= b[1] && a[2] <= b[2] && a[3] <= b[3]);
    }
}

TEST(lanes_go_where_they_are_sent)
{
    const float memory[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    f32x4 a = f32x4_make(1, 2, 3, 4), b = f32x4_load(memory + 5);
    assert_lanes(f32x4_shuffle(a, b, 3, 1, 0, 2), (const float[]){4, 2, 6, 8});
    assert_lanes(f32x4_interleave(a, b), (const float[]){1, 6, 2, 7});
    assert_lanes(f32x4_load_low(memory + 1), (const float[]){2, 3, 0, 0});
    assert_lanes(f32x4_load_pair(memory + 3), (const float[]){4, 5, 4, 5});
    assert_lanes(f32x4_load_two(memory + 7, memory), (const float[]){8, 9, 1, 2});
}

TEST(conversions_round_halves_to_even_and_keep_the_order_of_bytes)
{
    int32_t whole[4];
    f32x4_truncate(f32x4_make(1.9f, -1.9f, 0.5f, -2e9f), whole);
    assert_memory_equal(whole, ((const int32_t[]){1, -1, 0, -2000000000}), sizeof whole);

    const uint8_t expected[] = {0, 2, 2, 255};
    uint8_t bytes[16];
    f32x4 halves = f32x4_make(0.5f, 1.5f, 2.5f, 254.6f);
    f32x4_narrow_to_bytes(halves, bytes);
    assert_memory_equal(bytes, expected, 4);
    assert_lanes(f32x4_widen_bytes(expected), (const float[]){0, 2, 2, 255});

    /* These bytes are a signalling NaN, which arithmetic would change. */
    const uint8_t color[16] = {1, 0, 128, 127};
    f32x4_store(bytes, f32x4_of_bytes(color));
    assert_memory_equal(bytes, color, sizeof bytes);

    f32x4 packed = f32x4_lanes_of_bytes(halves, f32x4_make(10, 11, 12, 13), f32x4_splat(128),
                                        f32x4_make(255, 127, 0, 1));
    f32x4_store(bytes, packed);
    assert_memory_equal(bytes + 4, ((const uint8_t[]){2, 11, 128, 127}), 4);
    assert_lanes(f32x4_byte_of_lanes(packed, 0), (const float[]){0, 2, 2, 255});
    assert_lanes(f32x4_byte_of_lanes(packed, 1), (const float[]){10, 11, 12, 13});
    assert_lanes(f32x4_byte_of_lanes(packed, 2), (const float[]){128, 128, 128, 128});
    assert_lanes(f32x4_byte_of_lanes(packed, 3), (const float[]){255, 127, 0, 1});
}

TEST(the_vector_sine_is_within_its_stated_error)
{
    for (int step = -ROUNDS; step < ROUNDS; step++) {
        float turns = (float)step / 777, sines[4];
        f32x4_store(sines, weft_sine_of_turns(f32x4_splat(turns)));
        assert_true(fabs(sines[step & 3] - sin(turns * 6.283185307179586)) <= 4e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_that_of_scalars),
        cmocka_unit_test(comparisons_take_the_second_operand_for_nan_and_for_equal_zeros),
        cmocka_unit_test(lanes_go_where_they_are_sent),
        cmocka_unit_test(conversions_round_halves_to_even_and_keep_the_order_of_bytes),
        cmocka_unit_test(the_vector_sine_is_within_its_stated_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
