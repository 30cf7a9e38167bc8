/* Exports that are of other versions, cut short, damaged or given the wrong atlas. */
#include "exports.h"

#define ONE_SLOT                                                                                   \
    VERSION_4_2 ROOT_BONE "'slots': [{'name': 's', 'bone': 'root', 'attachment': 'x'}], "
#define SHOWING(attachment) ONE_SLOT DEFAULT_SKIN("'s': {'x': " attachment "}")
#define MESH(triangles, vertices)                                                                  \
    "{'type': 'mesh', 'path': 'white', 'uvs': [0,0, 1,0, 0,1], 'triangles': [" triangles           \
    "], 'vertices': [" vertices "]}"
#define PLAYING(animation)                                                                         \
    SHOWING(MESH("0,1,2", "0,0, 1,0, 0,1")) ", 'animations': {'a': {" animation "}}"

#define F0 "\0\0\0\0"
#define F1 "\x3F\x80\0\0"
#define F8 "\x41\0\0\0"

/* A bone, a slot that shows a region of 8 x 8, and an animation that moves it by 8 in a second. */
static const char binary_4_2[] = "{hash..}\x07"
                                 "4.2.22" F0 F0 F0 F0 F1 "\0"                  /* header */
                                 "\1\6white"                                   /* strings */
                                 "\1\5root" F0 F0 F0 F1 F1 F0 F0 F0 "\0\0"     /* bones */
                                 "\1\2s\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\1\0" /* slots */
                                 "\0\0\0\0"                                    /* constraints */
                                 "\1\0\1\1\0" F0 F0 F1 F1 F8 F8 "\0\0"         /* skins, events */
                                 "\1\2a\1\0\1\0\1\2\2\0" F0 F0 F1 F8 "\0"
                                 "\0\0\0\0\0\0\0"; /* animations */

static const char binary_3_6[] =
    "\5hash\x07"
    "3.6.53" F0 F0 "\0"                                               /* header */
    "\1\5root" F0 F0 F0 F1 F1 F0 F0 F0 "\0"                           /* bones */
    "\1\2s\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\6white\0"                /* slots */
    "\0\0\0"                                                          /* constraints */
    "\1\0\1\6white\0\0\0" F0 F0 F0 F1 F1 F8 F8 "\xFF\xFF\xFF\xFF\0\0" /* skins, events */
    "\1\2a\0\1\0\1\1\2" F0 F0 F0 "\0" F1 F8 F0 "\0\0\0\0\0\0";        /* animations */

static weft_skeleton_data load_bytes(const void *bytes, size_t size, const char *atlas)
{
    assert_true(weft_engine_mount(engine, "a.skel", bytes, size));
    return weft_skeleton_data_create(engine, &(weft_skeleton_data_desc){"a.skel", .atlas = atlas});
}

static void check_cuts(const char *bytes, size_t size, const char *atlas)
{
    for (size_t cut = 0; cut < size; cut++) {
        assert_false(load_bytes(bytes, cut, atlas).id);
        assert_int_equal(forgive_failures(), 1);
        assert_int_equal(weft_last_error().code, WEFT_ERROR_FORMAT);
        assert_non_null(strstr(weft_last_error().message, "a.skel: "));
        if (cut > 48 && memchr(bytes, 0, size))
            assert_non_null(strstr(weft_last_error().message, "cut short"));
    }
}

TEST(a_binary_export_loads_whole_and_not_when_cut_at_any_byte)
{
    mount_export("");
    const char *const files[] = {binary_4_2, binary_3_6};
    const size_t sizes[] = {sizeof binary_4_2 - 1, sizeof binary_3_6 - 1};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        check_cuts(files[i], sizes[i], NULL);
        assert_fails(load_bytes(files[i], sizes[i] + 1, NULL).id, WEFT_ERROR_FORMAT,
                     "1 bytes follow");
        weft_skeleton_data data = load_bytes(files[i], sizes[i], NULL);
        weft_node node =
            weft_skeleton_create(root, &(weft_skeleton_desc){.data = data, .animation = "a"});
        pass(0.5f);
        weft_rect bounds = weft_node_bounds(node);
        assert_true(bounds.x == 0 && bounds.y == -4 && bounds.width == 8);
        weft_skeleton_data_destroy(data);
    }
}

TEST(json_cut_at_any_byte_is_refused)
{
    size_t size;
    char *text =
        read_whole_file(source_path("tests/scene/nodes/skeleton/scenes/assets/figure.json"), &size);
    check_cuts(text, size - 1, NULL);
    free(text);
}

