/* Reorders commands under a budget, which stops the work where it saves no draws. */
#include "reorder.h"

/* The unit of the budget is one overlap test, which costs about a tenth as much as a draw. */
enum {
    INITIAL_BUDGET = 256,
    MAX_BUDGET = 4096,
    DRAW_COST = 10,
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
    const weft_scope *scope;
    int budget;
    uint32_t backoff;
    uint32_t first_open; /* batches before this one are in the result already */
} pass;

/* Equal for commands that are sure to share a draw. It is below the count of materials plus 2. */
static uint32_t key_of(const weft_rules *rules, const weft_command *command)
{
    const weft_material_entry *material = &rules->materials[command->material];
    return material->merge_key >= WEFT_MERGE_ADDITIVE
               ? rules->material_count + (material->merge_key - WEFT_MERGE_ADDITIVE)
               : material->canonical;
}

bool weft_reorder_may_help(const weft_queue *queue, const weft_rules *rules)
{
    uint32_t last = 0, changes = 0;
    for (uint32_t i = 0; i < queue->commands.count && changes < 3; i++) {
        const weft_command *command = &queue->commands.items[i];
        uint32_t key = weft_command_is_special(command) ? 0 : key_of(rules, command);
        changes = key ? changes + (key != last) : 0;
        last = key;
    }
    return changes == 3;
}

/* The cost of measuring a command, in quads or their equivalent in mesh data. */
static uint32_t weight(const weft_queue *queue, const weft_command *command)
{
    if (command->kind == WEFT_COMMAND_TRIANGLES) {
        const weft_mesh *mesh = &queue->meshes.items[command->first];
        return 1 + mesh->vertex_count / 8 + mesh->index_count / 1024;
    }
    bool has_meshes =
        command->kind == WEFT_COMMAND_ENTRIES && queue->runs.items[command->first].has_meshes;
    return has_meshes ? 1 + command->count / 2 : command->count;
}

static weft_box local_bounds(const weft_piece *piece)
{
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        const weft_gpu_vertex *vertex = &piece->vertices[i];
        box = weft_box_union(box, weft_box_make(vertex->x, vertex->y, vertex->x, vertex->y));
    }
    return box;
}

/* In the space of the scope's view, with a margin for rounding and snapping. */
static weft_box bounds(const weft_queue *queue, const weft_command *command,
                       const weft_scope *scope)
{
    weft_box box = WEFT_EMPTY_BOX;
    weft_piece piece;
    weft_placement placement = {0};
    uint64_t placed = UINT64_MAX; /* what the placement was found for */
    for (weft_piece_reader reader = weft_pieces_of(queue, command);
         weft_piece_read(&reader, &piece);) {
        uint64_t owner = (uint64_t)piece.primitives->source << 32 | piece.primitives->flags;
        if (piece.is_blank)
            continue;
        if (owner != placed)
            placement = weft_piece_placement(queue, &piece, scope);
        placed = owner;
        weft_box own = local_bounds(&piece);
        if (piece.primitives->flags & WEFT_PRIMITIVE_LOCAL)
            own = weft_box_of_rect(placement.transform, weft_box_rect(own));
        box = weft_box_union(box, weft_box_pad(own, placement.margin));
    }
    return box;
}

static int exponent(float size)
{
    return size >= 0x1p-20f && size <= 0x1p20f ? ilogbf(size) : 4;
}

/* Cells are a few times the size of a typical command. The mean is taken of exponents, so that one
 * large background has little effect. */
static weft_vec2 choose_cell_size(const weft_queue *queue, const weft_scope *scope)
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
        weft_rect rect = weft_box_rect(bounds(queue, &command, scope));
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
    memory->assignments.items[memory->assignments.count++] = (weft_assignment){command, batch};
    memory->batches.items[batch].size++;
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
    uint32_t material = key_of(p->rules, &command);
    weft_footprint footprint = weft_overlap_footprint(grid, bounds(p->queue, &command, p->scope));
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
    uint32_t *position = quad.kind == WEFT_COMMAND_ENTRIES ? &quad.offset : &quad.first;
    quad.count = 1;
    for (uint32_t i = 0; i < command->count; i++, ++*position) {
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
        key_of(p->rules, before) == key_of(p->rules, command))
        return is_new_material ? -cost : -cost / 2;
    return (merged ? DRAW_COST : 1) - cost;
}

static bool try_to_merge(pass *p, const weft_command *command)
{
    uint32_t batches_before = last_batch(p);
    bool is_new_material = !p->memory->latest_batches.items[key_of(p->rules, command)];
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
        p->scope = &p->queue->specials.items[command->first].scope;
}

