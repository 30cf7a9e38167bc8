/* Reads BMFont's text and XML formats, which have the same tags and attributes in two syntaxes. */
#include "bmfont.h"

#include <math.h>
#include <string.h>

enum {
    MAX_ATTRIBUTES = 32, /* no tag that is read has more, so the rest are ignored */
    MAX_LENGTH = 1 << 16 /* texels */
};

typedef struct tag {
    const char *name;
    const char *keys[MAX_ATTRIBUTES], *values[MAX_ATTRIBUTES];
    size_t count;
} tag;

static void add_attribute(tag *t, const char *key, const char *value)
{
    if (t->count < MAX_ATTRIBUTES) {
        t->keys[t->count] = key;
        t->values[t->count++] = value;
    }
}

static const char *attribute(const tag *t, const char *key)
{
    for (size_t i = 0; i < t->count; i++) {
        if (strcmp(t->keys[i], key) == 0)
            return t->values[i];
    }
    return NULL;
}

static bool has(const tag *t, const char *key)
{
    return attribute(t, key) || weft_fail(WEFT_ERROR_FORMAT, "\"%s\" needs \"%s\"", t->name, key);
}

/* Leaves `number` unchanged if the attribute is absent. */
static bool read_number(const tag *t, const char *key, float bound, float *number)
{
    const char *value = attribute(t, key);
    weft_error_context context;
    weft_context_push_key(&context, key);
    bool ok =
        !value ||
        (weft_parse_numbers(value, WEFT_WHITESPACE, number, 1) &&
         (fabsf(*number) <= bound || weft_fail(WEFT_ERROR_FORMAT, "%.60s is out of range", value)));
    weft_context_pop(&context);
    return ok;
}

static bool need_length(const tag *t, const char *key, float *length)
{
    return has(t, key) && read_number(t, key, MAX_LENGTH, length);
}

/* Exporters write the id -1 either signed or as 2^32 - 1. */
static bool read_id(const tag *t, const char *key, uint32_t *id)
{
    float number = 0;
    bool ok = read_number(t, key, 0x1p32f, &number);
    *id = number >= 0 && number < 0x1p32f ? (uint32_t)number : UINT32_MAX;
    return ok;
}

static bool need_id(const tag *t, const char *key, uint32_t *id)
{
    return has(t, key) && read_id(t, key, id);
}

/* BMFont writes the name of one of Windows' character sets. Other tools list their characters. */
static bool is_code_page(const char *charset)
{
    static const char *const names[] = {"ARABIC",   "BALTIC", "CHINESEBIG5", "EASTEUROPE",
                                        "GB2312",   "GREEK",  "HANGUL",      "HEBREW",
                                        "JOHAB",    "MAC",    "OEM",         "RUSSIAN",
                                        "SHIFTJIS", "THAI",   "TURKISH",     "VIETNAMESE"};
    for (size_t i = 0; i < WEFT_COUNT_OF(names); i++) {
        if (strcmp(charset, names[i]) == 0)
            return true;
    }
    return false;
}

static bool read_info(weft_bmfont *font, const tag *t)
{
    const char *unicode = attribute(t, "unicode"), *charset = attribute(t, "charset");
    const char *outline = attribute(t, "outline");
    font->has_code_page = unicode && *unicode == '0' && charset && is_code_page(charset);
    font->has_outline = outline && *outline >= '1' && *outline <= '9';
    return read_number(t, "size", MAX_LENGTH, &font->size);
}

static bool read_common(weft_bmfont *font, const tag *t)
{
    uint32_t packed = 0, alpha = 0, red = 0;
    bool ok = need_length(t, "lineHeight", &font->line_height) && read_id(t, "packed", &packed) &&
              read_id(t, "alphaChnl", &alpha) && read_id(t, "redChnl", &red);
    font->shares_outline_channel = weft_shares_outline_channel(alpha, red);
    font->is_packed = packed != 0;
    font->base = font->line_height;
    return ok && read_number(t, "base", MAX_LENGTH, &font->base);
}

static bool read_page(weft_bmfont *font, const tag *t)
{
    uint32_t page;
    return need_id(t, "id", &page) && has(t, "file") &&
           weft_bmfont_add_page(font, page, attribute(t, "file"));
}

static bool read_distance_field(weft_bmfont *font, const tag *t)
{
    const char *type = attribute(t, "fieldType");
    font->is_multichannel = type && *type == 'm'; /* msdf and mtsdf, but not sdf or psdf */
    return (type && strcmp(type, "none") == 0) ||
           (need_length(t, "distanceRange", &font->distance_range) &&
            (font->distance_range > 0 ||
             weft_fail(WEFT_ERROR_FORMAT, "distanceRange must be above 0")));
}

