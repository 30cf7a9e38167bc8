/* The main function of a test program, and of `weft test`: it reads the options, and prints each
 * result as it comes, as text or as TAP. */
#include "render_tests.h"

#include "engine/platform/system.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    EXIT_FAILED = 1,
    EXIT_BAD_INPUT = 2
};

typedef struct runner {
    const char *program;
    weft_suite_desc suite;
    const weft_suite_desc *given;
    bool tap, help;
    bool on_terminal; /* standard error is one, and carries a line that is rewritten */
    size_t done, failed, outdated;
} runner;

/* Options */

typedef struct option_spec {
    const char *name, *value, *help;
    size_t offset; /* of a bool, a text, or a 32-bit number if `most` is set */
    long least, most;
} option_spec;

#define KEPT_IN(field) .offset = offsetof(runner, field)

static const option_spec specs[] = {
    {"update", NULL, "save the references that are missing or differ", KEPT_IN(suite.update)},
    {"portable", NULL, "accept what differs between conforming drivers",
     KEPT_IN(suite.tolerance.portable)},
    {"tolerance", "N", "a pixel is wrong if a channel is off by more than N",
     KEPT_IN(suite.tolerance.channel), .most = 255},
    {"pixels", "N", "and N pixels may be wrong; both default to 0", KEPT_IN(suite.tolerance.pixels),
     .most = INT32_MAX},
    {"report", "OUT.html", "save a page of the results", KEPT_IN(suite.report)},
    {"junit", "OUT.xml", "save the results as JUnit XML", KEPT_IN(suite.junit)},
    {"tap", NULL, "print the results as TAP, for Meson", KEPT_IN(tap)},
    {"failures", "DIR", "where actual images and diffs go; default beside the references",
     KEPT_IN(suite.failures)},
    {"only", "TEXT", "run the tests whose names hold TEXT", KEPT_IN(suite.only)},
    {"shuffle", "SEED", "run them in another order", KEPT_IN(suite.shuffle), 1, INT32_MAX},
    {"gles", NULL, "use GLES 3.0 in place of GL 3.3", KEPT_IN(suite.gles)},
    {"hardware", NULL, "draw on the GPU, in place of Mesa's software device",
     KEPT_IN(suite.engine.hardware)},
    {"help", NULL, "show this text", KEPT_IN(help)},
};

enum {
    SPEC_COUNT = WEFT_COUNT_OF(specs),
    FIRST_CODE = 256 /* getopt's codes for the specs lie past every character */
};

static bool apply(runner *run, const option_spec *spec, const char *text)
{
    char *field = (char *)run + spec->offset, *end;
    const long long number = spec->most ? strtoll(text, &end, 10) : 0;
    if (spec->most && (end == text || *end || number < spec->least || number > spec->most))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "--%s takes a whole number from %ld to %ld, not \"%s\"", spec->name,
                         spec->least, spec->most, text);
    if (spec->most)
        memcpy(field, &(int32_t){(int32_t)number}, sizeof(int32_t));
    else if (spec->value)
        memcpy(field, &text, sizeof text);
    else
        *(bool *)field = true;
    return true;
}

static bool read_options(runner *run, int argc, char **argv)
{
    struct option accepted[SPEC_COUNT + 1] = {0};
    for (int i = 0; i < SPEC_COUNT; i++)
        accepted[i] = (struct option){specs[i].name, specs[i].value != NULL, NULL, FIRST_CODE + i};
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, ":h", accepted, NULL)) != -1;) {
        if (code == ':')
            return weft_fail(WEFT_ERROR_ARGUMENT, "%s needs a value", argv[optind - 1]);
        if (code == '?') {
            const char letter[] = {'-', (char)optopt, '\0'};
            return weft_fail(
                WEFT_ERROR_ARGUMENT, "%s takes no option %s; see %s --help", run->program,
                optopt > 0 && optopt < FIRST_CODE ? letter : argv[optind - 1], run->program);
        }
        if (!apply(run, &specs[code == 'h' ? SPEC_COUNT - 1 : code - FIRST_CODE], optarg))
            return false;
    }
    if (optind < argc)
        run->suite.folder = argv[optind++];
    return run->help || (optind == argc && (run->suite.folder || run->suite.cases)) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "usage: %s DIR [OPTIONS]", run->program);
}

static void print_help(const runner *run)
{
    const bool has_tests = run->given->folder || run->given->cases;
    printf("usage: %s %s [OPTIONS]\n%scheck each X.scene.json against X.png\n\n", run->program,
           has_tests ? "[DIR]" : "DIR", run->given->cases ? "run the cases, and " : "");
    for (const option_spec *spec = specs; spec < specs + SPEC_COUNT; spec++)
        printf("  --%s %-*s %s\n", spec->name, 18 - (int)strlen(spec->name),
               spec->value ? spec->value : "", spec->help);
}

/* Results */

static void wipe_line(const runner *run)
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
    (void)fprintf(stderr, "weft: warning: %s\n", message);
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
    runner *run = context;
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
    if (run->given->on_result)
        run->given->on_result(result, run->given->context);
}

static bool run_suite(runner *run)
{
    run->suite.on_result = show_result;
    run->suite.context = run;
    if (!run->suite.report && weft_system_is_browser)
        run->suite.report = "/report.html";
    const bool passed = weft_test_scenes(&run->suite);
    if (!run->done)
        return passed;
    printf("%s%zu passed, %zu failed", run->tap ? "# " : "", run->done - run->failed, run->failed);
    if (run->suite.update)
        printf(", %zu updated", passed ? run->outdated : 0);
    putchar('\n');
    (void)fflush(stdout);
    if (run->suite.report)
        weft_system_show_page(run->suite.report);
    return passed;
}

int weft_test_main(int argc, char **argv, const weft_suite_desc *desc)
{
    desc = desc ? desc : &(const weft_suite_desc){0};
    const bool has_arguments = argc > 0 && argv;
    runner run = {has_arguments ? argv[0] : "test", *desc, desc,
                  .on_terminal = !weft_system_is_browser && isatty(STDERR_FILENO)};
    const weft_log_fn log = weft_process.log;
    void *const log_context = weft_process.log_context;
    weft_set_log(log_warnings, &run);
    bool passed = !has_arguments || read_options(&run, argc, argv);
    if (passed && run.help)
        print_help(&run);
    else if (passed)
        passed = run_suite(&run);
    weft_set_log(log, log_context);
    if (passed)
        return 0;
    (void)fprintf(stderr, "weft: %s\n", weft_last_error().message);
    return weft_last_error().code == WEFT_ERROR_CHECK ? EXIT_FAILED : EXIT_BAD_INPUT;
}
