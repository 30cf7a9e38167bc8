/* Feeds the fuzzer's seeds, and the inputs that once found faults, to the same entry points. */
#include "readers.h"

#include <glob.h>

/* Each has an engine of its own, so that a leak is laid at its door. Returns how many there are. */
static size_t replay(const char *folder, const reader *to, bool must_accept)
{
    char pattern[FILENAME_MAX];
    (void)snprintf(pattern, sizeof pattern, "%s/%s/*", source_path(folder), to->name);
    glob_t found = {0};
    (void)glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        size_t size;
        char *bytes = read_whole_file(found.gl_pathv[i], &size);
        print_message("# %s\n", found.gl_pathv[i]);
        open_watched_engine();
        bool accepted = feed(to, bytes, size);
        if (must_accept && !accepted &&
            (HAS_EVERY_FORMAT || weft_last_error().code != WEFT_ERROR_UNSUPPORTED))
            fail_msg("the seed was refused: %s", weft_last_error().message);
        close_watched_engine();
        free(bytes);
    }
    globfree(&found);
    return count;
}

TEST(every_reader_accepts_its_seeds)
{
    for (const reader *r = readers; r->name; r++)
        assert_true(replay("tests/fuzz/seeds", r, true));
}

TEST(inputs_that_once_found_faults_keep_to_the_rules)
{
    size_t count = 0;
    for (const reader *r = readers; r->name; r++)
        count += replay("tests/fuzz/regressions", r, false);
    assert_true(count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reader_accepts_its_seeds),
        cmocka_unit_test(inputs_that_once_found_faults_keep_to_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
