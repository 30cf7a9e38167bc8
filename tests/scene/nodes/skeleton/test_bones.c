/* Reading, overriding and following bones, hit tests, and physics. */
#include "exports.h"

/* clang-format off */
static const char arm[] =
    VERSION_4_2
    "'bones': [{'name': 'root'}, "
        "{'name': 'upper', 'parent': 'root', 'y': 10, 'length': 10}, "
        "{'name': 'lower', 'parent': 'upper', 'x': 10, 'length': 10}, "
        "{'name': 'hand', 'parent': 'lower', 'x': 10, 'rotation': 30, 'shearY': 20, 'scaleY': -2}, "
        "{'name': 'goal', 'parent': 'root', 'x': 5}], "
    "'slots': [{'name': 'body', 'bone': 'root', 'attachment': 'body'}, "
              "{'name': 'fist', 'bone': 'lower', 'attachment': 'fist'}], "
    "'ik': [{'name': 'reach', 'bones': ['upper', 'lower'], 'target': 'goal', 'mix': 0}], "
    DEFAULT_SKIN("'body': {'body': {'type': 'boundingbox', 'vertexCount': 6, "
                                   "'vertices': [0,0, 30,0, 30,12, 5,12, 5,30, 0,30]}}, "
                 "'fist': {'fist': {'type': 'boundingbox', 'vertexCount': 4, "
                                   "'vertices': [8,-2, 12,-2, 12,2, 8,2]}}") ", "
    "'animations': {"
        "'reach': {'ik': {'reach': [{'mix': 1}]}}, "
        "'raise': {'bones': {'upper': {'rotate': [{}, {'time': 1, 'value': 90}], "
                                      "'translate': [{}, {'time': 1, 'x': 4}]}}}}";
/* clang-format on */

static const char pendulum[] =
    VERSION_4_2 "'bones': [{'name': 'root'}, {'name': 'bob', 'parent': 'root'}], "
                "'physics': [{'name': 'p', 'bone': 'bob', 'x': 1, 'y': 1, 'damping': 0.8}]";

static void assert_bone_at(weft_node node, const char *bone, float x, float y)
{
    weft_affine m = weft_skeleton_bone_transform(node, bone);
    assert_near(m.tx, x);
    assert_near(m.ty, y);
}

TEST(bones_are_read_with_y_down_and_clockwise_angles)
{
    weft_node node = make_skeleton(arm);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"raise", .start = 1});
    weft_bone_pose pose = weft_skeleton_bone(node, "upper");
    assert_true(pose.position.x == 4 && pose.position.y == -10 && pose.rotation == -90 &&
                pose.scale.x == 1);
    assert_bone_at(node, "hand", 4, -30);
    weft_skeleton_set_flip(node, true, true);
    assert_bone_at(node, "hand", -4, 30);
    assert_string_equal(weft_skeleton_name_at(node, WEFT_SKELETON_BONES, 4), "goal");
    assert_null(weft_skeleton_name_at(node, WEFT_SKELETON_BONES, 5));
    assert_string_equal(weft_skeleton_name_at(node, WEFT_SKELETON_SLOTS, 1), "fist");
    assert_fails(weft_skeleton_name_at(node, (weft_skeleton_list)4, 0), WEFT_ERROR_ARGUMENT,
                 "not a list");
    assert_fails(weft_skeleton_bone(node, "uper").scale.x != 0, WEFT_ERROR_NOT_FOUND,
                 "no bone \"uper\"");
}

TEST(an_override_beats_the_animation_until_it_is_removed)
{
    weft_node node = make_skeleton(arm);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){.animation = "raise"});
    assert_true(weft_skeleton_set_bone(node, "upper", WEFT_BONE_ROTATION,
                                       (weft_bone_pose){.rotation = 90}));
    assert_bone_at(node, "hand", 0, 10);
    pass(1);
    assert_bone_at(node, "hand", 4, 10);
    assert_true(weft_skeleton_set_bone(node, "upper", 0, (weft_bone_pose){0}));
    assert_bone_at(node, "hand", 4, -30);
    assert_fails(weft_skeleton_set_bone(node, "upper", WEFT_BONE_ROTATION,
                                        (weft_bone_pose){.rotation = NAN}),
                 WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_skeleton_set_bone(node, "upper", 8, (weft_bone_pose){0}), WEFT_ERROR_ARGUMENT,
                 "WEFT_BONE_");
}

TEST(a_limb_reaches_a_target_that_is_placed_in_the_world)
{
    weft_node node = make_skeleton(arm);
    weft_node_set_rotation(node, 25);
    weft_node_set_scale(node, (weft_vec2){2, 3});
    weft_skeleton_set_flip(node, true, false);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){.animation = "reach"});
    weft_node hand = weft_skeleton_create_follower(node, "hand");
    assert_true(weft_skeleton_place_bone(node, "goal", (weft_vec2){50, 20}));
    assert_near(weft_node_to_world(hand, (weft_vec2){0}).x, 50);
    assert_near(weft_node_to_world(hand, (weft_vec2){0}).y, 20);
}

