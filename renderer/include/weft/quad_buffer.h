/* Quad buffers: resizable arrays of quads that stay on the GPU. Only the quads that changed are
 * uploaded. */
#ifndef WEFT_QUAD_BUFFER_H
#define WEFT_QUAD_BUFFER_H

#include <weft/draw.h>

typedef struct weft_quad_buffer {
    uint64_t id;
} weft_quad_buffer;

WEFT_API weft_quad_buffer weft_quad_buffer_create(weft_engine engine);
WEFT_API bool weft_quad_buffer_destroy(weft_quad_buffer buffer);
WEFT_API size_t weft_quad_buffer_count(weft_quad_buffer buffer);

/* Inserts quads before `index`. An index equal to the count appends them. */
WEFT_API bool weft_quad_buffer_insert(weft_quad_buffer buffer, size_t index, const weft_quad *quads,
                                      size_t count);

/* These replace and remove quads. The range must lie within the buffer. */
WEFT_API bool weft_quad_buffer_set(weft_quad_buffer buffer, size_t index, const weft_quad *quads,
                                   size_t count);
WEFT_API bool weft_quad_buffer_remove(weft_quad_buffer buffer, size_t index, size_t count);

/* Moves one quad to index `to`, shifting those between. */
WEFT_API bool weft_quad_buffer_move(weft_quad_buffer buffer, size_t from, size_t to);

typedef struct weft_quad_range_desc {
    weft_quad_buffer buffer;
    size_t first, count; /* the count defaults to the rest of the buffer */
    weft_material material;
    weft_affine transform; /* applied on the GPU, so changing it uploads nothing */
    float global_z;
} weft_quad_range_desc;

/* Draws a range of a buffer as one command, which takes one draw call for every 16,383 quads. It
 * shows the quads as they are when the frame ends, in their own colours, with no node's tint. */
WEFT_API bool weft_draw_quad_range(weft_engine engine, const weft_quad_range_desc *desc);

#endif
