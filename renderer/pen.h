/* The pen turns users' geometry into queued commands. The scene sets it to a node's space, colour
 * and identity before the node draws. */
#ifndef WEFT_PEN_H
#define WEFT_PEN_H

#include "queue.h"
#include "tint.h"

typedef struct weft_pen {
    weft_queue *queue;
    weft_affine transform;
    weft_tint tint;
    uint32_t source;
    bool has_global_z; /* overrides that of every command */
    float global_z;
    bool geometry_only;   /* the commands may be retained, so specials are refused */
    uint32_t group_depth; /* groups up to this depth are not the drawer's to end */
} weft_pen;

static inline weft_pen weft_pen_make(weft_queue *queue)
{
    return (weft_pen){.queue = queue, .transform = WEFT_IDENTITY, .tint = WEFT_NO_TINT};
}

/* A command in the pen's name, with no geometry yet. */
static inline weft_command weft_pen_command(const weft_pen *pen, weft_command_kind kind,
                                            uint32_t material, float global_z)
{
    return (weft_command){.kind = (uint8_t)kind,
                          .material = material,
                          .global_z = pen->has_global_z ? pen->global_z : global_z};
}

bool weft_check_quads(const weft_quad *quads, size_t count);
bool weft_check_vertices(const weft_vertex *vertices, size_t count);

/* Checks the vertices and indices alone. */
bool weft_check_triangles(const weft_triangles_desc *desc);

/* Of at least one vertex. */
weft_rect weft_vertices_bounds(const weft_vertex *vertices, size_t count);

weft_packed_quad weft_pen_pack_quad(const weft_pen *pen, const weft_quad *quad);

/* These take checked geometry, and ignore the descriptor's own material and transform. */
bool weft_pen_quads(const weft_pen *pen, uint32_t material, const weft_quads_desc *desc);
bool weft_pen_triangles(const weft_pen *pen, uint32_t material, const weft_triangles_desc *desc,
                        weft_indices *scratch);

#endif
