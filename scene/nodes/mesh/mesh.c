/* The mesh node, which draws triangles that the user gives it.
 *
 * This is also the example to copy for a new node kind. A kind has four parts: the state of each
 * node, a class that the scene calls, a create function, and setters that end with a change notice.
 * The scene does the rest: transforms, tinting, culling, caching and batching. */
#include "scene/graph/node_kind.h"

#include <weft/mesh.h>

#include <string.h>

/* The scene allocates this with the node and frees it with the node. The vertices and indices are
 * in the same block, so the class needs no release function. */
typedef struct mesh_state {
    weft_triangles_desc triangles; /* points into this block */
    weft_vertex vertices[];        /* followed by the indices, if there are any */
} mesh_state;

/* The geometry is in the node's own space, and the writer transforms and tints it. The result may
 * be cached, so this is not called in every frame. */
static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    const mesh_state *state = weft_node_kind_state(scene, node);
    return weft_writer_triangles(writer, weft_material_of(scene, node), &state->triangles);
}

static const weft_node_class mesh_class = {.name = "mesh", .draw = draw};

static size_t state_size(const weft_triangles_desc *triangles)
{
    return sizeof(mesh_state) + triangles->vertex_count * sizeof *triangles->vertices +
           triangles->index_count * sizeof *triangles->indices;
}

/* Setting the extent is the change notice: it has the node culled and drawn again. A change that
 * left the extent alone would call weft_node_invalidate() instead. */
static void copy_vertices(weft_scene *scene, uint32_t node, size_t first,
                          const weft_vertex *vertices, size_t count)
{
    if (!count)
        return;
    mesh_state *state = weft_node_kind_state(scene, node);
    memcpy(state->vertices + first, vertices, count * sizeof *vertices);
    weft_rect bounds = weft_vertices_bounds(state->vertices, state->triangles.vertex_count);
    weft_node_set_extent(scene, node, bounds);
}

/* A node keeps no pointer into its descriptor, so the caller's arrays are copied. */
static void copy_triangles(weft_scene *scene, uint32_t node, const weft_triangles_desc *triangles)
{
    mesh_state *state = weft_node_kind_state(scene, node);
    state->triangles = *triangles;
    state->triangles.vertices = state->vertices;
    if (triangles->indices) {
        void *indices = state->vertices + triangles->vertex_count;
        memcpy(indices, triangles->indices, triangles->index_count * sizeof *triangles->indices);
        state->triangles.indices = indices;
    }
    copy_vertices(scene, node, 0, triangles->vertices, triangles->vertex_count);
}

/* Everything is checked before the node is added, so a failure leaves nothing to undo. A function
 * that fails has already reported why, and its caller only passes the failure on. */
weft_node weft_mesh_create(weft_node parent, const weft_mesh_desc *desc)
{
    desc = desc ? desc : &(const weft_mesh_desc){0};
    weft_triangles_desc triangles = {.vertices = desc->vertices,
                                     .vertex_count = desc->vertex_count,
                                     .indices = desc->indices,
                                     .index_count = desc->index_count};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_check_triangles(&triangles))
        return (weft_node){0};

    uint32_t white = weft_white_texture(weft_scene_renderer(scene));
    uint32_t texture = weft_scene_texture(scene, desc->image, desc->texture, white);
    if (!texture)
        return (weft_node){0};

    weft_node_init init = {.class = &mesh_class,
                           .flags = WEFT_NODE_DRAWS,
                           .name = desc->name,
                           .position = desc->position,
                           .material = {.texture = texture},
                           .state_size = state_size(&triangles)};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    copy_triangles(scene, node, &triangles);
    return weft_node_handle(scene, node);
}

bool weft_mesh_set_vertices(weft_node mesh, size_t first, const weft_vertex *vertices, size_t count)
{
    /* This refuses a stale handle, and a node of any other kind. */
    weft_scene *scene = weft_node_scene_as(mesh, &mesh_class);
    if (!scene)
        return false;

    uint32_t node = weft_node_index(mesh);
    const mesh_state *state = weft_node_kind_state(scene, node);
    size_t total = state->triangles.vertex_count;
    if (first > total || count > total - first)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%zu vertices from index %zu are out of range for a mesh of %zu", count,
                         first, total);
    if (!weft_check_vertices(vertices, count))
        return false;

    copy_vertices(scene, node, first, vertices, count);
    return true;
}
