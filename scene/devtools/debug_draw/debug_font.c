/* Lays out text with stb_easy_font. That library does not check its input, so it is given one
 * printable character at a time. */
#include "debug_font.h"

#include <stb_easy_font.h>

enum {
    LINE_HEIGHT = 12,
    MAX_STROKES = 32 /* in one glyph */
};

typedef struct stroke_vertex {
    float x, y, z;
    unsigned char color[4];
} stroke_vertex;

typedef struct cursor {
    const char *rest;
    char glyph[2];
    weft_vec2 position; /* of the glyph */
    float width;
} cursor;

static bool next_glyph(cursor *c)
{
    for (c->position.x += c->width; *c->rest; c->rest++) {
        unsigned char byte = (unsigned char)*c->rest;
        if (byte == '\n') {
            c->position = (weft_vec2){0, c->position.y + LINE_HEIGHT};
        } else if (byte >> 6 != 2) { /* skips UTF-8 continuation bytes */
            c->glyph[0] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
            c->width = (float)stb_easy_font_width(c->glyph);
            c->rest++;
            return true;
        }
    }
    return false;
}

weft_vec2 weft_debug_font_measure(const char *text)
{
    weft_vec2 size = {0, LINE_HEIGHT};
    for (cursor c = {.rest = text}; next_glyph(&c);)
        size = (weft_vec2){fmaxf(size.x, c.position.x + c.width), c.position.y + LINE_HEIGHT};
    return size;
}

bool weft_debug_font_strokes(const char *text, bool (*emit)(weft_rect stroke, void *context),
                             void *context)
{
    for (cursor c = {.rest = text}; next_glyph(&c);) {
        stroke_vertex strokes[MAX_STROKES][4];
        int count =
            stb_easy_font_print(c.position.x, c.position.y, c.glyph, NULL, strokes, sizeof strokes);
        for (int i = 0; i < count; i++) {
            const stroke_vertex *from = &strokes[i][0], *to = &strokes[i][2];
            if (!emit((weft_rect){from->x, from->y, to->x - from->x, to->y - from->y}, context))
                return false;
        }
    }
    return true;
}
