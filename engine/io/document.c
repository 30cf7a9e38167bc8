/* Detects a file's syntax, and calls the parser for it. */
#include "parsers.h"

#include "image.h"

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

static bool parse_text(weft_document *document, weft_bytes *bytes)
{
    if (strlen(bytes->data) < bytes->size && weft_is_image(bytes->data, bytes->size))
        return weft_fail(
            WEFT_ERROR_FORMAT,
            "this is an image; give it as an `image`, or name the file that describes it");
    if (!weft_bytes_as_text(bytes))
        return false;
    const char *start = bytes->data + strspn(bytes->data, WEFT_WHITESPACE);
    if (!*start)
        return weft_fail(WEFT_ERROR_FORMAT, "the file is empty");
    if (strncmp(start, "//", 2) == 0 || strncmp(start, "/*", 2) == 0)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "the file opens with a comment, which JSON does not allow");
    if (*start == '{' || *start == '[') {
        document->syntax = WEFT_SYNTAX_JSON;
        document->tree = json_tree(bytes);
    } else if (*start == '<') {
        document->tree = weft_xml_tree(bytes, &document->syntax);
    } else {
        return true;
    }
    return document->tree != NULL;
}

static bool parse(weft_document *document, weft_bytes *bytes)
{
    if (strncmp(bytes->data, "bplist", 6) != 0)
        return parse_text(document, bytes);
    document->syntax = WEFT_SYNTAX_PLIST;
    document->tree = weft_binary_plist_tree(bytes);
    return document->tree != NULL;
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
