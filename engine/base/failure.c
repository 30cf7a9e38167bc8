/* Formats, stores and logs errors and warnings. */
#include "failure.h"

#include "handles.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_CAPACITY = 4096,
    MAX_CONTEXTS_SHOWN = 24 /* deeper nesting shows only the innermost contexts and the files */
};

typedef struct message {
    char text[MESSAGE_CAPACITY];
    size_t length;
} message;

static _Thread_local struct {
    weft_error_code code;
    message message;
    const weft_error_context *context;
    bool muted;
    uint32_t failures, memory_failures;
} thread;

static void append_list(message *out, const char *format, va_list arguments)
{
    size_t available = sizeof out->text - out->length;
    int wanted = vsnprintf(out->text + out->length, available, format, arguments);
    if (wanted > 0)
        out->length += (size_t)wanted < available ? (size_t)wanted : available - 1;
}

WEFT_REPORTER(2) static void append(message *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_list(out, format, arguments);
    va_end(arguments);
}

static void append_context(message *out, const weft_error_context *context,
                           const weft_error_context *previous)
{
    bool in_path = previous && !previous->file;
    if (context->file && context->number)
        append(out, "%s%s:%zu: ", in_path ? ": " : "", context->file, context->number);
    else if (context->file)
        append(out, "%s%s: ", in_path ? ": " : "", context->file);
    else if (context->key)
        append(out, "%s%.200s",
               !in_path                     ? ""
               : context->outer == previous ? "."
                                            : "...",
               context->key);
    else
        append(out, "%s[%zu]", in_path && context->outer != previous ? "..." : "", context->number);
}

static void compose(message *out, const char *format, va_list arguments)
{
    const weft_error_context *shown[2 * MAX_CONTEXTS_SHOWN];
    size_t count = 0;
    for (const weft_error_context *context = thread.context; context; context = context->outer) {
        bool at_top = context->file || !context->outer || context->outer->file;
        if (count < (at_top ? 2 * MAX_CONTEXTS_SHOWN : MAX_CONTEXTS_SHOWN))
            shown[count++] = context;
    }
    out->length = 0;
    for (size_t i = count; i-- > 0;)
        append_context(out, shown[i], i + 1 < count ? shown[i + 1] : NULL);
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
    thread.memory_failures += code == WEFT_ERROR_MEMORY;
    thread.failures += !thread.muted;
    if (!thread.muted)
        log_message(WEFT_LOG_ERROR, thread.message.text);
}

uint32_t weft_failure_count(void)
{
    return thread.failures;
}

uint32_t weft_memory_failure_count(void)
{
    return thread.memory_failures;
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

static void push(weft_error_context *context, weft_error_context value)
{
    *context = value;
    context->outer = thread.context;
    thread.context = context;
}

void weft_context_push_file(weft_error_context *context, const char *file)
{
    push(context, (weft_error_context){.file = file});
}

void weft_context_push_key(weft_error_context *context, const char *key)
{
    push(context, (weft_error_context){.key = key});
}

void weft_context_push_index(weft_error_context *context, size_t index)
{
    push(context, (weft_error_context){.number = index});
}

void weft_context_pop(const weft_error_context *context)
{
    thread.context = context->outer;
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