TEST(a_follower_takes_the_whole_transform_of_its_bone)
{
    weft_node node = make_skeleton(arm), gone = weft_skeleton_create_follower(node, "upper");
    weft_node follower = weft_skeleton_create_follower(node, "hand");
    assert_true(weft_node_destroy(gone) && weft_node_find(node, "hand").id == follower.id);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){.animation = "raise"});
    for (int i = 0; i < 4; i++) {
        weft_skeleton_set_flip(node, i & 1, i & 2);
        pass(0.2f);
        weft_vec2 bone =
            weft_affine_apply(weft_skeleton_bone_transform(node, "hand"), (weft_vec2){3, 7});
        assert_near(weft_node_to_world(follower, (weft_vec2){3, 7}).x, 32 + bone.x);
        assert_near(weft_node_to_world(follower, (weft_vec2){3, 7}).y, 32 + bone.y);
    }
}

TEST(a_hit_names_the_frontmost_box_as_it_is_posed)
{
    weft_node node = make_skeleton(arm);
    assert_string_equal(weft_skeleton_hit(node, (weft_vec2){52, 22}), "fist");
    assert_string_equal(weft_skeleton_hit(node, (weft_vec2){34, 10}), "body");
    assert_null(weft_skeleton_hit(node, (weft_vec2){45, 10}));
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"raise", .start = 1});
    assert_string_equal(weft_skeleton_hit(node, (weft_vec2){52, 22}), "body");
    weft_skeleton_set_flip(node, true, false);
    assert_null(weft_skeleton_hit(node, (weft_vec2){52, 22}));
    assert_string_equal(weft_skeleton_hit(node, (weft_vec2){28, 1}), "fist");
    weft_node_set_scale(node, (weft_vec2){0, 0});
    assert_null(weft_skeleton_hit(node, (weft_vec2){32, 32}));
}

TEST(physics_reacts_to_the_node_as_to_its_root_bone)
{
    weft_node carried = make_skeleton(pendulum), posed = make_skeleton(pendulum);
    weft_node_set_scale(carried, (weft_vec2){2, 2});
    pass(1.0f / 64);
    weft_node_set_position(carried, (weft_vec2){32 + 20, 32 + 10});
    weft_skeleton_set_bone(posed, "root", WEFT_BONE_POSITION,
                           (weft_bone_pose){.position = {10, 5}});
    for (int i = 0; i < 3; i++) {
        pass(1.0f / 64);
        weft_affine lag = weft_skeleton_bone_transform(carried, "bob");
        assert_true(lag.tx < -5 && lag.ty < -2.5f);
        assert_bone_at(posed, "bob", 10 + lag.tx, 5 + lag.ty);
    }
    assert_true(weft_skeleton_reset_physics(carried));
    assert_bone_at(carried, "bob", 0, 0);
    pass(5);
    assert_bone_at(posed, "bob", 10, 5);
}

TEST(scales_of_zero_leave_every_constraint_finite)
{
    weft_node node = weft_skeleton_create(
        root, &(weft_skeleton_desc){.file = corpus_path("spine/4.2/coverage/coverage.skel")});
    const char *animation, *bone;
    assert_true(weft_skeleton_set_bone(node, "root", WEFT_BONE_SCALE, (weft_bone_pose){0}));
    for (size_t i = 0; (animation = weft_skeleton_name_at(node, WEFT_SKELETON_ANIMATIONS, i));
         i++) {
        weft_skeleton_play(node, &(weft_skeleton_play_desc){.animation = animation});
        pass(0.4f);
        for (size_t j = 0; (bone = weft_skeleton_name_at(node, WEFT_SKELETON_BONES, j)); j++) {
            weft_affine m = weft_skeleton_bone_transform(node, bone);
            assert_true(isfinite(m.a + m.b + m.c + m.d + m.tx + m.ty));
        }
    }
}

TEST(springs_that_diverge_never_reach_the_pose)
{
    weft_node node =
        make_skeleton(VERSION_4_2 ROOT_BONE "'physics': [{'name': 'p', 'bone': 'root', "
                                            "'y': 1, 'rotate': 1, 'gravity': 1, 'mass': 0}]");
    for (int i = 0; i < 4; i++) {
        pass(0.1f);
        weft_affine m = weft_skeleton_bone_transform(node, "root");
        assert_true(m.a == 1 && m.ty == 0);
    }
}

TEST(physics_ignores_a_teleport)
{
    weft_node node = make_skeleton(pendulum);
    pass(1.0f / 64);
    assert_true(weft_node_teleport(root, (weft_vec2){20, 10}));
    pass(1.0f / 64);
    assert_bone_at(node, "bob", 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(physics_ignores_a_teleport),
        ENGINE_TEST(bones_are_read_with_y_down_and_clockwise_angles),
        ENGINE_TEST(an_override_beats_the_animation_until_it_is_removed),
        ENGINE_TEST(a_limb_reaches_a_target_that_is_placed_in_the_world),
        ENGINE_TEST(a_follower_takes_the_whole_transform_of_its_bone),
        ENGINE_TEST(a_hit_names_the_frontmost_box_as_it_is_posed),
        ENGINE_TEST(physics_reacts_to_the_node_as_to_its_root_bone),
        ENGINE_TEST(scales_of_zero_leave_every_constraint_finite),
        ENGINE_TEST(springs_that_diverge_never_reach_the_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
