/* Draw commands. Submit them between weft_renderer_begin() and weft_renderer_end(), or from a node
 * type's draw function, where they take the node's transform, colour and global z. They are drawn
 * in order of `global_z`, and otherwise in the order of submission. A transform or view of all
 * zeros is the identity. */
#ifndef WEFT_DRAW_H
#define WEFT_DRAW_H

#include <weft/material.h>

typedef struct weft_triangles_desc {
    weft_material material;
    const weft_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; /* three for each triangle; NULL takes the vertices in order */
    size_t index_count;
    weft_affine transform;
    float global_z;
    bool unbatched; /* gets a draw of its own */
} weft_triangles_desc;

/* Draws triangles. A command of over 65,535 vertices is split between triangles. */
WEFT_API bool weft_draw_triangles(weft_engine engine, const weft_triangles_desc *desc);

typedef struct weft_quad {
    weft_vec2 corners[4]; /* where the top left, bottom left, top right and bottom right of uv go */
    weft_rect uv;
    weft_color color;
} weft_quad;

/* Returns an axis-aligned quad that shows the whole texture. */
WEFT_API weft_quad weft_quad_of_rect(weft_rect rect, weft_color color);

typedef struct weft_quads_desc {
    weft_material material;
    const weft_quad *quads;
    size_t count;
    weft_affine transform;
    float global_z;
    bool unbatched;
} weft_quads_desc;

WEFT_API bool weft_draw_quads(weft_engine engine, const weft_quads_desc *desc);

/* Runs when the frame is drawn, with the framebuffer, viewport and scissor in place. It may change
 * any GL state but that of Weft's own objects, such as the framebuffer's attachments. `to_clip`
 * maps the command's space to GL's clip space. */
typedef void (*weft_custom_fn)(weft_affine to_clip, void *context);

typedef struct weft_custom_desc {
    weft_custom_fn draw;
    void *context; /* not copied: it must last until the frame ends */
    float global_z;
} weft_custom_desc;

/* Queues a call to your own GL code. No command is merged with it or moved across it. */
WEFT_API bool weft_draw_custom(weft_engine engine, const weft_custom_desc *desc);

typedef struct weft_group_desc {
    weft_affine view; /* from the group's space to the space around it, or to the target's texels */
    bool clipped;
    weft_rect clip;      /* in the group's space; under a rotated view, its bounding box */
    weft_texture target; /* draws into this texture, which the group cannot also draw with */
    bool clear;          /* first fills the target, within the clip, with `clear_color` */
    weft_color clear_color;
    float global_z;
} weft_group_desc;

/* Begins a group. The commands up to the matching end are sorted among themselves, and drawn as one
 * unit at the group's global z. Groups nest up to 32 deep. */
WEFT_API bool weft_draw_begin_group(weft_engine engine, const weft_group_desc *desc);

WEFT_API bool weft_draw_end_group(weft_engine engine);

#endif
