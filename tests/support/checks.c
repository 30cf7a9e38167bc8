/* The hooks that watch every test for leaks and for failures that nobody expected. */
#include "support.h"

#include <float.h>
#include <stdatomic.h>

weft_engine engine;
weft_node root;
heap_usage heap;

static int unexpected_failures;
static char warning_lines[8192];

/* Each block carries its size in front. */
static void *allocate_alone(void *memory, size_t size)
{
    max_align_t *block = memory ? (max_align_t *)memory - 1 : NULL;
    size_t old_size = 0;
    if (block)
        memcpy(&old_size, block, sizeof old_size);
    if (!size) {
        heap.live_bytes -= old_size;
        free(block);
        return NULL;
    }
    heap.calls++;
    if (heap.calls_until_failure && --heap.calls_until_failure == 0)
        return NULL;
    max_align_t *grown = realloc(block, sizeof *block + size);
    if (!grown)
        return NULL;
    memcpy(grown, &size, sizeof size);
    heap.live_bytes += size - old_size;
    heap.peak_bytes = heap.live_bytes > heap.peak_bytes ? heap.live_bytes : heap.peak_bytes;
    return grown + 1;
}

/* Background loading allocates on another thread. */
static void *allocate(void *memory, size_t size, void *context)
{
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    (void)context;
    while (atomic_flag_test_and_set(&busy))
        continue;
    memory = allocate_alone(memory, size);
    atomic_flag_clear(&busy);
    return memory;
}

static void take_log(weft_log_level level, const char *message, void *context)
{
    (void)context;
    size_t length = strlen(warning_lines);
    if (level == WEFT_LOG_ERROR)
        unexpected_failures++;
    else
        (void)snprintf(warning_lines + length, sizeof warning_lines - length, "%s\n", message);
}

const char *warnings(void)
{
    return warning_lines;
}

int forgive_failures(void)
{
    int count = unexpected_failures;
    unexpected_failures = 0;
    return count;
}

void check_failure(bool succeeded, weft_error_code code, const char *text, const char *file,
                   int line)
{
    int logged = forgive_failures();
    weft_error error = weft_last_error();
    if (!succeeded && logged == 1 && error.code == code && strstr(error.message, text))
        return;
    print_error(
        "expected one failure %d with \"%s\"; the call %s, with %d logged; the last was %d: %s\n",
        code, text, succeeded ? "succeeded" : "failed", logged, error.code, error.message);
    _fail(file, line);
}

void check_number(float actual, float expected, float tolerance, const char *file, int line)
{
    float gap = fabsf(actual - expected), rounding = fabsf(expected) * FLT_EPSILON;
    if (actual == expected || (isfinite(gap) && gap <= fmaxf(tolerance, rounding)))
        return;
    print_error("%.9g is not within %g of %.9g\n", (double)actual, (double)tolerance,
                (double)expected);
    _fail(file, line);
}

bool testing_gles(void)
{
    return getenv("WEFT_TEST_GLES") != NULL;
}

int open_checks(void **state)
{
    (void)state;
    heap = (heap_usage){0};
    unexpected_failures = 0;
    warning_lines[0] = '\0';
    weft_set_allocator(allocate, NULL);
    weft_set_log(take_log, NULL);
    return 0;
}

int close_checks(void **state)
{
    (void)state;
    if (unexpected_failures)
        print_error("an unexpected failure was logged: %s\n", weft_last_error().message);
    if (heap.live_bytes)
        print_error("%u bytes leaked\n", (unsigned)heap.live_bytes);
    return unexpected_failures || heap.live_bytes ? -1 : 0;
}

int open_engine(void **state)
{
    /* One engine stays open throughout, so that the driver is loaded only once. */
    static weft_engine anchor;
    weft_engine_desc desc = {.width = 64, .height = 64, .headless = true, .gles = testing_gles()};
    if (!anchor.id) {
        weft_set_allocator(NULL, NULL);
        anchor = weft_engine_create(&desc);
    }
    open_checks(state);
    engine = weft_engine_create(&desc);
    root = weft_scene_root(engine);
    return root.id ? 0 : close_checks(state) - 1;
}

int close_engine(void **state)
{
    forget_picture();
    weft_engine_destroy(engine);
    return close_checks(state);
}
