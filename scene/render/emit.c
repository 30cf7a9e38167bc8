/* Queues the runs of draw lists, and the geometry of the nodes that are streamed. */
#include "emit.h"

#include "node_failure.h"
#include "render_group.h"

static bool is_placed_on_cpu(const weft_scene *scene, uint32_t node)
{
    return weft_node_has_flag(scene, node, WEFT_NODE_PLACED | WEFT_NODE_DEEP);
}

/* Sets the writer to draw as `node`, keeping its queue and global z. */
static void set_writer(weft_scene *scene, uint32_t node)
{
    weft_geometry_writer *writer = &scene->renderer->encoder->writer;
    writer->transform = WEFT_IDENTITY;
    writer->tint = WEFT_NO_TINT;
    writer->primitive_flags = WEFT_PRIMITIVE_LOCAL;
    if (is_placed_on_cpu(scene, node)) {
        weft_inherited inherited = weft_inherited_by(scene, node);
        writer->transform = weft_affine_multiply(inherited.space, weft_node_local(scene, node));
        writer->tint = weft_tint_multiply(inherited.tint, scene->styles[node].color,
                                          scene->styles[node].opacity);
        writer->primitive_flags = 0;
    }
    writer->source = node;
    writer->unbatched = weft_node_has_flag(scene, node, WEFT_NODE_UNBATCHED);
    writer->geometry_only = !weft_node_has_flag(scene, node, WEFT_NODE_VOLATILE);
}

static bool emit_quad(weft_scene *scene, uint32_t node)
{
    const weft_geometry_writer *writer = &scene->renderer->encoder->writer;
    weft_queue *queue = writer->queue;
    weft_packed_quad quad = weft_row_quad(&scene->table, node);
    weft_primitive primitive = weft_row_primitive(&scene->table, node);
    quad.primitive = queue->primitives.count;
    if (is_placed_on_cpu(scene, node)) {
        set_writer(scene, node);
        weft_simd_affine transform = weft_simd_affine_make(writer->transform);
        f32x4_store(quad.corners, weft_transform_pair(&transform, f32x4_load(quad.corners)));
        f32x4_store(quad.corners + 4,
                    weft_transform_pair(&transform, f32x4_load(quad.corners + 4)));
        quad.color = weft_tint_premultiply(writer->tint);
        primitive.flags = 0;
    }
    if (!weft_array_push(&queue->primitives, primitive) || !weft_array_push(&queue->quads, quad))
        return false;
    bool alone = weft_node_has_flag(scene, node, WEFT_NODE_UNBATCHED);
    if (alone || !weft_queue_extends_run(queue, primitive.material, writer->global_z))
        return weft_queue_add(queue,
                              (weft_command){WEFT_COMMAND_QUADS,
                                             alone ? WEFT_COMMAND_UNBATCHED : WEFT_COMMAND_RUN,
                                             primitive.material, queue->quads.count - 1, 1,
                                             .global_z = writer->global_z});
    weft_array_last(&queue->commands)->count++;
    return true;
}

/* Also notes whether the user's code changed the tree. */
static bool call_draw(weft_scene *scene, uint32_t node)
{
    uint32_t edits = scene->edits;
    bool is_custom = scene->transforms[node].kind == WEFT_KIND_CUSTOM;
    set_writer(scene, node);
    bool ok = weft_node_draw(scene, node);
    scene->render->has_edits |= is_custom && scene->edits != edits;
    return ok;
}

static bool emit_geometry(weft_scene *scene, uint32_t node)
{
    uint32_t flags = scene->states[node].flags;
    scene->render->volatile_count +=
        (flags & (WEFT_NODE_VOLATILE | WEFT_NODE_GROUP)) == WEFT_NODE_VOLATILE;
    return flags & WEFT_NODE_QUAD ? emit_quad(scene, node) : call_draw(scene, node);
}

