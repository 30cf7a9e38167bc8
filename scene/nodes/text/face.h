/* A face is one source of glyphs: the built-in stroke font, a BMFont or a TrueType file. Its glyphs
 * are numbered from 1, and its lengths are in its own font units. */
#ifndef SCENE_NODES_TEXT_FACE_H
#define SCENE_NODES_TEXT_FACE_H

#include "coverage.h"
#include "engine/base/failure.h"
#include "engine/io/file.h"
#include "engine/math/tint.h"

#include <weft/font.h>

struct weft_renderer;
typedef struct weft_face weft_face;

enum {
    WEFT_REGULAR_WEIGHT = 400,
    WEFT_REPLACEMENT_CHARACTER = 0xFFFD,
    WEFT_MISSING_CHARACTER = 0x110000 /* not in Unicode: asks for the missing-character glyph */
};

/* A glyph's rectangle in a texture, and the area that it covers relative to the pen. */
typedef struct weft_glyph_image {
    uint32_t texture; /* 0 if there is nothing to draw */
    uint32_t shader;
    weft_rect area, uv;
} weft_glyph_image;

typedef struct weft_face_class {
    /* The glyph for a code point, or 0. */
    uint32_t (*find)(const weft_face *face, uint32_t code);
    float (*advance)(const weft_face *face, uint32_t glyph);
    /* NULL for a face that goes through the shaper. */
    float (*kerning)(const weft_face *face, uint32_t glyph, uint32_t next);
    /* Rasterises at `size` pixels to the em, with the pen `shift` pixels to the right. A glyph
     * for which `has_colors` is true also sets the coverage's colours. */
    bool (*rasterize)(const weft_face *face, uint32_t glyph, float size, float shift,
                      weft_coverage *coverage);
    /* NULL unless the face brings textures of its own. The pen is at the top of the line. */
    weft_glyph_image (*image)(const weft_face *face, uint32_t glyph);
    void (*destroy)(weft_face *face);
    /* Only with `image`. The premultiplied colour at a point of that image, from (0, 0) to (1, 1),
     * as it is drawn at `size` pixels to the em. */
    weft_tint (*sample)(const weft_face *face, uint32_t glyph, weft_vec2 point, float size,
                        bool is_nearest);
    /* NULL unless some glyphs have colours of their own, as emoji do. */
    bool (*has_colors)(const weft_face *face, uint32_t glyph);
} weft_face_class;

struct weft_face {
    const weft_face_class *class;
    float em, ascent, line_height;
    uint32_t serial;    /* unique in its scene for ever, so the atlas can key on it */
    weft_filter filter; /* of its own textures */
};

static inline bool weft_face_is_shaped(const weft_face *face)
{
    return !face->class->kerning;
}

static inline bool weft_face_is_bitmap(const weft_face *face)
{
    return face->class->image != NULL;
}

/* Each returns NULL after a report. Those that take bytes own them, even if they fail. `file` is
 * the error context that the caller has pushed. */
weft_face *weft_stroke_face_create(int weight);
weft_face *weft_bitmap_face_create(struct weft_renderer *renderer, weft_error_context *file,
                                   weft_bytes bytes, const weft_font_desc *desc);
weft_face *weft_truetype_face_create(weft_bytes bytes, int face_index);

/* The precomposed code point for a letter and a combining mark, if the built-in face has it, or
 * 0. */
uint32_t weft_compose_accented(uint32_t letter, uint32_t mark);

/* Whether the bytes begin with the signature of a TrueType, OpenType or WOFF file. */
bool weft_is_truetype(const char *bytes, size_t size);

#endif
