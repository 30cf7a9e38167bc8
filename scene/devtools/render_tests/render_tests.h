/* Render tests. A check reads the last frame back and compares it with an expected pixel, a
 * reference image, or the same frame at another batching level. That every level gives the same
 * pixels is the batching law. A failed check is reported as WEFT_ERROR_CHECK, and an image check
 * also saves the actual image and a diff. suite.c runs these checks on a folder of scene files, and
 * writes HTML and JUnit reports. */
#ifndef SCENE_DEVTOOLS_RENDER_TESTS_RENDER_TESTS_H
#define SCENE_DEVTOOLS_RENDER_TESTS_RENDER_TESTS_H

#include "engine/io/string_builder.h"

#include <weft/test.h>

/* The images of one comparison, and its result. It owns the images, and any may be absent. */
typedef struct weft_image_check {
    weft_image expected, actual, diff;
    weft_comparison comparison;
} weft_image_check;

/* compare.c */

int weft_color_distance(weft_color a, weft_color b);
bool weft_check_tolerance(weft_tolerance tolerance);

/* Compares the expected and the actual image. Returns false only if they could not be compared. */
bool weft_image_check_compare(weft_image_check *images, weft_tolerance tolerance);

/* Writes how the images differ, and where they first do. */
void weft_image_check_describe(weft_string_builder *text, const weft_image_check *images,
                               weft_tolerance tolerance);
void weft_image_check_free(weft_image_check *images);

/* reference.c */

/* Compares the last frame with the reference, which may be missing. Returns false only if an error
 * kept it from trying. */
bool weft_image_check_run(weft_image_check *images, weft_engine engine,
                          const weft_reference_desc *reference);

/* Saves the actual image and the diff, and appends their paths to `message`. */
void weft_image_check_save(const weft_image_check *images, const weft_reference_desc *reference,
                           weft_string_builder *message);

/* Removes the images that an earlier failure saved. */
void weft_remove_failure_images(const weft_reference_desc *reference);

/* On a mismatch, reports it, saves its images and returns false. On a match, removes old ones. */
bool weft_image_check_report(const weft_image_check *images, weft_engine engine,
                             const weft_reference_desc *reference);

/* checks.c */

/* Reports the message with the driver's name, frees it, and returns false. */
bool weft_fail_check(weft_engine engine, weft_string_builder *message);

/* If the law is broken, `images` gets the two frames that differ. They are saved if `reference` is
 * not NULL. */
bool weft_check_law(weft_engine engine, const weft_reference_desc *reference,
                    weft_image_check *images);

/* junit.c: `tests` is the array that the HTML report shows. */
bool weft_save_junit(const char *path, const char *suite, const json_t *tests);

#endif
