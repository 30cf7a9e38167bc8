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
} weft_truetype_face;

#endif