static bool add_command(pass *p, const weft_command *command)
{
    uint32_t count =
        command->flags & WEFT_COMMAND_RUN && command->count <= LONG_COMMAND ? command->count : 1;
    if (!weft_array_make_room(&p->memory->assignments, count) ||
        !weft_array_make_room(&p->memory->batches, count))
        return false;
    follow_scope(p, command);

    if (weft_command_is_special(command) || command->flags & WEFT_COMMAND_UNBATCHED) {
        pin(p, command, 0);
    } else if (command->flags & WEFT_COMMAND_CONTINUED ||
               weight(p->queue, command) > LONG_COMMAND) {
        pin(p, command, key_of(p->rules, command));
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
    if (!weft_array_make_room(&memory->result, memory->assignments.count))
        return false;
    for (; p->first_open < memory->batches.count; p->first_open++) {
        uint32_t size = memory->batches.items[p->first_open].size;
        memory->batches.items[p->first_open].size = memory->result.count;
        memory->result.count += size;
    }
    for (uint32_t i = 0; i < memory->assignments.count; i++) {
        const weft_assignment *assignment = &memory->assignments.items[i];
        memory->result.items[memory->batches.items[assignment->batch].size++] = assignment->command;
    }
    memory->assignments.count = 0;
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

static void note(weft_reorderer *reorderer, const void *bytes, size_t size, bool *is_same)
{
    uint32_t *kept = reorderer->inputs.items + reorderer->inputs.count;
    reorderer->inputs.count += (uint32_t)(size / sizeof *kept);
    *is_same = *is_same && weft_same_bytes(kept, bytes, size);
    memcpy(kept, bytes, size);
}

static void note_scope(weft_reorderer *reorderer, const weft_scope *scope, bool *is_same)
{
    weft_affine m = scope->view;
    const float values[] = {m.a, m.b, m.c, m.d, scope->margin, scope->snaps ? 1.0f : 0.0f};
    note(reorderer, values, sizeof values, is_same);
}

/* Records all that the result depends on, and says whether that is as it was in the last call.
 * Short streamed commands are measured, so a queue with any is never the same. Nor does it matter
 * where a view looks, since that moves all of its commands alike. */
static bool has_same_inputs(weft_reorderer *reorderer, const weft_queue *queue,
                            const weft_rules *rules)
{
    enum {
        MAX_WORDS = 12
    };
    const uint32_t old_count = reorderer->inputs.count;
    const uint64_t head[] = {queue->commands.count, queue->specials.count,
                             queue->nodes ? queue->nodes->upload_count : 0};
    bool is_same = old_count != 0;
    reorderer->inputs.count = 0;
    if (!queue->nodes || weft_table_is_dirty(queue->nodes) ||
        !weft_array_reserve(&reorderer->inputs, ((size_t)queue->commands.count + 1) * MAX_WORDS))
        return false;
    note(reorderer, head, sizeof head, &is_same);
    note_scope(reorderer, &rules->scope, &is_same);
    for (const weft_command *c = queue->commands.items;
         c < queue->commands.items + queue->commands.count; c++) {
        const uint32_t words[] = {(uint32_t)c->kind << 8 | c->flags,
                                  c->material,
                                  c->material ? key_of(rules, c) : 0,
                                  c->first,
                                  c->count,
                                  c->offset};
        note(reorderer, words, sizeof words, &is_same);
        if (weft_command_is_special(c)) {
            note_scope(reorderer, &queue->specials.items[c->first].scope, &is_same);
        } else if (c->kind == WEFT_COMMAND_ENTRIES) {
            note(reorderer, &queue->runs.items[c->first].stamp, sizeof(uint64_t), &is_same);
        } else if (weight(queue, c) <= LONG_COMMAND) {
            reorderer->inputs.count = 0;
            return false;
        }
    }
    return is_same;
}

static bool reorder(weft_reorderer *reorderer, const weft_queue *queue, const weft_rules *rules)
{
    reorderer->result.count = reorderer->assignments.count = reorderer->batches.count = 0;
    if (!weft_array_reserve(&reorderer->latest_batches, rules->material_count + 2) ||
        !weft_array_push(&reorderer->batches, (weft_reorder_batch){0}) ||
        !weft_overlap_reset(&reorderer->grid, choose_cell_size(queue, &rules->scope),
                            queue->commands.count))
        return false;
    memset(reorderer->latest_batches.items, 0, (rules->material_count + 2) * sizeof(uint32_t));

    pass p = {reorderer, queue, rules, &rules->scope, INITIAL_BUDGET, INITIAL_BACKOFF, 0};
    for (uint32_t next = 0; next < queue->commands.count;) {
        if (!(p.budget < 0 ? back_off(&p, &next) : add_command(&p, &queue->commands.items[next++])))
            return false;
    }
    return collect(&p);
}

bool weft_reorder(weft_reorderer *reorderer, const weft_queue *queue, const weft_rules *rules)
{
    if (has_same_inputs(reorderer, queue, rules) || reorder(reorderer, queue, rules))
        return true;
    reorderer->inputs.count = 0;
    return false;
}

void weft_reorderer_free(weft_reorderer *reorderer)
{
    weft_array_free(&reorderer->inputs);
    weft_array_free(&reorderer->result);
    weft_overlap_free(&reorderer->grid);
    weft_array_free(&reorderer->batches);
    weft_array_free(&reorderer->assignments);
    weft_array_free(&reorderer->latest_batches);
}
