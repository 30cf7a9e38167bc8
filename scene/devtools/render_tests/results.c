/* Collects the outcome of each check in the test that is running. */
#include "render_tests.h"

#include "scene/devtools/inspector/html.h"

/* A case may create engines of its own, so this cannot belong to one. */
static weft_running_test *running;

void weft_set_running_test(weft_running_test *test)
{
    running = test;
}

const weft_running_test *weft_get_running_test(void)
{
    return running;
}

void weft_result_add_failure(const char *message)
{
    if (!running)
        return;
    weft_string_printf(&running->message, "%s%s", running->has_failed ? "\n" : "", message);
    running->has_failed = true;
}

/* One check may be made of others, which have noted the error already. */
bool weft_conclude_check(bool passed)
{
    if (running && !passed && running->noted_failures != weft_failure_count()) {
        weft_result_add_failure(weft_last_error().message);
        running->noted_failures = weft_failure_count();
    }
    return passed;
}

static json_t *shown_image(weft_image image, bool is_wanted)
{
    return image.pixels && is_wanted ? weft_json_image(image) : json_null();
}

void weft_result_add_picture(weft_engine engine, const char *name, const weft_image_check *images,
                             const char *verdict)
{
    if (!running || !running->suite->report)
        return;
    const bool differs = !images->comparison.matches || images->comparison.greatest;
    json_t *picture = json_pack(
        "{so ss si so so so so}", "name", weft_json_text(name), "verdict", verdict, "greatest",
        images->comparison.greatest, "expected", shown_image(images->expected.image, true),
        "actual", shown_image(images->actual.image, differs), "diff",
        shown_image(images->diff, differs), "attribution",
        weft_json_attribution(weft_id_slot(engine.id)->scene, &images->attribution));
    running->lacks_memory |= json_array_append_new(running->pictures, picture) != 0;
}

bool weft_result_add_update(const weft_rendering *rendering, const char *path)
{
    weft_pending_reference update = {.path = weft_copy_text(path)};
    weft_rendering_encode(&update.png, rendering);
    if (update.path && !update.png.failed && weft_array_push(running->updates, update))
        return running->is_outdated = true;
    weft_free(update.path);
    weft_string_free(&update.png);
    return false;
}