TEST(other_versions_are_named_beside_those_that_are_read)
{
    assert_fails(make_skeleton("'skeleton': {'spine': '4.3.02-beta'}").id, WEFT_ERROR_UNSUPPORTED,
                 "a.json: this is an export of Spine 4.3.02-beta, and Weft reads 3.3 to 4.2");
    assert_fails(make_skeleton("'skeleton': {'spine': '3.2.01'}").id, WEFT_ERROR_UNSUPPORTED,
                 "3.2.01");
    assert_fails(make_skeleton("'skeleton': {'spine': '3.10.1'}").id, WEFT_ERROR_UNSUPPORTED,
                 "3.10.1");
    assert_fails(make_skeleton("'bones': []").id, WEFT_ERROR_UNSUPPORTED, "no stated version");
    assert_fails(make_skeleton("'frames': {}").id, WEFT_ERROR_FORMAT, "skeleton exported by Spine");
    static const char newer[] = "12345678\x07"
                                "5.0.11" F0 F0,
                      older[] = "\5hash\x07"
                                "2.1.27" F0 F0;
    assert_fails(load_bytes(newer, sizeof newer, NULL).id, WEFT_ERROR_UNSUPPORTED,
                 "a.skel: this is an export of Spine 5.0.11, and Weft reads 3.3 to 4.2");
    assert_fails(load_bytes(older, sizeof older, NULL).id, WEFT_ERROR_UNSUPPORTED, "2.1.27");
}

