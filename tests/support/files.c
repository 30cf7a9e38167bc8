/* Paths and files for tests. */
#include "support.h"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

static char scratch_folder[FILENAME_MAX];

static const char *join(const char *folder, const char *middle, const char *name)
{
    static char paths[8][FILENAME_MAX];
    static int next;
    char *path = paths[next++ % 8];
    assert_in_range(snprintf(path, sizeof *paths, "%s/%s%s", folder, middle, name), 1,
                    sizeof *paths - 1);
    return path;
}

const char *source_path(const char *relative)
{
    return join(WEFT_SOURCE_ROOT, "", relative);
}

static const char *shared_path(const char *folder, const char *relative)
{
    struct stat status;
    if (stat(join(WEFT_SOURCE_ROOT, folder, "."), &status) != 0) {
        (void)fprintf(stderr, "notice: there is no %s, so this test is skipped\n", folder);
        skip();
    }
    return join(WEFT_SOURCE_ROOT, folder, relative);
}

const char *corpus_path(const char *relative)
{
    return shared_path("../shared/corpus/", relative);
}

const char *artists_path(const char *relative)
{
    return shared_path("../shared/artists/", relative);
}

static char *cut_at(char **text, char separator)
{
    char *start = *text, *end = start + strcspn(start, (const char[]){separator, '\0'});
    *text = end + (*end != '\0');
    *end = '\0';
    return start;
}

void check_expected_rows(const char *table, bool (*matches)(const expected_row *row))
{
    size_t size, count = 0, faults = 0;
    char *text = read_whole_file(artists_path(table), &size), *rest = text;
    assert_true(weft_assets_set_folder(engine, artists_path("")));
    for (cut_at(&rest, '\n'); *rest; count++) {
        char *line = cut_at(&rest, '\n');
        expected_row row = {.input = cut_at(&line, '\t')};
        row.reference = cut_at(&line, '\t');
        row.which = cut_at(&line, '\t');
        cut_at(&line, '\t');
        row.notes = line;
        row.reference = strcmp(row.reference, "-") == 0 ? NULL : row.reference;
        if (!matches(&row) && ++faults)
            print_error("%s does not match: %s\n", row.input, row.which);
        while (weft_node_first_child(root).id)
            weft_node_destroy(weft_node_first_child(root));
    }
    free(text);
    print_message("# %d rows of %s\n", (int)count, table);
    assert_true(count > 0 && faults == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)kind, (void)walk;
    return S_ISDIR(status->st_mode) ? rmdir(path) : remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!*scratch_folder) {
        const char *temporary = getenv("TMPDIR");
        char made[FILENAME_MAX];
        (void)snprintf(made, sizeof made, "%s/weft-test-XXXXXX", temporary ? temporary : "/tmp");
        assert_non_null(mkdtemp(made));
        assert_non_null(realpath(made, scratch_folder)); /* which on Windows adds the drive */
        assert_int_equal(atexit(remove_scratch), 0);
    }
    return join(scratch_folder, "", name);
}

const char *write_scratch(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

char *read_whole_file(const char *path, size_t *size)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    *size = (size_t)status.st_size;
    char *bytes = calloc(*size + 1, 1);
    if (!bytes)
        abort();
    FILE *file = fopen(path, "rb");
    assert_true(file && fread(bytes, 1, *size, file) == *size && fclose(file) == 0);
    return bytes;
}

void mount_text(const char *path, const char *text)
{
    assert_true(weft_engine_mount(engine, path, text, strlen(text)));
}

void mount_image(const char *path, weft_image image)
{
    size_t size;
    assert_true(weft_image_save(image, scratch_path("mounted.png")));
    char *bytes = read_whole_file(scratch_path("mounted.png"), &size);
    assert_true(weft_engine_mount(engine, path, bytes, size));
    free(bytes);
}

void mount_json(const char *path, const char *text)
{
    char *json = strdup(text);
    assert_non_null(json);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    mount_text(path, json);
    free(json);
}
