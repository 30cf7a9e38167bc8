/* Checks a frame's draws, uploads, overdraw and texture memory against their limits. */
#include "render_tests.h"

#include "renderer/resources/texture_storage.h"

/* NULL after a report. */
static const weft_scene *drawn_scene(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    if (!scene || scene->renderer->frame_number)
        return scene;
    weft_report(WEFT_ERROR_STATE, "there is no budget to check until a frame is drawn");
    return NULL;
}

static bool check_draws(const weft_scene *scene, size_t limit)
{
    const size_t draws = scene->renderer->record.stats.draw_calls;
    if (draws <= limit)
        return true;
    json_t *causes = weft_json_causes(scene);
    const json_t *worst = json_array_get(causes, 0);
    weft_string_builder message = {0};
    weft_string_printf(&message, "the frame took %zu draws, over its budget of %zu", draws, limit);
    if (worst) {
        weft_string_printf(&message, "\n  mostly for this reason: %s",
                           json_string_value(json_object_get(worst, "explanation")));
        weft_write_cause_details(&message, worst);
    }
    json_decref(causes);
    return weft_fail_check(&message);
}

static bool check_uploads(const weft_scene *scene, size_t limit)
{
    const size_t bytes = scene->renderer->record.stats.uploaded_bytes;
    if (bytes <= limit)
        return true;
    weft_string_builder message = {0};
    weft_string_printf(&message, "the frame uploaded %zu bytes, over its budget of %zu", bytes,
                       limit);
    return weft_fail_check(&message);
}

bool weft_test_budget(weft_engine engine, size_t draws, size_t uploaded_bytes)
{
    const weft_scene *scene = drawn_scene(engine);
    return weft_conclude_check(scene && check_draws(scene, draws) &&
                               check_uploads(scene, uploaded_bytes));
}

/* To two places, whatever the locale. */
static void write_factor(weft_string_builder *text, double hundredths)
{
    weft_string_printf(text, "%.0f.%02d", floor(hundredths / 100), (int)fmod(hundredths, 100));
}

static bool check_overdraw(const weft_scene *scene, const weft_attribution *attribution,
                           double limit)
{
    const double overdraw = attribution->filled / scene->core->width / scene->core->height;
    if (!attribution->is_complete)
        return weft_fail(WEFT_ERROR_STATE,
                         "overdraw is measured by drawing the scene again, which cannot be done in "
                         "a callback, or with a frame or a target that is kept");
    if (overdraw <= limit * (1 + 1e-6))
        return true;
    weft_string_builder message = {0};
    weft_string_printf(&message, "the frame's overdraw is ");
    write_factor(&message, ceil(100 * overdraw));
    weft_string_printf(&message, ", over its budget of ");
    write_factor(&message, round(100 * limit));
    weft_blame_fill(&message, scene, attribution);
    return weft_fail_check(&message);
}

bool weft_test_overdraw(weft_engine engine, float limit)
{
    if (!(limit >= 0))
        return weft_conclude_check(weft_fail(
            WEFT_ERROR_ARGUMENT, "a limit on overdraw is 0 or more, not %g", (double)limit));
    const weft_scene *scene = drawn_scene(engine);
    weft_attribution attribution = {.counts_fill = true};
    bool ok = scene && weft_attribution_measure(&attribution, engine, (weft_image){0}) &&
              check_overdraw(scene, &attribution, (double)limit);
    weft_attribution_free(&attribution);
    return weft_conclude_check(ok);
}

bool weft_test_texture_memory(weft_engine engine, size_t bytes)
{
    const weft_scene *scene = drawn_scene(engine);
    const size_t used = scene ? weft_storage_total_bytes(scene->renderer) : 0;
    if (used <= bytes)
        return weft_conclude_check(scene != NULL);
    weft_string_builder message = {0};
    weft_string_printf(&message,
                       "the textures take %zu bytes, over their budget of %zu; the largest:", used,
                       bytes);
    weft_write_largest_textures(&message, scene->renderer, 5, "\n  ");
    return weft_fail_check(&message);
}

static size_t to_size(double limit)
{
    return limit < 0 || limit >= (double)SIZE_MAX ? SIZE_MAX : (size_t)limit;
}

bool weft_check_budget(weft_engine engine, const weft_budget *budget)
{
    const double *limits = budget->limits;
    bool ok = weft_test_budget(engine, to_size(limits[WEFT_BUDGET_DRAWS]), SIZE_MAX);
    ok &= weft_test_budget(engine, SIZE_MAX, to_size(limits[WEFT_BUDGET_UPLOADED_BYTES]));
    ok &= weft_test_texture_memory(engine, to_size(limits[WEFT_BUDGET_TEXTURE_BYTES]));
    if (limits[WEFT_BUDGET_OVERDRAW] >= 0)
        ok &= weft_test_overdraw(engine, (float)fmin(limits[WEFT_BUDGET_OVERDRAW], 1e9));
    return ok;
}
