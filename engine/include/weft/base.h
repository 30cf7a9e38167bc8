/* What every other header stands on: the version, failures, and the two process-wide hooks.
 *
 * These rules hold across the whole API, so a function's comment says only what departs from them.
 *
 * Units. Lengths are design units in the space of the node in question, with y down; angles are
 * degrees clockwise; time is seconds; colours are sRGB with straight alpha; text and paths are
 * UTF-8.
 *
 * Names. weft_X_create() makes an X from its engine, or a node from its parent, and every other
 * call takes its subject first. What weft_X_set_Y() sets, weft_X_Y() reads, if anything does;
 * weft_X_is_Y() asks of a state that has no setter, and weft_X_Y_at() takes an index. An asset's
 * descriptor has its `path`; a node's says what the file is, as `image` or `atlas`, or else has a
 * `file`.
 *
 * Failure. A function that fails returns false, NULL, zero or a handle of all zeros ("none"), logs
 * one message and leaves it in weft_last_error(). Whatever it was given stays usable.
 *
 * Ownership. The engine owns every object made from it, and frees them all when it is destroyed.
 * weft_X_destroy() gives one up early: its handle goes stale at once, while whatever still draws
 * with it goes on doing so. Strings and arrays passed in are copied unless a comment says not.
 *
 * Descriptors. Zero means the default in every field, and NULL means all defaults. */
#ifndef WEFT_BASE_H
#define WEFT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(__clang__)
/* A setter is a few instructions, so the jump through the linkage table would be a tenth of it. */
#define WEFT_VISIBLE __attribute__((visibility("default"), noplt))
#elif defined(__GNUC__)
#define WEFT_VISIBLE __attribute__((visibility("default")))
#else
#define WEFT_VISIBLE
#endif

#ifdef __GNUC__
#define WEFT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define WEFT_PRINTF(format_index)
#endif

#ifdef __cplusplus
#define WEFT_API extern "C" WEFT_VISIBLE
#else
#define WEFT_API WEFT_VISIBLE
#endif

#ifndef WEFT_INLINE
/* A C99 inline definition. The library exports the function too, for unoptimised builds and for
 * other languages. */
#define WEFT_INLINE WEFT_API inline
#endif

/* The library's version, as "major.minor.patch". */
WEFT_API const char *weft_version(void);

typedef enum weft_error_code {
    WEFT_OK,
    WEFT_ERROR_ARGUMENT,    /* a value out of range or not finite, a cycle in the tree */
    WEFT_ERROR_HANDLE,      /* a handle that is none, stale or of another engine */
    WEFT_ERROR_STATE,       /* a call at the wrong time, such as drawing outside a frame */
    WEFT_ERROR_NOT_FOUND,   /* no such file, frame, animation, uniform or node */
    WEFT_ERROR_FILE,        /* a file could not be read or written */
    WEFT_ERROR_FORMAT,      /* a file is malformed or cut short */
    WEFT_ERROR_UNSUPPORTED, /* a file is of a kind or version that Weft does not read */
    WEFT_ERROR_SHADER,      /* a shader does not compile */
    WEFT_ERROR_LIMIT,       /* past one of the limits in the manual */
    WEFT_ERROR_MEMORY,      /* the allocator or the driver is out of memory */
    WEFT_ERROR_PLATFORM,    /* no display, or no suitable GL context */
    WEFT_ERROR_CHECK        /* a render test failed, or validation refused a draw */
} weft_error_code;

typedef struct weft_error {
    weft_error_code code;
    const char *message; /* never NULL; valid until this thread's next failure */
} weft_error;

/* This thread's latest failure. Success does not clear it. */
WEFT_API weft_error weft_last_error(void);

typedef enum weft_log_level {
    WEFT_LOG_WARNING,
    WEFT_LOG_ERROR
} weft_log_level;

typedef void (*weft_log_fn)(weft_log_level level, const char *message, void *context);

/* Sends warnings and failures to `log`, which must not call Weft. NULL restores the default, which
 * prints them to standard error. */
WEFT_API void weft_set_log(weft_log_fn log, void *context);

/* Behaves as realloc(), and frees `memory` when `size` is 0. */
typedef void *(*weft_allocator_fn)(void *memory, size_t size, void *context);

/* Routes Weft's own allocations through `allocator`; NULL restores the default. Call it while no
 * engine or image exists. SDL, the driver and the JSON and XML parsers keep their own allocators.
 * Background loading calls it from a thread of its own. */
WEFT_API void weft_set_allocator(weft_allocator_fn allocator, void *context);

#endif
