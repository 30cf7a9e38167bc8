/* Queues lists of nodes as runs of entries, or streams them. */
#include "group_pass.h"

#include "emit.h"

/* The GPU places the quads even if the node is PLACED. */
static weft_geometry_writer writer_for(uint32_t node, weft_queue *queue)
{
    weft_geometry_writer writer = weft_writer_make(queue, NULL);
    writer.source = node;
    writer.primitive_flags = WEFT_PRIMITIVE_LOCAL | WEFT_PRIMITIVE_MESH | WEFT_PRIMITIVE_NO_EFFECTS;
    return writer;
}

/* A run names the material, so the geometry keeps only the node's own alive. */
static bool record(weft_scene *scene, const weft_group_pass *pass, uint32_t node)
{
    if (weft_retained_of(scene, node))
        return true;
    const weft_geometry_writer writer =
        writer_for(node, &weft_renderer_store(scene->renderer)->recording);
    weft_node_extras *extras = weft_node_need_extras(scene, node);
    weft_queue_clear(writer.queue);
    return extras && pass->write(scene, node, &writer, weft_material_of(scene, node)) &&
           (extras->retained = weft_retained_create(scene->renderer));
}

static bool gather(weft_scene *scene, const weft_group_pass *pass, weft_indices *entries)
{
    entries->count = 0;
    for (uint32_t i = 0; i < pass->count; i++) {
        if (!record(scene, pass, pass->nodes[i]))
            return false;
        const weft_retained *retained = weft_retained_of(scene, pass->nodes[i]);
        uint32_t count = 0;
        for (uint32_t part = 0; part < retained->part_count; part++)
            count += retained->parts[part].entry_count;
        if (!weft_array_make_room(entries, count))
            return false;
        for (uint32_t k = 0; k < count; k++)
            entries->items[entries->count++] = retained->entries[k];
    }
    return true;
}

bool weft_group_pass_draw(weft_scene *scene, const weft_group_pass *pass, weft_indices *entries)
{
    weft_queue *queue = scene->renderer->encoder->writer.queue;
    bool retains = weft_renderer_optimizations(scene->renderer) & WEFT_OPTIMIZE_RETENTION;
    bool ok = !retains || gather(scene, pass, entries);
    for (uint32_t i = 0; ok && !retains && i < pass->count; i++) {
        const weft_geometry_writer writer = writer_for(pass->nodes[i], queue);
        ok = pass->write(scene, pass->nodes[i], &writer, pass->material);
    }
    for (uint32_t done = 0, count; ok && retains && done < entries->count; done += count) {
        count = entries->count - done < WEFT_PAGE_QUADS ? entries->count - done : WEFT_PAGE_QUADS;
        weft_entry_run run = {entries->items + done,
                              count,
                              4 * count,
                              6 * count,
                              .stamp = ++weft_renderer_store(scene->renderer)->last_stamp,
                              .material_count = 1,
                              .materials = {pass->material}};
        for (uint32_t i = 0; i < count; i++)
            run.command_count += !(run.entries[i] & WEFT_ENTRY_CONTINUED);
        ok = weft_queue_add_run(queue, &run, 0);
    }
    return ok;
}

void weft_group_pass_invalidate(weft_scene *scene, uint32_t node)
{
    weft_retained_drop(scene->renderer, &weft_extras_of(scene, node)->retained);
}

uint32_t weft_group_pass_owner(const weft_scene *scene, uint32_t node)
{
    return weft_node_has_flag(scene, node, WEFT_NODE_DEEP) ? 0 : weft_space_around(scene, node);
}
