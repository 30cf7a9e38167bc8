/* What tests ask of the system: another locale, and writes that fail. */
#include "support.h"

#include <locale.h>

void set_german_locale(void)
{
    const char *locales = getenv("WEFT_TEST_LOCALES");
    if (locales)
        assert_int_equal(setenv("LOCPATH", locales, 1), 0);
    if (!setlocale(LC_ALL, GERMAN_LOCALE)) {
        (void)fprintf(stderr, "notice: there is no German locale, so this test is skipped\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
}

#ifdef _WIN32

static FILE *held;

void obstruct_writes(const char *path)
{
    held = fopen(path, "rb");
    assert_non_null(held);
}

void allow_writes(void)
{
    assert_int_equal(fclose(held), 0);
}

#else

#include <signal.h>
#include <sys/resource.h>

static struct rlimit usual;

void obstruct_writes(const char *path)
{
    (void)path;
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max}), 0);
}

void allow_writes(void)
{
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
}

#endif
