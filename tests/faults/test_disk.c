/* A write that fails says so, loses no existing file, and leaves no temporary file behind. */
#include <weft/test.h>

#include "fixtures.h"

#include <dirent.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#endif

/* Each writes to `path`, having done all else that it needs. */
typedef bool (*writer_fn)(const char *path);

static bool save_image(const char *path)
{
    return weft_image_save((weft_image){1, 1, &RED}, path);
}

static bool record(const char *path)
{
    if (!weft_replay_record(engine, path) || !weft_director_update(engine, 0))
        return false;
    if (weft_replay_stop(engine))
        return true;
    /* The recording goes on, and the engine tries once more as it goes. */
    assert_int_equal(forgive_failures(), 1);
    renew_engine();
    return false;
}

static void note(bool saved, void *context)
{
    *(bool *)context = saved;
}

static bool capture(const char *page, const char *dump)
{
    bool saved = true;
    assert_true(weft_inspector_capture(engine, &(weft_capture_desc){page, dump, note, &saved}));
    draw();
    return saved;
}

static bool capture_page(const char *path)
{
    return capture(path, NULL);
}

static bool capture_dump(const char *path)
{
    return capture(NULL, path);
}

static bool update_reference(const char *path)
{
    draw();
    return weft_test_image(engine, &(weft_reference_desc){path, .update = true});
}

static bool run_suite(weft_suite_desc desc)
{
    char folder[FILENAME_MAX];
    (void)snprintf(folder, sizeof folder, "%s", fixture(""));
    desc.folder = folder;
    return weft_test_scenes(&desc);
}

static bool write_report(const char *path)
{
    return run_suite((weft_suite_desc){.report = path});
}

static bool write_junit(const char *path)
{
    return run_suite((weft_suite_desc){.junit = path});
}

static bool update_suite(const char *path)
{
    (void)path;
    return run_suite((weft_suite_desc){.update = true});
}

static bool write_save(const char *path)
{
    (void)path;
    weft_save_desc desc = {"game", .folder = fixture("")};
    return weft_save_write(weft_save_open(engine, &desc));
}

static int count_files(void)
{
    int count = 0;
    DIR *folder = opendir(fixture(""));
    assert_non_null(folder);
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static void assert_survives_a_full_disk(writer_fn write, const char *name)
{
    char path[FILENAME_MAX];
    size_t old_size, size;
    (void)snprintf(path, sizeof path, "%s", fixture(name));
    char *old = read_whole_file(path, &old_size);
    int files = count_files();

    obstruct_writes(path);
    bool written = write(path);
    allow_writes();

    assert_fails(written, WEFT_ERROR_FILE, name);
    char *now = read_whole_file(path, &size);
    assert_true(size == old_size && memcmp(now, old, size) == 0);
    assert_int_equal(count_files(), files);
    free(old);
    free(now);
    assert_true(write(path));
}

static void save_passing_suite(void)
{
    save_text(&clean_habit, "a.scene.json", "{'weft': 1, 'size': [1, 1], 'background': '#ff0000'}");
    assert_true(save_image(fixture("a.png")));
}

static const writer_fn writers[] = {save_image,       record,       capture_page, capture_dump,
                                    update_reference, write_report, write_junit};

TEST(a_full_disk_keeps_the_old_file)
{
    save_passing_suite();
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        assert_true(save_image(fixture("old.png")));
        assert_survives_a_full_disk(writers[i], "old.png");
    }
    save_text(&clean_habit, "game.json", "{'weft_save': 1, 'version': 1, 'values': {'a': 1}}");
    assert_survives_a_full_disk(write_save, "game.json");
    save_text(&clean_habit, "a.scene.json", "{'weft': 1, 'size': [2, 2]}");
    assert_survives_a_full_disk(update_suite, "a.png");
}

#ifndef _WIN32
static void halt(int signal_number)
{
    (void)signal_number;
    if (raise(SIGSTOP) != 0)
        _exit(1);
}

