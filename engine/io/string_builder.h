/* A growable string, for writing reports, recordings and JSON. */
#ifndef ENGINE_IO_STRING_BUILDER_H
#define ENGINE_IO_STRING_BUILDER_H

#include "engine/base/array.h"

#include <weft/image.h>

#include <jansson.h>

/* A zeroed builder is empty. The first failure is reported, and all later appends are ignored, so a
 * caller needs to check only at the end. */
typedef struct weft_string_builder {
    WEFT_ARRAY(char) bytes; /* followed by a NUL */
    bool failed;
} weft_string_builder;

void weft_string_append(weft_string_builder *text, const char *bytes, size_t size);
WEFT_PRINTF(2) void weft_string_printf(weft_string_builder *text, const char *format, ...);

/* Appends each text of a list that ends with NULL, and a line feed after it. */
void weft_string_append_lines(weft_string_builder *text, const char *const *lines);

/* Appends a user's text, with "?" in place of characters that could corrupt a terminal, a
 * line-based format or XML. */
void weft_string_append_name(weft_string_builder *text, const char *name);
void weft_string_append_json(weft_string_builder *text, const json_t *json, size_t flags);
void weft_string_append_png(weft_string_builder *text, weft_image image);

/* Never NULL. */
const char *weft_string_text(const weft_string_builder *text);
void weft_string_clear(weft_string_builder *text);
void weft_string_free(weft_string_builder *text);

/* Replaces the file atomically. Also returns false if an earlier append failed. */
bool weft_string_save(const weft_string_builder *text, const char *path);

/* Makes a JSON string. Names from file systems and atlases may not be valid UTF-8, and in such text
 * every byte that is not ASCII becomes "?". */
json_t *weft_json_text(const char *text);

#endif
