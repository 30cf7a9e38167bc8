/* weft test: shows the results of scene tests as they come, as text or as TAP. */
#include "commands.h"

#include <stdio.h>
#include <unistd.h>

typedef struct progress {
    bool tap;
    bool on_terminal; /* standard error is one, and carries a line that is rewritten */
    size_t done, failed, outdated;
} progress;

static void wipe_line(const progress *run)
{
    if (run->on_terminal)
        (void)fputs("\r\033[K", stderr);
}

/* Failures come with their results, and the run's own is printed at its end. */
static void log_warnings(weft_log_level level, const char *message, void *context)
{
    if (level != WEFT_LOG_WARNING)
        return;
    wipe_line(context);
    complain("warning: %s", message);
}

static void print_message(const char *message, const char *margin)
{
    for (const char *c = message; *c; c++) {
        if (c == message || c[-1] == '\n')
            (void)fputs(margin, stdout);
        putchar((unsigned char)*c < ' ' && *c != '\n' ? '?' : *c);
    }
    if (*message)
        putchar('\n');
}

static void print_tap(const weft_test_result *result)
{
    if (result->number == 1)
        printf("1..%zu\n", result->total);
    printf("%sok %zu - ", result->passed ? "" : "not ", result->number);
    /* Meson takes "# TODO" for a directive even when it is escaped, and would excuse a failure. */
    for (const char *c = result->name; *c; c++)
        putchar(*c == '#' ? '_' : *c);
    putchar('\n');
    print_message(result->message, "# ");
}

static void show_result(const weft_test_result *result, void *context)
{
    progress *run = context;
    run->done++;
    run->failed += !result->passed;
    run->outdated += result->outdated;
    wipe_line(run);
    if (run->tap) {
        print_tap(result);
    } else if (!result->passed || result->outdated) {
        printf("%s %s\n", result->passed ? "update" : "FAIL", result->name);
        print_message(result->message, "  ");
    }
    (void)fflush(stdout);
    if (run->on_terminal && result->number < result->total)
        (void)fprintf(stderr, "[%zu/%zu] %zu failed", result->number, result->total, run->failed);
}

int run_test(const options *given)
{
    progress run = {given->tap, .on_terminal = isatty(STDERR_FILENO)};
    weft_set_log(log_warnings, &run);
    bool passed = weft_test_scenes(&(weft_suite_desc){.folder = given->operands[0],
                                                      .only = given->only,
                                                      .shuffle = (uint32_t)given->shuffle,
                                                      .tolerance = given->tolerance,
                                                      .failures = given->failures,
                                                      .report = given->report,
                                                      .junit = given->junit,
                                                      .update = given->update,
                                                      .gles = given->gles,
                                                      .on_result = show_result,
                                                      .context = &run});
    weft_set_log(NULL, NULL);
    if (run.done) {
        printf("%s%zu passed, %zu failed", run.tap ? "# " : "", run.done - run.failed, run.failed);
        if (given->update)
            printf(", %zu updated", passed ? run.outdated : 0);
        putchar('\n');
        (void)fflush(stdout);
    }
    if (passed)
        return 0;
    complain("%s", weft_last_error().message);
    return weft_last_error().code == WEFT_ERROR_CHECK ? EXIT_DIFFERENT : EXIT_BAD_INPUT;
}
