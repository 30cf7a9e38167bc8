/* What the checks and the runner of scene tests share. */
#ifndef SCENE_DEVTOOLS_RENDER_TESTS_EVIDENCE_H
#define SCENE_DEVTOOLS_RENDER_TESTS_EVIDENCE_H

#include "engine/io/string_builder.h"

#include <weft/test.h>

/* The images behind a verdict. It owns them, and any may be absent. */
typedef struct weft_evidence {
    weft_image expected, actual, diff;
    weft_comparison comparison;
} weft_evidence;

/* compare.c */

int weft_color_distance(weft_color a, weft_color b);
bool weft_check_tolerance(weft_tolerance tolerance);

/* Compares its two images. False only if that could not be done. */
bool weft_evidence_weigh(weft_evidence *evidence, weft_tolerance tolerance);

/* Says how the images differ, and where first. */
void weft_evidence_describe(weft_string_builder *text, const weft_evidence *evidence,
                            weft_tolerance tolerance);
void weft_evidence_free(weft_evidence *evidence);

/* reference.c */

/* Compares the last frame with the reference, which may be missing. False after a report. */
bool weft_evidence_gather(weft_evidence *evidence, weft_engine engine,
                          const weft_reference_desc *reference);

/* Saves the actual image and the diff, and adds to `message` where they are. */
void weft_evidence_leave(const weft_evidence *evidence, const weft_reference_desc *reference,
                         weft_string_builder *message);

/* Removes what an earlier failure left. */
void weft_evidence_remove(const weft_reference_desc *reference);

/* Reports a mismatch and leaves its images, or else removes the old ones. */
bool weft_evidence_judge(const weft_evidence *evidence, weft_engine engine,
                         const weft_reference_desc *reference);

/* checks.c */

/* Reports the message, with the driver's name, and frees it. Is false. */
bool weft_fail_check(weft_engine engine, weft_string_builder *message);

/* On a breach, `evidence` has the two frames that differ; they are saved if `reference` is set. */
bool weft_check_law(weft_engine engine, const weft_reference_desc *reference,
                    weft_evidence *evidence);

/* discovery.c */

typedef WEFT_ARRAY(char *) weft_paths;

/* The scene files in and below `folder`, relative to it and sorted. The caller frees each. */
bool weft_find_scenes(const char *folder, weft_paths *found);

#define WEFT_SCENE_ENDING ".scene.json"

/* junit.c: `tests` is the array that the HTML report shows. */
bool weft_save_junit(const char *path, const char *suite, const json_t *tests);

#endif
