/* Saved data. A scratch folder stands in for the user's data folder throughout. */
#include <weft/save.h>

#include "display.h"
#include "engine/base/services.h"
#include "engine/io/temporary_file.h"

#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#endif

static void restart(void)
{
    weft_engine_destroy(engine);
    engine = weft_engine_create(&(weft_engine_desc){.headless = true});
}

static weft_save open_save(const char *game, int version)
{
    return weft_save_open(
        engine, &(weft_save_desc){.game = game, .version = version, .folder = scratch_path("")});
}

static void write_text(const char *name, const char *text)
{
    write_scratch(name, text, strlen(text));
}

static void assert_holds(const char *name, const char *text)
{
    size_t size;
    char *found = read_whole_file(scratch_path(name), &size);
    assert_string_equal(found, text);
    free(found);
}

static bool exists(const char *name)
{
    struct stat status;
    return stat(scratch_path(name), &status) == 0;
}

TEST(values_survive_a_restart_exactly_in_any_locale)
{
    const char *name = "\"Zoë\"\n\\ 你好";
    set_german_locale();
    weft_save save = open_save("игра 1", 0);
    assert_true(weft_save_number(save, "best", -1) == -1);
    weft_save_set_number(save, "best", 9007199254740991.0);
    weft_save_set_number(save, "volume", 0.1);
    weft_save_set_text(save, name, name);
    weft_save_set_text(save, "gone", "soon");
    assert_true(weft_save_remove(save, "gone") && weft_save_write(save));
    restart();
    assert_fails(weft_save_write(save), WEFT_ERROR_HANDLE, "save");
    save = open_save("игра 1", 0);
    (void)setlocale(LC_ALL, "C");
    assert_true(weft_save_number(save, "best", 0) == 9007199254740991.0);
    assert_true(weft_save_number(save, "volume", 0) == 0.1);
    assert_string_equal(weft_save_text(save, name, ""), name);
    assert_null(weft_save_text(save, "gone", NULL));
    assert_null(weft_save_text(save, "best", NULL));
}

static double best_on_disk(const char *game)
{
    weft_engine reader = weft_engine_create(&(weft_engine_desc){.headless = true});
    weft_save save = weft_save_open(reader, &(weft_save_desc){game, .folder = scratch_path("")});
    double best = weft_save_number(save, "best", -1);
    weft_engine_destroy(reader);
    return best;
}

static void suspend(void)
{
    weft_services_suspend(weft_services_of(engine));
}

TEST(a_changed_save_is_written_on_suspension_closing_and_destruction)
{
    weft_save save = open_save("kept", 0);
    weft_save_set_number(save, "best", 1);
    assert_false(exists("kept.json"));
    suspend();
    assert_true(best_on_disk("kept") == 1);

    weft_save_set_number(save, "best", 2);
    assert_true(weft_save_close(save) && best_on_disk("kept") == 2);
    assert_fails(weft_save_close(save), WEFT_ERROR_HANDLE, "save");

    weft_save_remove(open_save("kept", 0), "best");
    weft_save_set_text(open_save("second", 0), "name", "Zoë");
    restart();
    assert_true(best_on_disk("kept") == -1);
    assert_string_equal(weft_save_text(open_save("second", 0), "name", ""), "Zoë");
}

TEST(an_unchanged_save_is_not_rewritten)
{
    const char *text = "{\"weft_save\":1,\"version\":1,\"values\":{\"best\":3.0}}";
    write_text("same.json", text);
    weft_save save = open_save("same", 2);
    weft_save_set_number(save, "best", 4);
    weft_save_set_number(save, "best", 3);
    weft_save_remove(save, "absent");
    suspend();
    assert_true(weft_save_close(save) && open_save("same", 2).id && open_save("unused", 0).id);

    weft_save_set_number(open_save("once", 0), "best", 1);
    suspend();
    assert_int_equal(remove(scratch_path("once.json")), 0);
    restart();
    assert_holds("same.json", text);
    assert_false(exists("unused.json") || exists("once.json"));
}

TEST(discarding_goes_back_to_the_last_write)
{
    weft_save save = open_save("undone", 0);
    weft_save_set_number(save, "best", 1);
    assert_true(weft_save_write(save) && weft_save_discard(save));
    weft_save_remove(save, "best");
    weft_save_set_text(save, "name", "Zoë");
    assert_true(weft_save_discard(save) && weft_save_number(save, "best", 0) == 1);
    assert_null(weft_save_text(save, "name", NULL));
    weft_save_set_number(save, "best", 2);
    weft_save_discard(save);
    restart();
    assert_true(best_on_disk("undone") == 1);
}

