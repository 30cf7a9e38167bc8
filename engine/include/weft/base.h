/* The version, error reporting, and the two process-wide hooks for logging and allocation.
 *
 * The following rules hold for the whole API. A function's comment mentions them only where the
 * function is an exception.
 *
 * Units. Lengths are in design units, in the coordinate space of the node concerned, and y points
 * down. Angles are in degrees, clockwise, and times are in seconds. Colours are sRGB with straight
 * (not premultiplied) alpha. Text and paths are UTF-8.
 *
 * Names. weft_X_create() takes the engine or, for a node, the parent. Every other function takes
 * the object that it acts on as its first argument. The getter for weft_X_set_Y(), if there is one,
 * is weft_X_Y(). weft_X_is_Y() queries a state that has no setter, and weft_X_Y_at() takes an
 * index. An asset's descriptor names its file in `path`. A node's descriptor names it in a field
 * that says what kind of file it is, such as `image` or `atlas`, or otherwise in `file`.
 *
 * Errors. A function that fails returns false, NULL, zero or a handle of all zeros, which is called
 * "none". It logs one message, which weft_last_error() also returns. The objects that you passed to
 * it remain usable.
 *
 * Ownership. The engine owns every object that is created from it, and frees them all when it is
 * destroyed. weft_X_destroy() releases an object earlier: its handle becomes stale at once, but
 * anything that still draws with the object continues to do so. Weft copies the strings and arrays
 * that you pass in, unless a comment says otherwise.
 *
 * Descriptors. A field that is zero takes its default, and a NULL descriptor means that all fields
 * do.
 *
 * Releases. Compile your program again for each release of Weft, because the size and layout of any
 * structure may change. */
#ifndef WEFT_BASE_H
#define WEFT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(__clang__)
/* A setter is only a few instructions, so a jump through the PLT would be a tenth of its cost. */
#define WEFT_VISIBLE __attribute__((visibility("default"), noplt))
#elif defined(__GNUC__)
#define WEFT_VISIBLE __attribute__((visibility("default")))
#else
#define WEFT_VISIBLE
#endif

#if defined(__GNUC__) && !defined(__clang__)
/* Under MinGW, `printf` would mean Microsoft's formats, which lack %zu. */
#define WEFT_PRINTF(format_index)                                                                  \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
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

/* Returns the library's version, as "major.minor.patch". */
WEFT_API const char *weft_version(void);

typedef enum weft_error_code {
    WEFT_OK,
    WEFT_ERROR_ARGUMENT,    /* a value is out of range or not finite; a cycle in the tree */
    WEFT_ERROR_HANDLE,      /* a handle that is none, stale or of another engine */
    WEFT_ERROR_STATE,       /* a call at the wrong time, such as drawing outside a frame */
    WEFT_ERROR_NOT_FOUND,   /* no such file, frame, animation, uniform or node */
    WEFT_ERROR_FILE,        /* a file could not be read or written */
    WEFT_ERROR_FORMAT,      /* a file is malformed or truncated */
    WEFT_ERROR_UNSUPPORTED, /* a file is of a kind or version that Weft does not read */
    WEFT_ERROR_SHADER,      /* a shader does not compile */
    WEFT_ERROR_LIMIT,       /* a limit in the manual was exceeded */
    WEFT_ERROR_MEMORY,      /* the allocator or the driver is out of memory */
    WEFT_ERROR_PLATFORM,    /* no display, or no suitable GL context */
    WEFT_ERROR_CHECK        /* a render test failed, or validation refused a draw */
} weft_error_code;

typedef struct weft_error {
    weft_error_code code;
    const char *message; /* never NULL; valid until this thread's next failure */
} weft_error;

/* Returns the most recent error on this thread. A successful call does not clear it. */
WEFT_API weft_error weft_last_error(void);

typedef enum weft_log_level {
    WEFT_LOG_WARNING,
    WEFT_LOG_ERROR
} weft_log_level;

typedef void (*weft_log_fn)(weft_log_level level, const char *message, void *context);

/* Sends warnings and errors to `log`, which must not call Weft. NULL restores the default, which
 * prints them to standard error. */
WEFT_API void weft_set_log(weft_log_fn log, void *context);

/* Must behave like realloc(), and free `memory` when `size` is 0. */
typedef void *(*weft_allocator_fn)(void *memory, size_t size, void *context);

/* Routes Weft's own allocations through `allocator`. NULL restores the default. Call this only
 * while no engine or image exists. SDL, the GL driver and the JSON and XML parsers use their own
 * allocators, and the table of large actions (actions.h) uses SDL's. Preloading calls `allocator`
 * from a background thread. */
WEFT_API void weft_set_allocator(weft_allocator_fn allocator, void *context);

#endif
