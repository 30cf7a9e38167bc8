/* Mesh nodes. */
#include "scene/graph/node_kind.h"

#include <weft/mesh.h>

/* One allocation: the vertices follow this, and the indices follow them. */
typedef struct mesh_state {
    weft_triangles_desc triangles;
    weft_vertex vertices[];
} mesh_state;

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    const mesh_state *state = weft_node_kind_state(scene, node);
    return weft_writer_triangles(writer, weft_material_of(scene, node), &state->triangles);
}

static const weft_node_class mesh_class = {"mesh", .draw = draw};

static void set_vertices(weft_scene *scene, uint32_t node, size_t first,
                         const weft_vertex *vertices, size_t count)
{
    mesh_state *state = weft_node_kind_state(scene, node);
    if (!count)
        return;
    memcpy(state->vertices + first, vertices, count * sizeof *vertices);
    weft_node_set_extent(scene, node,
                         weft_vertices_bounds(state->vertices, state->triangles.vertex_count));
}

weft_node weft_mesh_create(weft_node parent, const weft_mesh_desc *desc)
{
    weft_mesh_desc whole = desc ? *desc : (weft_mesh_desc){0};
    weft_triangles_desc triangles = {.vertices = whole.vertices,
                                     .vertex_count = whole.vertex_count,
                                     .indices = whole.indices,
                                     .index_count = whole.index_count};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_check_triangles(&triangles))
        return (weft_node){0};
    uint32_t texture = weft_scene_texture(scene, whole.image, whole.texture,
                                          weft_white_texture(weft_scene_renderer(scene)));
    size_t index_bytes = whole.index_count * sizeof *whole.indices;
    weft_node_init init = {&mesh_class,
                           WEFT_NODE_DRAWS,
                           whole.name,
                           whole.position,
                           {.texture = texture},
                           .state_size = sizeof(mesh_state) +
                                         whole.vertex_count * sizeof(weft_vertex) + index_bytes};
    uint32_t node = texture ? weft_node_add(scene, weft_node_index(parent), &init) : 0;
    if (!node)
        return (weft_node){0};

    mesh_state *state = weft_node_kind_state(scene, node);
    state->triangles = triangles;
    state->triangles.vertices = state->vertices;
    if (whole.indices)
        state->triangles.indices =
            memcpy(state->vertices + whole.vertex_count, whole.indices, index_bytes);
    set_vertices(scene, node, 0, whole.vertices, whole.vertex_count);
    return weft_node_handle(scene, node);
}

bool weft_mesh_set_vertices(weft_node mesh, size_t first, const weft_vertex *vertices, size_t count)
{
    weft_scene *scene = weft_node_scene_as(mesh, &mesh_class);
    if (!scene)
        return false;
    const mesh_state *state = weft_node_kind_state(scene, weft_node_index(mesh));
    size_t total = state->triangles.vertex_count;
    if (first > total || count > total - first)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%zu vertices from index %zu are out of range for a mesh of %zu", count,
                         first, total);
    if (!weft_check_vertices(vertices, count))
        return false;
    set_vertices(scene, weft_node_index(mesh), first, vertices, count);
    return true;
}
