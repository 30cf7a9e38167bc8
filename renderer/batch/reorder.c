/* Reorders commands under a budget, which stops the work where it saves no draws. */
#include "reorder.h"

/* The unit of the budget is one overlap test, which costs about a tenth as much as a draw. */
enum {
    INITIAL_BUDGET = 256,
    MAX_BUDGET = 4096,
    DRAW_COST = 10,
    /* Where textures can share a draw anyway, reordering only makes the shader cheaper, and only if
     * nearly every command is merged. A command that fails to merge is charged this much. */
    FAILED_MERGE_COST = 16,
    INITIAL_BACKOFF = 64, /* commands that are skipped when the budget first runs out */

    LONG_COMMAND = 256, /* in quads; a longer one deserves its own draw, and is not measured */
    MAX_BATCHES_BACK = 16,
    SIZE_SAMPLES = 61
};

_Static_assert((int)LONG_COMMAND < WEFT_MIN_DEFERRED_QUADS, "deferred quads cannot be measured");

typedef struct pass {
    weft_reorderer *memory;
    const weft_queue *queue;
    const weft_rules *rules;
    float margin;
    int budget;
    uint32_t backoff;
    uint32_t first_open; /* batches before this one are in the result already */
} pass;

static const weft_material_entry *material_of(const pass *p, const weft_command *command)
{
    return &p->rules->materials[command->material];
}

/* The cost of measuring a command, in quads or their equivalent in mesh data. */
static uint32_t weight(const weft_queue *queue, const weft_command *command)
{
    if (command->kind == WEFT_COMMAND_QUADS)
        return command->count;
    const weft_mesh *mesh = &queue->meshes.items[command->first];
    return 1 + mesh->vertex_count / 8 + mesh->index_count / 1024;
}

static weft_box bounds(const weft_queue *queue, const weft_command *command)
{
    weft_box box = WEFT_EMPTY_BOX;
    if (command->kind == WEFT_COMMAND_QUADS) {
        for (uint32_t i = 0; i < command->count; i++)
            box = weft_box_union(box, weft_quad_box(&queue->quads.items[command->first + i]));
        return box;
    }
    const weft_mesh *mesh = &queue->meshes.items[command->first];
    const weft_gpu_vertex *vertex = &queue->vertices.items[mesh->first_vertex];
    for (uint32_t i = 0; i < mesh->vertex_count; i++, vertex++)
        box = weft_box_union(box, weft_box_make(vertex->x, vertex->y, vertex->x, vertex->y));
    return box;
}

static int exponent(float size)
{
    return size >= 0x1p-20f && size <= 0x1p20f ? ilogbf(size) : 4;
}

/* Cells are a few times the size of a typical command. The mean is taken of exponents, so that one
 * large background has little effect. */
static weft_vec2 choose_cell_size(const weft_queue *queue)
{
    int x = 0, y = 0, samples = 0;
    for (uint32_t n = 0; n < SIZE_SAMPLES && n < queue->commands.count; n++) {
        /* Sampling at steps of the golden ratio avoids aliasing with any repeating pattern. */
        uint64_t i = (uint64_t)(n * 0x9E3779B9u) * queue->commands.count >> 32;
        weft_command command = queue->commands.items[i];
        if (command.flags == WEFT_COMMAND_RUN)
            command.count = 1;
        if (weft_command_is_special(&command) || weight(queue, &command) > LONG_COMMAND)
            continue;
        weft_rect rect = weft_box_rect(bounds(queue, &command));
        x += exponent(rect.width);
        y += exponent(rect.height);
        samples++;
    }
    samples += !samples;
    return (weft_vec2){ldexpf(3, x / samples), ldexpf(3, y / samples)};
}

static uint32_t last_batch(const pass *p)
{
    return p->memory->batches.count - 1;
}

static uint32_t open_batch(const pass *p, uint32_t material)
{
    weft_reorderer *memory = p->memory;
    uint32_t *latest = &memory->latest_batches.items[material];
    memory->batches.items[memory->batches.count++] = (weft_reorder_batch){material, *latest, 0};
    *latest = last_batch(p);
    return last_batch(p);
}

