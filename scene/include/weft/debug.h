/* Lines and text for debugging, drawn over the scene for one frame. Call these from anywhere but a
 * draw function, and again in each update for as long as they should be visible. Points are in
 * world space, but lines and text keep their size at any zoom. They do not count in the frame's
 * statistics. */
#ifndef WEFT_DEBUG_H
#define WEFT_DEBUG_H

#include <weft/engine.h>

WEFT_API bool weft_debug_line(weft_engine engine, weft_vec2 from, weft_vec2 to, weft_color color);

/* These draw outlines. */
WEFT_API bool weft_debug_rect(weft_engine engine, weft_rect rect, weft_color color);
WEFT_API bool weft_debug_circle(weft_engine engine, weft_vec2 center, float radius,
                                weft_color color);

/* Draws printf-style text with its top left at `point`. Only the first 255 bytes are shown, and a
 * character outside ASCII is drawn as "?". */
WEFT_API WEFT_PRINTF(4) bool weft_debug_text(weft_engine engine, weft_vec2 point, weft_color color,
                                             const char *format, ...);

/* Adds a line of white text to a list at the bottom left of the screen. */
WEFT_API WEFT_PRINTF(2) bool weft_debug_print(weft_engine engine, const char *format, ...);

/* The same two for text that is already formatted, and for languages that cannot call a variadic
 * function. */
WEFT_API bool weft_debug_text_string(weft_engine engine, weft_vec2 point, weft_color color,
                                     const char *text);
WEFT_API bool weft_debug_print_string(weft_engine engine, const char *text);

#endif
