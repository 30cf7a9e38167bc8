/* Checks a frame against a reference image, and saves or removes the images of a failure. */
#include "render_tests.h"

#include "engine/base/failure.h"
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

/* Errors are ignored here, and reported when the file is saved. */
static void make_folders_for(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        weft_disk_make_folder(path);
        *slash = '/';
    }
}

/* Saves the image or, if it has no pixels, removes the file. */
static void save_or_remove(weft_image image, const weft_reference_desc *reference,
                           const char *suffix, weft_string_builder *message)
{
    char *path = failure_path(reference, suffix);
    if (path && image.pixels) {
        make_folders_for(path);
        weft_string_printf(message,
                           weft_image_save(image, path) ? "\n  see " : "\n  could not save ");
        weft_string_append_name(message, path);
    } else if (path) {
        (void)remove(path);
    }
    weft_free(path);
}

void weft_image_check_save(const weft_image_check *images, const weft_reference_desc *reference,
                           weft_string_builder *message)
{
    save_or_remove(images->actual, reference, ".actual.png", message);
    save_or_remove(images->diff, reference, ".diff.png", message);
}

void weft_remove_failure_images(const weft_reference_desc *reference)
{
    weft_image_check_save(&(weft_image_check){0}, reference, NULL);
}

bool weft_image_check_run(weft_image_check *images, weft_engine engine,
                          const weft_reference_desc *reference)
{
    images->actual = weft_renderer_read_pixels(engine);
    if (!images->actual.pixels)
        return false;
    /* A reference that is missing or unreadable is reported later, as a failed check. */
    weft_mute_failures(true);
    images->expected = weft_image_load(reference->path);
    weft_mute_failures(false);
    if (images->expected.pixels)
        return weft_image_check_compare(images, reference->tolerance);
    return weft_last_error().code != WEFT_ERROR_MEMORY ||
           weft_fail(WEFT_ERROR_MEMORY, "%s: out of memory while reading the reference",
                     reference->path);
}

bool weft_image_check_report(const weft_image_check *images, weft_engine engine,
                             const weft_reference_desc *reference)
{
    if (images->comparison.matches) {
        weft_remove_failure_images(reference);
        return true;
    }
    weft_string_builder message = {0};
    weft_string_append_name(&message, reference->path);
    weft_string_printf(&message, ": ");
    if (images->expected.pixels)
        weft_image_check_describe(&message, images, reference->tolerance);
    else
        weft_string_printf(
            &message, "the reference %s; if the actual image is right, run with --update",
            weft_file_exists(NULL, reference->path) ? "is not a readable image" : "is missing");
    weft_image_check_save(images, reference, &message);
    return weft_fail_check(engine, &message);
}

static bool update_reference(const weft_image_check *images, const weft_reference_desc *reference)
{
    bool ok = weft_image_save(images->actual, reference->path);
    if (ok)
        weft_remove_failure_images(reference);
    return ok;
}

bool weft_test_image(weft_engine engine, const weft_reference_desc *desc)
{
    weft_reference_desc resolved = desc ? *desc : (weft_reference_desc){0};
    if (!resolved.path)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a reference needs a path");
    char *normalized = weft_path_normalize(resolved.path);
    resolved.path = normalized;
    if (normalized && resolved.update)
        make_folders_for(normalized);
    weft_image_check images = {0};
    bool ok = normalized && weft_check_tolerance(resolved.tolerance) &&
              weft_image_check_run(&images, engine, &resolved) &&
              (resolved.update && !images.comparison.matches
                   ? update_reference(&images, &resolved)
                   : weft_image_check_report(&images, engine, &resolved));
    weft_image_check_free(&images);
    weft_free(normalized);
    return ok;
}
