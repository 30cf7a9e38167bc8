/* Meshes: nodes of free triangles. */
#ifndef WEFT_MESH_H
#define WEFT_MESH_H

#include <weft/draw.h>
#include <weft/node.h>

typedef struct weft_mesh_desc {
    const char *name;
    weft_vec2 position;
    const weft_vertex *vertices; /* a vertex's colour is taken as it is: all zeros is invisible */
    size_t vertex_count;
    const uint32_t *indices; /* three a triangle; NULL takes the vertices in threes */
    size_t index_count;
    const char *image; /* or a texture; with neither, flat colour */
    weft_texture texture;
} weft_mesh_desc;

WEFT_API weft_node weft_mesh_create(weft_node parent, const weft_mesh_desc *desc);

/* Replaces `count` of its vertices from `first`. Each call measures the whole mesh, so change many
 * at once. */
WEFT_API bool weft_mesh_set_vertices(weft_node mesh, size_t first, const weft_vertex *vertices,
                                     size_t count);

#endif