TEST(a_failed_write_keeps_the_changes_and_holds_up_no_other_save)
{
    weft_save save = open_save("blocked", 0);
    weft_save_set_number(save, "best", 1);
    weft_save_set_number(open_save("free", 0), "best", 2);
    assert_int_equal(mkdir(scratch_path("blocked.json"), 0700), 0);
    suspend();
    assert_fails(false, WEFT_ERROR_FILE, "blocked.json: cannot write");
    assert_true(best_on_disk("free") == 2);
    assert_fails(weft_save_close(save), WEFT_ERROR_FILE, "blocked.json: cannot write");
    assert_true(weft_save_number(save, "best", 0) == 1);

    assert_int_equal(rmdir(scratch_path("blocked.json")), 0);
    restart();
    assert_true(best_on_disk("blocked") == 1);
}

TEST(a_save_in_memory_closes_and_opens_as_a_file_does)
{
    weft_save save = weft_save_open(engine, &(weft_save_desc){"memory", .version = 2});
    assert_true(weft_save_set_number(save, "best", 5) && weft_save_close(save));
    assert_fails(weft_save_write(save), WEFT_ERROR_HANDLE, "save");
    assert_fails(weft_save_open(engine, &(weft_save_desc){"memory", .version = 1}).id,
                 WEFT_ERROR_UNSUPPORTED, "version 2");
    save = weft_save_open(engine, &(weft_save_desc){"memory", .version = 3});
    assert_true(weft_save_version(save) == 2 && weft_save_number(save, "best", 0) == 5);
    assert_true(weft_save_write(save) && weft_save_version(save) == 3);
}

TEST(a_save_is_overwritten_in_a_folder_of_any_script)
{
    assert_int_equal(mkdir(scratch_path("Сохранения 素材"), 0700), 0);
    for (int best = 0; best < 3; best++) {
        weft_save save = weft_save_open(
            engine, &(weft_save_desc){"игра", .folder = scratch_path("Сохранения 素材")});
        assert_true(weft_save_number(save, "best", 0) == best);
        assert_true(weft_save_set_number(save, "best", best + 1) && weft_save_write(save));
        restart();
    }
    assert_true(exists("Сохранения 素材/игра.json"));
}

TEST(a_temporary_file_is_swept_only_once_its_writer_has_let_go)
{
    char path[WEFT_MAX_PATH];
    int file = weft_temporary_file_create(scratch_path("swept.json"), path);
    assert_true(file >= 0);
    open_save("first sweeper", 0);
    assert_int_equal(access(path, F_OK), 0);
    assert_int_equal(close(file), 0);
    open_save("second sweeper", 0);
    assert_int_equal(access(path, F_OK), -1);
}

#ifndef _WIN32
/* A file size limit kills the writing process part of the way through. */
TEST(a_write_cut_off_at_any_byte_leaves_the_old_values)
{
    weft_save save = open_save("cut", 0);
    weft_save_set_number(save, "best", 1);
    weft_save_write(save);
    weft_save_set_number(save, "best", 2);
    size_t size;
    char *old = read_whole_file(weft_save_path(save), &size);
    for (rlim_t limit = 0; limit < size; limit += 9) {
        pid_t writer = fork();
        if (writer == 0) {
            (void)signal(SIGXFSZ, _exit);
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
            weft_save_write(save);
            _exit(0);
        }
        int status;
        assert_int_equal(waitpid(writer, &status, 0), writer);
        assert_int_equal(WEXITSTATUS(status), SIGXFSZ);
        assert_holds("cut.json", old);
    }
    free(old);
    assert_true(weft_save_write(save));
    restart();
    assert_true(weft_save_number(open_save("cut", 0), "best", 0) == 2);
}
#endif

TEST(an_older_file_says_so_and_a_later_one_is_left_alone)
{
    const char *later = "{\"weft_save\": 2, \"blob\": []}";
    write_text("aged.json",
               "\xEF\xBB\xBF{\"weft_save\": 1,\r\n\"version\": 2, \"values\": {\"a\": 3}}");
    assert_fails(open_save("aged", 1).id, WEFT_ERROR_UNSUPPORTED,
                 "aged.json: the save is of version 2");
    weft_save save = open_save("aged", 3);
    assert_true(weft_save_version(save) == 2 && weft_save_number(save, "a", 0) == 3);
    assert_true(weft_save_write(save) && weft_save_version(save) == 3);
    write_text("later.json", later);
    assert_fails(open_save("later", 9).id, WEFT_ERROR_UNSUPPORTED, "format 2");
    assert_holds("later.json", later);
}

