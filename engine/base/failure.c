/* Composes, stores and logs failures and warnings. */
#include "failure.h"

#include "handles.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_CAPACITY = 4096,
    PLACES_SHOWN = 24 /* of a deeper nest, the innermost ones and the files */
};

typedef struct message {
    char text[MESSAGE_CAPACITY];
    size_t length;
} message;

static _Thread_local struct {
    weft_error_code code;
    message message;
    const weft_error_context *place;
    bool muted;
} thread;

static void append_list(message *out, const char *format, va_list arguments)
{
    size_t room = sizeof out->text - out->length;
    int wanted = vsnprintf(out->text + out->length, room, format, arguments);
    if (wanted > 0)
        out->length += (size_t)wanted < room ? (size_t)wanted : room - 1;
}

WEFT_REPORTER(2) static void append(message *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_list(out, format, arguments);
    va_end(arguments);
}

static void append_place(message *out, const weft_error_context *place,
                         const weft_error_context *previous)
{
    bool in_path = previous && !previous->file;
    if (place->file && place->number)
        append(out, "%s%s:%zu: ", in_path ? ": " : "", place->file, place->number);
    else if (place->file)
        append(out, "%s%s: ", in_path ? ": " : "", place->file);
    else if (place->key)
        append(out, "%s%.200s", !in_path ? "" : place->outer == previous ? "." : "...", place->key);
    else
        append(out, "%s[%zu]", in_path && place->outer != previous ? "..." : "", place->number);
}

static void compose(message *out, const char *format, va_list arguments)
{
    const weft_error_context *shown[2 * PLACES_SHOWN];
    size_t count = 0;
    for (const weft_error_context *place = thread.place; place; place = place->outer) {
        bool at_top = place->file || !place->outer || place->outer->file;
        if (count < (at_top ? 2 * PLACES_SHOWN : PLACES_SHOWN))
            shown[count++] = place;
    }
    out->length = 0;
    for (size_t i = count; i-- > 0;)
        append_place(out, shown[i], i + 1 < count ? shown[i + 1] : NULL);
    if (count && !shown[0]->file)
        append(out, ": ");
    append_list(out, format, arguments);
}

static void log_message(weft_log_level level, const char *text)
{
    if (weft_process.log)
        weft_process.log(level, text, weft_process.log_context);
    else
        (void)fprintf(stderr, "weft: %s%s\n", level == WEFT_LOG_WARNING ? "warning: " : "", text);
}

void weft_report(weft_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(&thread.message, format, arguments);
    va_end(arguments);
    thread.code = code;
    if (!thread.muted)
        log_message(WEFT_LOG_ERROR, thread.message.text);
}

void weft_mute_failures(bool muted)
{
    thread.muted = muted;
}

void weft_warn(const char *format, ...)
{
    message warning;
    va_list arguments;
    va_start(arguments, format);
    compose(&warning, format, arguments);
    va_end(arguments);
    log_message(WEFT_LOG_WARNING, warning.text);
}

weft_error weft_last_error(void)
{
    return (weft_error){thread.code, thread.message.text};
}

void weft_set_log(weft_log_fn log, void *context)
{
    weft_process.log = log;
    weft_process.log_context = context;
}

static void enter(weft_error_context *place, weft_error_context value)
{
    *place = value;
    place->outer = thread.place;
    thread.place = place;
}

void weft_context_push_file(weft_error_context *place, const char *file)
{
    enter(place, (weft_error_context){.file = file});
}

void weft_context_push_key(weft_error_context *place, const char *key)
{
    enter(place, (weft_error_context){.key = key});
}

void weft_context_push_index(weft_error_context *place, size_t index)
{
    enter(place, (weft_error_context){.number = index});
}

void weft_context_pop(const weft_error_context *place)
{
    thread.place = place->outer;
}

bool weft_check_finite(const float *values, size_t count, const char *what)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            return weft_fail(WEFT_ERROR_ARGUMENT, "%s must be finite, but holds %g", what,
                             (double)values[i]);
    }
    return true;
}
