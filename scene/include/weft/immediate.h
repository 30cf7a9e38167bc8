/* Drawing with no node: each call draws one thing for one frame. Call them from any update, or
 * between frames. What a fixed update draws stays until the next fixed step.
 *
 * It is drawn where a new child of `parent` with this `z` would be, in the parent's space and with
 * what a child would inherit. Things of one parent and z are drawn in the order of the calls. They
 * batch with each other and with nodes, and cannot be picked. */
#ifndef WEFT_IMMEDIATE_H
#define WEFT_IMMEDIATE_H

#include <weft/label.h>
#include <weft/shape.h>
#include <weft/sheet.h>

typedef struct weft_immediate_sprite_desc {
    weft_vec2 position; /* of the frame's pivot, or else of the centre */
    /* One of these. A handle is faster than a name. */
    const char *image;
    weft_texture texture;
    weft_frame frame;

    float rotation;
    weft_vec2 scale;  /* default (1, 1); a negative one flips */
    weft_color color; /* default white */
    weft_blend blend;
} weft_immediate_sprite_desc;

WEFT_API bool weft_immediate_sprite(weft_node parent, int z,
                                    const weft_immediate_sprite_desc *desc);

WEFT_API bool weft_immediate_rect(weft_node parent, int z, weft_rect rect, weft_color color);
WEFT_API bool weft_immediate_line(weft_node parent, int z, weft_vec2 from, weft_vec2 to,
                                  float width, weft_color color);
WEFT_API bool weft_immediate_circle(weft_node parent, int z, weft_vec2 center, float radius,
                                    weft_color color);

/* Any figure, filled or stroked, and any text. Both ignore `name`. */
WEFT_API bool weft_immediate_shape(weft_node parent, int z, const weft_shape_desc *desc);
WEFT_API bool weft_immediate_text(weft_node parent, int z, const weft_label_desc *desc);

#endif
