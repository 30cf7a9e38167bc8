/* Parses JSON, XML and property lists into one representation, a Jansson tree, so that a reader can
 * handle several syntaxes with the same code. The syntax is detected from the contents, never from
 * the extension. An XML element becomes an object with a tag, attributes, children and text.
 * fields.h gives typed access to a tree. */
#ifndef ENGINE_IO_DOCUMENT_H
#define ENGINE_IO_DOCUMENT_H

#include "engine/base/failure.h"
#include "engine/platform/c_locale.h"
#include "file.h"

#include <weft/geometry.h>

#include <jansson.h>
#include <string.h>

#define WEFT_WHITESPACE " \t\r\n"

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

/* Whether the bytes are XML in UTF-16, the only text with zero bytes that is read. */
bool weft_is_wide_xml(const weft_bytes *bytes);

/* Takes ownership of `bytes`, even on failure. */
bool weft_document_parse(weft_document *document, weft_bytes bytes);

/* The same for a file that must be JSON, and is a part of something that Weft reads. */
bool weft_document_parse_json(weft_document *document, weft_bytes bytes);

/* Reads a file and parses it. The document can be freed even after a failure. */
bool weft_document_read(weft_document *document, const weft_mounts *mounts, const char *path);
void weft_document_free(weft_document *document);

/* The tree of an XML document is its root element. These accessors accept NULL, and then return
 * NULL or false. */

static inline const char *weft_element_tag(const json_t *element)
{
    return json_string_value(json_object_get(element, "tag"));
}

static inline bool weft_element_is(const json_t *element, const char *tag)
{
    return weft_element_tag(element) && strcmp(weft_element_tag(element), tag) == 0;
}

/* Returns an object whose values are strings. */
static inline json_t *weft_element_attributes(const json_t *element)
{
    return json_object_get(element, "attributes");
}

/* Returns an array of elements. */
static inline json_t *weft_element_children(const json_t *element)
{
    return json_object_get(element, "children");
}

/* Returns NULL unless the element contains text and no child elements. */
static inline json_t *weft_element_text(const json_t *element)
{
    return json_object_get(element, "text");
}

/* These check the result of a Jansson function that allocates, and report running out of memory. */

static inline bool weft_json_check_result(int result)
{
    return result == 0 || weft_fail(WEFT_ERROR_MEMORY, "out of memory");
}

static inline json_t *weft_json_check_value(json_t *value)
{
    return weft_json_check_result(!value) ? value : NULL;
}

/* parse_number.c */

/* Parses exactly `count` numbers from `text`, in any locale. Only characters from `separators` may
 * appear around them. */
bool weft_parse_numbers(const char *text, const char *separators, float *numbers, size_t count);

/* Parses one number, which may have white space around it. */
bool weft_parse_double(const char *text, double *number);

typedef enum weft_alpha_position {
    WEFT_ALPHA_LAST,
    WEFT_ALPHA_FIRST
} weft_alpha_position;

/* Parses six hexadecimal digits, or eight with alpha. For any other text, returns false without
 * reporting an error. */
bool weft_parse_color(const char *text, weft_alpha_position alpha, weft_color *color);

/* Parses the next number and advances `*text` past it. If there is none, returns false without
 * reporting an error. */
bool weft_scan_number(const char **text, const char *separators, float *number);

#endif
