/* Emits segments. Runs of plain sprites take one tight loop that transforms, culls and queues. */
#include "emit.h"

void weft_pen_take_node(weft_scene *scene, uint32_t node)
{
    const weft_branch *around = weft_branch_of(scene, scene->states[node].parent);
    const weft_node_links *links = &scene->links[node];
    weft_pen *pen = &scene->renderer->pen;
    pen->transform = weft_affine_multiply(around->space, weft_node_local(scene, node));
    pen->tint = weft_tint_multiply(around->tint, links->color, links->opacity);
    pen->source = node;
    pen->geometry_only = !weft_node_is(scene, node, WEFT_NODE_VOLATILE);
}

static bool emit_quad(weft_scene *scene, uint32_t node)
{
    const weft_pen *pen = &scene->renderer->pen;
    weft_queue *queue = pen->queue;
    uint32_t material = scene->pictures[node].material;
    if (!weft_array_make_room(&queue->quads, 1))
        return false;
    queue->quads.items[queue->quads.count] = weft_node_quad(scene, node);
    if (!weft_node_is(scene, node, WEFT_NODE_UNBATCHED))
        return weft_queue_add_run(queue, material, 1, pen->global_z);
    return weft_queue_add(queue, (weft_command){WEFT_COMMAND_QUADS,
                                                WEFT_COMMAND_UNBATCHED,
                                                material,
                                                queue->quads.count++,
                                                1,
                                                {pen->global_z}});
}

bool weft_emit_node(weft_scene *scene, uint32_t node)
{
    if (weft_node_is(scene, node, WEFT_NODE_QUAD))
        return emit_quad(scene, node);
    if (weft_node_is(scene, node, WEFT_NODE_UNSEEN))
        return true;
    weft_pen_take_node(scene, node);
    return weft_class_of(scene, node)->draw(scene, node);
}

static inline bool is_plain_quad(const weft_node_state *state)
{
    const unsigned asked = WEFT_NODE_QUAD | WEFT_NODE_UNSEEN | WEFT_NODE_UNBATCHED;
    return (state->flags & asked) == WEFT_NODE_QUAD;
}

/* Queues nodes from `next` on for as long as they are plain quads. With `farthest` it bakes, and
 * culls nothing. Returns where it stopped, or NULL on failure. */
static inline const uint32_t *emit_quads(weft_scene *scene, const uint32_t *next,
                                         const uint32_t *end, f32x4 *farthest)
{
    weft_queue *queue = scene->renderer->pen.queue;
    if (!weft_array_make_room(&queue->quads, (size_t)(end - next)))
        return NULL;
    const weft_node_state *states = scene->states;
    const weft_node_picture *pictures = scene->pictures;
    const f32x4 reach = weft_box_reach(scene->list.view);
    f32x4 far = farthest ? *farthest : reach;
    weft_packed_quad *run = queue->quads.items + queue->quads.count, *out = run;
    uint32_t parent = states[*next].parent, material = pictures[*next].material;
    weft_wide_affine space = weft_space_around(scene, *next);

    for (; next < end && is_plain_quad(&states[*next]); next++) {
        uint32_t node = *next;
        if (states[node].parent != parent) {
            parent = states[node].parent;
            space = weft_space_around(scene, node);
        }
        if (pictures[node].material != material) {
            if (out > run && !weft_queue_add_run(queue, material, (uint32_t)(out - run), 0))
                return NULL;
            material = pictures[node].material;
            run = out;
        }
        weft_box box = weft_picture_quad(&pictures[node], &space, node, out);
        if (farthest)
            far = f32x4_max(box, far);
        out += farthest || weft_box_within_reach(box, reach);
    }
    if (farthest)
        *farthest = far;
    return out == run || weft_queue_add_run(queue, material, (uint32_t)(out - run), 0) ? next
                                                                                       : NULL;
}

bool weft_emit_streamed(weft_scene *scene, const weft_segment *segment)
{
    weft_renderer *renderer = scene->renderer;
    const uint32_t *next = segment->nodes.items, *end = next + segment->nodes.count;
    renderer->quads_offered += segment->nodes.count;
    while (next < end) {
        if (is_plain_quad(&scene->states[*next])) {
            const uint32_t *first = next;
            uint32_t queued = renderer->pen.queue->quads.count;
            next = emit_quads(scene, first, end, NULL);
            if (!next)
                return false;
            renderer->culled +=
                (size_t)(next - first) - (renderer->pen.queue->quads.count - queued);
            continue;
        }
        uint32_t node = *next++;
        if (weft_node_is(scene, node, WEFT_NODE_UNSEEN))
            continue;
        if (!weft_box_within_reach(weft_node_box(scene, node), weft_box_reach(scene->list.view)))
            renderer->culled++;
        else if (!weft_emit_node(scene, node))
            return false;
    }
    return true;
}

static bool bake(weft_scene *scene, weft_segment *segment)
{
    const weft_queue *queue = scene->renderer->pen.queue;
    const uint32_t *nodes = segment->nodes.items, *end = nodes + segment->nodes.count;
    weft_indices *quads = &segment->quads;
    if (!weft_array_reserve(quads, segment->nodes.count))
        return false;
    while (nodes + quads->count < end) {
        uint32_t node = nodes[quads->count], quad = queue->quads.count;
        if (is_plain_quad(&scene->states[node])) {
            const uint32_t *stop = emit_quads(scene, nodes + quads->count, end, &segment->farthest);
            if (!stop)
                return false;
            while (nodes + quads->count < stop)
                quads->items[quads->count++] = quad++;
            continue;
        }
        /* A hidden sprite keeps a blank quad, so that showing it again is only a patch. */
        quads->items[quads->count++] =
            weft_node_is(scene, node, WEFT_NODE_QUAD) ? quad : WEFT_NO_QUAD;
        if (node)
            segment->farthest = f32x4_max(weft_node_box(scene, node), segment->farthest);
        if (!weft_emit_node(scene, node))
            return false;
    }
    return true;
}

bool weft_emit_retained(weft_scene *scene, weft_segment *segment)
{
    weft_renderer *renderer = scene->renderer;
    if (!segment->bundle)
        segment->bundle = weft_bundle_create();
    if (!segment->bundle)
        return false;
    if (!segment->quads.count) {
        weft_bundle_clear(renderer, segment->bundle);
        segment->farthest = WEFT_WHOLE_PLANE;
        segment->baked_at = scene->stamp;
    }
    if (segment->quads.count < segment->nodes.count) {
        weft_queue *frame_queue = renderer->pen.queue;
        renderer->pen.queue = weft_bundle_queue(segment->bundle);
        bool baked = bake(scene, segment);
        weft_bundle_commit(renderer, segment->bundle);
        renderer->pen.queue = frame_queue;
        if (!baked)
            return false;
    }
    return weft_bundle_submit(renderer, segment->bundle);
}
