/* Checks the fast paths of posing against plain arithmetic. */
#include "exports.h"

#include <jansson.h>

enum {
    BONES = 6,
    MAX_VERTICES = 8, /* that a description lists */
    MAX_INFLUENCES = 4 * MAX_VERTICES
};

typedef struct text {
    char bytes[2048];
    size_t length;
} text;

/* Adds a comma and an item, so the list starts at its second byte. */
#define ADD(to, ...)                                                                               \
    ((to)->length += (size_t)snprintf((to)->bytes + (to)->length,                                  \
                                      sizeof(to)->bytes - (to)->length, "," __VA_ARGS__))

typedef struct influence {
    int vertex, bone, x, y, percent;
} influence;

typedef struct weighting {
    influence all[MAX_INFLUENCES];
    int vertex_count, count;
    text bones, vertices, offsets;
} weighting;

static int random_integer(uint32_t *seed, int low, int high)
{
    return low + (int)random_below(seed, (uint32_t)(high - low + 1));
}

/* A vertex may have no bone, or one bone twice. */
static void weigh(weighting *w, uint32_t *seed)
{
    for (int i = 0; i < BONES; i++) {
        int x = random_integer(seed, -9, 9), rotation = random_integer(seed, -400, 400);
        ADD(&w->bones, "{'name': '%d', 'x': %d, 'y': %d, 'rotation': %d, 'scaleY': 2}", i, x, i,
            rotation);
    }
    w->vertex_count = random_integer(seed, 3, MAX_VERTICES);
    for (int vertex = 0; vertex < w->vertex_count; vertex++) {
        int count = random_integer(seed, vertex < 3 ? 1 : 0, 4);
        ADD(&w->vertices, "%d", count);
        for (; count > 0; count--) {
            influence *next = &w->all[w->count++];
            *next = (influence){vertex, .bone = random_integer(seed, 0, BONES - 1)};
            next->x = random_integer(seed, -20, 20);
            next->y = random_integer(seed, -20, 20);
            next->percent = random_integer(seed, 10, 99);
            ADD(&w->vertices, "%d,%d,%d,0.%d", next->bone, next->x, next->y, next->percent);
        }
    }
}

/* Returns the index at which its run of offsets starts, which may be that of a y. */
static int deform(weighting *w, uint32_t *seed)
{
    int first = random_integer(seed, 0, 2 * w->count - 1),
        last = random_integer(seed, first, 2 * w->count - 1);
    for (int i = first; i <= last; i++) {
        int offset = random_integer(seed, -9, 9);
        *(i % 2 ? &w->all[i / 2].y : &w->all[i / 2].x) += offset;
        ADD(&w->offsets, "%d", offset);
    }
    return first;
}

static weft_vec2 weighted_sum(weft_node node, const weighting *w, int vertex)
{
    weft_vec2 sum = {0};
    for (const influence *i = w->all; i < w->all + w->count; i++) {
        weft_affine bone = weft_skeleton_bone_transform(node, (char[]){(char)('0' + i->bone), 0});
        weft_vec2 point = weft_affine_apply(bone, (weft_vec2){(float)i->x, (float)-i->y});
        if (i->vertex == vertex)
            sum = weft_vec2_add(sum, weft_vec2_scale(point, (float)i->percent / 100));
    }
    return sum;
}

