/* Finds the scene tests in a folder, and runs one. */
#include "render_tests.h"

#include "engine/io/path.h"
#include "engine/platform/disk.h"
#include "scene/file/scene_file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SCENE_SUFFIX ".scene.json"

static bool add_path(weft_path_list *paths, const char *path)
{
    char *copy = weft_array_make_room(paths, 1) ? weft_copy_text(path) : NULL;
    if (copy)
        paths->items[paths->count++] = copy;
    return copy != NULL;
}

/* `path` names a folder, and its first `root` bytes are the folder that the search began in. */
static bool search(const char *path, size_t root, weft_path_list *folders, weft_path_list *found)
{
    DIR *folder = opendir(path);
    if (!folder)
        return weft_fail(errno == ENOENT ? WEFT_ERROR_NOT_FOUND : WEFT_ERROR_FILE,
                         "%s: cannot read the folder: %s%s", path, strerror(errno),
                         errno == ENOTDIR ? "; to run one test, give its folder and --only NAME"
                                          : "");
    weft_string_builder inner = {0};
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        weft_string_clear(&inner);
        weft_string_printf(&inner, "%s/%s", path, entry->d_name);
        struct stat status;
        if (inner.failed)
            ok = false;
        else if (stat(inner.bytes.items, &status) == 0 && S_ISDIR(status.st_mode) &&
                 !weft_disk_is_link(inner.bytes.items))
            ok = add_path(folders, inner.bytes.items);
        else if (weft_path_has_suffix(entry->d_name, SCENE_SUFFIX))
            ok = add_path(found, inner.bytes.items + root + 1);
    }
    weft_string_free(&inner);
    (void)closedir(folder);
    return ok;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool weft_find_scene_tests(const char *folder, weft_path_list *found)
{
    weft_path_list folders = {0};
    bool ok = add_path(&folders, folder);
    for (uint32_t i = 0; i < folders.count; i++) {
        ok = ok && search(folders.items[i], strlen(folder), &folders, found);
        weft_free(folders.items[i]);
    }
    weft_array_free(&folders);
    if (found->count)
        qsort(found->items, found->count, sizeof *found->items, by_name);
    return ok;
}

size_t weft_scene_test_stem(const char *file)
{
    return strlen(file) - strlen(SCENE_SUFFIX);
}

typedef struct test_files {
    weft_string_builder scene, reference;
} test_files;

static bool name_files(test_files *files, const weft_suite_desc *suite, const char *file)
{
    static const char *const suffixes[] = {"png", "PNG", "png"};
    weft_string_printf(&files->scene, "%s/%s", suite->folder, file);
    for (size_t i = 0; i < WEFT_COUNT_OF(suffixes); i++) {
        weft_string_clear(&files->reference);
        weft_string_printf(&files->reference, "%s/%.*s.%s", suite->folder,
                           (int)weft_scene_test_stem(file), file, suffixes[i]);
        if (weft_file_exists(NULL, weft_string_text(&files->reference)))
            break;
    }
    return !files->scene.failed && !files->reference.failed;
}

/* Draws the same frame as `weft render --time --frames`. */
static bool draw(weft_engine engine, const char *path, weft_test_settings *settings)
{
    if (!weft_scene_reset(engine) || !weft_inspector_set_validation(engine, true) ||
        !weft_scene_load(engine, path))
        return false;
    *settings = weft_scene_test_settings(weft_scene_of(engine));
    bool ok = weft_test_wait(engine, settings->time);
    for (int i = 0; ok && i < settings->frames; i++)
        ok = weft_director_step(engine, 1.0f / 60);
    return ok && (settings->frames || weft_director_step(engine, 0));
}

static bool check(weft_engine engine, const test_files *files, const weft_test_settings *settings)
{
    const weft_reference_desc reference = {weft_string_text(&files->reference),
                                           .tolerance = {settings->channel_tolerance,
                                                         settings->pixel_tolerance,
                                                         settings->is_portable}};
    const bool matches = weft_test_image(engine, &reference);
    const bool is_in_budget = weft_check_budget(engine, &settings->budget);
    return weft_check_law(engine, matches ? &reference : NULL) && matches && is_in_budget;
}

bool weft_run_scene_test(weft_engine engine, const weft_suite_desc *suite, const char *file)
{
    test_files files = {0};
    weft_test_settings settings;
    bool passed = name_files(&files, suite, file) &&
                  draw(engine, weft_string_text(&files.scene), &settings) &&
                  check(engine, &files, &settings);
    weft_string_free(&files.scene);
    weft_string_free(&files.reference);
    return passed;
}
