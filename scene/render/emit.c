/* Emits segments. Runs of plain sprites take one tight loop that transforms, culls and queues. */
#include "emit.h"

#include "node_failure.h"

enum {
    CHUNK = 256
};

void weft_writer_set_node(weft_scene *scene, uint32_t node)
{
    const weft_branch *around = weft_branch_of(scene, scene->drawables[node].parent);
    const weft_node_links *links = &scene->links[node];
    weft_geometry_writer *writer = &scene->renderer->encoder->writer;
    writer->transform = weft_affine_multiply(around->space, weft_node_local(scene, node));
    writer->tint = weft_tint_multiply(around->tint, links->color, links->opacity);
    writer->source = node;
    writer->unbatched = weft_node_has_flag(scene, node, WEFT_NODE_UNBATCHED);
    writer->geometry_only = !weft_node_has_flag(scene, node, WEFT_NODE_VOLATILE);
}

static bool emit_quad(weft_scene *scene, uint32_t node)
{
    const weft_geometry_writer *writer = &scene->renderer->encoder->writer;
    weft_queue *queue = writer->queue;
    uint32_t material = scene->drawables[node].material;
    if (!weft_array_make_room(&queue->quads, 1))
        return false;
    queue->quads.items[queue->quads.count] = weft_node_quad(scene, node);
    bool alone = weft_node_has_flag(scene, node, WEFT_NODE_UNBATCHED);
    weft_command command = {WEFT_COMMAND_QUADS,
                            alone ? WEFT_COMMAND_UNBATCHED : WEFT_COMMAND_RUN,
                            material,
                            queue->quads.count++,
                            1,
                            {writer->global_z}};
    if (alone || !weft_queue_extends_run(queue, material, writer->global_z))
        return weft_queue_add(queue, command);
    weft_array_last(&queue->commands)->count++;
    return true;
}

bool weft_emit_node(weft_scene *scene, uint32_t node)
{
    if (weft_node_has_flag(scene, node, WEFT_NODE_QUAD))
        return emit_quad(scene, node);
    if (weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE))
        return true;
    weft_writer_set_node(scene, node);
    bool ok = weft_node_draw(scene, node);
    /* The user's code may have destroyed or moved nodes that are yet to be drawn. */
    if (scene->has_removals)
        weft_lists_apply_removals(scene);
    return ok;
}

/* Most sprites in view have a corner there, which is the quicker test. */
static inline bool is_in_view(weft_corners corners, f32x4 reach)
{
    f32x4 first =
        f32x4_mul(f32x4_shuffle(corners.left, corners.left, 0, 1, 0, 1), f32x4_make(1, 1, -1, -1));
    return weft_box_overlaps(first, reach) ||
           weft_box_overlaps(weft_box_around(corners.left, corners.right), reach);
}

static inline weft_command empty_run(uint32_t material, uint32_t first)
{
    return (weft_command){WEFT_COMMAND_QUADS, WEFT_COMMAND_RUN, material, first, 0, {0}};
}

/* The queue's last command if it is a run that can go on, or else a blank after it. */
static inline weft_command *open_run(weft_queue *queue)
{
    weft_command *run = queue->commands.items + queue->commands.count;
    if (queue->commands.count && weft_queue_extends_run(queue, run[-1].material, 0))
        return run - 1;
    *run = empty_run(0, queue->quads.count);
    return run;
}

/* Queues nodes from `next` on for as long as they are plain quads, and returns where it stopped.
 * The queue must have room. With `max_box` it bakes, and culls nothing. */
WEFT_ALWAYS_INLINE const uint32_t *emit_quads(weft_scene *scene, const uint32_t *next,
                                              const uint32_t *end, f32x4 *max_box)
{
    weft_queue *queue = scene->renderer->encoder->writer.queue;
    const weft_node_state *states = scene->states;
    const weft_node_drawable *drawables = scene->drawables;
    const f32x4 reach = weft_box_query(scene->render->drawing.view);
    weft_packed_quad *out = queue->quads.items + queue->quads.count;
    weft_command *run = open_run(queue);
    uint32_t parent = drawables[*next].parent, material = run->material, count = queue->quads.count;
    weft_space space = weft_parent_space(scene, *next);

    for (; next < end && weft_is_plain_quad(&states[*next]); next++) {
        uint32_t node = *next;
        const weft_node_drawable *drawable = &drawables[node];
        if (end - next > 16) {
            weft_prefetch(&drawables[next[16]]);
            weft_prefetch(&states[next[16]]);
        }
        weft_prefetch_ahead(out);
        if (drawable->parent != parent) {
            parent = drawable->parent;
            space = weft_parent_space(scene, node);
        }
        weft_corners corners = weft_transform_corners(drawable, &states[node], &space);
        if (max_box)
            *max_box = f32x4_max(weft_box_around(corners.left, corners.right), *max_box);
        else if (!is_in_view(corners, reach))
            continue;
        if (drawable->material != material) {
            run->count = count - run->first;
            run += run->count != 0;
            material = drawable->material;
            *run = empty_run(material, count);
        }
        weft_write_quad(out++, corners, drawable, node);
        count++;
    }
    run->count = count - run->first;
    queue->commands.count = (uint32_t)(run - queue->commands.items) + (run->count != 0);
    queue->quads.count = count;
    return next;
}