TEST(a_weighted_vertex_is_the_sum_of_its_deformed_influences)
{
    for (uint32_t seed = 1, round = 0; round < 200; round++) {
        weighting w = {0};
        weigh(&w, &seed);
        int first = round % 2 ? deform(&w, &seed) : 0;
        char export[7000];
        int length = snprintf(
            export, sizeof export,
            VERSION_4_2
            "'bones': [%s], 'slots': [{'name': 's', 'bone': '0', 'attachment': 'x'}], "
            "'skins': [{'name': 'default', 'attachments': {'s': {'x': {'type': 'boundingbox', "
            "'vertexCount': %d, 'vertices': [%s]}}}}], 'animations': {'a': {'attachments': "
            "{'default': {'s': {'x': {'deform': [{'offset': %d, 'vertices': [%s]}]}}}}}}",
            w.bones.bytes + 1, w.vertex_count, w.vertices.bytes + 1, first, w.offsets.bytes + 1);
        assert_in_range(length, 1, sizeof export - 1);
        weft_node node = make_skeleton(export);
        assert_true(weft_skeleton_play(
            node, &(weft_skeleton_play_desc){.animation = round % 2 ? "a" : NULL}));
        json_t *pose = json_loads(weft_skeleton_describe(node), 0, NULL), *numbers;
        assert_int_equal(json_unpack(pose, "{s[{so}]}", "shapes", "vertices", &numbers), 0);
        for (size_t i = 0; i < (size_t)w.vertex_count; i++) {
            weft_vec2 expected = weighted_sum(node, &w, (int)i);
            assert_near(json_number_value(json_array_get(numbers, 2 * i)), expected.x);
            assert_near(json_number_value(json_array_get(numbers, 2 * i + 1)), -expected.y);
        }
        json_decref(pose);
        weft_node_destroy(node);
    }
}

TEST(a_bone_points_the_same_way_whatever_its_neighbours_do)
{
    weft_node node =
        make_skeleton(VERSION_4_2 "'bones': [{'name': 'a', 'rotation': 33}, {'name': 'b'}]");
    weft_affine alone = weft_skeleton_bone_transform(node, "a");
    assert_near(alone.a, 0.83867f);
    assert_near(alone.b, -0.54464f);
    weft_skeleton_set_bone(node, "b", WEFT_BONE_ROTATION,
                           (weft_bone_pose){.rotation = 0x1p30f * 360});
    weft_affine beside = weft_skeleton_bone_transform(node, "a"),
                spun = weft_skeleton_bone_transform(node, "b");
    assert_true(beside.a == alone.a && beside.b == alone.b && spun.a == 1 && spun.b == 0);
}

/* Its x zigzags between 0 and 10, with a key every 1/16 s from 0.25 to 2. */
static weft_node make_zigzag(void)
{
    text keys = {0};
    for (int i = 4; i <= 32; i++)
        ADD(&keys, "{'time': %g, 'x': %d}", i / 16.0, i % 2 * 10);
    char export[2400];
    (void)snprintf(export, sizeof export,
                   VERSION_4_2 ROOT_BONE
                   "'animations': {'a': {'bones': {'root': {'translate': [%s]}}}}",
                   keys.bytes + 1);
    mount_export(export);
    return weft_skeleton_create(root, &(weft_skeleton_desc){.file = "a.json", .animation = "a"});
}

TEST(keys_are_found_after_steps_of_any_size_by_each_skeleton_of_one_export)
{
    const weft_node nodes[] = {make_zigzag(), make_zigzag()};
    weft_skeleton_set_speed(nodes[1], 0.7f);
    for (uint32_t seed = 1, step = 0; step < 400; step++) {
        pass(random_between(&seed, 0, step % 5 ? 0.15f : 3));
        if (step % 50 == 0)
            weft_skeleton_play(nodes[0],
                               &(weft_skeleton_play_desc){"a", .loop = true, .start = 1.5f});
        for (size_t i = 0; i < COUNT_OF(nodes); i++) {
            float time = weft_skeleton_track(nodes[i], 0).time;
            float x = time < 0.25f ? 0 : 10 * fabsf(remainderf(16 * time, 2));
            assert_near(weft_skeleton_bone(nodes[i], "root").position.x, x);
            assert_near(weft_skeleton_bone_transform(nodes[i], "root").tx, x);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_weighted_vertex_is_the_sum_of_its_deformed_influences),
        ENGINE_TEST(a_bone_points_the_same_way_whatever_its_neighbours_do),
        ENGINE_TEST(keys_are_found_after_steps_of_any_size_by_each_skeleton_of_one_export),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
