/* Lines and text for debugging, drawn over the scene for one frame. Call them from anywhere but a
 * draw function, and again in each update for as long as they should show. Points are in the world;
 * lines and letters keep their size whatever the zoom. The frame's statistics leave them out. */
#ifndef WEFT_DEBUG_H
#define WEFT_DEBUG_H

#include <weft/engine.h>

WEFT_API bool weft_debug_line(weft_engine engine, weft_vec2 from, weft_vec2 to, weft_color color);

/* Outlines. */
WEFT_API bool weft_debug_rect(weft_engine engine, weft_rect rect, weft_color color);
WEFT_API bool weft_debug_circle(weft_engine engine, weft_vec2 center, float radius,
                                weft_color color);

/* With its top left at `point`. It shows the first 255 bytes, and "?" for what is not ASCII. */
WEFT_API WEFT_PRINTF(4) bool weft_debug_text(weft_engine engine, weft_vec2 point, weft_color color,
                                             const char *format, ...);

/* The same in white, as the next line of a list at the bottom left of the screen. */
WEFT_API WEFT_PRINTF(2) bool weft_debug_print(weft_engine engine, const char *format, ...);

#endif
