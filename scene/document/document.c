/* Tells a file's syntax, and parses it. */
#include "document.h"

#include "failure.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool weft_with_c_locale(bool (*work)(void *context), void *context)
{
    locale_t c = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    locale_t before = uselocale(c);
    bool ok = work(context);
    uselocale(before);
    freelocale(c);
    return ok;
}

typedef struct scan {
    const char *text;
    char *end;
    float number;
} scan;

static bool scan_float(void *context)
{
    scan *s = context;
    s->number = strtof(s->text, &s->end);
    return s->end != s->text && isfinite(s->number);
}

bool weft_scan_number(const char **text, const char *separators, float *number)
{
    *text += strspn(*text, separators);
    scan s = {.text = *text};
    if (!weft_with_c_locale(scan_float, &s) || !strchr(separators, *s.end))
        return false;
    *text = s.end + strspn(s.end, separators);
    *number = s.number;
    return true;
}

bool weft_parse_color(const char *text, weft_alpha_place alpha, weft_color *color)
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

bool weft_parse_numbers(const char *text, const char *separators, float *numbers, size_t count)
{
    const char *next = text;
    size_t found = 0;
    while (found < count && weft_scan_number(&next, separators, &numbers[found]))
        found++;
    return (found == count && !*next) ||
           weft_fail(WEFT_ERROR_FORMAT,
                     "expected %zu finite number%s with a decimal point, not \"%.60s\"", count,
                     count == 1 ? "" : "s", text);
}

static json_t *json_tree(const weft_bytes *bytes)
{
    json_error_t error;
    json_t *tree = json_loadb(bytes->data, bytes->size, JSON_DECODE_INT_AS_REAL, &error);
    if (!tree && (!*error.text || json_error_code(&error) == json_error_out_of_memory))
        weft_report(WEFT_ERROR_MEMORY, "out of memory");
    else if (!tree)
        weft_report(WEFT_ERROR_FORMAT, "line %d, column %d: not valid JSON: %s", error.line,
                    error.column, error.text);
    return tree;
}

static bool parse(weft_document *document, weft_bytes *bytes)
{
    bool is_plist = strncmp(bytes->data, "bplist", 6) == 0;
    if (!is_plist && !weft_bytes_as_text(bytes))
        return false;
    const char *start = bytes->data + strspn(bytes->data, " \t\r\n");
    char first = *start;
    if (!first)
        return weft_fail(WEFT_ERROR_FORMAT, "the file is empty");
    if (strncmp(start, "//", 2) == 0 || strncmp(start, "/*", 2) == 0)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "the file opens with a comment, which JSON does not allow");
    if (first == '{' || first == '[') {
        document->syntax = WEFT_SYNTAX_JSON;
        document->tree = json_tree(bytes);
    } else if (first == '<') {
        document->syntax = WEFT_SYNTAX_XML;
        document->tree = weft_xml_tree(bytes, &is_plist);
    }
    if (is_plist) {
        document->syntax = WEFT_SYNTAX_PLIST;
        document->tree = weft_plist_tree(bytes);
    }
    return document->tree || document->syntax == WEFT_SYNTAX_LINES;
}

bool weft_document_parse(weft_document *document, weft_bytes bytes)
{
    *document = (weft_document){WEFT_SYNTAX_LINES, NULL, bytes.data};
    if (parse(document, &bytes))
        return true;
    weft_document_free(document);
    return false;
}

void weft_document_free(weft_document *document)
{
    json_decref(document->tree);
    weft_free(document->text);
    *document = (weft_document){0};
}
