/* Joining and normalising file paths. */
#include "engine/io/path.h"

#include "engine/base/heap.h"
#include "support.h"

TEST(paths_are_joined_and_normalized)
{
    static const char *const cases[][3] = {
        {"a/b.json", "c.png", "a/c.png"},
        {"a/b.json", "..\\art\\c.png", "art/c.png"},
        {"b.json", "./x//c.png", "x/c.png"},
        {"../b.json", "../c.png", "../../c.png"},
        {"a/b.json", "/abs/c.png", "/abs/c.png"},
        {"/b.json", "../c.png", "/../c.png"},
        {"a\\b c\\d.json", "図.png", "a/b c/図.png"},
        {"a/b.json", "", "a/"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *path = weft_path_relative_to_file(cases[i][0], cases[i][1]);
        assert_string_equal(path, cases[i][2]);
        weft_free(path);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(paths_are_joined_and_normalized),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
