/* Frames and batching levels. A program with a scene lets the director begin and end its frames. */
#ifndef WEFT_RENDERER_H
#define WEFT_RENDERER_H

#include <weft/draw.h>
#include <weft/quad_buffer.h>
#include <weft/record.h>

typedef struct weft_begin_desc {
    weft_color background;
    bool keep;        /* draws over what the framebuffer holds, in place of the background */
    weft_affine view; /* from the commands' space to pixels */
} weft_begin_desc;

/* Begins a frame, so that commands can be submitted. */
WEFT_API bool weft_renderer_begin(weft_engine engine, const weft_begin_desc *desc);

/* Sorts, batches and draws the frame. The frame is over even if this fails. */
WEFT_API bool weft_renderer_end(weft_engine engine);

/* Reads back the last frame, waiting for the GPU. The caller owns the result. In a context of your
 * own it reads your framebuffer, so call it before you swap buffers. */
WEFT_API weft_image weft_renderer_read_pixels(weft_engine engine);

/* Recreates the resources of a lost GL context. Every handle stays valid. With a context of your
 * own, make the new one current first. Otherwise Weft creates a new one, as it does by itself when
 * the system reports a loss. Fails inside a frame. */
WEFT_API bool weft_renderer_restore(weft_engine engine);

/* GL's renderer and version strings. Valid as long as the engine. */
WEFT_API const char *weft_renderer_driver(weft_engine engine);

/* On one driver, every level gives the same bytes. */
typedef enum weft_batching {
    WEFT_BATCHING_FULL,        /* the default: consecutive, and the optimisations below */
    WEFT_BATCHING_CONSECUTIVE, /* culls, and merges consecutive commands of one material */
    WEFT_BATCHING_PLAIN        /* the reference: a draw for each command, and no culling */
} weft_batching;

/* Returns "full", "consecutive" or "plain", as on the command line. The string is static. */
WEFT_API const char *weft_batching_name(weft_batching level);

/* Chooses the batching level. Fails inside a frame. */
WEFT_API bool weft_renderer_set_batching(weft_engine engine, weft_batching level);
WEFT_API weft_batching weft_renderer_batching(weft_engine engine);

enum {
    WEFT_OPTIMIZE_REORDER = 1 << 0,   /* commands join earlier draws that they do not overlap */
    WEFT_OPTIMIZE_TEXTURES = 1 << 1,  /* all textures in the image atlas share a draw */
    WEFT_OPTIMIZE_BLENDS = 1 << 2,    /* normal and additive blending share a draw */
    WEFT_OPTIMIZE_RETENTION = 1 << 3, /* unchanged geometry stays on the GPU */
    WEFT_OPTIMIZE_SPATIAL = 1 << 4    /* static nodes out of view are not visited */
};

/* Switches off those optimisations of the full level whose WEFT_OPTIMIZE_ flags are in `disabled`,
 * and switches the others on. Fails inside a frame. */
WEFT_API bool weft_renderer_set_disabled(weft_engine engine, uint32_t disabled);
WEFT_API uint32_t weft_renderer_disabled(weft_engine engine);

#endif
