/* Runs a suite's tests, and saves its reports and updated references. The scene tests share one
 * engine, which is reset before each. Each case gets a new one. */
#include "render_tests.h"

#include "engine/io/path.h"
#include "scene/devtools/inspector/html.h"

#include <weft/assets.h>

/* One of its fields is set. */
typedef struct test {
    const char *file;
    const weft_test_case *test_case;
} test;

typedef struct suite {
    weft_suite_desc desc;
    weft_engine engine;
    weft_vec2 default_size;
    weft_path_list files;
    WEFT_ARRAY(test) tests;
    json_t *results; /* for the reports */
    weft_pending_references updates;
    size_t failures;
} suite;

static bool run_case(const suite *run, const weft_test_case *test_case)
{
    weft_test_desc desc = run->desc.engine;
    desc.gles |= run->desc.gles;
    weft_engine engine = weft_test_create(&desc);
    bool passed = engine.id && test_case->run(engine);
    return engine.id && weft_engine_destroy(engine) && passed;
}

static bool run_scene(const suite *run, const char *file)
{
    return weft_engine_resize(run->engine, (int)run->default_size.x, (int)run->default_size.y) &&
           weft_run_scene_test(run->engine, &run->desc, file);
}

static void write_name(weft_string_builder *name, test t)
{
    weft_string_builder stem = {0};
    if (!t.test_case)
        weft_string_append(&stem, t.file, weft_scene_test_stem(t.file));
    weft_string_append_name(name, t.test_case ? t.test_case->name : weft_string_text(&stem));
    name->failed |= stem.failed;
    weft_string_free(&stem);
}

static void run_checks(const suite *run, test t, weft_running_test *outcome)
{
    outcome->noted_failures = weft_failure_count();
    weft_set_running_test(outcome);
    if (!weft_conclude_check(t.file ? run_scene(run, t.file) : run_case(run, t.test_case)) &&
        !outcome->has_failed)
        weft_result_add_failure("it returned false");
    weft_set_running_test(NULL);
}

static bool run_test(suite *run, uint32_t index)
{
    const test t = run->tests.items[index];
    weft_running_test outcome = {&run->desc, &run->updates, t.file != NULL,
                                 .pictures = json_array()};
    weft_string_builder name = {0};
    write_name(&name, t);
    const double start_time = weft_clock();
    run_checks(run, t, &outcome);
    run->failures += outcome.has_failed;

    const weft_test_result result = {weft_string_text(&name), index + 1,
                                     run->tests.count,        !outcome.has_failed,
                                     outcome.is_outdated,     weft_string_text(&outcome.message)};
    json_t *entry = json_pack(
        "{ss sb sb so sI so}", "name", result.name, "passed", result.passed, "outdated",
        result.outdated, "message", weft_json_text(result.message), "milliseconds",
        (json_int_t)((weft_clock() - start_time) * 1000 + 0.5), "pictures", outcome.pictures);
    bool ok = (json_array_append_new(run->results, entry) == 0 && !outcome.lacks_memory &&
               !name.failed) ||
              weft_fail(WEFT_ERROR_MEMORY, "out of memory while keeping a test's result");
    if (ok && run->desc.on_result)
        run->desc.on_result(&result, run->desc.context);
    weft_string_free(&name);
    weft_string_free(&outcome.message);
    return ok;
}

static bool add_if_chosen(suite *run, test t)
{
    weft_string_builder name = {0};
    write_name(&name, t);
    const bool is_chosen = !run->desc.only || strstr(weft_string_text(&name), run->desc.only);
    const bool ok = !name.failed && (!is_chosen || weft_array_push(&run->tests, t));
    weft_string_free(&name);
    return ok;
}

static bool choose_tests(suite *run)
{
    const weft_suite_desc *desc = &run->desc;
    const char *folder = desc->folder ? desc->folder : "the cases";
    bool ok = !desc->folder || weft_find_scene_tests(desc->folder, &run->files);
    for (uint32_t i = 0; ok && i < run->files.count; i++)
        ok = add_if_chosen(run, (test){.file = run->files.items[i]});
    for (const weft_test_case *c = desc->cases; ok && c && c->name; c++)
        ok = c->run ? add_if_chosen(run, (test){.test_case = c})
                    : weft_fail(WEFT_ERROR_ARGUMENT, "the case \"%s\" has no function", c->name);
    if (!ok || run->tests.count)
        return ok;
    return desc->only ? weft_fail(WEFT_ERROR_CHECK, "%s: no test has \"%s\" in its name", folder,
                                  desc->only)
                      : weft_fail(WEFT_ERROR_CHECK,
                                  "%s: there are no tests: no file is named X.scene.json", folder);
}

static bool start(suite *run)
{
    run->engine =
        weft_engine_create(&(weft_engine_desc){.headless = true,
                                               .gles = run->desc.gles || run->desc.engine.gles,
                                               .software = !run->desc.engine.hardware});
    if (!run->engine.id || !weft_assets_set_folder(run->engine, NULL) ||
        !weft_director_set_seed(run->engine, run->desc.shuffle))
        return false;
    run->default_size = weft_engine_size(run->engine);
    test *tests = run->tests.items;
    for (uint32_t left = run->tests.count; run->desc.shuffle && left > 1; left--) {
        uint32_t pick = (uint32_t)((double)weft_director_random(run->engine) * left);
        test picked = tests[pick];
        tests[pick] = tests[left - 1];
        tests[left - 1] = picked;
    }
    return true;
}

static bool save_reports(const suite *run)
{
    weft_string_builder folder = {0};
    weft_string_append_name(&folder, run->desc.folder ? run->desc.folder : "cases");
    const char *driver = weft_renderer_driver(run->engine);
    json_t *data = json_pack("{ss so sO}", "folder", weft_string_text(&folder), "driver",
                             weft_json_text(driver ? driver : ""), "tests", run->results);
    bool ok = (!run->desc.report || weft_save_page(run->desc.report, "report", data)) &&
              (!run->desc.junit ||
               weft_save_junit(run->desc.junit, weft_string_text(&folder), run->results));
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
                         run->tests.count,
                         run->updates.count ? ", so no reference was updated" : "");
    bool ok = true;
    for (uint32_t i = 0; ok && i < run->updates.count; i++)
        ok = weft_reference_save(&run->updates.items[i].png, run->updates.items[i].path);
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
    weft_array_free(&run->tests);
    weft_array_free(&run->updates);
    json_decref(run->results);
}

bool weft_test_scenes(const weft_suite_desc *desc)
{
    suite run = {.desc = desc ? *desc : (weft_suite_desc){0}};
    const bool has_folder = run.desc.folder && *run.desc.folder;
    if (!has_folder && !run.desc.cases)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a suite needs a folder of scene tests, or cases");
    if (weft_get_running_test())
        return weft_fail(WEFT_ERROR_STATE, "a suite cannot run inside a case of another");
    char *normalized = has_folder ? weft_path_normalize(run.desc.folder) : NULL;
    run.desc.folder = normalized && !*normalized ? "." : normalized;
    run.results = json_array();
    bool ok = (normalized || !has_folder) && weft_check_tolerance(run.desc.tolerance) &&
              choose_tests(&run) && start(&run);
    for (uint32_t i = 0; ok && i < run.tests.count; i++)
        ok = run_test(&run, i);
    ok = ok && finish(&run);
    free_suite(&run);
    weft_free(normalized);
    return ok;
}
