/* Checks a frame against a reference image, and saves or removes the images of a failure. */
#include "render_tests.h"

#include "engine/io/file.h"
#include "engine/io/path.h"
#include "engine/platform/disk.h"

#include <stdio.h>
#include <string.h>

/* The reference's path with `suffix` in place of ".png", in the folder for failures. The caller
 * frees it. */
static char *failure_path(const weft_reference_desc *reference, const char *suffix)
{
    weft_string_builder path = {0};
    if (reference->failures && *reference->failures)
        weft_string_printf(&path, "%s/%s", reference->failures, weft_path_name(reference->path));
    else
        weft_string_printf(&path, "%s", reference->path);
    char *normalized = path.failed ? NULL : weft_path_normalize(weft_string_text(&path));
    char *result = normalized ? weft_path_with_extension(normalized, suffix) : NULL;
    weft_free(normalized);
    weft_string_free(&path);
    return result;
}

bool weft_reference_save(const weft_string_builder *png, char *path)
{
    /* An error here is reported when the file is saved. */
    for (char *slash = path; (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        weft_disk_make_folder(path);
        *slash = '/';
    }
    return weft_string_save(png, path);
}

/* Saves the file or, if it is empty, removes it. Frees `png`. */
static void save_or_remove(weft_string_builder *png, const weft_reference_desc *reference,
                           const char *suffix, weft_string_builder *message)
{
    char *path = failure_path(reference, suffix);
    if (path && (png->bytes.count || png->failed)) {
        weft_string_printf(message,
                           weft_reference_save(png, path) ? "\n  see " : "\n  could not save ");
        weft_string_append_name(message, path);
    } else if (path) {
        (void)remove(path);
    }
    weft_free(path);
    weft_string_free(png);
}

void weft_image_check_save(const weft_image_check *images, const weft_reference_desc *reference,
                           weft_string_builder *message)
{
    weft_string_builder png = {0};
    if (images->actual.image.pixels)
        weft_rendering_encode(&png, &images->actual);
    save_or_remove(&png, reference, ".actual.png", message);
    if (images->diff.pixels)
        weft_string_append_png(&png, images->diff);
    save_or_remove(&png, reference, ".diff.png", message);
}

static void remove_failure_images(const weft_reference_desc *reference)
{
    weft_image_check_save(&(weft_image_check){0}, reference, NULL);
}

/* Compares the last frame with the reference, which may be missing. Returns false only if an error
 * kept it from trying. */
static bool run_check(weft_image_check *images, weft_engine engine,
                      const weft_reference_desc *reference)
{
    /* A game's frame is measured even if it matches, so that it is drawn as often on every driver.
     */
    const weft_running_test *test = weft_get_running_test();
    const bool is_scene = test && test->is_scene;
    if (!weft_rendering_take(&images->actual, engine, reference->tolerance.portable && !is_scene))
        return false;
    /* A reference that is missing or unreadable is reported later, as a failed check. */
    weft_mute_failures(true);
    bool is_loaded = weft_rendering_load(&images->expected, reference->path);
    weft_mute_failures(false);
    if (!is_loaded && weft_last_error().code == WEFT_ERROR_MEMORY)
        return weft_fail(WEFT_ERROR_MEMORY, "%s: out of memory while reading the reference",
                         reference->path);
    if (is_loaded && !weft_image_check_compare(images, reference->tolerance))
        return false;
    if (!is_scene || (is_loaded && !images->comparison.greatest))
        return true;
    return weft_rendering_take(&images->actual, engine, true) &&
           (!is_loaded || weft_image_check_compare(images, reference->tolerance));
}

static void describe_drivers(weft_string_builder *message, const weft_image_check *images,
                             weft_tolerance tolerance)
{
    weft_string_printf(message, "\n  driver: %s", images->actual.driver);
    if (!*images->expected.driver || strcmp(images->expected.driver, images->actual.driver) == 0)
        return;
    weft_string_printf(message, "\n  the reference was made on another driver: ");
    weft_string_append_name(message, images->expected.driver);
    if (!tolerance.portable)
        weft_string_printf(message, "\n  --portable, or .portable in C, allows for that");
}

static bool report_mismatch(weft_image_check *images, weft_engine engine,
                            const weft_reference_desc *reference)
{
    weft_string_builder message = {0};
    weft_string_append_name(&message, reference->path);
    weft_string_printf(&message, ": ");
    if (images->expected.image.pixels) {
        weft_image_check_describe(&message, images, reference->tolerance);
        weft_blame_wrong_pixels(&message, engine, images);
    } else {
        weft_string_printf(
            &message, "the reference %s; if the actual image is right, run with --update",
            weft_file_exists(NULL, reference->path) ? "is not a readable image" : "is missing");
    }
    weft_image_check_save(images, reference, &message);
    describe_drivers(&message, images, reference->tolerance);
    return weft_fail_check(&message);
}

static bool update_reference(const weft_rendering *rendering, char *path)
{
    if (weft_get_running_test())
        return weft_result_add_update(rendering, path);
    weft_string_builder png = {0};
    weft_rendering_encode(&png, rendering);
    bool ok = weft_reference_save(&png, path);
    weft_string_free(&png);
    return ok;
}

static weft_reference_desc with_suite_settings(weft_reference_desc desc)
{
    const weft_running_test *test = weft_get_running_test();
    if (test) {
        desc.tolerance = weft_looser_tolerance(desc.tolerance, test->suite->tolerance);
        desc.failures = desc.failures ? desc.failures : test->suite->failures;
        desc.update |= test->suite->update;
    }
    return desc;
}

bool weft_test_image(weft_engine engine, const weft_reference_desc *desc)
{
    if (!desc || !desc->path)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a reference needs a path");
    weft_reference_desc resolved = with_suite_settings(*desc);
    char *path = weft_check_tolerance(desc->tolerance) ? weft_path_normalize(desc->path) : NULL;
    resolved.path = path;
    weft_image_check images = {0};
    bool ok = path && run_check(&images, engine, &resolved);
    if (ok) {
        const bool matches = images.comparison.matches;
        ok = matches || (resolved.update ? update_reference(&images.actual, path)
                                         : report_mismatch(&images, engine, &resolved));
        weft_result_add_picture(engine, path, &images,
                                !ok       ? "failed"
                                : matches ? "passed"
                                          : "outdated");
    }
    if (ok)
        remove_failure_images(&resolved);
    weft_image_check_free(&images);
    weft_free(path);
    return ok;
}