/* Returns a process that is stopped ten bytes into writing an image. */
static pid_t start_stalled_writer(const char *name)
{
    pid_t writer = fork();
    if (writer == 0) {
        (void)signal(SIGXFSZ, halt);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, 10});
        _exit(save_image(scratch_path(name)));
    }
    int status;
    assert_int_equal(waitpid(writer, &status, WUNTRACED), writer);
    assert_true(WIFSTOPPED(status));
    return writer;
}

static void kill_writer(pid_t writer)
{
    assert_int_equal(kill(writer, SIGKILL), 0);
    assert_int_equal(waitpid(writer, NULL, 0), writer);
}

static size_t count_matches(const char *pattern)
{
    glob_t found = {0};
    (void)glob(scratch_path(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(opening_a_save_sweeps_the_temporary_files_of_dead_writers_only)
{
    assert_int_equal(mkdir(scratch_path("saves"), 0700), 0);
    write_scratch("saves/.weft-notes.tmp", "mine", 4);
    write_scratch("saves/.weft-12.tmp.old", "mine", 4);
    pid_t live = start_stalled_writer("saves/a.png"), dead = start_stalled_writer("saves/b.png");
    kill_writer(dead);
    size_t before = count_matches("saves/.weft-*");
    weft_save_open(engine, &(weft_save_desc){"first", .folder = scratch_path("saves")});
    size_t after = count_matches("saves/.weft-*");
    kill_writer(live);
    assert_int_equal(before, 4);
    assert_int_equal(after, 3);

    weft_save_open(engine, &(weft_save_desc){"second", .folder = scratch_path("saves")});
    assert_int_equal(count_matches("saves/.weft-*"), 2);
    assert_true(count_matches("saves/.weft-notes.tmp") && count_matches("saves/.weft-12.tmp.old"));
}

TEST(writing_any_file_sweeps_its_folder)
{
    assert_int_equal(mkdir(scratch_path("images"), 0700), 0);
    kill_writer(start_stalled_writer("images/a.png"));
    assert_int_equal(count_matches("images/.weft-*"), 1);
    assert_true(save_image(scratch_path("images/b.png")));
    assert_int_equal(count_matches("images/.weft-*"), 0);
}

TEST(a_replaced_file_keeps_its_permissions)
{
    const char *path = scratch_path("private.png");
    struct stat status;
    assert_true(save_image(path));
    assert_int_equal(chmod(path, 0640), 0);
    assert_true(save_image(path));
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}
#endif

TEST(a_path_that_cannot_be_written_is_named)
{
    char path[FILENAME_MAX];
    save_passing_suite();
    assert_int_equal(mkdir(fixture("folder.png"), 0700), 0);
    static const char *const names[] = {"folder.png", "a.scene.json/within.png"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        (void)snprintf(path, sizeof path, "%s", fixture(names[n]));
        int files = count_files();
        for (size_t i = 0; i < COUNT_OF(writers); i++)
            assert_fails(writers[i](path), WEFT_ERROR_FILE, names[n]);
        assert_int_equal(count_files(), files);
    }
}

TEST(every_writer_takes_backslashes_as_readers_do)
{
    char path[FILENAME_MAX];
    const habit windows = {.folder = "мои 素材", .backslashes = true},
                plain = {.folder = windows.folder};
    save_passing_suite();
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        size_t size;
        (void)snprintf(path, sizeof path, "%s", save_text(&windows, "out.png", ""));
        assert_true(strchr(path, '\\') && writers[i](path));
        free(read_whole_file(fixture_path(&plain, "out.png"), &size));
        assert_true(size > 0);
    }
    weft_save_desc desc = {"out", .folder = fixture_path(&windows, "")};
    assert_true(weft_save_write(weft_save_open(engine, &desc)));
    assert_int_equal(remove(fixture_path(&plain, "out.json")), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_full_disk_keeps_the_old_file),
#ifndef _WIN32
        ENGINE_TEST(opening_a_save_sweeps_the_temporary_files_of_dead_writers_only),
        ENGINE_TEST(writing_any_file_sweeps_its_folder),
        ENGINE_TEST(a_replaced_file_keeps_its_permissions),
#endif
        ENGINE_TEST(a_path_that_cannot_be_written_is_named),
        ENGINE_TEST(every_writer_takes_backslashes_as_readers_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
