/* Checking a frame against a reference image, and the files that a failure leaves. */
#include "evidence.h"

#include "engine/base/failure.h"
#include "engine/io/file.h"
#include "engine/io/path.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* X.png becomes X and `ending`, in the folder for failures. The caller frees it. */
static char *failure_path(const weft_reference_desc *reference, const char *ending)
{
    weft_string_builder path = {0};
    if (reference->failures && *reference->failures)
        weft_string_printf(&path, "%s/%s", reference->failures, weft_path_name(reference->path));
    else
        weft_string_printf(&path, "%s", reference->path);
    char *clean = path.failed ? NULL : weft_path_normalize(weft_string_text(&path));
    char *result = clean ? weft_path_with_extension(clean, ending) : NULL;
    weft_free(clean);
    weft_string_free(&path);
    return result;
}

/* A folder that cannot be made shows when its file is saved. */
static void make_folders_for(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        (void)mkdir(path, 0777);
        *slash = '/';
    }
}

/* Saves the image, or with none removes the file. */
static void leave_image(weft_image image, const weft_reference_desc *reference, const char *ending,
                        weft_string_builder *message)
{
    char *path = failure_path(reference, ending);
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

void weft_evidence_leave(const weft_evidence *evidence, const weft_reference_desc *reference,
                         weft_string_builder *message)
{
    leave_image(evidence->actual, reference, ".actual.png", message);
    leave_image(evidence->diff, reference, ".diff.png", message);
}

void weft_evidence_remove(const weft_reference_desc *reference)
{
    weft_evidence_leave(&(weft_evidence){0}, reference, NULL);
}

bool weft_evidence_gather(weft_evidence *evidence, weft_engine engine,
                          const weft_reference_desc *reference)
{
    evidence->actual = weft_renderer_read_pixels(engine);
    if (!evidence->actual.pixels)
        return false;
    /* The verdict reports a reference that is missing or unreadable. */
    weft_mute_failures(true);
    evidence->expected = weft_image_load(reference->path);
    weft_mute_failures(false);
    if (evidence->expected.pixels)
        return weft_evidence_weigh(evidence, reference->tolerance);
    return weft_last_error().code != WEFT_ERROR_MEMORY ||
           weft_fail(WEFT_ERROR_MEMORY, "%s: out of memory while reading the reference",
                     reference->path);
}

bool weft_evidence_judge(const weft_evidence *evidence, weft_engine engine,
                         const weft_reference_desc *reference)
{
    if (evidence->comparison.matches) {
        weft_evidence_remove(reference);
        return true;
    }
    weft_string_builder message = {0};
    weft_string_append_name(&message, reference->path);
    weft_string_printf(&message, ": ");
    if (evidence->expected.pixels)
        weft_evidence_describe(&message, evidence, reference->tolerance);
    else
        weft_string_printf(
            &message, "the reference %s; if the actual image is right, run with --update",
            weft_file_exists(NULL, reference->path) ? "is not a readable image" : "is missing");
    weft_evidence_leave(evidence, reference, &message);
    return weft_fail_check(engine, &message);
}

static bool update(const weft_evidence *evidence, const weft_reference_desc *reference)
{
    bool ok = weft_image_save(evidence->actual, reference->path);
    if (ok)
        weft_evidence_remove(reference);
    return ok;
}

bool weft_test_image(weft_engine engine, const weft_reference_desc *desc)
{
    weft_reference_desc whole = desc ? *desc : (weft_reference_desc){0};
    if (!whole.path)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a reference needs a path");
    char *clean = weft_path_normalize(whole.path);
    whole.path = clean;
    if (clean && whole.update)
        make_folders_for(clean);
    weft_evidence evidence = {0};
    bool ok = clean && weft_check_tolerance(whole.tolerance) &&
              weft_evidence_gather(&evidence, engine, &whole) &&
              (whole.update && !evidence.comparison.matches
                   ? update(&evidence, &whole)
                   : weft_evidence_judge(&evidence, engine, &whole));
    weft_evidence_free(&evidence);
    weft_free(clean);
    return ok;
}