TEST(bad_indices_counts_and_names_are_refused_with_their_place)
{
    const weft_error_code bad = WEFT_ERROR_FORMAT, absent = WEFT_ERROR_NOT_FOUND,
                          large = WEFT_ERROR_LIMIT;
    const struct {
        const char *export;
        weft_error_code code;
        const char *message;
    } cases[] = {
        {VERSION_4_2 "'bones': []", bad, "no bones"},
        {VERSION_4_2 "'bones': [{'name': 'a', 'parent': 'a'}]", absent,
         "bones[0].parent: there is no bone \"a\""},
        {SHOWING(MESH("0,1,3", "0,0, 1,0, 0,1")), bad,
         "s.x: triangle index 3 is out of range for 3"},
        {SHOWING(MESH("0,1", "0,0, 1,0, 0,1")), bad, "whole triangles"},
        {SHOWING(MESH("0,1,2", "1,7,0,0,1")), bad, "vertices[0]: 7 is out of range"},
        {SHOWING(MESH("0,1,2", "1,0,0,0,1")), bad, "too few numbers"},
        {SHOWING(MESH("0,1,2", "99,0,0,0,1")), bad, "99 is out of range"},
        {SHOWING("{'type': 'linkedmesh', 'parent': 'x'}"), bad, "is not a mesh"},
        {SHOWING("{'type': 'boundingbox', 'vertexCount': 2000000000, 'vertices': []}"), large,
         "at most 65535"},
        {SHOWING("{'type': 'path', 'vertexCount': 1, 'vertices': [0,0], 'lengths': []}"), bad,
         "in threes"},
        {SHOWING("{'width': 1, 'height': 1, 'sequence': {'count': 2000000000}}"), large,
         "at most 65535"},
        {ONE_SLOT "'ik': [{'name': 'k', 'bones': ['root', 'root'], 'target': 'root'}]", bad,
         "must be a child"},
        {PLAYING("'bones': {'rot': {}}"), absent, "animations.a.bones.rot: there is no bone"},
        {PLAYING("'bones': {'root': {'rotate': [{'time': 2}, {'time': 1}]}}"), bad,
         "times must rise"},
        {PLAYING("'bones': {'root': {'scale': [{'curve': [0,0,1,1]}]}}"), bad,
         "array of 8 numbers"},
        {PLAYING("'drawOrder': [{'offsets': [{'slot': 's', 'offset': 1}]}]"), bad, "no free place"},
        {PLAYING("'attachments': {'default': {'s': {'x': {'deform': [{'offset': 5, 'vertices': "
                 "[1,1]}]}}}}"),
         bad, "2 offsets from 5 are out of range"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fails(make_skeleton(cases[i].export).id, cases[i].code, cases[i].message);
    char damaged[sizeof binary_4_2];
    memcpy(damaged, binary_4_2, sizeof damaged);
    damaged[86] = 9;
    assert_fails(load_bytes(damaged, sizeof damaged - 1, NULL).id, WEFT_ERROR_FORMAT,
                 "a.skel: slots[0]: byte 86: bone 9 is out of range: there are 1");
}

TEST(a_slot_whose_attachment_is_in_no_skin_is_warned_of)
{
    assert_true(make_skeleton(ONE_SLOT DEFAULT_SKIN("'s': {'X': " SQUARE("white", 8) "}")).id);
    assert_non_null(strstr(warnings(), "a.json: the slot \"s\" starts with the attachment \"x\""));
}

TEST(a_wrong_or_missing_atlas_is_named)
{
    assert_fails(make_skeleton(SHOWING(SQUARE("sword", 8))).id, WEFT_ERROR_NOT_FOUND,
                 "a.json: a.atlas: there is no region \"sword\"; is it the atlas");
    assert_true(weft_engine_mount(engine, "far/off/b.skel", binary_4_2, sizeof binary_4_2 - 1));
    weft_skeleton_desc desc = {.file = "far/off/b.skel"};
    assert_fails(weft_skeleton_create(root, &desc).id, WEFT_ERROR_NOT_FOUND,
                 "no b.atlas beside it");
    mount_text("far/off/b.atlas", "gone.png\nwhite\nbounds: 0, 0, 1, 1\n");
    assert_fails(weft_skeleton_create(root, &desc).id, WEFT_ERROR_NOT_FOUND, "gone.png");
}

TEST(an_atlas_is_found_under_the_names_that_exports_have_and_data_is_shared)
{
    mount_export("");
    const char *const names[] = {"a-pro.skel", "a.skel.bytes", "a-big-ess.SKEL"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_true(weft_engine_mount(engine, names[i], binary_4_2, sizeof binary_4_2 - 1));
        weft_skeleton_data_desc desc = {.path = names[i]};
        weft_skeleton_data data = weft_skeleton_data_create(engine, &desc);
        assert_true(data.id && weft_skeleton_data_create(engine, &desc).id == data.id);
        assert_true(weft_skeleton_data_destroy(data));
        assert_fails(weft_skeleton_create(root, &(weft_skeleton_desc){.data = data}).id,
                     WEFT_ERROR_HANDLE, "skeleton data");
    }
}

/* Whatever loads must also play and draw. */
static bool exercise(weft_skeleton_data data)
{
    weft_node node =
        data.id ? weft_skeleton_create(root, &(weft_skeleton_desc){.data = data}) : (weft_node){0};
    const char *name = node.id ? weft_skeleton_name_at(node, WEFT_SKELETON_SKINS, 1) : NULL;
    bool ok = node.id && weft_skeleton_set_skins(node, &name, name != NULL);
    for (size_t i = 0; ok && (name = weft_skeleton_name_at(node, WEFT_SKELETON_ANIMATIONS, i)); i++)
        ok = weft_skeleton_play(node,
                                &(weft_skeleton_play_desc){name, .loop = true, .fade = 0.5f}) &&
             weft_director_step(engine, 0.4f);
    return ok && weft_skeleton_describe(node);
}

static void clean_up(weft_skeleton_data data)
{
    while (weft_node_first_child(root).id)
        weft_node_destroy(weft_node_first_child(root));
    assert_true(!data.id || weft_skeleton_data_destroy(data));
}

TEST(any_allocation_may_fail)
{
    weft_skeleton_data_desc desc = {
        .path = source_path("tests/scene/nodes/skeleton/scenes/assets/figure.json")};
    for (size_t countdown = 1, left = 0; !left; countdown++) {
        heap.calls_until_failure = countdown;
        weft_skeleton_data data = weft_skeleton_data_create(engine, &desc);
        bool ok = exercise(data);
        left = heap.calls_until_failure;
        heap.calls_until_failure = 0;
        int failures = forgive_failures();
        assert_int_equal(failures == 0, left != 0);
        assert_true(failures ? weft_last_error().code == WEFT_ERROR_MEMORY : ok);
        clean_up(data);
    }
}

TEST(every_version_of_binary_survives_cuts_and_damage)
{
    const char *const versions[] = {"3.5", "3.6", "3.7", "3.8", "4.0", "4.1", "4.2"};
    const char *more = getenv("WEFT_TEST_SEEDS");
    uint32_t seed = 1, scale = more ? (uint32_t)strtoul(more, NULL, 10) : 1;
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        char path[512], atlas[512];
        (void)snprintf(path, sizeof path, "%s/%s/coverage/coverage.skel", corpus_path("spine"),
                       versions[i]);
        (void)snprintf(atlas, sizeof atlas, "%s/%s/coverage/coverage.atlas", corpus_path("spine"),
                       versions[i]);
        size_t size;
        char *bytes = read_whole_file(path, &size);
        weft_skeleton_data keeper =
            weft_skeleton_data_create(engine, &(weft_skeleton_data_desc){.path = path});
        check_cuts(bytes, size, atlas);
        for (uint32_t round = 0; round < 40 * scale; round++) {
            uint32_t at = random_below(&seed, (uint32_t)size);
            char kept = bytes[at];
            bytes[at] = (char)random_below(&seed, round % 2 ? 256 : 8);
            weft_skeleton_data data = load_bytes(bytes, size, atlas);
            assert_true(!data.id || exercise(data));
            assert_int_equal(forgive_failures(), !data.id);
            clean_up(data);
            bytes[at] = kept;
        }
        weft_skeleton_data_destroy(keeper);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_binary_export_loads_whole_and_not_when_cut_at_any_byte),
        ENGINE_TEST(json_cut_at_any_byte_is_refused),
        ENGINE_TEST(other_versions_are_named_beside_those_that_are_read),
        ENGINE_TEST(bad_indices_counts_and_names_are_refused_with_their_place),
        ENGINE_TEST(a_slot_whose_attachment_is_in_no_skin_is_warned_of),
        ENGINE_TEST(a_wrong_or_missing_atlas_is_named),
        ENGINE_TEST(an_atlas_is_found_under_the_names_that_exports_have_and_data_is_shared),
        ENGINE_TEST(any_allocation_may_fail),
        ENGINE_TEST(every_version_of_binary_survives_cuts_and_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
