/* Recordings of games repeat only while actions give the same values to the bit. The checksum here
 * is what release 0.1.0 gives for the same seeded actions. */
#include "timing.h"

static uint32_t seed = 1;
static uint64_t checksum;
static float tweened[2];

static void add_to_checksum(weft_node node, float value, void *context)
{
    (void)node;
    (void)context;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    checksum = (checksum ^ bits) * 0x100000001B3u + 1;
}

static void add_node_to_checksum(weft_node node, void *context)
{
    weft_color color = weft_node_color(node);
    const float values[] = {x_of(node),
                            y_of(node),
                            weft_node_rotation(node),
                            weft_node_scale(node).x,
                            weft_node_scale(node).y,
                            weft_node_opacity(node),
                            color.r,
                            color.a,
                            weft_node_visible(node),
                            tweened[0],
                            tweened[1]};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        add_to_checksum(node, values[i], context);
}

static weft_action random_leaf(void)
{
    float seconds = (float)random_below(&seed, 8) * 0.07f;
    float x = random_between(&seed, 0.5f, 2);
    float y = random_between(&seed, 0.5f, 2);
    const weft_action leaves[] = {weft_move_to(XY(x, y), seconds),
                                  weft_move_by(XY(x, y), seconds),
                                  weft_jump_by(XY(x, y), 3, seconds),
                                  weft_rotate_to(200 * x, seconds),
                                  weft_rotate_by(x, seconds),
                                  weft_scale_to(XY(x, y), seconds),
                                  weft_scale_by(XY(x, y), seconds),
                                  weft_fade_to(x / 2, seconds),
                                  weft_tint_to(rgba((int)(100 * x), 0, 0, (int)(100 * y)), seconds),
                                  weft_tween(&tweened[0], x, seconds),
                                  weft_tween(&tweened[1], y, seconds),
                                  weft_tween_with(add_to_checksum, NULL, x, y, seconds),
                                  weft_wait(seconds),
                                  weft_call(add_node_to_checksum, NULL),
                                  weft_hide(),
                                  weft_show()};
    return leaves[random_below(&seed, COUNT_OF(leaves))];
}

/* It leaves out the easings that depend on the C library. */
static weft_action random_action(int depth)
{
    static const weft_easing easings[] = {WEFT_EASE_LINEAR, WEFT_EASE_IN_QUAD, WEFT_EASE_OUT_BACK,
                                          WEFT_EASE_IN_OUT_BOUNCE};
    weft_action action = depth ? random_action(depth - 1) : random_leaf();
    uint32_t group = depth ? random_below(&seed, 5) : 5;
    if (group < 2)
        action = weft_sequence(action, random_action(depth - 1));
    else if (group < 4)
        action = weft_together(action, random_action(depth - 1));
    else if (group == 4)
        action = weft_repeat((int)random_below(&seed, 4), action);
    if (random_below(&seed, 3) == 0)
        action = weft_reverse(action);
    return weft_ease(easings[random_below(&seed, COUNT_OF(easings))], action);
}

TEST(random_actions_give_the_released_values)
{
    for (int trial = 0; trial < 1000; trial++) {
        weft_node node = add_group(root);
        weft_run run = weft_node_run(node, trial % 2 ? random_action(3)
                                                     : weft_there_and_back(random_action(2)));
        assert_true(run.id);
        while (weft_run_is_active(run)) {
            pass(random_between(&seed, 0, 0.1f));
            add_node_to_checksum(node, NULL);
        }
        weft_node_destroy(node);
    }
    assert_int_equal(checksum, 0xD504229C3F8C2D92u);
}

int main(void)
{
    const struct CMUnitTest tests[] = {ENGINE_TEST(random_actions_give_the_released_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
