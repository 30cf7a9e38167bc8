/* Parses numbers and colours from text, independently of the locale. */
#include "document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct scan {
    const char *text;
    char *end;
    double number;
} scan;

static bool scan_float(void *context)
{
    scan *s = context;
    s->number = strtof(s->text, &s->end);
    return s->end != s->text && isfinite(s->number);
}

static bool scan_double(void *context)
{
    scan *s = context;
    s->number = strtod(s->text, &s->end);
    return s->end != s->text && isfinite(s->number);
}

static bool fail_not_numbers(const char *text, size_t count)
{
    return weft_fail(WEFT_ERROR_FORMAT,
                     "expected %zu finite number%s with a decimal point, not \"%.60s\"", count,
                     count == 1 ? "" : "s", text);
}

bool weft_scan_number(const char **text, const char *separators, float *number)
{
    *text += strspn(*text, separators);
    scan s = {.text = *text};
    if (!weft_with_c_locale(scan_float, &s) || !strchr(separators, *s.end))
        return false;
    *text = s.end + strspn(s.end, separators);
    *number = (float)s.number;
    return true;
}

bool weft_parse_numbers(const char *text, const char *separators, float *numbers, size_t count)
{
    const char *next = text;
    size_t found = 0;
    while (found < count && weft_scan_number(&next, separators, &numbers[found]))
        found++;
    return (found == count && !*next) || fail_not_numbers(text, count);
}

bool weft_parse_double(const char *text, double *number)
{
    scan s = {.text = text};
    if (!weft_with_c_locale(scan_double, &s) || s.end[strspn(s.end, WEFT_WHITESPACE)])
        return fail_not_numbers(text, 1);
    *number = s.number;
    return true;
}

bool weft_parse_color(const char *text, weft_alpha_position alpha, weft_color *color)
{
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if ((digits != 6 && digits != 8) || text[digits])
        return false;
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16);
    if (digits == 6)
        bits = bits << 8 | 0xFF;
    else if (alpha == WEFT_ALPHA_FIRST)
        bits = bits << 8 | bits >> 24;
    *color = (weft_color){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                          (uint8_t)bits};
    return true;
}
