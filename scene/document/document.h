/* Structured files, whatever their syntax, as one kind of tree: Jansson's. The syntax is told by
 * the contents, never by the extension. */
#ifndef WEFT_DOCUMENT_H
#define WEFT_DOCUMENT_H

#include "file.h"

#include <weft/geometry.h>

#include <jansson.h>

enum {
    WEFT_MAX_DOCUMENT_DEPTH = 256 /* of XML and property lists */
};

/* An XML element is {"tag": text, "attributes": {texts}, "children": [elements]}. One that holds
 * text and no elements also has "text". */
typedef enum weft_syntax {
    WEFT_SYNTAX_JSON,
    WEFT_SYNTAX_PLIST, /* XML or binary */
    WEFT_SYNTAX_XML,
    WEFT_SYNTAX_LINES /* any other text, which has no tree */
} weft_syntax;

typedef struct weft_document {
    weft_syntax syntax;
    json_t *tree;
    char *text;
} weft_document;

/* Takes over the bytes, whatever happens. */
bool weft_document_parse(weft_document *document, weft_bytes bytes);
void weft_document_free(weft_document *document);

/* Reads `count` numbers from `text`, whatever the locale. Any of `separators` may stand around
 * them, and nothing else may. */
bool weft_parse_numbers(const char *text, const char *separators, float *numbers, size_t count);

typedef enum weft_alpha_place {
    WEFT_ALPHA_LAST,
    WEFT_ALPHA_FIRST
} weft_alpha_place;

/* Six hexadecimal digits, or eight with alpha. False, unreported, for any other text. */
bool weft_parse_color(const char *text, weft_alpha_place alpha, weft_color *color);

/* The next number from `*text` on, which is moved past it. False, unreported, if there is none. */
bool weft_scan_number(const char **text, const char *separators, float *number);

/* Runs `work` with a decimal point in place of the thread's locale. */
bool weft_with_c_locale(bool (*work)(void *context), void *context);

/* plist.c and xml.c. NULL after a report. */
json_t *weft_plist_tree(const weft_bytes *bytes);
json_t *weft_xml_tree(const weft_bytes *bytes, bool *is_plist);

/* plist_size.c. Refuses one that would take memory out of all proportion to its size. */
bool weft_check_binary_plist(const weft_bytes *bytes);

#endif
