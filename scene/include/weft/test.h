/* Render tests, for any test framework; docs/render-tests.md is the guide. A check that fails
 * returns false, and reports WEFT_ERROR_CHECK with what was wrong.
 *
 * Some checks draw the scene again, with no update: a portable one, one of overdraw, and one that
 * has failed, to name the nodes at fault. The frame's statistics stay as they were. */
#ifndef WEFT_TEST_H
#define WEFT_TEST_H

#include <weft/weft.h>

typedef struct weft_test_desc {
    const char *scene; /* a file to load */
    int width, height; /* default: the file's size, else 640 x 360 */
    uint64_t seed;     /* of weft_director_random() */
    bool gles;
    bool hardware; /* draws on the GPU, in place of Mesa's software device */
} weft_test_desc;

/* A headless engine that validates its draws. Free it with weft_engine_destroy(). */
WEFT_API weft_engine weft_test_create(const weft_test_desc *desc);

/* Advances time by `seconds` and draws nothing. The steps are equal and at most 1/60 s, except that
 * a wait of over a minute takes 3,600 longer ones. It works with any engine. */
WEFT_API bool weft_test_wait(weft_engine engine, double seconds);

/* Waits likewise, and then draws one frame. For 0 seconds it runs one update of zero length first.
 * The checks below look at the last frame drawn. */
WEFT_API bool weft_test_step(weft_engine engine, double seconds);

/* A pixel is wrong if a channel differs by more than `channel`, and up to `pixels` pixels may be
 * wrong. All zeros demands identical bytes, except for the colour of fully transparent pixels.
 * Larger differences are measured premultiplied, so they count only as far as they are visible. */
typedef struct weft_tolerance {
    int channel, pixels;
    /* Also accepts what may differ between conforming drivers: rounding, and the pixels that an
     * edge passes within 1/16 pixel of. */
    bool portable;
} weft_tolerance;

/* Checks a condition, and on failure names it and its line. */
#define WEFT_EXPECT(condition) weft_test_expect(condition, #condition, __FILE__, __LINE__)
WEFT_API bool weft_test_expect(bool holds, const char *condition, const char *file, int line);

/* Checks one pixel. (x, y) is in pixels of the frame, not design units. */
WEFT_API bool weft_test_pixel(weft_engine engine, int x, int y, weft_color expected,
                              int channel_tolerance);

/* Checks that the frame took at most this many draws and uploaded bytes. SIZE_MAX is no limit. */
WEFT_API bool weft_test_budget(weft_engine engine, size_t draws, size_t uploaded_bytes);

/* Checks how many times over the frame's triangles fill the screen. Transparent texels count, and
 * so does what is drawn into textures, as if no layer node kept its image. */
WEFT_API bool weft_test_overdraw(weft_engine engine, float limit);

/* Checks the GPU memory of all textures: the atlas, those outside it, and render targets. */
WEFT_API bool weft_test_texture_memory(weft_engine engine, size_t bytes);

typedef struct weft_reference_desc {
    const char *path; /* of the reference, X.png */
    weft_tolerance tolerance;
    const char *failures; /* the folder for X.actual.png and X.diff.png; default beside X.png */
    bool update;          /* makes the frame the reference, unless it passes already */
} weft_reference_desc;

/* Compares the frame with a reference image; a missing reference fails. A failure saves the actual
 * image and a diff, and a pass removes them. */
WEFT_API bool weft_test_image(weft_engine engine, const weft_reference_desc *desc);

/* Saves the frame as a PNG that also holds the driver's name, and what a portable comparison needs.
 */
WEFT_API bool weft_test_save(weft_engine engine, const char *path);

/* Plays the recording of weft_replay_play() to its end. At each of its checkpoints, checks the
 * budget, and the image X.NAME.png. X is the path in `desc`, or else the recording's, without its
 * extension. A recording with no checkpoints fails. */
WEFT_API bool weft_test_replay(weft_engine engine, const weft_reference_desc *desc);

/* Draws the scene again at every batching level, with no update, and demands identical bytes. Check
 * any budget first, since these frames replace the statistics. */
WEFT_API bool weft_test_law(weft_engine engine);

typedef struct weft_comparison {
    bool matches;
    int wrong_pixels;
    int greatest;         /* difference in any channel; of a wrong pixel, if there is one */
    int first_x, first_y; /* of the first wrong pixel, by rows */
} weft_comparison;

/* Compares two images, and reports an error only for bad arguments. Images of different sizes never
 * match. If `diff` is not NULL, it receives a faded copy with wrong pixels in red and tolerated
 * ones in yellow, which the caller destroys. */
WEFT_API weft_comparison weft_image_compare(weft_image expected, weft_image actual,
                                            weft_tolerance tolerance, weft_image *diff);

/* The same for two files. A portable comparison is surer if Weft saved either as a reference. The
 * diff has no pixels if one cannot be read. */
WEFT_API weft_comparison weft_image_compare_files(const char *expected, const char *actual,
                                                  weft_tolerance tolerance, weft_image *diff);

/* A test in C. It is given a new engine, and fails if it returns false or any of its checks does.
 */
typedef struct weft_test_case {
    const char *name;
    bool (*run)(weft_engine engine);
} weft_test_case;

/* Valid during the call that it is passed to. It may gain fields at its end. */
typedef struct weft_test_result {
    const char *name;     /* the case's, or the scene's path in the folder, less ".scene.json" */
    size_t number, total; /* its position in the run, from 1, and the number of tests */
    bool passed;
    bool outdated;       /* when updating: a reference is missing or differs */
    const char *message; /* of each check that failed, or "" */
} weft_test_result;

typedef struct weft_suite_desc {
    const char *folder;
    const char *only;         /* runs only the tests whose names contain this text */
    uint32_t shuffle;         /* a seed for their order; by default they run by name */
    weft_tolerance tolerance; /* applies where it is looser than a test's own */
    const char
        *failures;      /* the folder for actual images and diffs; default beside each reference */
    const char *report; /* where to save an HTML report */
    const char *junit;  /* where to save JUnit XML */
    bool update;        /* saves the outdated references, if every test passes otherwise */
    bool gles;
    void (*on_result)(const weft_test_result *result, void *context);
    void *context;

    const weft_test_case *cases; /* ends with one that has no name */
    weft_test_desc engine;       /* of each case; `hardware` applies to the scene tests too */
} weft_suite_desc;

/* Checks each X.scene.json in and below the folder against X.png, its budget and the batching law,
 * and then runs the cases. The suite's tolerance, `failures` and `update` apply to their checks
 * too. A suite with no tests fails. */
WEFT_API bool weft_test_scenes(const weft_suite_desc *desc);

/* Runs the suite as `weft test` does, with its options and its output, and returns the exit status.
 */
WEFT_API int weft_test_main(int argc, char **argv, const weft_suite_desc *desc);

#endif
