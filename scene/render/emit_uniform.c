/* A crowd is a large streamed segment of sprites that share a material and are nearly all in view.
 * It is not culled, and not even read, during the visit: it is promised to the queue, and goes from
 * the nodes to the vertex buffer in one pass. */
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
    const weft_node_drawable *pictures = scene->drawables;
    const f32x4 tags = weft_tag_vector(tag);
    for (const uint32_t *end = nodes + count; nodes < end;) {
        const uint32_t parent = pictures[*nodes].parent;
        const weft_space space = weft_space_around(scene, *nodes);
        /* A vacant seat holds node 0, whose quad is a point. */
        for (; nodes < end; nodes++, out += 4) {
            const weft_node_drawable *picture = &pictures[*nodes];
            const weft_node_state *state = &states[*nodes];
            if (picture->parent != parent)
                break;
            weft_prefetch_ahead(picture);
            weft_corners corners = weft_place_corners(picture, state, &space);
            weft_write_vertices(out, corners.left, corners.right, f32x4_load(picture->uv),
                                &picture->color, tags);
        }
    }
}

static void write_quads(const void *owner, const uint32_t *nodes, uint32_t count,
                        weft_packed_quad *out)
{
    for (uint32_t i = 0; i < count; i++)
        out[i] = weft_node_quad(owner, nodes[i]);
}

/* Checks the nodes that have been seated since it last looked. */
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

bool weft_is_crowd(const weft_scene *scene, weft_segment *segment)
{
    return segment->list->parks && !scene->has_material_changes &&
           segment->nodes.count >= WEFT_MIN_DEFERRED_QUADS &&
           segment->vacancies <= segment->nodes.count / 4 && is_mostly_in_view(scene, segment) &&
           is_uniform(scene, segment);
}

bool weft_emit_crowd(weft_scene *scene, const weft_segment *segment)
{
    weft_deferred_quads promise = {0,     segment->nodes.count, segment->nodes.items,
                                   scene, write_vertices,       write_quads};
    return weft_queue_add_deferred(scene->renderer->encoder->writer.queue, segment->material,
                                   promise);
}
