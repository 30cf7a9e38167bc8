/* The fast path for a uniform segment: a large streamed one whose sprites share a material and are
 * nearly all in view. The visit neither culls nor reads it. Its quads are deferred, and go from the
 * nodes to the vertex buffer in one pass. */
#include "emit.h"

enum {
    SAMPLES = 32,
    TOLERATED_SAMPLES = 2 /* out of view */
};

WEFT_HOT_LOOP static void write_vertices(const void *owner, const uint32_t *nodes, uint32_t count,
                                         weft_gpu_vertex *out, uint8_t tag)
{
    const weft_scene *scene = owner;
    const weft_node_state *states = scene->states;
    const weft_node_drawable *drawables = scene->drawables;
    const f32x4 tags = weft_tag_vector(tag);
    for (const uint32_t *end = nodes + count; nodes < end;) {
        const uint32_t parent = drawables[*nodes].parent;
        const weft_space space = weft_parent_space(scene, *nodes);
        /* An empty slot holds node 0, whose quad is a point. */
        for (; nodes < end; nodes++, out += 4) {
            const weft_node_drawable *drawable = &drawables[*nodes];
            const weft_node_state *state = &states[*nodes];
            if (drawable->parent != parent)
                break;
            weft_prefetch_ahead(drawable);
            weft_corners corners = weft_transform_corners(drawable, state, &space);
            weft_write_vertices(out, corners.left, corners.right, f32x4_load(drawable->uv),
                                &drawable->color, tags);
        }
    }
}

static void write_quads(const void *owner, const uint32_t *nodes, uint32_t count,
                        weft_packed_quad *out)
{
    for (uint32_t i = 0; i < count; i++)
        out[i] = weft_node_quad(owner, nodes[i]);
}

/* Checks the nodes that were added since the last call. */
static bool is_uniform(const weft_scene *scene, weft_segment *segment)
{
    for (; segment->uniform_count < segment->nodes.count; segment->uniform_count++) {
        uint32_t node = segment->nodes.items[segment->uniform_count];
        if (!node)
            continue;
        if (!segment->material)
            segment->material = scene->drawables[node].material;
        if (!weft_is_plain_quad(&scene->states[node]) ||
            scene->drawables[node].material != segment->material)
            return false;
    }
    return true;
}

static bool is_mostly_in_view(const weft_scene *scene, const weft_segment *segment)
{
    f32x4 reach = weft_box_query(scene->render->drawing.view);
    int outside = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t node = segment->nodes.items[i * (segment->nodes.count - 1) / (SAMPLES - 1)];
        outside += node && !weft_box_overlaps(weft_node_box(scene, node), reach);
    }
    return outside <= TOLERATED_SAMPLES;
}

bool weft_segment_is_uniform(const weft_scene *scene, weft_segment *segment)
{
    return segment->list->uses_index && !scene->has_material_changes &&
           segment->nodes.count >= WEFT_MIN_DEFERRED_QUADS &&
           segment->vacancies <= segment->nodes.count / 4 && is_mostly_in_view(scene, segment) &&
           is_uniform(scene, segment);
}

bool weft_emit_uniform(weft_scene *scene, const weft_segment *segment)
{
    weft_deferred_quads deferred = {0,     segment->nodes.count, segment->nodes.items,
                                    scene, write_vertices,       write_quads};
    return weft_queue_add_deferred(scene->renderer->encoder->writer.queue, segment->material,
                                   deferred);
}
