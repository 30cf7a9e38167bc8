/* Keeps a cached list's plan valid as its commands change. */
#include "upload.h"

#include "renderer/queue/encoder.h"

weft_cached_list *weft_cached_list_create(void)
{
    return weft_allocate(1, sizeof(weft_cached_list));
}

static void invalidate(weft_cached_list *list)
{
    list->planned = false;
    weft_triple_buffer_invalidate(&list->vertices);
}

void weft_cached_list_clear(weft_renderer *renderer, weft_cached_list *list)
{
    for (uint32_t i = 0; i < list->committed_commands; i++)
        weft_material_release(&renderer->materials, list->queue.commands.items[i].material);
    list->committed_commands = list->committed_quads = list->quad_commands.count = 0;
    weft_queue_clear(&list->queue);
    invalidate(list);
}

void weft_cached_list_shrink(weft_renderer *renderer, weft_cached_list *list)
{
    weft_cached_list_clear(renderer, list);
    weft_queue_free(&list->queue);
    weft_plan_free(&list->plan);
    weft_array_free(&list->quad_commands);
    weft_triple_buffer_retire(&list->vertices, renderer->device);
    weft_triple_buffer_retire(&list->indices, renderer->device);
}

void weft_cached_list_destroy(weft_renderer *renderer, weft_cached_list *list)
{
    if (!list)
        return;
    weft_cached_list_shrink(renderer, list);
    weft_triple_buffer_free(&list->vertices, renderer->device);
    weft_triple_buffer_free(&list->indices, renderer->device);
    weft_free(list);
}

weft_queue *weft_cached_list_queue(weft_cached_list *list)
{
    return &list->queue;
}

bool weft_cached_list_commit(weft_renderer *renderer, weft_cached_list *list)
{
    const weft_queue *queue = &list->queue;
    bool ok = true;
    for (; list->committed_commands < queue->commands.count; list->committed_commands++) {
        const weft_command *command = &queue->commands.items[list->committed_commands];
        weft_material_retain(&renderer->materials, command->material);
        if (command->kind == WEFT_COMMAND_QUADS)
            ok = ok && weft_array_push(&list->quad_commands, list->committed_commands);
    }
    /* Appending quads leaves the uploaded ones valid, unless the list was reordered or has meshes,
     * whose indices would have to be written again. */
    if (queue->meshes.count || list->plan.reordered)
        weft_triple_buffer_invalidate(&list->vertices);
    weft_triple_buffer_mark_dirty(&list->vertices, list->committed_quads,
                                  queue->quads.count - list->committed_quads);
    list->committed_quads = queue->quads.count;
    list->planned = false;
    return ok;
}

/* A binary search, since quads are stored in the order of their commands. */
static uint32_t material_of_quad(const weft_cached_list *list, uint32_t quad)
{
    const weft_command *commands = list->queue.commands.items;
    const uint32_t *candidates = list->quad_commands.items;
    uint32_t count = list->quad_commands.count;
    for (; count > 1; count -= count / 2) {
        if (commands[candidates[count / 2]].first <= quad)
            candidates += count / 2;
    }
    return count ? commands[*candidates].material : 0;
}

bool weft_cached_list_set_quad(weft_cached_list *list, uint32_t index, uint32_t material,
                               const weft_packed_quad *quad)
{
    weft_packed_quad *stored = &list->queue.quads.items[index];
    if (material_of_quad(list, index) != material)
        return false;
    if (weft_same_bytes(stored, quad, sizeof *quad))
        return true;
    /* A quad that moves may now overlap a command that reordering swapped it with. */
    if (list->plan.reordered &&
        !weft_same_bytes(stored->corners, quad->corners, sizeof quad->corners))
        invalidate(list);
    *stored = *quad;
    weft_triple_buffer_mark_dirty(&list->vertices, index, 1);
    return true;
}

void weft_cached_list_blank_quad(weft_cached_list *list, uint32_t index)
{
    list->queue.quads.items[index] = (weft_packed_quad){0};
    weft_triple_buffer_mark_dirty(&list->vertices, index, 1);
}

bool weft_cached_list_submit(weft_renderer *renderer, weft_cached_list *list)
{
    weft_special special = {.scope = renderer->encoder->scope, .cached = {list, &list->queue}};
    return weft_queue_add_special(
        renderer->encoder->writer.queue,
        weft_writer_command(&renderer->encoder->writer, WEFT_COMMAND_CACHED_LIST, 0, 0), &special);
}

/* Hashes the tags that the plan gives to the quads before `end`. */
static uint64_t hash_tags(const weft_plan *plan, uint32_t end)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < plan->spans.count && plan->spans.items[i].first < end; i++)
        hash = (hash + plan->spans.items[i].tag + 1) * 0x9E3779B97F4A7C15u;
    return hash;
}

bool weft_cached_list_plan(weft_renderer *renderer, weft_cached_list *list, float margin)
{
    if (list->planned_epoch != renderer->materials.epoch ||
        (list->plan.reordered && margin > list->planned_margin))
        invalidate(list);
    if (list->planned)
        return true;

    /* With twice the margin that is needed, a slow zoom seldom invalidates the plan. */
    const weft_rules rules = {
        weft_material_at(&renderer->materials, 0), renderer->materials.entries.slots.count,
        renderer->level == WEFT_BATCHING_PLAIN, weft_renderer_optimizations(renderer), 2 * margin};
    /* Appending can make a run long enough for its own draw, which changes its texture slot. */
    uint32_t uploaded = weft_triple_buffer_is_valid(&list->vertices)
                            ? (uint32_t)(list->vertices.size / WEFT_QUAD_BYTES)
                            : 0;
    uint64_t tags = hash_tags(&list->plan, uploaded);
    list->planned = weft_batch(&list->plan, &list->queue, &rules, renderer->reorderer);
    list->planned_epoch = renderer->materials.epoch;
    list->planned_margin = rules.margin;
    if (!list->planned || list->plan.reordered || hash_tags(&list->plan, uploaded) != tags)
        weft_triple_buffer_invalidate(&list->vertices);
    return list->planned;
}
