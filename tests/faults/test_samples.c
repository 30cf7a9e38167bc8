/* The sweeps are only as wide as their samples. */
#include "scene/file/scene_file.h"

#include "fixtures.h"

static bool is_sampled(const char *type)
{
    char key[64];
    (void)snprintf(key, sizeof key, "'type': '%s'", type);
    for (const sample *which = samples; which->name; which++) {
        if (strstr(which->nodes, key))
            return true;
    }
    return !HAS_SKELETONS && strcmp(type, "skeleton") == 0;
}

static int check_types(const weft_file_type *types)
{
    int count = 0;
    for (; types && types[count].name; count++) {
        if (!is_sampled(types[count].name))
            fail_msg("samples.c has no node of type \"%s\"", types[count].name);
    }
    return count;
}

TEST(every_type_of_node_in_scene_files_has_a_sample)
{
    int count = 0;
    for (const weft_file_family *const *family = weft_file_families; *family; family++)
        count += check_types((*family)->types);
    assert_true(count > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {PLAIN_TEST(every_type_of_node_in_scene_files_has_a_sample)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
