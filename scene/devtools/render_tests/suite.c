/* Finds the scene tests in a folder, and runs them in one engine that is reset before each. */
#include "render_tests.h"

#include "engine/base/failure.h"
#include "engine/io/path.h"
#include "engine/platform/disk.h"
#include "scene/devtools/inspector/html.h"
#include "scene/director/director.h"
#include "scene/file/scene_file.h"

#include <weft/assets.h>

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SCENE_SUFFIX ".scene.json"

/* Finding the tests */

typedef WEFT_ARRAY(char *) path_list;

static bool add_path(path_list *paths, const char *path)
{
    char *copy = weft_array_make_room(paths, 1) ? weft_copy_text(path) : NULL;
    if (copy)
        paths->items[paths->count++] = copy;
    return copy != NULL;
}

/* `path` names a folder, and its first `root` bytes are the folder that the search began in. */
static bool search(const char *path, size_t root, path_list *folders, path_list *found)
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

/* The scene files in and below `folder`, relative to it and sorted. It skips hidden names, and
 * links to folders. The caller frees each path. */
static bool find_scenes(const char *folder, path_list *found)
{
    path_list folders = {0};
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

/* Running them */

/* An updated reference, which is saved only if the whole run passes. */
typedef struct pending_reference {
    char *path;
    weft_string_builder png;
} pending_reference;

typedef struct suite {
    weft_suite_desc desc;
    weft_engine engine;
    weft_vec2 default_size;
    path_list files;
    json_t *tests; /* for the reports */
    WEFT_ARRAY(pending_reference) updates;
    size_t failures;
} suite;

typedef struct test {
    weft_string_builder name, scene, reference_path, failures, message;
    weft_reference_desc reference;
    weft_image_check images;
    bool passed, outdated;
} test;

static void name_files(test *t, const weft_suite_desc *desc, const char *file)
{
    int stem = (int)(strlen(file) - strlen(SCENE_SUFFIX));
    weft_string_printf(&t->scene, "%s/%s", desc->folder, file);
    weft_string_printf(&t->reference_path, "%.*s", stem, file);
    weft_string_append_name(&t->name, weft_string_text(&t->reference_path));
    static const char *const suffixes[] = {"png", "PNG", "png"};
    for (size_t i = 0; i < WEFT_COUNT_OF(suffixes); i++) {
        weft_string_clear(&t->reference_path);
        weft_string_printf(&t->reference_path, "%s/%.*s.%s", desc->folder, stem, file, suffixes[i]);
        if (weft_file_exists(NULL, weft_string_text(&t->reference_path)))
            break;
    }
    int inner = (int)(weft_path_name(file) - file);
    if (desc->failures && *desc->failures)
        weft_string_printf(&t->failures, "%s%s%.*s", desc->failures, inner ? "/" : "",
                           inner ? inner - 1 : 0, file);
    t->reference = (weft_reference_desc){weft_string_text(&t->reference_path),
                                         .failures = weft_string_text(&t->failures)};
}

/* Returns `passed`, and keeps the message of a check that failed. */
static bool record_check(test *t, bool passed)
{
    if (!passed)
        weft_string_printf(&t->message, "%s%s", t->passed ? "" : "\n", weft_last_error().message);
    t->passed &= passed;
    return passed;
}

/* Draws the same frame as `weft render --time --frames`. */
static bool draw(const suite *run, const test *t, weft_test_settings *settings)
{
    weft_engine engine = run->engine;
    if (!weft_scene_reset(engine) ||
        !weft_engine_resize(engine, (int)run->default_size.x, (int)run->default_size.y) ||
        !weft_inspector_set_validation(engine, true) ||
        !weft_scene_load(engine, weft_string_text(&t->scene)))
        return false;
    *settings = weft_scene_test_settings(weft_scene_of(engine));
    bool ok = weft_test_wait(engine, settings->time);
    for (int i = 0; ok && i < settings->frames; i++)
        ok = weft_director_step(engine, 1.0f / 60);
    return ok && (settings->frames || weft_director_step(engine, 0));
}

static bool defer_reference(suite *run, test *t)
{
    pending_reference update = {.path = weft_copy_text(t->reference.path)};
    weft_string_append_png(&update.png, t->images.actual);
    t->outdated = update.path && !update.png.failed && weft_array_push(&run->updates, update);
    if (t->outdated) {
        weft_remove_failure_images(&t->reference);
        return true;
    }
    weft_free(update.path);
    weft_string_free(&update.png);
    return false;
}

static size_t limit(int budget)
{
    return budget < 0 ? SIZE_MAX : (size_t)budget;
}

static int looser(int a, int b)
{
    return a > b ? a : b;
}

static void check(suite *run, test *t)
{
    weft_engine engine = run->engine;
    weft_test_settings settings;
    if (!record_check(t, draw(run, t, &settings)))
        return;
    t->reference.tolerance =
        (weft_tolerance){looser(settings.channel_tolerance, run->desc.tolerance.channel),
                         looser(settings.pixel_tolerance, run->desc.tolerance.pixels)};
    bool image_passed =
        record_check(t, weft_image_check_run(&t->images, engine, &t->reference) &&
                            (run->desc.update && !t->images.comparison.matches
                                 ? defer_reference(run, t)
                                 : weft_image_check_report(&t->images, engine, &t->reference)));
    record_check(
        t, weft_test_budget(engine, limit(settings.max_draws), limit(settings.max_uploaded_bytes)));

    weft_image_check law_images = {0};
    if (!record_check(t,
                      weft_check_law(engine, image_passed ? &t->reference : NULL, &law_images)) &&
        image_passed) {
        weft_image_check_free(&t->images);
        t->images = law_images;
    } else {
        weft_image_check_free(&law_images);
    }
}

static json_t *shown_image(const suite *run, weft_image image, bool wanted)
{
    return run->desc.report && image.pixels && wanted ? weft_json_image(image) : json_null();
}

static bool record_result(suite *run, const test *t, double seconds)
{
    const weft_image_check *e = &t->images;
    bool differs = !e->comparison.matches || e->comparison.greatest;
    json_t *entry = json_pack(
        "{ss sb sb so sI si so so so}", "name", weft_string_text(&t->name), "passed", t->passed,
        "outdated", t->outdated, "message", weft_json_text(weft_string_text(&t->message)),
        "milliseconds", (json_int_t)(seconds * 1000 + 0.5), "greatest", e->comparison.greatest,
        "expected", shown_image(run, e->expected, true), "actual",
        shown_image(run, e->actual, differs), "diff", shown_image(run, e->diff, differs));
    return json_array_append_new(run->tests, entry) == 0 ||
           weft_fail(WEFT_ERROR_MEMORY, "out of memory while keeping a test's result");
}

static bool run_test(suite *run, uint32_t index)
{
    test t = {.passed = true};
    double start_time = weft_clock();
    name_files(&t, &run->desc, run->files.items[index]);
    bool ok = !t.name.failed && !t.scene.failed && !t.reference_path.failed && !t.failures.failed;
    if (ok)
        check(run, &t);
    ok = ok && record_result(run, &t, weft_clock() - start_time);
    run->failures += !t.passed;
    if (ok && run->desc.on_result)
        run->desc.on_result(&(weft_test_result){weft_string_text(&t.name), index + 1,
                                                run->files.count, t.passed, t.outdated,
                                                weft_string_text(&t.message)},
                            run->desc.context);
    weft_string_builder *const texts[] = {&t.name, &t.scene, &t.reference_path, &t.failures,
                                          &t.message};
    for (size_t i = 0; i < sizeof texts / sizeof(weft_string_builder *); i++)
        weft_string_free(texts[i]);
    weft_image_check_free(&t.images);
    return ok;
}

static bool choose_tests(suite *run)
{
    const weft_suite_desc *desc = &run->desc;
    path_list *files = &run->files;
    if (!find_scenes(desc->folder, files))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < files->count; i++) {
        char *file = files->items[i];
        const char *match = desc->only ? strstr(file, desc->only) : file;
        if (match && strlen(match) >= strlen(desc->only ? desc->only : "") + strlen(SCENE_SUFFIX))
            files->items[kept++] = file;
        else
            weft_free(file);
    }
    files->count = kept;
    if (kept)
        return true;
    return desc->only ? weft_fail(WEFT_ERROR_CHECK, "%s: no test has \"%s\" in its name",
                                  desc->folder, desc->only)
                      : weft_fail(WEFT_ERROR_CHECK, "%s: there are no tests: no file is named X%s",
                                  desc->folder, SCENE_SUFFIX);
}