static void assign(const pass *p, weft_command command, uint32_t batch)
{
    weft_reorderer *memory = p->memory;
    memory->placements.items[memory->placements.count++] = (weft_placement){command, batch};
    memory->batches.items[batch].size++;
    memory->moved |= batch != last_batch(p);
}

/* Leaves a command in place without measuring it, so no later command may pass it. */
static void pin(const pass *p, const weft_command *command, uint32_t material)
{
    bool joins = material && weft_array_last(&p->memory->batches)->material == material;
    uint32_t batch = joins ? last_batch(p) : open_batch(p, material);
    assign(p, *command, batch);
    weft_overlap_cover_all(&p->memory->grid, (weft_obstacle){.batch = batch});
}

/* The earliest batch of the material from `at_least` on, or 0. The earliest is best, because it
 * leaves later commands the most freedom to move. */
static uint32_t earliest_batch(const pass *p, uint32_t material, uint32_t at_least)
{
    uint32_t found = 0, batch = p->memory->latest_batches.items[material];
    for (int steps = 0; batch && batch >= at_least && steps < MAX_BATCHES_BACK; steps++) {
        found = batch;
        batch = p->memory->batches.items[batch].earlier;
    }
    return found;
}

static bool place(const pass *p, weft_command command)
{
    weft_overlap_grid *grid = &p->memory->grid;
    uint32_t material = material_of(p, &command)->canonical;
    weft_footprint footprint =
        weft_overlap_footprint(grid, weft_box_pad(bounds(p->queue, &command), p->margin));
    weft_obstacle obstacle = weft_overlap_query(grid, &footprint);
    uint32_t batch = earliest_batch(p, material, obstacle.batch);
    if (!batch) {
        if (p->memory->latest_batches.items[material] >= grid->floor.batch &&
            p->memory->latest_batches.items[material]) {
            command.flags |= WEFT_COMMAND_BLOCKED;
            command.blocker = obstacle.source;
        }
        batch = open_batch(p, material);
    }
    assign(p, command, batch);
    return weft_overlap_add(grid, &footprint,
                            (weft_obstacle){batch, weft_queue_source(p->queue, &command)});
}

static bool place_each(const pass *p, const weft_command *command)
{
    if (!(command->flags & WEFT_COMMAND_RUN))
        return place(p, *command);
    weft_command quad = *command;
    for (quad.count = 1; quad.first < command->first + command->count; quad.first++) {
        if (!place(p, quad))
            return false;
    }
    return true;
}

/* What placing `command` saved or cost, given whether its material was new and whether it merged
 * into an existing batch. */
static int budget_change(const pass *p, const weft_command *command, bool is_new_material,
                         bool merged)
{
    int cost = (int)weight(p->queue, command);
    const weft_command *before = command > p->queue->commands.items ? command - 1 : NULL;
    if (is_new_material || !before || weft_command_is_special(before) ||
        material_of(p, before)->canonical == material_of(p, command)->canonical)
        return is_new_material ? 1 - cost : -cost / 2;
    if (weft_rules_can_share(p->rules, material_of(p, before), material_of(p, command)))
        return merged ? -cost / DRAW_COST : -FAILED_MERGE_COST - cost;
    return (merged ? DRAW_COST : 1) - cost;
}

static bool try_to_merge(pass *p, const weft_command *command)
{
    uint32_t batches_before = last_batch(p);
    bool is_new_material = !p->memory->latest_batches.items[material_of(p, command)->canonical];
    if (!place_each(p, command))
        return false;
    p->budget += budget_change(p, command, is_new_material, last_batch(p) == batches_before);
    if (p->budget > MAX_BUDGET)
        p->budget = MAX_BUDGET;
    return true;
}

