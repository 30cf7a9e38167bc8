/* What the tests share: a headless engine for each, checks of pixels and failures, and files. */
#ifndef WEFT_TEST_SUPPORT_H
#define WEFT_TEST_SUPPORT_H

#include <weft/weft.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#ifdef _WIN32
#include "windows/posix.h"
#define GERMAN_LOCALE "German"
#else
#define GERMAN_LOCALE "de_DE.UTF-8"
#endif

#define RED ((weft_color){255, 0, 0, 255})
#define GREEN ((weft_color){0, 255, 0, 255})
#define BLUE ((weft_color){0, 0, 255, 255})
#define WHITE ((weft_color){255, 255, 255, 255})
#define BLACK ((weft_color){0, 0, 0, 255})
#define CLEAR ((weft_color){0, 0, 0, 0})
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A headless engine of 64 x 64 and its root, made anew for each ENGINE_TEST. It is GLES if
 * WEFT_TEST_GLES is set. The test fails if Weft leaks, or logs a failure that no check expected. */
extern weft_engine engine;
extern weft_node root;
int open_engine(void **state);
int close_engine(void **state);
#define ENGINE_TEST(function) cmocka_unit_test_setup_teardown(function, open_engine, close_engine)

/* The same checks, with no engine. */
int open_checks(void **state);
int close_checks(void **state);
#define PLAIN_TEST(function) cmocka_unit_test_setup_teardown(function, open_checks, close_checks)

#define TEST(name) static void name(void **state __attribute__((unused)))

bool testing_gles(void);

/* What has passed through the allocator hook. */
typedef struct heap_usage {
    size_t calls, live_bytes, peak_bytes;
    size_t calls_until_failure; /* counts down; 0 never fails */
} heap_usage;
extern heap_usage heap;

/* The call must fail, having logged exactly one failure, with this code and this in its message. */
#define assert_fails(succeeded, code, text) check_failure(succeeded, code, text, __FILE__, __LINE__)
void check_failure(bool succeeded, weft_error_code code, const char *text, const char *file,
                   int line);

/* Forgives the failures logged so far, and returns how many there were. */
int forgive_failures(void);

/* All warnings since the test began, one to a line. */
const char *warnings(void);

/* Draws a frame, with no time passing. */
const weft_stats *draw(void);
const weft_draw_info *draw_info(size_t index);

/* The last frame. Valid until the next call, or the end of the test. */
weft_image picture(void);
void forget_picture(void);

/* The same, of a new frame of this size on a clear background. */
weft_image picture_of_size(weft_vec2 size);

#define assert_pixel(image, x, y, color) check_pixel(image, x, y, color, 0, __FILE__, __LINE__)
#define assert_pixel_near(image, x, y, color) check_pixel(image, x, y, color, 1, __FILE__, __LINE__)
void check_pixel(weft_image image, int x, int y, weft_color expected, int tolerance,
                 const char *file, int line);

/* The greatest difference in any channel once both are premultiplied; 256 if their sizes differ. */
int image_difference(weft_image a, weft_image b);
bool same_bytes(weft_image a, weft_image b);

/* Draws the scene at every level, and demands the same bytes. Leaves the level at full. */
#define assert_law_holds() check_law(__FILE__, __LINE__)
void check_law(const char *file, int line);

/* cmocka's own lets a NaN or an infinity pass for any number. */
#undef assert_float_equal
#define assert_float_equal(actual, expected, tolerance)                                            \
    check_number((float)(actual), (float)(expected), (float)(tolerance), __FILE__, __LINE__)
void check_number(float actual, float expected, float tolerance, const char *file, int line);
#define assert_near(actual, expected) assert_float_equal(actual, expected, 1e-3f)

weft_color rgba(int r, int g, int b, int a);
weft_texture solid_texture(weft_color color, int side);
weft_node add_rect(weft_node parent, weft_rect area, weft_color color);

/* With its top left at (x, y). */
weft_node add_sprite(weft_node parent, weft_texture texture, float x, float y);

/* A shader that paints everything in its uniform "paint", which is set to `color`. */
weft_shader paint_shader(weft_color color);
void set_paint(weft_shader shader, weft_color color);

/* Seeded, and the same everywhere. */
uint32_t random_below(uint32_t *seed, uint32_t bound);
float random_between(uint32_t *seed, float low, float high);

/* system.c */

/* It has a decimal comma. Skips the test, with a notice, where there is no such locale. */
void set_german_locale(void);

/* Makes writes of an existing file fail: as on a full disk or, on Windows, by holding it open. */
void obstruct_writes(const char *path);
void allow_writes(void);

/* files.c. Each path is valid for the next seven calls. */

const char *source_path(const char *relative);

/* Both skip the test, with a notice, where that folder is not beside the checkout. */
const char *corpus_path(const char *relative);
const char *artists_path(const char *relative);

/* A row of one of the artists' expected.tsv files. Paths are from the artists' folder. */
typedef struct expected_row {
    const char *input, *reference, *which, *notes; /* `reference` may be NULL */
} expected_row;

/* Makes that folder the engine's asset folder, and fails unless every row matches. The scene is
 * emptied after each. */
void check_expected_rows(const char *table, bool (*matches)(const expected_row *row));

/* In a folder that is removed when the program ends. */
const char *scratch_path(const char *name);
const char *write_scratch(const char *name, const void *bytes, size_t size);

/* The caller frees it. It ends with a NUL. */
char *read_whole_file(const char *path, size_t *size);

void mount_text(const char *path, const char *text);
void mount_json(const char *path, const char *text); /* in which ' stands for " */
void mount_image(const char *path, weft_image image);

#endif
