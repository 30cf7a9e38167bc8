/* Render tests, for any test framework; docs/render-tests.md is the guide. A check that does not
 * hold is false, and reports WEFT_ERROR_CHECK with what was wrong and on which driver. */
#ifndef WEFT_TEST_H
#define WEFT_TEST_H

#include <weft/weft.h>

typedef struct weft_test_desc {
    const char *scene; /* a file to load */
    int width, height; /* default: the file's size, else 640 x 360 */
    uint64_t seed;     /* of weft_director_random() */
    bool gles;
} weft_test_desc;

/* A headless engine that validates its draws. Free it with weft_engine_destroy(). */
WEFT_API weft_engine weft_test_create(const weft_test_desc *desc);

/* Updates by `seconds` in equal steps of at most 1/60 s, or past a minute in 3,600 longer ones, and
 * draws nothing. Any engine will do. */
WEFT_API bool weft_test_wait(weft_engine engine, double seconds);

/* The same, and then draws one frame; for 0 seconds, after one update of no length. The checks
 * below look at the last frame drawn. */
WEFT_API bool weft_test_step(weft_engine engine, double seconds);

/* A pixel is wrong if a channel is off by more than `channel`, and `pixels` of them may be. All
 * zeros demands the same bytes, but for the colour of what is wholly transparent. Beyond that,
 * channels are measured premultiplied: as far as they show. */
typedef struct weft_tolerance {
    int channel, pixels;
} weft_tolerance;

/* (x, y) counts pixels of the frame, not design units. */
WEFT_API bool weft_test_pixel(weft_engine engine, int x, int y, weft_color expected,
                              int channel_tolerance);

/* At most this many of each. Pass SIZE_MAX for no limit. */
WEFT_API bool weft_test_budget(weft_engine engine, size_t draws, size_t uploaded_bytes);

typedef struct weft_reference_desc {
    const char *path; /* of the reference, X.png */
    weft_tolerance tolerance;
    const char *failures; /* the folder for X.actual.png and X.diff.png; default beside X.png */
    bool update;          /* makes the frame the reference, unless it passes already */
} weft_reference_desc;

/* A missing reference fails. A failure leaves the actual image and a diff; a pass removes them. */
WEFT_API bool weft_test_image(weft_engine engine, const weft_reference_desc *desc);

/* Draws the scene again at every batching level, with no update, and demands the same bytes. Check
 * a budget first: these frames replace the record. */
WEFT_API bool weft_test_law(weft_engine engine);

typedef struct weft_comparison {
    bool matches;
    int wrong_pixels;
    int greatest;         /* difference in any channel */
    int first_x, first_y; /* of the first wrong pixel, by rows */
} weft_comparison;

/* Reports only bad arguments. Images of two sizes never match. If `diff` is not NULL it receives a
 * faded copy with wrong pixels in red and tolerated ones in yellow, which the caller destroys. */
WEFT_API weft_comparison weft_image_compare(weft_image expected, weft_image actual,
                                            weft_tolerance tolerance, weft_image *diff);

/* Valid during the call that it is passed to. It may gain fields at its end. */
typedef struct weft_test_result {
    const char *name;     /* the scene's path within the folder, without ".scene.json" */
    size_t number, total; /* it is the number'th to run, from 1 */
    bool passed;
    bool outdated;       /* when updating: its reference is missing or differs */
    const char *message; /* what failed, a line to each check; else "" */
} weft_test_result;

typedef struct weft_suite_desc {
    const char *folder;
    const char *only;         /* runs just the tests whose names hold this text */
    uint32_t shuffle;         /* a seed for their order; by default they run by name */
    weft_tolerance tolerance; /* where it is looser than a file's own */
    const char *failures; /* the folder for actual images and diffs; default beside each scene */
    const char *report;   /* where to save an HTML report */
    const char *junit;    /* where to save JUnit XML */
    bool update;          /* saves the outdated references, if every test passes otherwise */
    bool gles;
    void (*on_result)(const weft_test_result *result, void *context);
    void *context;
} weft_suite_desc;

/* What `weft test` does: checks each X.scene.json in and below a folder against X.png, its budget
 * and the law, all in one GL context. A folder with no tests fails. */
WEFT_API bool weft_test_scenes(const weft_suite_desc *desc);

#endif