bool weft_scope_clip_for_node(const weft_scene *scene, uint32_t node, weft_scope *scope)
{
    const weft_affine view = scope->view;
    bool is_clipped = false;
    for (uint32_t group = weft_group_around(scene, node);
         group && !weft_node_has_flag(scene, group, WEFT_ROW_ENDS_SPACE);
         group = weft_group_around(scene, group)) {
        if (!weft_node_has_flag(scene, group, WEFT_ROW_CLIPS))
            continue;
        weft_affine space = weft_affine_multiply(weft_inherited_by(scene, group).space,
                                                 weft_node_local(scene, group));
        weft_scope_set_view(scope, weft_affine_multiply(view, space));
        weft_scope_clip(scope, weft_extent_of(scene, group));
        weft_scope_set_view(scope, view);
        is_clipped = true;
    }
    return is_clipped;
}

static bool is_in_frame(const weft_scene *scene, uint32_t node)
{
    uint32_t generation = scene->states[node].generation;
    return generation % 2 && scene->render->visited_generation - generation < 1u << 31 &&
           weft_node_has_flag(scene, node, WEFT_NODE_DRAWS);
}

bool weft_emit_node(weft_scene *scene, uint32_t node)
{
    weft_renderer *renderer = scene->renderer;
    if (!is_in_frame(scene, node))
        return true;
    bool is_clip =
        (scene->states[node].flags & (WEFT_NODE_GROUP | WEFT_ROW_ENDS_SPACE)) == WEFT_NODE_GROUP;
    if (!is_placed_on_cpu(scene, node) || is_clip)
        return emit_geometry(scene, node);
    /* The shader clips only what it places, so this geometry needs the scissor. */
    weft_scope scope = renderer->encoder->scope;
    if (!weft_scope_clip_for_node(scene, node, &scope))
        return emit_geometry(scene, node);
    if (!weft_renderer_open_group(renderer, &scope, (weft_clear_op){0}, 0))
        return false;
    renderer->encoder->writer.group_depth = renderer->encoder->group_depth;
    bool ok = emit_geometry(scene, node);
    return weft_renderer_close_group(renderer) && ok;
}

/* Retaining */

static bool can_retain(const weft_scene *scene, uint32_t node)
{
    const unsigned streamed =
        WEFT_NODE_QUAD | WEFT_NODE_VOLATILE | WEFT_NODE_DEEP | WEFT_NODE_FAILED;
    if (weft_node_has_flag(scene, node, streamed))
        return false;
    const weft_node_extras *extras = weft_extras_of(scene, node);
    return !extras || !extras->is_dynamic ||
           (uint32_t)scene->pass - extras->changed_pass > WEFT_DYNAMIC_PASSES;
}

/* Leaves the node's commands in `*retained`, unless it failed to draw, and gives it the extras that
 * will hold them. */
static bool record(weft_scene *scene, uint32_t node, weft_retained **retained)
{
    if (!weft_node_need_extras(scene, node))
        return false;
    weft_geometry_writer *writer = &scene->renderer->encoder->writer, outer = *writer;
    writer->queue = &weft_renderer_store(scene->renderer)->recording;
    writer->has_global_z = writer->is_retained = true;
    writer->global_z = 0;
    writer->can_defer = false;
    weft_queue_clear(writer->queue);
    uint32_t memory_failures = weft_memory_failure_count();
    bool ok = call_draw(scene, node) && weft_memory_failure_count() == memory_failures;
    *writer = outer;
    return ok && (weft_node_has_flag(scene, node, WEFT_NODE_FAILED) ||
                  (*retained = weft_retained_create(scene->renderer)));
}

bool weft_node_record(weft_scene *scene, uint32_t node)
{
    weft_retained *retained = NULL;
    if (weft_retained_of(scene, node) || !can_retain(scene, node))
        return true;
    if (!record(scene, node, &retained))
        return false;
    weft_extras_of(scene, node)->retained = retained;
    return true;
}

/* For a streamed node that can now be retained. The next update compiles it into its segment. */
static bool retain_and_submit(weft_scene *scene, uint32_t node)
{
    weft_retained *retained = NULL;
    if (weft_retained_of(scene, node))
        return weft_retained_submit(scene->renderer, weft_retained_of(scene, node));
    if (!record(scene, node, &retained))
        return false;
    bool ok = !retained || weft_retained_submit(scene->renderer, retained);
    if (scene->render->has_edits) {
        weft_retained_drop(scene->renderer, &retained);
        return ok;
    }
    weft_extras_of(scene, node)->retained = retained;
    /* Nothing about it has changed that a watch should hear of. */
    uint64_t watched_edits = scene->watched_edits;
    weft_node_log_change(scene, node, WEFT_NODE_CONTENT_DIRTY);
    scene->watched_edits = watched_edits;
    return ok;
}