TEST(a_damaged_file_is_renamed_and_the_game_goes_on)
{
    const char *damaged[] = {"{\"weft_save\": 1, \"vers", "", "best=3", "[]",
                             "{\"weft_save\": 1, \"version\": 1, \"values\": 4}"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        char aside[64];
        (void)snprintf(aside, sizeof aside, "worn.json.damaged-%zu", i + 1);
        write_text("worn.json", damaged[i]);
        restart();
        assert_true(weft_save_write(open_save("worn", 0)));
        assert_holds(aside, damaged[i]);
        assert_non_null(strstr(warnings(), aside));
    }
}

TEST(a_headless_engine_keeps_out_of_the_users_folder)
{
    weft_save_desc desc = {.game = "quiet", .slot = "2"};
    weft_save save = weft_save_open(engine, &desc);
    assert_true(weft_save_set_number(save, "best", 5) && weft_save_write(save));
    assert_true(weft_save_number(weft_save_open(engine, &desc), "best", 0) == 5);
    assert_string_equal(weft_save_path(save), "");
    weft_save_set_number(save, "best", 6);
    suspend();
    weft_save_set_number(save, "best", 7);
    restart();
    assert_false(exists("quiet") || exists("quiet-2.json") || access("quiet-2.json", F_OK) == 0);

    setenv("WEFT_SAVE_FOLDER", scratch_path(""), 1);
    assert_true(weft_save_write(weft_save_open(engine, &desc)) && exists("quiet-2.json"));
    unsetenv("WEFT_SAVE_FOLDER");
}

TEST(a_game_in_a_window_saves_in_the_users_folder)
{
    if (!getenv("WEFT_TEST_WINDOW"))
        skip();
    weft_engine window = weft_engine_create(NULL);
    assert_true(weft_save_write(weft_save_open(window, &(weft_save_desc){.game = "played"})));
    weft_engine_destroy(window);
    assert_true(exists("played/played.json"));
}

TEST(what_cannot_be_saved_is_refused)
{
    assert_fails(weft_save_open(engine, NULL).id, WEFT_ERROR_ARGUMENT, "game");
    assert_fails(open_save("a/b", 0).id, WEFT_ERROR_ARGUMENT, "file name");
    weft_save save = weft_save_open(
        engine, &(weft_save_desc){.game = "lost", .folder = scratch_path("no such folder")});
    assert_fails(weft_save_set_number(save, "a", NAN), WEFT_ERROR_ARGUMENT, "finite");
    assert_fails(weft_save_set_text(save, "a", "\xFF"), WEFT_ERROR_ARGUMENT, "UTF-8");
    assert_fails(weft_save_set_text(save, NULL, ""), WEFT_ERROR_ARGUMENT, "key");
    assert_fails(weft_save_write(save), WEFT_ERROR_FILE, "lost.json: cannot write");
}

TEST(an_open_save_is_not_opened_as_another_version)
{
    weft_save save = open_save("twice", 0);
    assert_true(open_save("twice", 1).id == save.id);
    assert_fails(open_save("twice", 2).id, WEFT_ERROR_ARGUMENT, "open as version 1");
}

int main(void)
{
    setenv("XDG_DATA_HOME", scratch_path(""), 1);
    unsetenv("WEFT_SAVE_FOLDER");
    if (!keep_display_if_asked())
        return 1;
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(values_survive_a_restart_exactly_in_any_locale),
        ENGINE_TEST(a_changed_save_is_written_on_suspension_closing_and_destruction),
        ENGINE_TEST(an_unchanged_save_is_not_rewritten),
        ENGINE_TEST(discarding_goes_back_to_the_last_write),
        ENGINE_TEST(a_failed_write_keeps_the_changes_and_holds_up_no_other_save),
        ENGINE_TEST(a_save_in_memory_closes_and_opens_as_a_file_does),
        ENGINE_TEST(a_save_is_overwritten_in_a_folder_of_any_script),
        ENGINE_TEST(a_temporary_file_is_swept_only_once_its_writer_has_let_go),
#ifndef _WIN32
        ENGINE_TEST(a_write_cut_off_at_any_byte_leaves_the_old_values),
#endif
        ENGINE_TEST(an_older_file_says_so_and_a_later_one_is_left_alone),
        ENGINE_TEST(a_damaged_file_is_renamed_and_the_game_goes_on),
        ENGINE_TEST(a_headless_engine_keeps_out_of_the_users_folder),
        ENGINE_TEST(a_game_in_a_window_saves_in_the_users_folder),
        ENGINE_TEST(what_cannot_be_saved_is_refused),
        ENGINE_TEST(an_open_save_is_not_opened_as_another_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