static bool start(suite *run)
{
    run->engine = weft_engine_create(&(weft_engine_desc){.headless = true, .gles = run->desc.gles});
    if (!run->engine.id || !weft_assets_set_folder(run->engine, NULL) ||
        !weft_director_set_seed(run->engine, run->desc.shuffle))
        return false;
    run->default_size = weft_engine_size(run->engine);
    char **files = run->files.items;
    for (uint32_t left = run->files.count; run->desc.shuffle && left > 1; left--) {
        uint32_t pick = (uint32_t)((double)weft_director_random(run->engine) * left);
        char *picked = files[pick];
        files[pick] = files[left - 1];
        files[left - 1] = picked;
    }
    return true;
}

static bool save_reports(const suite *run)
{
    weft_string_builder folder = {0};
    weft_string_append_name(&folder, run->desc.folder);
    const char *driver = weft_renderer_driver(run->engine);
    json_t *data = json_pack("{ss so sO}", "folder", weft_string_text(&folder), "driver",
                             weft_json_text(driver ? driver : ""), "tests", run->tests);
    bool ok = (!run->desc.report || weft_save_page(run->desc.report, "report", data)) &&
              (!run->desc.junit ||
               weft_save_junit(run->desc.junit, weft_string_text(&folder), run->tests));
    json_decref(data);
    weft_string_free(&folder);
    return ok;
}

