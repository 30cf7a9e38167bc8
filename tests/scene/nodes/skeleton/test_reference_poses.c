/* Real exports of every version, from JSON and from binary, against the poses that Spine's own
 * runtime gives. The corpus's README defines the files and the tolerances. */
#include <weft/skeleton.h>

#include "support.h"

#include <glob.h>
#include <jansson.h>
#include <unistd.h>

typedef struct comparison {
    const json_t *reference, *uvs;
    char label[1024];
    double matrix, position, color; /* tolerances */
    int faults;
} comparison;

static size_t poses_checked;

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const char *text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void fault(comparison *t, const char *what, const json_t *actual, const json_t *expected)
{
    char *a = json_dumps(actual, JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
    char *e = json_dumps(expected, JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
    if (t->faults++ < 3)
        print_error("%s: %s is %.200s, not %.200s\n", t->label, what, a ? a : "absent",
                    e ? e : "absent");
    free(a);
    free(e);
}

/* The first `head` numbers have a tolerance of their own. */
static void compare_numbers(comparison *t, const char *what, const json_t *actual,
                            const json_t *expected, size_t head, double head_tolerance,
                            double tolerance)
{
    bool same = json_array_size(actual) == json_array_size(expected);
    for (size_t i = 0; same && i < json_array_size(expected); i++) {
        double gap = json_number_value(json_array_get(actual, i)) -
                     json_number_value(json_array_get(expected, i));
        same = json_is_number(json_array_get(actual, i)) &&
               fabs(gap) <= (i < head ? head_tolerance : tolerance);
    }
    if (!same)
        fault(t, what, actual, expected);
}

static void compare_member(comparison *t, const json_t *actual, const json_t *expected,
                           const char *key, double tolerance)
{
    json_t *a = json_object_get(actual, key), *e = json_object_get(expected, key);
    if (tolerance > 0)
        compare_numbers(t, key, a, e, 0, 0, tolerance);
    else if ((a || e) && !json_equal(a, e))
        fault(t, key, a, e);
}

static void compare_uv(comparison *t, const json_t *slot)
{
    const char *region = text(slot, "region") ? text(slot, "region") : text(slot, "attachment");
    /* Skins can give one slot several attachments of one name, so any of them may match. */
    const json_t *closest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(t->uvs); i++) {
        const json_t *entry = json_array_get(t->uvs, i), *uv = json_object_get(entry, "uv");
        double gap = fabs(json_number_value(json_array_get(uv, 0)) -
                          json_number_value(json_array_get(json_object_get(slot, "uv"), 0)));
        if (number(entry, "slot") == number(slot, "slot") && gap < least &&
            strcmp(text(entry, "attachment"), text(slot, "attachment")) == 0 &&
            strcmp(text(entry, "region"), region) == 0) {
            closest = entry;
            least = gap;
        }
    }
    compare_member(t, slot, closest, "uv", 0.0001);
}

static void compare_slots(comparison *t, const json_t *actual, const json_t *expected)
{
    static const char *const exact[] = {"slot", "attachment", "region",      "blend",
                                        "type", "end",        "vertexCount", "indexCount"};
    if (json_array_size(actual) != json_array_size(expected))
        fault(t, "the list of slots", actual, expected);
    for (size_t i = 0; i < json_array_size(expected) && i < json_array_size(actual); i++) {
        const json_t *a = json_array_get(actual, i), *e = json_array_get(expected, i);
        for (size_t key = 0; key < COUNT_OF(exact); key++)
            compare_member(t, a, e, exact[key], 0);
        compare_member(t, a, e, "color", t->color);
        compare_member(t, a, e, "dark", t->color);
        compare_member(t, a, e, "vertices", t->position);
        compare_member(t, a, e, "bounds", t->position);
        if (json_object_get(e, "blend"))
            compare_uv(t, a);
    }
}

static weft_node apply_pose(weft_skeleton_data data, const json_t *pose)
{
    weft_node node =
        weft_skeleton_create(root, &(weft_skeleton_desc){.data = data, .skin = text(pose, "skin")});
    weft_skeleton_play_desc play = {text(pose, "animation"), .start = (float)number(pose, "time")};
    if (strcmp(text(pose, "kind"), "mix") == 0) {
        weft_skeleton_play_desc from = {text(pose, "from"),
                                        .start = (float)(number(pose, "fromTime") - play.start)};
        assert_true(weft_skeleton_play(node, &from));
        play =
            (weft_skeleton_play_desc){play.animation, .fade = (float)number(pose, "mixDuration")};
        assert_true(weft_skeleton_play(node, &play) &&
                    weft_director_update(engine, (float)number(pose, "time")));
        return node;
    }
    play.loop = strcmp(text(pose, "kind"), "physics") == 0;
    assert_true(weft_skeleton_play(node, &play) && weft_skeleton_reset_physics(node));
    for (int frame = 0; frame < (int)number(pose, "frame"); frame++)
        assert_true(weft_director_update(engine, (float)number(pose, "step")));
    return node;
}

static void compare_pose(comparison *t, weft_node node, const json_t *expected)
{
    json_t *actual = json_loads(weft_skeleton_describe(node), 0, NULL);
    const json_t *bones = json_object_get(expected, "bones"),
                 *names = json_object_get(t->reference, "bones");
    assert_int_equal(json_array_size(json_object_get(actual, "bones")), json_array_size(bones));
    for (size_t i = 0; i < json_array_size(bones); i++)
        compare_numbers(t, json_string_value(json_array_get(names, i)),
                        json_array_get(json_object_get(actual, "bones"), i),
                        json_array_get(bones, i), 4, t->matrix, t->position);
    compare_member(t, actual, expected, "drawOrder", 0);
    compare_slots(t, json_object_get(actual, "slots"), json_object_get(expected, "slots"));
    compare_slots(t, json_object_get(actual, "shapes"), json_object_get(expected, "shapes"));
    json_decref(actual);
    poses_checked++;
}

typedef struct hearing {
    const json_t *expected;
    size_t count;
} hearing;

static void on_event(weft_node node, const weft_skeleton_event *event, void *context)
{
    (void)node;
    hearing *h = context;
    const json_t *expected = json_array_get(h->expected, h->count++);
    assert_non_null(expected);
    assert_string_equal(event->name, text(expected, "name"));
    assert_near(event->time, number(expected, "time"));
    assert_int_equal(event->integer, (int)number(expected, "int"));
    assert_near(event->number, number(expected, "float"));
    assert_string_equal(event->text, text(expected, "string") ? text(expected, "string") : "");
}

static void check_animations(weft_skeleton_data data, json_t *animations)
{
    weft_node node = weft_skeleton_create(root, &(weft_skeleton_desc){.data = data});
    for (void *i = json_object_iter(animations); i; i = json_object_iter_next(animations, i)) {
        hearing h = {json_object_get(json_object_iter_value(i), "events"), 0};
        assert_true(weft_skeleton_set_listener(node, on_event, &h) &&
                    weft_skeleton_play(
                        node, &(weft_skeleton_play_desc){.animation = json_object_iter_key(i)}));
        float duration = weft_skeleton_track(node, 0).duration;
        assert_near(duration, number(json_object_iter_value(i), "duration"));
        for (int step = 0; step < 8; step++)
            assert_true(weft_director_update(engine, duration / 7 + 0.001f));
        assert_int_equal(h.count, json_array_size(h.expected));
    }
    weft_node_destroy(node);
}

static int check_export(const json_t *reference, const char *folder, const char *atlas,
                        bool is_binary)
{
    char file[512], atlas_path[512];
    (void)snprintf(file, sizeof file, "%s/%s.%s", folder, text(reference, "skeleton"),
                   is_binary ? "skel" : "json");
    (void)snprintf(atlas_path, sizeof atlas_path, "%s/%s", folder, atlas);
    weft_skeleton_data data =
        weft_skeleton_data_create(engine, &(weft_skeleton_data_desc){file, .atlas = atlas_path});
    assert_true(data.id);
    const json_t *slack = is_binary ? json_object_get(reference, "binaryDifference") : NULL;
    const json_t *poses = json_object_get(reference, "poses");
    int faults = 0;
    for (size_t i = 0; i < json_array_size(poses); i++) {
        const json_t *pose = json_array_get(poses, i);
        comparison t = {reference, json_object_get(json_object_get(reference, "uvs"), atlas),
                        .matrix = 0.001 + number(slack, "matrix"),
                        .position = 0.02 + number(slack, "position"),
                        .color = 0.001 + number(slack, "color")};
        (void)snprintf(t.label, sizeof t.label, "%s, pose %zu (%s)", file, i, text(pose, "kind"));
        weft_node node = apply_pose(data, pose);
        compare_pose(&t, node, pose);
        weft_node_destroy(node);
        faults += t.faults;
    }
    check_animations(data, json_object_get(reference, "animations"));
    weft_skeleton_data_destroy(data);
    return faults;
}

static bool has_binary(const json_t *reference, const char *folder)
{
    char file[512];
    (void)snprintf(file, sizeof file, "%s/%s.skel", folder, text(reference, "skeleton"));
    return access(file, F_OK) == 0;
}

static void check_folder(const char *folder)
{
    char pattern[512];
    (void)snprintf(pattern, sizeof pattern, "%s/*/*/*.poses.json", folder);
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    int faults = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        json_t *reference = json_load_file(found.gl_pathv[i], 0, NULL),
               *uvs = json_object_get(reference, "uvs");
        assert_true(json_object_size(uvs) > 0);
        *strrchr(found.gl_pathv[i], '/') = '\0';
        for (void *atlas = json_object_iter(uvs); atlas;
             atlas = json_object_iter_next(uvs, atlas)) {
            faults +=
                check_export(reference, found.gl_pathv[i], json_object_iter_key(atlas), false);
            if (has_binary(reference, found.gl_pathv[i]))
                faults +=
                    check_export(reference, found.gl_pathv[i], json_object_iter_key(atlas), true);
        }
        json_decref(reference);
    }
    print_message("%zu poses of %zu skeletons\n", poses_checked, found.gl_pathc);
    globfree(&found);
    assert_int_equal(faults, 0);
    assert_string_equal(warnings(), "");
}

TEST(every_pose_matches_from_json_and_from_binary)
{
    check_folder(corpus_path("spine"));
}

TEST(so_does_every_pose_of_versions_3_3_and_3_4)
{
    check_folder(artists_path("spine"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {ENGINE_TEST(every_pose_matches_from_json_and_from_binary),
                                       ENGINE_TEST(so_does_every_pose_of_versions_3_3_and_3_4)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
