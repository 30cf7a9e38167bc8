/* A TrueType or OpenType face, as the shaper sees it. A glyph is FreeType's index plus one. */
#ifndef SCENE_NODES_TEXT_TRUETYPE_FACE_H
#define SCENE_NODES_TEXT_TRUETYPE_FACE_H

#include "face.h"

#include <hb-ft.h>

/* Text is shaped once, unhinted, and scaled: lines then break alike at every size and density. */
#define WEFT_SHAPING_FLAGS (FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP)
enum {
    WEFT_SHAPING_EM = 1 << 16 /* the face's units, which are 64ths of a pixel to FreeType */
};

typedef struct weft_truetype_face {
    weft_face face;
    weft_bytes bytes;
    FT_Library library;
    FT_Face shaping, drawing; /* the second changes size from glyph to glyph */
    hb_font_t *harfbuzz;
    bool has_images; /* its glyphs are PNG files, in a CBDT or sbix table */
} weft_truetype_face;

/* Reports an error of FreeType's, unless it is 0. */
bool weft_check_freetype(FT_Error error, const char *what);

/* color_glyphs.c: glyphs that are layers of colour (COLR version 0) or images. */
bool weft_truetype_has_colors(const weft_face *face, uint32_t glyph);

/* For a glyph that has colours. `drawing` has been given the size already, if the font scales. */
bool weft_truetype_paint(const weft_truetype_face *truetype, uint32_t glyph, float size,
                         float shift, weft_coverage *coverage);

#endif
