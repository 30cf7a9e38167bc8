/* Error reporting. The function that detects a failure reports it once, with a code and a message,
 * and its callers only pass on the false, NULL or 0. The error is stored per thread for
 * weft_last_error(), and logged. A reader pushes an error context for each file, key and index that
 * it enters, and every message is prefixed with the contexts that are on the stack. */
#ifndef ENGINE_BASE_FAILURE_H
#define ENGINE_BASE_FAILURE_H

#include <weft/base.h>

#ifdef __GNUC__
#define WEFT_COLD __attribute__((cold, noinline))
#define WEFT_NO_INLINE __attribute__((noinline))
#define WEFT_RARELY(condition) __builtin_expect(!!(condition), 0)
#define WEFT_REPORTER(format_index) __attribute__((cold)) WEFT_PRINTF(format_index)
#else
#define WEFT_COLD
#define WEFT_NO_INLINE
#define WEFT_RARELY(condition) (condition)
#define WEFT_REPORTER(format_index)
#endif

WEFT_REPORTER(2) void weft_report(weft_error_code code, const char *format, ...);
WEFT_REPORTER(1) void weft_warn(const char *format, ...);

/* While muted, this thread's errors are stored for weft_last_error() but not logged. */
void weft_mute_failures(bool muted);

/* How many errors this thread has reported, muted ones aside. */
uint32_t weft_failure_count(void);

/* How often this thread has run out of memory, which the user's code need not pass on. */
uint32_t weft_memory_failure_count(void);

static inline bool weft_false(void)
{
    return false;
}

/* Reports an error and evaluates to false, so that a function can `return weft_fail(...)`. */
#define weft_fail(...) (weft_report(__VA_ARGS__), weft_false())

/* One component of a location such as "level.json: nodes[3].frame". Contexts live on the C stack,
 * and are formatted only if something is reported while they are pushed. */
typedef struct weft_error_context {
    const struct weft_error_context *outer;
    const char *file, *key;
    size_t number; /* an array index or, with `file`, a line number from 1 */
} weft_error_context;

void weft_context_push_file(weft_error_context *context, const char *file);
void weft_context_push_key(weft_error_context *context, const char *key);
void weft_context_push_index(weft_error_context *context, size_t index);

/* Also pops every context that was pushed after `context`. */
void weft_context_pop(const weft_error_context *context);

/* Fails unless all `count` values are finite. `what` names them in the message. */
bool weft_check_finite(const float *values, size_t count, const char *what);

#endif
