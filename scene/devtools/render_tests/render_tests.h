/* Render tests. A check reads the last frame back and compares it with an expected pixel, a
 * reference image, or the same frame at another batching level. That every level gives the same
 * pixels is the batching law. A failed check is reported as WEFT_ERROR_CHECK. An image check also
 * names the nodes that drew the wrong pixels, and saves the actual image and a diff.
 *
 * suite.c runs scene files and the user's cases as tests. While one runs, every check adds its
 * outcome to that test, and takes the suite's settings. The results become TAP, an HTML report and
 * JUnit XML.
 *
 * A portable comparison needs to know how far another rasteriser could change each pixel. Weft
 * measures that by drawing the frame again with its vertices and its blends jittered as far as
 * GL allows one to err. The result is the frame's tolerance map, which a reference keeps in its PNG
 * file. */
#ifndef SCENE_DEVTOOLS_RENDER_TESTS_RENDER_TESTS_H
#define SCENE_DEVTOOLS_RENDER_TESTS_RENDER_TESTS_H

#include "scene/devtools/inspector/inspector.h"
#include "scene/director/budget.h"

#include <weft/test.h>

/* How far another driver could lower and raise each premultiplied channel of a pixel. */
typedef struct weft_pixel_tolerance {
    uint8_t below[4], above[4];
} weft_pixel_tolerance;

/* A frame, with what is known of how it was drawn. It owns its parts, and any may be absent. */
typedef struct weft_rendering {
    weft_image image;
    weft_pixel_tolerance *tolerance_map;
    char driver[256];
} weft_rendering;

/* The images of one comparison, and its result. */
typedef struct weft_image_check {
    weft_rendering expected, actual;
    weft_image diff;
    weft_comparison comparison;
    weft_attribution attribution; /* of the actual image, once it has failed */
} weft_image_check;

/* rendering.c */

/* Reads the last frame, and with `measures` also its tolerance map, where that can be had. */
bool weft_rendering_take(weft_rendering *rendering, weft_engine engine, bool measures);

bool weft_rendering_decode(weft_rendering *rendering, const void *bytes, size_t size);
bool weft_rendering_load(weft_rendering *rendering, const char *path);
void weft_rendering_encode(weft_string_builder *png, const weft_rendering *rendering);
bool weft_rendering_save(const weft_rendering *rendering, const char *path);
void weft_rendering_free(weft_rendering *rendering);

/* measure.c. These draw the last frame again. They find nothing if that cannot be done, or if the
 * frame is then not the image that was read before. They return false only after a report. */

bool weft_tolerance_map_measure(weft_rendering *rendering, weft_engine engine);

/* `image` may have no pixels. */
bool weft_attribution_measure(weft_attribution *attribution, weft_engine engine, weft_image image);

/* portable.c */

/* Whether two conforming rasterisers could give these two values at (x, y). The images have one
 * size. */
bool weft_is_portable_difference(const weft_rendering *a, const weft_rendering *b, int x, int y,
                                 int channel_tolerance);

/* compare.c */

static inline bool weft_is_same_size(weft_image a, weft_image b)
{
    return a.width == b.width && a.height == b.height;
}

/* The premultiplied channels of `to`, less those of `from`. */
void weft_color_difference(weft_color from, weft_color to, int difference[4]);

#define WEFT_WRONG_COLOR ((weft_color){255, 0, 0, 255}) /* in a diff */

int weft_color_distance(weft_color a, weft_color b);
bool weft_check_tolerance(weft_tolerance tolerance);
weft_tolerance weft_looser_tolerance(weft_tolerance a, weft_tolerance b);

/* Compares the expected and the actual image. Returns false only if they could not be compared. */
bool weft_image_check_compare(weft_image_check *images, weft_tolerance tolerance);

/* Writes how the images differ, and where they first do. */
void weft_image_check_describe(weft_string_builder *text, const weft_image_check *images,
                               weft_tolerance tolerance);
void weft_image_check_free(weft_image_check *images);

/* blame.c. Each writes a line that names nodes, or nothing if the attribution is incomplete. */

/* Measures the check's attribution first. */
void weft_blame_wrong_pixels(weft_string_builder *text, weft_engine engine,
                             weft_image_check *images);
void weft_blame_pixel(weft_string_builder *text, weft_engine engine, weft_image frame, int x,
                      int y);
void weft_blame_fill(weft_string_builder *text, const weft_scene *scene,
                     const weft_attribution *attribution);

/* The nodes of every pixel, for the HTML report, or JSON's null. */
json_t *weft_json_attribution(const weft_scene *scene, const weft_attribution *attribution);

/* reference.c */

/* Saves the actual image and the diff, and appends their paths to `message`. */
void weft_image_check_save(const weft_image_check *images, const weft_reference_desc *reference,
                           weft_string_builder *message);

/* Makes the folders that the file needs, and saves it. */
bool weft_reference_save(const weft_string_builder *png, char *path);

/* checks.c */

/* Reports the message, frees it, and returns false. */
bool weft_fail_check(weft_string_builder *message);

/* If the law is broken, the two frames that differ are saved, unless `reference` is NULL. */
bool weft_check_law(weft_engine engine, const weft_reference_desc *reference);

/* budgets.c */

/* Checks every limit, even once one has failed. */
bool weft_check_budget(weft_engine engine, const weft_budget *budget);

/* scene_tests.c */

typedef WEFT_ARRAY(char *) weft_path_list;

/* The scene files in and below `folder`, relative to it and sorted. It skips hidden names, and
 * links to folders. The caller frees each path. */
bool weft_find_scene_tests(const char *folder, weft_path_list *found);

/* The length of such a path without its suffix. */
size_t weft_scene_test_stem(const char *file);

/* Resets the engine, and runs the test of one such file in it. */
bool weft_run_scene_test(weft_engine engine, const weft_suite_desc *suite, const char *file);

/* results.c. While no test is running, these do nothing. */

typedef struct weft_pending_reference {
    char *path;
    weft_string_builder png;
} weft_pending_reference;

/* Updated references, which are saved only if the whole run passes. */
typedef WEFT_ARRAY(weft_pending_reference) weft_pending_references;

typedef struct weft_running_test {
    const weft_suite_desc *suite;
    weft_pending_references *updates;
    bool is_scene; /* so drawing it again runs none of the user's code */

    weft_string_builder message; /* of the checks that have failed */
    json_t *pictures;            /* for the HTML report */
    uint32_t noted_failures;     /* weft_failure_count() when that last grew */
    bool has_failed, is_outdated, lacks_memory;
} weft_running_test;

/* NULL ends the test. */
void weft_set_running_test(weft_running_test *test);
const weft_running_test *weft_get_running_test(void);

/* Every check returns through this. If it has failed, so has the test, with the last error. */
bool weft_conclude_check(bool passed);

void weft_result_add_failure(const char *message);
void weft_result_add_picture(weft_engine engine, const char *name, const weft_image_check *images,
                             const char *verdict);
bool weft_result_add_update(const weft_rendering *rendering, const char *path);

/* junit.c: `tests` is the array that the HTML report shows. */
bool weft_save_junit(const char *path, const char *suite, const json_t *tests);

#endif
