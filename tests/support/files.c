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

const char *corpus_path(const char *relative)
{
    struct stat status;
    if (stat(source_path("../shared/corpus"), &status) != 0) {
        (void)fprintf(stderr, "notice: there is no ../shared/corpus, so this test is skipped\n");
        skip();
    }
    return join(WEFT_SOURCE_ROOT, "../shared/corpus/", relative);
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
    FILE *file = fopen(path, "rb");
    assert_true(bytes && file && fread(bytes, 1, *size, file) == *size && fclose(file) == 0);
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
