/* The one way to fail: a code and a message, which opens with the place being read. */
#ifndef ENGINE_BASE_FAILURE_H
#define ENGINE_BASE_FAILURE_H

#include <weft/base.h>

#ifdef __GNUC__
#define WEFT_COLD __attribute__((cold, noinline))
#define WEFT_REPORTER(format_index)                                                                \
    __attribute__((cold, format(printf, format_index, (format_index) + 1)))
#else
#define WEFT_COLD
#define WEFT_REPORTER(format_index)
#endif

WEFT_REPORTER(2) void weft_report(weft_error_code code, const char *format, ...);
WEFT_REPORTER(1) void weft_warn(const char *format, ...);

/* While muted, this thread's failures are kept for weft_last_error() but not logged. */
void weft_mute_failures(bool muted);

static inline bool weft_false(void)
{
    return false;
}

/* Reports a failure and is false, so that a function can `return weft_fail(...)`. */
#define weft_fail(...) (weft_report(__VA_ARGS__), weft_false())

/* One step of "level.json: nodes[3].frame". Places live on the C stack and are spelled out only if
 * something is reported while they are entered. */
typedef struct weft_error_context {
    const struct weft_error_context *outer;
    const char *file, *key;
    size_t number; /* an index, or with `file` a line from 1 */
} weft_error_context;

void weft_context_push_file(weft_error_context *place, const char *file);
void weft_context_push_key(weft_error_context *place, const char *key);
void weft_context_push_index(weft_error_context *place, size_t index);

/* Also leaves every place entered since `place`. */
void weft_context_pop(const weft_error_context *place);

/* Fails unless all `count` values are finite. `what` names them in the message. */
bool weft_check_finite(const float *values, size_t count, const char *what);

#endif
