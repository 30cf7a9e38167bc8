/* Detects a file's syntax, and calls the parser for it. */
#include "parsers.h"

#include "foreign_formats.h"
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

/* In UTF-16, a byte-order mark and a zero byte may come before the first character. */
bool weft_is_wide_xml(const weft_bytes *bytes)
{
    size_t mark = strspn(bytes->data, "\xFE\xFF");
    return bytes->size > 4 && (mark == 0 || mark == 2) &&
           (weft_same_bytes(bytes->data + mark, "<\0", 2) ||
            weft_same_bytes(bytes->data + mark, "\0<", 2));
}

static bool parse(weft_document *document, weft_bytes *bytes)
{
    if (weft_is_wide_xml(bytes)) {
        document->tree = weft_xml_tree(bytes, &document->syntax);
    } else if (strncmp(bytes->data, "bplist", 6) == 0) {
        document->syntax = WEFT_SYNTAX_PLIST;
        document->tree = weft_binary_plist_tree(bytes);
    } else {
        return weft_refuse_foreign_bytes(bytes->data, bytes->size) && parse_text(document, bytes);
    }
    return document->tree != NULL;
}

bool weft_document_parse(weft_document *document, weft_bytes bytes)
{
    *document = (weft_document){WEFT_SYNTAX_LINES, NULL, bytes.data};
    if (parse(document, &bytes) && weft_refuse_foreign_document(document))
        return true;
    weft_document_free(document);
    return false;
}

bool weft_document_parse_json(weft_document *document, weft_bytes bytes)
{
    *document = (weft_document){WEFT_SYNTAX_JSON, NULL, bytes.data};
    if (weft_bytes_as_text(&bytes) && (document->tree = json_tree(&bytes)))
        return true;
    weft_document_free(document);
    return false;
}

bool weft_document_read(weft_document *document, const weft_mounts *mounts, const char *path)
{
    weft_bytes bytes;
    *document = (weft_document){0};
    return weft_file_read(mounts, path, &bytes) && weft_document_parse(document, bytes);
}

void weft_document_free(weft_document *document)
{
    json_decref(document->tree);
    weft_free(document->text);
    *document = (weft_document){0};
}