static bool read_glyph(weft_bmfont *font, const tag *t)
{
    weft_bmfont_glyph glyph;
    return need_id(t, "id", &glyph.code) && need_length(t, "x", &glyph.source.x) &&
           need_length(t, "y", &glyph.source.y) && need_length(t, "width", &glyph.source.width) &&
           need_length(t, "height", &glyph.source.height) &&
           need_length(t, "xoffset", &glyph.offset.x) &&
           need_length(t, "yoffset", &glyph.offset.y) &&
           need_length(t, "xadvance", &glyph.advance) && read_id(t, "page", &glyph.page) &&
           read_id(t, "chnl", &glyph.channels) && weft_bmfont_add_glyph(font, glyph);
}

static bool read_kerning(weft_bmfont *font, const tag *t)
{
    weft_bmfont_kerning kerning;
    return need_id(t, "first", &kerning.first) && need_id(t, "second", &kerning.second) &&
           need_length(t, "amount", &kerning.amount) && weft_bmfont_add_kerning(font, kerning);
}

static bool read_tag(weft_bmfont *font, const tag *t)
{
    static const struct {
        const char *name;
        bool (*read)(weft_bmfont *font, const tag *t);
    } readers[] = {{"char", read_glyph}, {"kerning", read_kerning},
                   {"info", read_info},  {"common", read_common},
                   {"page", read_page},  {"distanceField", read_distance_field}};
    for (size_t i = 0; i < WEFT_COUNT_OF(readers); i++) {
        if (strcmp(readers[i].name, t->name) == 0)
            return readers[i].read(font, t);
    }
    return true;
}

/* Terminates the token at `end`, and returns the start of the next. */
static char *end_token(char *end)
{
    if (*end)
        *end++ = '\0';
    return end + strspn(end, WEFT_WHITESPACE);
}

/* Nothing is escaped, as in letter=""", so a quote closes only before a blank or the end. */
static char *closing_quote(char *text)
{
    while (*text && !(*text == '"' && strchr(WEFT_WHITESPACE, text[1])))
        text++;
    return text;
}

static void split_line(tag *t, char *line)
{
    line += strspn(line, WEFT_WHITESPACE);
    t->name = line;
    t->count = 0;
    for (line = end_token(line + strcspn(line, WEFT_WHITESPACE)); *line;) {
        char *key = line, *value = line + strcspn(line, "=" WEFT_WHITESPACE);
        if (*value != '=') {
            line = end_token(value);
            continue;
        }
        *value++ = '\0';
        line = end_token(*value == '"' ? closing_quote(++value)
                                       : value + strcspn(value, WEFT_WHITESPACE));
        add_attribute(t, key, value);
    }
}

static bool read_lines(weft_bmfont *font, weft_error_context *file, char *text)
{
    bool ok = true;
    for (file->number = 1; ok && text && *text; file->number++) {
        tag t;
        split_line(&t, weft_cut_line(&text));
        ok = read_tag(font, &t);
    }
    file->number = 0;
    return ok;
}

static bool read_elements(weft_bmfont *font, const json_t *parent)
{
    const json_t *children = weft_element_children(parent);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(children); i++) {
        const json_t *element = json_array_get(children, i);
        json_t *attributes = weft_element_attributes(element);
        tag t = {.name = weft_element_tag(element)};
        for (void *a = json_object_iter(attributes); a; a = json_object_iter_next(attributes, a))
            add_attribute(&t, json_object_iter_key(a),
                          json_string_value(json_object_iter_value(a)));
        weft_error_context key, index;
        weft_context_push_key(&key, t.name);
        if (t.count && !weft_element_is(parent, "font"))
            weft_context_push_index(&index, i);
        ok = read_tag(font, &t) && read_elements(font, element);
        weft_context_pop(&key);
    }
    return ok;
}

bool weft_is_tagged_bmfont(const weft_document *document)
{
    if (document->syntax == WEFT_SYNTAX_XML)
        return weft_element_is(document->tree, "font");
    const char *start = document->text + strspn(document->text, WEFT_WHITESPACE);
    size_t length = strcspn(start, WEFT_WHITESPACE);
    return document->syntax == WEFT_SYNTAX_LINES && start[strcspn(start, "=\n")] == '=' &&
           ((length == 4 && strncmp(start, "info", length) == 0) ||
            (length == 6 && strncmp(start, "common", length) == 0));
}

bool weft_bmfont_read_tags(weft_bmfont *font, weft_error_context *file, weft_document *document)
{
    return document->tree ? read_elements(font, document->tree)
                          : read_lines(font, file, document->text);
}
