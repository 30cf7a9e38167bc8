/* The rules of Spine 3.3 and 3.4 that no real export shows, each beside what 3.5 does. */
#include "exports.h"

static weft_affine pose(const char *version, const char *members)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "'skeleton': {'spine': '%s'}, %s", version, members);
    const weft_node node = make_skeleton(text);
    if (strstr(members, "animations"))
        assert_true(weft_skeleton_play(node, &(weft_skeleton_play_desc){"a", .start = 0.5f}));
    const weft_affine matrix = weft_skeleton_bone_transform(node, "b");
    weft_node_destroy(node);
    return matrix;
}

#define BONES(goal)                                                                                \
    "'bones': [{'name': 'root'}, {'name': 'b', 'parent': 'root'}, {'name': 'up', 'parent': "       \
    "'root', 'y': 9}, {'name': 'goal', 'parent': 'root', " goal "}], "

/* Matrices have y down, so a bone that points up has b = -1. */
TEST(of_two_ik_constraints_at_one_depth_the_later_runs_first)
{
    const char *members =
        BONES("'x': -9") "'ik': [{'name': 'p', 'bones': ['b'], 'target': 'up', 'order': 0}, "
                         "{'name': 'q', 'bones': ['b'], 'target': 'goal', 'order': 1}]";
    assert_near(pose("3.4.02", members).b, -1);
    assert_near(pose("3.5.03", members).a, -1);
}

TEST(half_a_turn_keeps_its_sign)
{
    const char *members =
        BONES("'x': 0") "'animations': {'a': {'bones': {'b': {'rotate': [{'time': 0, 'angle': 0}, "
                        "{'time': 1, 'angle': 180}]}}}}";
    assert_near(pose("3.3.07", members).b, -1);
    assert_near(pose("3.5.03", members).b, 1);
}

TEST(an_offset_is_not_negated_under_a_mirrored_target)
{
    const char *members =
        BONES("'scaleY': -1") "'transform': [{'name': 't', 'bones': ['b'], 'target': 'goal', "
                              "'rotation': 90, 'scaleMix': 0, 'shearMix': 0}]";
    assert_near(pose("3.4.02", members).b, -1);
    assert_near(pose("3.5.03", members).b, 1);
}

TEST(a_negative_mix_does_nothing)
{
    const char *members = BONES("'x': 8") "'transform': [{'name': 't', 'bones': ['b'], 'target': "
                                          "'goal', 'translateMix': -1}]";
    assert_near(pose("3.4.02", members).tx, 0);
    assert_near(pose("3.5.03", members).tx, -8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(of_two_ik_constraints_at_one_depth_the_later_runs_first),
        ENGINE_TEST(half_a_turn_keeps_its_sign),
        ENGINE_TEST(an_offset_is_not_negated_under_a_mirrored_target),
        ENGINE_TEST(a_negative_mix_does_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
