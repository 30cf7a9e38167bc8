/* The state that a draw is made with: its scope, stencil, samplers and blend factors. These are
 * plain values, which the queue records and a back end applies. */
#ifndef RENDERER_BACKEND_DRAW_STATE_H
#define RENDERER_BACKEND_DRAW_STATE_H

#include <weft/material.h>

/* The stencil buffer counts the masks that cover each pixel. Commands affect only the pixels whose
 * count equals `level`. */
typedef struct weft_stencil {
    bool used;
    uint8_t level;
    int8_t step;  /* if not 0, commands write no colour, and add this to the count instead */
    float cutoff; /* the least alpha at which `step` applies */
} weft_stencil;

/* Where commands are drawn: the render target, view transform, scissor and stencil. */
typedef struct weft_scope {
    uint32_t target;  /* a texture, or 0 for the engine's framebuffer */
    weft_affine view; /* to the target's pixels */
    float margin;     /* weft_snap_margin() of the view */
    bool clipped;
    int clip[4]; /* left, top, right, bottom, in pixels */
    weft_stencil stencil;
    bool snaps; /* quad corners are rounded to whole pixels */
} weft_scope;

/* A sampler is a combination of these bits, with a weft_wrap shifted above the two flags. */
enum {
    WEFT_SAMPLER_NEAREST = 1 << 0,
    WEFT_SAMPLER_MIPMAPS = 1 << 1,
    WEFT_SAMPLER_WRAP_SHIFT = 2,
    WEFT_SAMPLER_BITS = 4,
    WEFT_SAMPLERS = 1 << WEFT_SAMPLER_BITS
};

/* Factor 0 to 3 of a blend, in the order of weft_blend_custom()'s arguments. */
weft_blend_factor weft_blend_factor_at(weft_blend blend, int position);

#endif