static bool finish(const suite *run)
{
    if (!save_reports(run))
        return false;
    if (run->failures)
        return weft_fail(WEFT_ERROR_CHECK, "%zu of %u tests failed%s", run->failures,
                         run->files.count,
                         run->updates.count ? ", so no reference was updated" : "");
    bool ok = true;
    for (uint32_t i = 0; ok && i < run->updates.count; i++)
        ok = weft_string_save(&run->updates.items[i].png, run->updates.items[i].path);
    return ok;
}

static void free_suite(suite *run)
{
    if (run->engine.id)
        weft_engine_destroy(run->engine);
    for (uint32_t i = 0; i < run->files.count; i++)
        weft_free(run->files.items[i]);
    for (uint32_t i = 0; i < run->updates.count; i++) {
        weft_free(run->updates.items[i].path);
        weft_string_free(&run->updates.items[i].png);
    }
    weft_array_free(&run->files);
    weft_array_free(&run->updates);
    json_decref(run->tests);
}

bool weft_test_scenes(const weft_suite_desc *desc)
{
    suite run = {.desc = desc ? *desc : (weft_suite_desc){0}};
    if (!run.desc.folder || !*run.desc.folder)
        return weft_fail(WEFT_ERROR_ARGUMENT, "scene tests need a folder");
    char *normalized = weft_path_normalize(run.desc.folder);
    run.desc.folder = normalized && !*normalized ? "." : normalized;
    run.tests = json_array();
    bool ok =
        normalized && weft_check_tolerance(run.desc.tolerance) && choose_tests(&run) && start(&run);
    for (uint32_t i = 0; ok && i < run.files.count; i++)
        ok = run_test(&run, i);
    ok = ok && finish(&run);
    free_suite(&run);
    weft_free(normalized);
    return ok;
}
