/* Structured files, whatever their syntax, as one kind of tree: Jansson's. The syntax is told by
 * the contents, never by the extension. */
#ifndef ENGINE_IO_DOCUMENT_H
#define ENGINE_IO_DOCUMENT_H

#include "engine/base/failure.h"
#include "file.h"

#include <weft/geometry.h>

#include <jansson.h>
#include <string.h>

#define WEFT_BLANKS " \t\r\n"

enum {
    WEFT_MAX_DOCUMENT_DEPTH = 256 /* of XML and property lists */
};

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

/* The tree of XML is its root element. These take NULL too, and are then NULL or false. */

static inline const char *weft_element_tag(const json_t *element)
{
    return json_string_value(json_object_get(element, "tag"));
}

static inline bool weft_element_is(const json_t *element, const char *tag)
{
    return weft_element_tag(element) && strcmp(weft_element_tag(element), tag) == 0;
}

/* An object of texts. */
static inline json_t *weft_element_attributes(const json_t *element)
{
    return json_object_get(element, "attributes");
}

/* An array of elements. */
static inline json_t *weft_element_children(const json_t *element)
{
    return json_object_get(element, "children");
}

/* NULL unless it holds text and no elements. */
static inline json_t *weft_element_text(const json_t *element)
{
    return json_object_get(element, "text");
}

/* These report the failure of those functions of Jansson's that allocate. */

static inline bool weft_json_stored(int result)
{
    return result == 0 || weft_fail(WEFT_ERROR_MEMORY, "out of memory");
}

static inline json_t *weft_json_made(json_t *value)
{
    return weft_json_stored(!value) ? value : NULL;
}

/* spelling.c */

/* Reads `count` numbers from `text`, whatever the locale. Any of `separators` may stand around
 * them, and nothing else may. */
bool weft_parse_numbers(const char *text, const char *separators, float *numbers, size_t count);

/* Blanks may stand around it. */
bool weft_parse_double(const char *text, double *number);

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

#endif
