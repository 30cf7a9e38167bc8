/* Text in stb_easy_font's strokes. It is given one letter at a time, since it trusts its input. */
#include "strokes.h"

#include <stb_easy_font.h>

enum {
    LINE_HEIGHT = 12,
    MAX_STROKES = 32 /* of one letter */
};

typedef struct stroke_vertex {
    float x, y, z;
    unsigned char color[4];
} stroke_vertex;

typedef struct cursor {
    const char *rest;
    char letter[2];
    weft_vec2 position; /* of the letter */
    float width;
} cursor;

static bool next_letter(cursor *c)
{
    for (c->position.x += c->width; *c->rest; c->rest++) {
        unsigned char byte = (unsigned char)*c->rest;
        if (byte == '\n') {
            c->position = (weft_vec2){0, c->position.y + LINE_HEIGHT};
        } else if (byte >> 6 != 2) { /* which would continue a character of UTF-8 */
            c->letter[0] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
            c->width = (float)stb_easy_font_width(c->letter);
            c->rest++;
            return true;
        }
    }
    return false;
}

weft_vec2 weft_strokes_size(const char *text)
{
    weft_vec2 size = {0, LINE_HEIGHT};
    for (cursor c = {.rest = text}; next_letter(&c);)
        size = (weft_vec2){fmaxf(size.x, c.position.x + c.width), c.position.y + LINE_HEIGHT};
    return size;
}

bool weft_strokes_trace(const char *text, bool (*take)(weft_rect stroke, void *context),
                        void *context)
{
    for (cursor c = {.rest = text}; next_letter(&c);) {
        stroke_vertex strokes[MAX_STROKES][4];
        int count = stb_easy_font_print(c.position.x, c.position.y, c.letter, NULL, strokes,
                                        sizeof strokes);
        for (int i = 0; i < count; i++) {
            const stroke_vertex *from = &strokes[i][0], *to = &strokes[i][2];
            if (!take((weft_rect){from->x, from->y, to->x - from->x, to->y - from->y}, context))
                return false;
        }
    }
    return true;
}
