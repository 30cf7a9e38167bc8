/* Text that needs no font file or texture. Each glyph of stb_easy_font is a few small rectangles,
 * its strokes, and the text's top left is (0, 0). A character that is neither printable ASCII nor a
 * newline is drawn as "?". */
#ifndef SCENE_DEVTOOLS_DEBUG_DRAW_DEBUG_FONT_H
#define SCENE_DEVTOOLS_DEBUG_DRAW_DEBUG_FONT_H

#include <weft/geometry.h>

weft_vec2 weft_debug_font_measure(const char *text);

/* Calls `emit` for each stroke. If that returns false, this stops and returns false. */
bool weft_debug_font_strokes(const char *text, bool (*emit)(weft_rect stroke, void *context),
                             void *context);

#endif
