/* The built-in face, which strokes the paths of stroke_glyphs.c with a round pen. A pixel's
 * coverage comes from its distance to the nearest stroke, so every size and weight is drawn in the
 * same way. */
#include "face.h"
#include "stroke_glyphs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ASCII_GLYPHS = '~' - ' ' + 1,
    /* A glyph's low bits are its index in the table plus one. The bits from here up are its
     * accent's index plus one. */
    ACCENT_SHIFT = 8,
    DOTLESS_I = 0x131,
    LARGEST_WITHOUT_OVERSHOOT = 48 /* pixels to the em */
};

#define REGULAR_STROKE 9.0f
#define ACCENT_GAP 14.0f
#define OVAL_TENSION 0.57f /* a little squarer than a circle's 0.552 */

typedef struct stroke_face {
    weft_face face;
    float stroke; /* the pen's width */
    int8_t kernings[ASCII_GLYPHS][ASCII_GLYPHS];
} stroke_face;

static uint32_t table_index(uint32_t glyph)
{
    return (glyph & ((1u << ACCENT_SHIFT) - 1)) - 1;
}

static int compare_codes(const void *code, const void *glyph)
{
    return (int)*(const uint32_t *)code - (int)((const weft_stroke_glyph *)glyph)->code;
}

static uint32_t find(const weft_face *face, uint32_t code)
{
    if (code - ' ' < ASCII_GLYPHS)
        return code - ' ' + 1;
    const weft_stroke_glyph *entry =
        bsearch(&code, weft_stroke_glyphs, weft_stroke_glyph_count, sizeof *entry, compare_codes);
    if (entry)
        return (uint32_t)(entry - weft_stroke_glyphs) + 1;
    if (code < WEFT_FIRST_ACCENTED || code > WEFT_LAST_ACCENTED)
        return 0;
    const char *parts = weft_stroke_accented + 2 * (size_t)(code - WEFT_FIRST_ACCENTED);
    for (uint32_t i = 0; weft_stroke_accents[i].name; i++) {
        if (weft_stroke_accents[i].name == parts[1])
            return find(face, *parts == 'i' ? DOTLESS_I : (uint32_t)*parts) | (i + 1)
                                                                                  << ACCENT_SHIFT;
    }
    return 0;
}

uint32_t weft_compose_accented(uint32_t letter, uint32_t mark)
{
    const weft_stroke_accent *accent = weft_stroke_accents;
    while (accent->name && accent->mark != mark)
        accent++;
    const char *parts = weft_stroke_accented;
    for (uint32_t code = WEFT_FIRST_ACCENTED; accent->name && *parts; code++, parts += 2) {
        if ((uint32_t)parts[0] == letter && parts[1] == accent->name)
            return code;
    }
    return 0;
}

static float advance(const weft_face *face, uint32_t glyph)
{
    const stroke_face *strokes = (const stroke_face *)face;
    const weft_stroke_glyph *entry = &weft_stroke_glyphs[table_index(glyph)];
    return (float)(entry->left + entry->width + entry->right) + strokes->stroke;
}

static float kerning(const weft_face *face, uint32_t glyph, uint32_t next)
{
    return table_index(glyph) < ASCII_GLYPHS && next <= ASCII_GLYPHS
               ? (float)((const stroke_face *)face)->kernings[table_index(glyph)][table_index(next)]
               : 0;
}

/* Lengths are pixels, with y down from the baseline. */
typedef struct stroker {
    weft_coverage *coverage; /* NULL while the ink is only being measured */
    weft_vec2 low, high;     /* around the ink */
    float size, radius, origin, scale;
    float x_height, cap_height; /* of the centre lines, hinted so that the ink ends on pixels */
    weft_vec2 offset, pen;      /* the offset is in font units */
} stroker;

static void stroke(stroker *t, weft_vec2 to, float radius)
{
    weft_vec2 from = t->pen, along = weft_vec2_subtract(to, from);
    weft_vec2 low = {fminf(from.x, to.x) - radius, fminf(from.y, to.y) - radius};
    weft_vec2 high = {fmaxf(from.x, to.x) + radius, fmaxf(from.y, to.y) + radius};
    t->pen = to;
    t->low = (weft_vec2){fminf(t->low.x, low.x), fminf(t->low.y, low.y)};
    t->high = (weft_vec2){fmaxf(t->high.x, high.x), fmaxf(t->high.y, high.y)};
    if (!t->coverage)
        return;
    float inverse = 1 / (along.x * along.x + along.y * along.y + 1e-9f);
    for (int y = (int)floorf(low.y); (float)y < high.y; y++) {
        uint8_t *row = weft_coverage_row(t->coverage, y - t->coverage->top);
        for (int x = (int)floorf(low.x); (float)x < high.x; x++) {
            uint8_t *pixel = row + (x - t->coverage->left);
            if (*pixel == 255)
                continue;
            float dx = (float)x + 0.5f - from.x, dy = (float)y + 0.5f - from.y;
            float fraction = (dx * along.x + dy * along.y) * inverse;
            fraction = fraction < 0 ? 0 : fraction > 1 ? 1 : fraction;
            dx -= fraction * along.x;
            dy -= fraction * along.y;
            weft_coverage_raise(pixel, radius + 0.5f - sqrtf(dx * dx + dy * dy));
        }
    }
}

static void curve(stroker *t, weft_vec2 b, weft_vec2 c, weft_vec2 d)
{
    weft_vec2 a = t->pen;
    int steps = 4 + (int)sqrtf(t->size);
    for (int i = 1; i <= steps; i++) {
        float s = (float)i / (float)steps, r = 1 - s;
        float wa = r * r * r, wb = 3 * r * r * s, wc = 3 * r * s * s, wd = s * s * s;
        stroke(t,
               (weft_vec2){wa * a.x + wb * b.x + wc * c.x + wd * d.x,
                           wa * a.y + wb * b.y + wc * c.y + wd * d.y},
               t->radius);
    }
}

