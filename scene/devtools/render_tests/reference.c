/* Checks a frame against a reference image, and saves or removes the images of a failure. */
#include "render_tests.h"

#include "engine/io/file.h"
#include "engine/io/path.h"
#include "engine/platform/disk.h"

#include <stdio.h>
#include <string.h>

/* What a suite keeps of a reference's path under its folder for failures, so that two references of
 * one name do not collide. */
static const char *path_in_suite(const weft_suite_desc *suite, const char *path)
{
    const size_t length = suite->folder ? strlen(suite->folder) : 0;
    if (length && strncmp(path, suite->folder, length) == 0 && path[length] == '/')
        return path + length + 1;
    return weft_path_is_absolute(path) || strncmp(path, "../", 3) == 0 ? weft_path_name(path)
                                                                       : path;
}

/* The reference's path with `suffix` in place of ".png", in the folder for failures. The caller
 * frees it. */
static char *failure_path(const weft_reference_desc *reference, const char *suffix)
{
    const weft_running_test *test = weft_get_running_test();
    weft_string_builder path = {0};
    if (reference->failures && *reference->failures)
        weft_string_printf(&path, "%s/%s", reference->failures, weft_path_name(reference->path));
    else if (test && test->suite->failures && *test->suite->failures)
        weft_string_printf(&path, "%s/%s", test->suite->failures,
                           path_in_suite(test->suite, reference->path));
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
    if (!is_scene || (is_loaded && !images->comparison.greatest && !reference->update))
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

static void apply_suite(weft_reference_desc *desc)
{
    const weft_suite_desc *suite = weft_get_running_test()->suite;
    desc->tolerance = weft_looser_tolerance(desc->tolerance, suite->tolerance);
    desc->update |= suite->update;
}

/* A portable update also gives a tolerance map to a reference that has the same pixels and none. */
static bool is_current(const weft_image_check *images, const weft_reference_desc *reference)
{
    return images->comparison.matches &&
           !(reference->update && reference->tolerance.portable && !images->comparison.greatest &&
             images->actual.tolerance_map && !images->expected.tolerance_map);
}

bool weft_test_image(weft_engine engine, const weft_reference_desc *desc)
{
    if (!desc || !desc->path)
        return weft_conclude_check(weft_fail(WEFT_ERROR_ARGUMENT, "a reference needs a path"));
    char *path = weft_check_tolerance(desc->tolerance) ? weft_path_normalize(desc->path) : NULL;
    weft_reference_desc resolved = *desc;
    resolved.path = path;
    if (weft_get_running_test())
        apply_suite(&resolved);
    weft_image_check images = {0};
    bool ok = path && run_check(&images, engine, &resolved);
    if (ok) {
        const bool matches = is_current(&images, &resolved);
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
    return weft_conclude_check(ok);
}
