/* Growing text, and the JSON and HTML made from it. */
#ifndef WEFT_WRITING_H
#define WEFT_WRITING_H

#include "array.h"

#include <weft/image.h>

#include <jansson.h>

/* All zeros is empty. After one failure, which is reported, it takes nothing more. */
typedef struct weft_writing {
    WEFT_ARRAY(char) bytes; /* followed by a NUL */
    bool failed;
} weft_writing;

void weft_write_bytes(weft_writing *text, const char *bytes, size_t size);
WEFT_PRINTF(2) void weft_write(weft_writing *text, const char *format, ...);

/* A user's text, with "?" for what could upset a terminal, a line-based format or XML. */
void weft_write_name(weft_writing *text, const char *name);
void weft_write_json(weft_writing *text, const json_t *json, size_t flags);
void weft_write_png(weft_writing *text, weft_image image);

/* Never NULL. */
const char *weft_writing_string(const weft_writing *text);
void weft_writing_clear(weft_writing *text);
void weft_writing_free(weft_writing *text);

/* Replaces the file in one step. False too if the text has failed. */
bool weft_writing_save(const weft_writing *text, const char *path);

/* Also takes text that is not UTF-8, as names from file systems and atlases may be. */
json_t *weft_json_text(const char *text);

/* html.c */

/* A data: URL, or NULL. */
json_t *weft_json_image(weft_image image);

/* Saves one self-contained page from NAME.html and NAME.js, whose script finds `data` in it. */
bool weft_save_page(const char *path, const char *name, const json_t *data);

#endif
