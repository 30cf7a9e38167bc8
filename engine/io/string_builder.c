/* Appends text, JSON and PNG data to a string builder. */
#include "string_builder.h"

#include "engine/base/failure.h"
#include "file.h"

#include <stb_image_write.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void fail_out_of_memory(weft_string_builder *text)
{
    if (!text->failed)
        weft_report(WEFT_ERROR_MEMORY, "out of memory while writing a report");
    text->failed = true;
}

/* Adds `size` bytes to the string, and returns where to write them, or NULL. */
static char *extend(weft_string_builder *text, size_t size)
{
    text->failed = text->failed || !weft_array_make_room(&text->bytes, size + 1);
    if (text->failed)
        return NULL;
    char *end = text->bytes.items + text->bytes.count;
    text->bytes.count += (uint32_t)size;
    end[size] = '\0';
    return end;
}

void weft_string_append(weft_string_builder *text, const char *bytes, size_t size)
{
    char *end = extend(text, size);
    if (end)
        memcpy(end, bytes, size);
}

void weft_string_printf(weft_string_builder *text, const char *format, ...)
{
    char line[256];
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(line, sizeof line, format, arguments);
    if (size < sizeof line) {
        weft_string_append(text, line, size);
    } else {
        char *end = extend(text, size);
        if (end)
            (void)vsnprintf(end, size + 1, format, again);
    }
    va_end(again);
    va_end(arguments);
}

json_t *weft_json_text(const char *text)
{
    json_t *json = json_string(text);
    char *ascii = json ? NULL : weft_copy_text(text);
    for (char *c = ascii; c && *c; c++) {
        if ((unsigned char)*c >= 128)
            *c = '?';
    }
    json = json ? json : json_string(ascii);
    weft_free(ascii);
    return json;
}

/* Returns the length of the control character or noncharacter at the start of valid UTF-8, or 0 if
 * there is none. */
static size_t unprintable_length(const unsigned char *c)
{
    if (c[0] == 0xC2 && c[1] < 0xA0)
        return 2;
    if (c[0] == 0xEF && c[1] == 0xBF && c[2] >= 0xBE)
        return 3;
    return c[0] < ' ' || c[0] == 0x7F;
}

void weft_string_append_lines(weft_string_builder *text, const char *const *lines)
{
    for (; *lines; lines++)
        weft_string_printf(text, "%s\n", *lines);
}

void weft_string_append_name(weft_string_builder *text, const char *name)
{
    json_t *valid = weft_json_text(name);
    if (!valid)
        fail_out_of_memory(text);
    for (const char *c = valid ? json_string_value(valid) : ""; *c;) {
        size_t skipped = unprintable_length((const unsigned char *)c);
        weft_string_append(text, skipped ? "?" : c, 1);
        c += skipped ? skipped : 1;
    }
    json_decref(valid);
}

static int append_json(const char *bytes, size_t size, void *context)
{
    weft_string_builder *text = context;
    weft_string_append(text, bytes, size);
    return text->failed ? -1 : 0;
}

void weft_string_append_json(weft_string_builder *text, const json_t *json, size_t flags)
{
    if (!json || json_dump_callback(json, append_json, text, flags) != 0)
        fail_out_of_memory(text);
}

static void append_png(void *context, void *bytes, int size)
{
    weft_string_append(context, bytes, (size_t)size);
}

void weft_string_append_png(weft_string_builder *text, weft_image image)
{
    if (!image.pixels ||
        !stbi_write_png_to_func(append_png, text, image.width, image.height, 4, image.pixels, 0))
        fail_out_of_memory(text);
}

const char *weft_string_text(const weft_string_builder *text)
{
    return text->bytes.count ? text->bytes.items : "";
}

void weft_string_clear(weft_string_builder *text)
{
    text->bytes.count = 0;
    text->failed = false;
}

void weft_string_free(weft_string_builder *text)
{
    weft_array_free(&text->bytes);
    text->failed = false;
}

bool weft_string_save(const weft_string_builder *text, const char *path)
{
    weft_error_context location;
    weft_context_push_file(&location, path);
    bool ok = !text->failed && weft_file_write(path, weft_string_text(text), text->bytes.count);
    weft_context_pop(&location);
    return ok;
}