/* Makes room for the next chunk of nodes, and returns its end; or NULL. Reserving by the chunk
 * keeps the queue from holding a command for every quad, and a quad for every culled node. */
static const uint32_t *next_chunk(weft_queue *queue, const uint32_t *next, const uint32_t *end)
{
    size_t count = end - next < CHUNK ? (size_t)(end - next) : CHUNK;
    return weft_array_make_room(&queue->quads, count) &&
                   weft_array_make_room(&queue->commands, count)
               ? next + count
               : NULL;
}

static bool emit_if_in_view(weft_scene *scene, uint32_t node)
{
    if (weft_node_is_skipped(scene, node))
        return true;
    f32x4 reach = f32x4_add(weft_box_query(scene->render->drawing.view),
                            f32x4_splat(scene->render->drawing.antialias_margin));
    if (!isfinite(scene->render->drawing.antialias_margin) ||
        weft_box_overlaps(weft_node_box(scene, node), reach))
        return weft_emit_node(scene, node);
    scene->renderer->culled++;
    return true;
}

bool weft_emit_layered(weft_scene *scene, const weft_segment *segment)
{
    for (uint32_t i = 0; !segment->retained && i < segment->nodes.count; i++) {
        uint32_t node = segment->nodes.items[i];
        if (weft_node_has_flag(scene, node, WEFT_NODE_OWN_LAYERS) && !emit_if_in_view(scene, node))
            return false;
    }
    return true;
}

bool weft_emit_streamed(weft_scene *scene, const weft_segment *segment)
{
    weft_renderer *renderer = scene->renderer;
    const uint32_t *next = segment->nodes.items, *end = next + segment->nodes.count;

    while (next < end) {
        if (weft_is_plain_quad(&scene->states[*next])) {
            const uint32_t *first = next,
                           *stop = next_chunk(renderer->encoder->writer.queue, next, end);
            uint32_t queued = renderer->encoder->writer.queue->quads.count;
            if (!stop)
                return false;
            next = emit_quads(scene, first, stop, NULL);
            renderer->culled +=
                (size_t)(next - first) - (renderer->encoder->writer.queue->quads.count - queued);
            continue;
        }
        if (!emit_if_in_view(scene, *next++))
            return false;
    }
    return true;
}

static bool bake(weft_scene *scene, weft_segment *segment)
{
    weft_queue *queue = scene->renderer->encoder->writer.queue;
    const uint32_t *nodes = segment->nodes.items, *end = nodes + segment->nodes.count;
    weft_indices *quads = &segment->quads;
    if (!weft_array_reserve(quads, segment->nodes.count) ||
        !weft_array_make_room(&queue->quads, segment->nodes.count - quads->count))
        return false;
    while (nodes + quads->count < end) {
        uint32_t node = nodes[quads->count], quad = queue->quads.count;
        if (weft_is_plain_quad(&scene->states[node])) {
            const uint32_t *stop = next_chunk(queue, nodes + quads->count, end);
            if (!stop)
                return false;
            f32x4 max_box = segment->max_box;
            stop = emit_quads(scene, nodes + quads->count, stop, &max_box);
            segment->max_box = max_box;
            while (nodes + quads->count < stop)
                quads->items[quads->count++] = quad++;
            continue;
        }
        /* A hidden sprite keeps a blank quad, so that showing it again is only a patch. */
        quads->items[quads->count++] =
            weft_node_has_flag(scene, node, WEFT_NODE_QUAD) ? quad : WEFT_NO_QUAD;
        if (node)
            segment->max_box = f32x4_max(weft_node_box(scene, node), segment->max_box);
        if (!weft_emit_node(scene, node))
            return false;
    }
    return true;
}

bool weft_emit_retained(weft_scene *scene, weft_segment *segment)
{
    weft_renderer *renderer = scene->renderer;
    if (!segment->cached_list)
        segment->cached_list = weft_cached_list_create();
    if (!segment->cached_list)
        return false;
    if (!segment->quads.count) {
        uint32_t room = weft_cached_list_queue(segment->cached_list)->quads.capacity;
        bool oversized = room > segment->nodes.count + segment->nodes.count / 8 + 1024;
        (oversized ? weft_cached_list_shrink : weft_cached_list_clear)(renderer,
                                                                       segment->cached_list);
        segment->max_box = WEFT_INFINITE_BOX;
        segment->baked_at = scene->stamp;
    }
    if (segment->quads.count < segment->nodes.count) {
        weft_geometry_writer frame_writer = renderer->encoder->writer;
        renderer->encoder->writer.is_cached = true;
        renderer->encoder->writer.can_defer = false;
        renderer->encoder->writer.queue = weft_cached_list_queue(segment->cached_list);
        bool baked = bake(scene, segment);
        baked &= weft_cached_list_commit(renderer, segment->cached_list);
        renderer->encoder->writer = frame_writer;
        if (!baked)
            return false;
    }
    /* The list serves every camera, so nothing can be dropped from it. */
    return weft_segment_samples_target(scene, segment)
               ? weft_emit_streamed(scene, segment)
               : weft_cached_list_submit(renderer, segment->cached_list);
}
