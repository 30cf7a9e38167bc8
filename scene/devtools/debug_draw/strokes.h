/* Text with no font file: stb_easy_font's letters, as small rectangles from a top left of (0, 0).
 * A character that is not printable ASCII, or a newline, is drawn as "?". */
#ifndef SCENE_DEVTOOLS_DEBUG_DRAW_STROKES_H
#define SCENE_DEVTOOLS_DEBUG_DRAW_STROKES_H

#include <weft/geometry.h>

weft_vec2 weft_strokes_size(const char *text);

/* Stops, and is false, when `take` is. */
bool weft_strokes_trace(const char *text, bool (*take)(weft_rect stroke, void *context),
                        void *context);

#endif
