/* Keeps a bundle's plan valid as its commands change. */
#include "upload.h"

#include "renderer/queue/encoder.h"

weft_cached_list *weft_cached_list_create(void)
{
    return weft_allocate(1, sizeof(weft_cached_list));
}

static void outdate(weft_cached_list *bundle)
{
    bundle->planned = false;
    weft_store_forget(&bundle->vertices);
}

void weft_cached_list_clear(weft_renderer *renderer, weft_cached_list *bundle)
{
    for (uint32_t i = 0; i < bundle->held_commands; i++)
        weft_material_release(&renderer->materials, bundle->queue.commands.items[i].material);
    bundle->held_commands = bundle->known_quads = bundle->quad_commands.count = 0;
    weft_queue_clear(&bundle->queue);
    outdate(bundle);
}

void weft_cached_list_shrink(weft_renderer *renderer, weft_cached_list *bundle)
{
    weft_cached_list_clear(renderer, bundle);
    weft_queue_free(&bundle->queue);
    weft_plan_free(&bundle->plan);
    weft_array_free(&bundle->quad_commands);
    weft_store_rest(&bundle->vertices, renderer->device);
    weft_store_rest(&bundle->indices, renderer->device);
}

void weft_cached_list_destroy(weft_renderer *renderer, weft_cached_list *bundle)
{
    if (!bundle)
        return;
    weft_cached_list_shrink(renderer, bundle);
    weft_store_free(&bundle->vertices, renderer->device);
    weft_store_free(&bundle->indices, renderer->device);
    weft_free(bundle);
}

weft_queue *weft_cached_list_queue(weft_cached_list *bundle)
{
    return &bundle->queue;
}

bool weft_cached_list_commit(weft_renderer *renderer, weft_cached_list *bundle)
{
    const weft_queue *queue = &bundle->queue;
    bool ok = true;
    for (; bundle->held_commands < queue->commands.count; bundle->held_commands++) {
        const weft_command *command = &queue->commands.items[bundle->held_commands];
        weft_material_retain(&renderer->materials, command->material);
        if (command->kind == WEFT_COMMAND_QUADS)
            ok = ok && weft_array_push(&bundle->quad_commands, bundle->held_commands);
    }
    /* Quads that were appended leave the earlier ones where they are, unless there are meshes,
     * whose indices would have to be written again, or the order has been changed. */
    if (queue->meshes.count || bundle->plan.reordered)
        weft_store_forget(&bundle->vertices);
    weft_store_mark(&bundle->vertices, bundle->known_quads,
                    queue->quads.count - bundle->known_quads);
    bundle->known_quads = queue->quads.count;
    bundle->planned = false;
    return ok;
}

/* Quads lie in the order of their commands. */
static uint32_t material_of_quad(const weft_cached_list *bundle, uint32_t quad)
{
    const weft_command *commands = bundle->queue.commands.items;
    const uint32_t *candidates = bundle->quad_commands.items;
    uint32_t count = bundle->quad_commands.count;
    for (; count > 1; count -= count / 2) {
        if (commands[candidates[count / 2]].first <= quad)
            candidates += count / 2;
    }
    return count ? commands[*candidates].material : 0;
}

bool weft_cached_list_set_quad(weft_cached_list *bundle, uint32_t index, uint32_t material,
                               const weft_packed_quad *quad)
{
    weft_packed_quad *kept = &bundle->queue.quads.items[index];
    if (material_of_quad(bundle, index) != material)
        return false;
    if (weft_same_bytes(kept, quad, sizeof *quad))
        return true;
    /* It may now overlap something that it, or that, was moved past. */
    if (bundle->plan.reordered &&
        !weft_same_bytes(kept->corners, quad->corners, sizeof quad->corners))
        outdate(bundle);
    *kept = *quad;
    weft_store_mark(&bundle->vertices, index, 1);
    return true;
}

void weft_cached_list_blank_quad(weft_cached_list *bundle, uint32_t index)
{
    bundle->queue.quads.items[index] = (weft_packed_quad){0};
    weft_store_mark(&bundle->vertices, index, 1);
}

bool weft_cached_list_submit(weft_renderer *renderer, weft_cached_list *bundle)
{
    weft_special special = {.scope = renderer->encoder->scope, .cached = {bundle, &bundle->queue}};
    return weft_queue_add_special(
        renderer->encoder->writer.queue,
        weft_writer_command(&renderer->encoder->writer, WEFT_COMMAND_CACHED_LIST, 0, 0), &special);
}

/* Of the tags that the plan gives to the quads before `end`. */
static uint64_t fingerprint(const weft_plan *plan, uint32_t end)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < plan->spans.count && plan->spans.items[i].first < end; i++)
        hash = (hash + plan->spans.items[i].tag + 1) * 0x9E3779B97F4A7C15u;
    return hash;
}

bool weft_cached_list_plan(weft_renderer *renderer, weft_cached_list *bundle, float margin)
{
    if (bundle->planned_epoch != renderer->materials.epoch ||
        (bundle->plan.reordered && margin > bundle->planned_margin))
        outdate(bundle);
    if (bundle->planned)
        return true;

    /* With twice the margin that is needed, a slow zoom seldom outdates the plan. */
    const weft_rules rules = {
        weft_material_at(&renderer->materials, 0), renderer->materials.entries.slots.count,
        renderer->level == WEFT_BATCHING_PLAIN, weft_renderer_optimizations(renderer), 2 * margin};
    /* An append can make a run long enough for a draw of its own, and so change its texture slot.
     */
    uint32_t uploaded = weft_store_is_filled(&bundle->vertices)
                            ? (uint32_t)(bundle->vertices.size / WEFT_QUAD_BYTES)
                            : 0;
    uint64_t tags = fingerprint(&bundle->plan, uploaded);
    bundle->planned = weft_batch(&bundle->plan, &bundle->queue, &rules, renderer->reorderer);
    bundle->planned_epoch = renderer->materials.epoch;
    bundle->planned_margin = rules.margin;
    if (!bundle->planned || bundle->plan.reordered || fingerprint(&bundle->plan, uploaded) != tags)
        weft_store_forget(&bundle->vertices);
    return bundle->planned;
}