/* Lists */

/* The last parent that was met, and its transform to the space of the view. */
typedef struct parent_space {
    uint32_t node;
    weft_affine space;
} parent_space;

static bool is_in_view(const weft_scene *scene, uint32_t node, parent_space *parent)
{
    const weft_pass *pass = &scene->render->drawing;
    /* The GPU has the rows as they were before the user's code changed any. */
    if (weft_node_has_flag(scene, node, WEFT_NODE_UNBOUNDED) || scene->render->has_edits ||
        !isfinite(pass->antialias_margin) || weft_table_is_dirty(&scene->table) ||
        weft_class_of(scene, node)->is_invisible || weft_decoration_reach_of(scene, node) > 0)
        return true;
    if (parent->node != weft_parent_of(scene, node))
        *parent = (parent_space){weft_parent_of(scene, node), weft_inherited_by(scene, node).space};
    weft_simd_affine own = weft_simd_affine_make(weft_node_local(scene, node)),
                     outer = weft_simd_affine_make(parent->space);
    f32x4 rect = f32x4_load(&scene->rects[node]), crossed = f32x4_shuffle(rect, rect, 0, 3, 2, 1);
    weft_box box = weft_box_around(weft_transform_pair(&outer, weft_transform_pair(&own, rect)),
                                   weft_transform_pair(&outer, weft_transform_pair(&own, crossed)));
    return weft_box_overlaps(
        box, f32x4_add(weft_box_query(pass->view), f32x4_splat(pass->antialias_margin)));
}

static bool emit_streamed(weft_scene *scene, const uint32_t *nodes, uint32_t count)
{
    parent_space parent = {UINT32_MAX, WEFT_IDENTITY};
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        uint32_t node = nodes[i];
        if (!is_in_frame(scene, node))
            continue;
        if (!is_in_view(scene, node, &parent))
            scene->renderer->culled++;
        else if (scene->render->lists.retains && !scene->render->has_edits &&
                 can_retain(scene, node))
            ok = retain_and_submit(scene, node);
        else
            ok = weft_emit_node(scene, node);
    }
    return ok;
}

/* Once the user's code has changed the tree, a run may name nodes that are gone or look different,
 * so the rest of the frame is streamed. A node's entries may span runs. */
static bool emit_sources(weft_scene *scene, const weft_entry_run *run, uint32_t *last_source)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < run->count; i++) {
        uint32_t source =
            weft_entry_primitive(scene->renderer->encoder->frame_queue, run->entries[i]).source;
        if (source && source != *last_source)
            ok = weft_emit_node(scene, *last_source = source);
    }
    return ok;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than containers nest */
bool weft_emit_segment(weft_scene *scene, const weft_segment *segment)
{
    uint32_t last_source = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < segment->items.count; i++) {
        const weft_item *item = &segment->items.items[i];
        scene->render->volatile_count += item->layers != scene->render->drawing.layers;
        if (item->kind == WEFT_ITEM_LIST)
            ok = weft_emit_list(scene, item->list);
        else if (!(item->layers & scene->render->drawing.camera->layers))
            continue;
        else if (item->kind == WEFT_ITEM_NODES)
            ok = emit_streamed(scene, item->run.entries, item->run.count);
        else if (scene->render->has_edits)
            ok = emit_sources(scene, &item->run, &last_source);
        else
            ok = weft_queue_add_run(scene->renderer->encoder->writer.queue, &item->run,
                                    item->command_flags);
    }
    return ok;
}

bool weft_emit_list(weft_scene *scene, const weft_draw_list *list)
{
    bool ok = true;
    scene->renderer->culled += list->indexed_count + list->roamers.count;
    for (uint32_t i = 0; ok && i < list->order.count; i++)
        ok = weft_emit_segment(scene, weft_list_segment(list, i));
    return ok;
}
/* NOLINTEND(misc-no-recursion) */