static void follow_scope(pass *p, const weft_command *command)
{
    if (command->kind == WEFT_COMMAND_GROUP_BEGIN || command->kind == WEFT_COMMAND_GROUP_END)
        p->margin = p->queue->specials.items[command->first].scope.margin;
}

static bool add_command(pass *p, const weft_command *command)
{
    uint32_t count =
        command->flags & WEFT_COMMAND_RUN && command->count <= LONG_COMMAND ? command->count : 1;
    if (!weft_array_make_room(&p->memory->placements, count) ||
        !weft_array_make_room(&p->memory->batches, count))
        return false;
    follow_scope(p, command);

    if (weft_command_is_special(command) || command->flags & WEFT_COMMAND_UNBATCHED) {
        pin(p, command, 0);
    } else if (command->flags & WEFT_COMMAND_CONTINUED ||
               weight(p->queue, command) > LONG_COMMAND) {
        pin(p, command, material_of(p, command)->canonical);
    } else {
        return try_to_merge(p, command);
    }
    return true;
}

/* Moves the placed commands to the result by a counting sort on their batches, and closes those
 * batches. */
static bool collect(pass *p)
{
    weft_reorderer *memory = p->memory;
    if (!weft_array_make_room(&memory->result, memory->placements.count))
        return false;
    for (; p->first_open < memory->batches.count; p->first_open++) {
        uint32_t size = memory->batches.items[p->first_open].size;
        memory->batches.items[p->first_open].size = memory->result.count;
        memory->result.count += size;
    }
    for (uint32_t i = 0; i < memory->placements.count; i++) {
        const weft_placement *placement = &memory->placements.items[i];
        memory->result.items[memory->batches.items[placement->batch].size++] = placement->command;
    }
    memory->placements.count = 0;
    return true;
}

/* Copies commands from `*next` on without reordering them, four times as many at each call. */
static bool back_off(pass *p, uint32_t *next)
{
    weft_reorderer *memory = p->memory;
    const weft_command *commands = p->queue->commands.items + *next;
    uint32_t left = p->queue->commands.count - *next, count = left < p->backoff ? left : p->backoff;
    if (!collect(p) || !weft_array_make_room(&memory->result, count) ||
        !weft_array_make_room(&memory->batches, 1))
        return false;
    memcpy(memory->result.items + memory->result.count, commands, count * sizeof *commands);
    memory->result.count += count;
    for (uint32_t i = 0; p->queue->specials.count && i < count; i++)
        follow_scope(p, &commands[i]);
    weft_overlap_cover_all(&memory->grid, (weft_obstacle){.batch = open_batch(p, 0)});
    *next += count;
    p->backoff = count < 1u << 28 ? 4 * p->backoff : p->backoff;
    p->budget = INITIAL_BUDGET / 4;
    return true;
}

bool weft_reorder(weft_reorderer *reorderer, const weft_queue *queue, const weft_rules *rules)
{
    reorderer->moved = false;
    reorderer->result.count = reorderer->placements.count = reorderer->batches.count = 0;
    if (!weft_array_reserve(&reorderer->latest_batches, rules->material_count + 1) ||
        !weft_array_push(&reorderer->batches, (weft_reorder_batch){0}) ||
        !weft_overlap_reset(&reorderer->grid, choose_cell_size(queue), queue->commands.count))
        return false;
    memset(reorderer->latest_batches.items, 0, (rules->material_count + 1) * sizeof(uint32_t));

    pass p = {reorderer, queue, rules, rules->margin, INITIAL_BUDGET, INITIAL_BACKOFF, 0};
    for (uint32_t next = 0; next < queue->commands.count;) {
        if (!(p.budget < 0 ? back_off(&p, &next) : add_command(&p, &queue->commands.items[next++])))
            return false;
    }
    return collect(&p);
}

void weft_reorderer_free(weft_reorderer *reorderer)
{
    weft_array_free(&reorderer->result);
    weft_overlap_free(&reorderer->grid);
    weft_array_free(&reorderer->batches);
    weft_array_free(&reorderer->placements);
    weft_array_free(&reorderer->latest_batches);
}