static void quarter_oval(stroker *t, weft_vec2 corner, weft_vec2 to)
{
    const float k = OVAL_TENSION;
    weft_vec2 from = t->pen;
    curve(t, weft_vec2_lerp(from, corner, k), weft_vec2_lerp(to, corner, k), to);
}

static float fit_height(const stroker *t, float y)
{
    const float x_height = WEFT_STROKE_X_HEIGHT, cap_height = WEFT_STROKE_CAP_HEIGHT;
    if (t->size <= LARGEST_WITHOUT_OVERSHOOT)
        y = y == -1 ? 0 : y == x_height + 1 || y == cap_height + 1 ? y - 1 : y;
    if (y > cap_height)
        return t->cap_height + (y - cap_height) * t->scale;
    if (y > x_height)
        return t->x_height +
               (y - x_height) / (cap_height - x_height) * (t->cap_height - t->x_height);
    return y * (y > 0 ? t->x_height / x_height : t->scale);
}

static weft_vec2 read_point(const stroker *t, const char **path)
{
    char *end;
    float x = (float)strtol(*path, &end, 10), y = (float)strtol(end, &end, 10);
    *path = end + (*end == ' ');
    return (weft_vec2){t->origin + (x + t->offset.x) * t->scale,
                       -t->radius - fit_height(t, y + t->offset.y)};
}

static void trace_path(stroker *t, const char *path, weft_vec2 offset)
{
    t->offset = offset;
    while (*path) {
        char step = *path++;
        weft_vec2 point = read_point(t, &path);
        if (step == 'M' || step == 'D')
            t->pen = point;
        if (step == 'L' || step == 'D')
            stroke(t, point, t->radius + (step == 'D' ? 0.015f * t->size : 0));
        if (step == 'H')
            quarter_oval(t, (weft_vec2){point.x, t->pen.y}, point);
        if (step == 'V')
            quarter_oval(t, (weft_vec2){t->pen.x, point.y}, point);
        if (step == 'C') {
            weft_vec2 second = read_point(t, &path);
            curve(t, point, second, read_point(t, &path));
        }
    }
}

static void trace_glyph(stroker *t, uint32_t glyph)
{
    const weft_stroke_glyph *entry = &weft_stroke_glyphs[table_index(glyph)];
    trace_path(t, entry->path, (weft_vec2){entry->left, 0});
    if (!(glyph >> ACCENT_SHIFT))
        return;
    const weft_stroke_accent *accent = &weft_stroke_accents[(glyph >> ACCENT_SHIFT) - 1];
    bool is_tall = entry->code < 'a' || (entry->code <= 'z' && strchr("dhlt", (int)entry->code));
    float lift = ACCENT_GAP + (float)(is_tall ? WEFT_STROKE_CAP_HEIGHT : WEFT_STROKE_X_HEIGHT);
    trace_path(t, accent->path,
               (weft_vec2){(float)entry->left + (float)entry->width / 2,
                           strchr(",;", accent->name) ? 0 : lift});
}

static bool rasterize(const weft_face *face, uint32_t glyph, float size, float shift,
                      weft_coverage *coverage)
{
    const stroke_face *strokes = (const stroke_face *)face;
    float scale = size / face->em, width = fmaxf(strokes->stroke * scale, fminf(1, size / 9));
    float rise = (REGULAR_STROKE + strokes->stroke) / 2; /* heavy letters need room inside */
    stroker t = {.low = {INFINITY, INFINITY},
                 .high = {-INFINITY, -INFINITY},
                 .size = size,
                 .radius = width / 2,
                 .origin = shift + strokes->stroke * scale / 2,
                 .scale = scale,
                 .x_height = roundf((WEFT_STROKE_X_HEIGHT + rise) * scale + 0.15f) - width,
                 .cap_height = roundf((WEFT_STROKE_CAP_HEIGHT + rise) * scale + 0.15f) - width};
    trace_glyph(&t, glyph);
    if (t.low.x > t.high.x)
        return weft_coverage_reset(coverage, (weft_rect){0});
    float left = floorf(t.low.x), top = floorf(t.low.y);
    if (!weft_coverage_reset(coverage,
                             (weft_rect){left, top, ceilf(t.high.x) - left, ceilf(t.high.y) - top}))
        return false;
    t.coverage = coverage;
    trace_glyph(&t, glyph);
    return true;
}

static void destroy(weft_face *face)
{
    weft_free(face);
}

weft_face *weft_stroke_face_create(int weight)
{
    static const weft_face_class class = {find, advance, kerning, rasterize, .destroy = destroy};
    stroke_face *strokes = weft_allocate(1, sizeof *strokes);
    if (!strokes)
        return NULL;
    strokes->face = (weft_face){&class, .em = 100, .ascent = 98, .line_height = 125};
    strokes->stroke = REGULAR_STROKE + (float)(weight - WEFT_REGULAR_WEIGHT) *
                                           (weight < WEFT_REGULAR_WEIGHT ? 0.02f : 0.013f);
    for (const weft_stroke_kerning *rule = weft_stroke_kernings; rule->firsts; rule++) {
        for (const char *first = rule->firsts; *first; first++) {
            for (const char *second = rule->seconds; *second; second++)
                strokes->kernings[*first - ' '][*second - ' '] = (int8_t)rule->amount;
        }
    }
    return &strokes->face;
}
