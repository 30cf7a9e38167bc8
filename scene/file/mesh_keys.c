/* The scene-file keys of meshes. Each vertex attribute is a flat array of its own. */
#include "scene_file.h"

typedef struct mesh_reader {
    weft_vertex *vertices;
    size_t vertex_count, next;
    weft_indices indices;
} mesh_reader;

static bool read_position(json_t *item, const char *name, void *context)
{
    (void)name;
    mesh_reader *r = context;
    weft_vertex *vertex = &r->vertices[r->next / 2];
    vertex->color = WEFT_WHITE;
    return weft_value_number(item, r->next++ % 2 ? &vertex->position.y : &vertex->position.x);
}

static bool read_uv(json_t *item, const char *name, void *context)
{
    (void)name;
    mesh_reader *r = context;
    weft_vertex *vertex = &r->vertices[r->next / 2];
    return weft_value_number(item, r->next++ % 2 ? &vertex->uv.y : &vertex->uv.x);
}

static bool read_color(json_t *item, const char *name, void *context)
{
    (void)name;
    mesh_reader *r = context;
    return weft_value_color(item, &r->vertices[r->next++].color);
}

static bool read_index(json_t *item, const char *name, void *context)
{
    (void)name;
    mesh_reader *r = context;
    int index;
    return weft_value_integer(item, 0, (int)r->vertex_count - 1, &index) &&
           weft_array_push(&r->indices, (uint32_t)index);
}

/* Reads an array that has `components` items for each vertex. */
static bool read_attribute(mesh_reader *r, const json_t *object, const char *key, size_t components,
                           weft_item_fn read)
{
    const json_t *array = weft_field(object, key);
    if (json_is_array(array) && json_array_size(array) != r->vertex_count * components)
        return weft_fail(WEFT_ERROR_FORMAT, "\"%s\" has %zu items, but %zu vertices need %zu", key,
                         json_array_size(array), r->vertex_count, r->vertex_count * components);
    r->next = 0;
    return weft_field_each(object, key, WEFT_IN_ARRAY, read, r);
}

weft_node weft_load_mesh(const weft_load_context *load, const json_t *object)
{
    mesh_reader r = {.vertex_count = (json_array_size(weft_field(object, "vertices")) + 1) / 2};
    r.vertices = weft_allocate(r.vertex_count, sizeof *r.vertices);
    weft_mesh_desc desc = {.vertices = r.vertices, .vertex_count = r.vertex_count};
    bool ok = r.vertices && WEFT_REQUIRE(object, "vertices") &&
              read_attribute(&r, object, "vertices", 2, read_position) &&
              read_attribute(&r, object, "uvs", 2, read_uv) &&
              read_attribute(&r, object, "colors", 1, read_color) &&
              weft_array_reserve(&r.indices, weft_field(object, "indices") != NULL) &&
              weft_field_each(object, "indices", WEFT_IN_ARRAY, read_index, &r) &&
              weft_field_texture(load, object, "image", &desc.texture);
    desc.indices = r.indices.items;
    desc.index_count = r.indices.count;
    weft_node mesh = ok ? weft_mesh_create(load->parent, &desc) : (weft_node){0};
    weft_free(r.vertices);
    weft_array_free(&r.indices);
    return mesh;
}
