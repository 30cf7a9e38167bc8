/* A mesh node draws triangles that you give it, textured or in flat colour. */
#ifndef WEFT_MESH_H
#define WEFT_MESH_H

#include <weft/draw.h>
#include <weft/node.h>

typedef struct weft_mesh_desc {
    const char *name;
    weft_vec2 position;
    const weft_vertex *vertices; /* colours have no default: all zeros is invisible */
    size_t vertex_count;
    const uint32_t *indices; /* three per triangle; NULL takes the vertices in threes */
    size_t index_count;
    const char *image; /* or `texture`; with neither, the mesh is untextured */
    weft_texture texture;
} weft_mesh_desc;

/* The vertices and indices are copied. */
WEFT_API weft_node weft_mesh_create(weft_node parent, const weft_mesh_desc *desc);

/* Replaces `count` vertices, starting at index `first`. Each call recomputes the bounds of the
 * whole mesh, so change many vertices in one call. */
WEFT_API bool weft_mesh_set_vertices(weft_node mesh, size_t first, const weft_vertex *vertices,
                                     size_t count);

#endif
