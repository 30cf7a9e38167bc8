/* Merges consecutive commands into draws, and records why each draw had to begin. */
#include "batcher.h"

/* A draw of several textures runs a slower shader on all its pixels. With this many indices of one
 * texture, a separate draw is cheaper. */
enum {
    LONG_RUN_INDICES = 6 * 512
};

enum {
    SLOT_CACHE_SIZE = 16
};

#define JOINS ((weft_reason)-1)

typedef struct batcher {
    weft_plan *plan;
    const weft_queue *queue;
    const weft_rules *rules;
    const weft_command *end;
    weft_page page;
    weft_step draw;     /* open while it has indices */
    weft_reason forced; /* why the next command cannot join the open draw, or JOINS */
    uint32_t material;  /* the canonical material of the last command */
    uint8_t tag;        /* the tag of the last command */
    /* A direct-mapped cache of the materials that already have a texture slot in the open draw,
     * with their tags. */
    uint32_t cached_materials[SLOT_CACHE_SIZE];
    uint8_t cached_tags[SLOT_CACHE_SIZE];
    bool has_cached_slots;
} batcher;

static bool close_draw(batcher *b)
{
    bool ok = !b->draw.index_count || weft_array_push(&b->plan->steps, b->draw);
    b->draw.index_count = 0;
    if (b->has_cached_slots)
        memset(b->cached_materials, 0, sizeof b->cached_materials);
    b->has_cached_slots = false;
    return ok;
}

static bool flush(batcher *b)
{
    weft_plan *plan = b->plan;
    b->page.span_count = plan->spans.count - b->page.first_span;
    if (!close_draw(b) || (b->page.span_count && !weft_array_push(&plan->pages, b->page)))
        return false;
    plan->vertex_count += b->page.vertex_count;
    plan->index_count += b->page.has_meshes ? b->page.index_count : 0;
    b->page = (weft_page){.first_span = plan->spans.count,
                          .first_vertex = plan->vertex_count,
                          .first_index = plan->index_count};
    return true;
}

static uint8_t blend_tag(const batcher *b, const weft_material_entry *material)
{
    return weft_rules_blend(b->rules, material) != material->key.blend ? WEFT_TAG_ADDITIVE : 0;
}

static bool open_draw(batcher *b, const weft_command *command, weft_reason reason)
{
    const weft_material_entry *material = &b->rules->materials[command->material];
    bool blocked = command->flags & WEFT_COMMAND_BLOCKED && reason != WEFT_REASON_VERTEX_LIMIT &&
                   reason != WEFT_REASON_INDEX_LIMIT;
    if (!close_draw(b))
        return false;
    b->draw = (weft_step){
        .command = *command,
        .reason = blocked && reason != WEFT_REASON_SLOTS_FULL ? WEFT_REASON_OVERLAP : reason,
        .source = weft_queue_source(b->queue, command),
        .blocker = blocked ? command->blocker : 0,
        .blend = weft_rules_blend(b->rules, material),
        .binding_count = 1,
        .bindings = {material->binding},
        .array_class = material->array_class,
        .page = b->plan->pages.count,
        .first_index = b->page.index_count,
        .first_span = b->plan->spans.count,
    };
    b->material = material->canonical;
    b->tag = blend_tag(b, material);
    return true;
}

static weft_reason reason_between(const batcher *b, const weft_material_entry *next)
{
    const weft_material_entry *last = &b->rules->materials[b->material];
    if (last->program != next->program)
        return WEFT_REASON_PROGRAM;
    bool shares_textures = !next->program && b->rules->optimizations & WEFT_OPTIMIZE_TEXTURES;
    if (last->binding != next->binding && !shares_textures)
        return WEFT_REASON_TEXTURE;
    return b->draw.blend != weft_rules_blend(b->rules, next) ? WEFT_REASON_BLEND
                                                             : WEFT_REASON_UNIFORMS;
}

static uint32_t index_count(const weft_queue *queue, const weft_command *command)
{
    return command->kind == WEFT_COMMAND_QUADS ? 6 * command->count
                                               : queue->meshes.items[command->first].index_count;
}

static bool begins_long_run(const batcher *b, const weft_command *command)
{
    uint32_t binding = b->rules->materials[command->material].binding, indices = 0;
    for (; command < b->end && indices < LONG_RUN_INDICES; command++) {
        if (weft_command_is_special(command) ||
            b->rules->materials[command->material].binding != binding)
            break;
        indices += index_count(b->queue, command);
    }
    return indices >= LONG_RUN_INDICES;
}

static weft_reason allocate_slot(batcher *b, const weft_command *command)
{
    const weft_material_entry *material = &b->rules->materials[command->material];
    weft_step *draw = &b->draw;
    if (draw->binding_count == WEFT_MAX_DRAW_TEXTURES)
        return WEFT_REASON_SLOTS_FULL;
    if (!draw->array_class || draw->array_class != material->array_class) {
        bool ends_long_run = draw->binding_count == 1 && draw->index_count >= LONG_RUN_INDICES;
        if (ends_long_run || begins_long_run(b, command))
            return WEFT_REASON_LONG_RUN;
        draw->array_class = 0;
    }
    draw->bindings[draw->binding_count++] = material->binding;
    return JOINS;
}

/* Adds the command's material to the open draw and sets its tag, or returns why it cannot. */
static weft_reason try_to_join(batcher *b, const weft_command *command)
{
    const weft_material_entry *material = &b->rules->materials[command->material];
    if (material->canonical == b->material)
        return JOINS;
    if (!weft_rules_can_share(b->rules, &b->rules->materials[b->material], material))
        return reason_between(b, material);

    uint32_t slot = 0;
    while (slot < b->draw.binding_count && b->draw.bindings[slot] != material->binding)
        slot++;
    weft_reason reason = slot < b->draw.binding_count ? JOINS : allocate_slot(b, command);
    if (reason == JOINS) {
        b->material = material->canonical;
        b->tag = (uint8_t)(slot | blend_tag(b, material));
        b->cached_materials[command->material % SLOT_CACHE_SIZE] = command->material;
        b->cached_tags[command->material % SLOT_CACHE_SIZE] = b->tag;
        b->has_cached_slots = true;
    }
    return reason;
}

/* Finds a draw for the command, in a page with room for so many vertices and indices. */
static bool find_draw(batcher *b, const weft_command *command, uint32_t vertices, uint32_t indices)
{
    weft_reason reason = b->forced;
    b->forced = JOINS;
    bool out_of_vertices = b->page.vertex_count + vertices > WEFT_PAGE_VERTICES;
    if (out_of_vertices || b->page.index_count + indices > WEFT_PAGE_INDICES) {
        if (reason == JOINS)
            reason = out_of_vertices ? WEFT_REASON_VERTEX_LIMIT : WEFT_REASON_INDEX_LIMIT;
        if (!flush(b))
            return false;
    }
    if (reason == JOINS)
        reason = try_to_join(b, command);
    return reason == JOINS || open_draw(b, command, reason);
}

static void count_geometry(batcher *b, uint32_t vertices, uint32_t indices)
{
    b->page.vertex_count += vertices;
    b->page.index_count += indices;
    b->draw.vertex_count += vertices;
    b->draw.index_count += (GLsizei)indices;
}

static bool add_span(batcher *b, weft_span span, uint32_t vertices, uint32_t indices)
{
    count_geometry(b, vertices, indices);
    return weft_array_push(&b->plan->spans, span);
}

static uint32_t min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t room_for_quads(const batcher *b)
{
    return min_u32((WEFT_PAGE_VERTICES - b->page.vertex_count) / 4,
                   (WEFT_PAGE_INDICES - b->page.index_count) / 6);
}

static bool add_quads(batcher *b, const weft_command *command)
{
    bool is_run = command->flags & WEFT_COMMAND_RUN;
    if (!find_draw(b, command, 4, 6))
        return false;
    b->draw.command_count += !is_run;
    for (weft_command rest = *command;;) {
        uint32_t count = is_run && b->rules->plain ? 1 : min_u32(rest.count, room_for_quads(b));
        b->draw.command_count += is_run ? count : 0;
        weft_span span = {rest.first, (uint16_t)count, b->tag, rest.flags & WEFT_COMMAND_DEFERRED};
        if (!add_span(b, span, 4 * count, 6 * count))
            return false;
        rest.first += count;
        rest.count -= count;
        if (!rest.count)
            return true;
        if (is_run && b->rules->plain)
            b->forced = WEFT_REASON_PLAIN;
        if (!find_draw(b, &rest, 4, 6))
            return false;
    }
}

static bool add_mesh(batcher *b, const weft_command *command)
{
    const weft_mesh *mesh = &b->queue->meshes.items[command->first];
    if (!find_draw(b, command, mesh->vertex_count, mesh->index_count))
        return false;
    b->page.has_meshes = true;
    b->draw.command_count += !(command->flags & WEFT_COMMAND_CONTINUED);
    return add_span(b, (weft_span){command->first, 0, b->tag, false}, mesh->vertex_count,
                    mesh->index_count);
}

static bool add_command(batcher *b, const weft_command *command)
{
    if (weft_command_is_special(command)) {
        /* This reason is a placeholder, which is replaced when the frame is executed. */
        b->forced = WEFT_REASON_FIRST;
        return close_draw(b) && weft_array_push(&b->plan->steps, (weft_step){.is_special = true,
                                                                             .command = *command});
    }
    bool alone = command->flags & WEFT_COMMAND_UNBATCHED || b->rules->plain;
    weft_reason why_alone = b->rules->plain ? WEFT_REASON_PLAIN : WEFT_REASON_UNBATCHED;
    if (command->flags & WEFT_COMMAND_CONTINUED)
        b->forced = JOINS;
    else if (alone && b->forced == JOINS)
        b->forced = why_alone;
    if (!(command->kind == WEFT_COMMAND_QUADS ? add_quads(b, command) : add_mesh(b, command)))
        return false;
    if (alone)
        b->forced = why_alone;
    return true;
}

/* Fast path for runs whose materials already have a texture slot in this draw, which is the common
 * case where textures alternate. Returns the first command that it did not add. */
static const weft_command *add_cached_runs(batcher *b, const weft_command *command)
{
    weft_span *span = b->plan->spans.items + b->plan->spans.count;
    const weft_command *end = command + min_u32((uint32_t)(b->end - command),
                                                b->plan->spans.capacity - b->plan->spans.count);
    uint32_t room = room_for_quads(b), quads = 0;
    for (; command < end && command->flags == WEFT_COMMAND_RUN; command++) {
        uint32_t entry = command->material % SLOT_CACHE_SIZE;
        if (b->cached_materials[entry] != command->material || command->count > room - quads)
            break;
        *span++ =
            (weft_span){command->first, (uint16_t)command->count, b->cached_tags[entry], false};
        quads += command->count;
    }
    b->plan->spans.count = (uint32_t)(span - b->plan->spans.items);
    b->draw.command_count += quads;
    count_geometry(b, 4 * quads, 6 * quads);
    return command;
}

bool weft_batch(weft_plan *plan, const weft_queue *queue, const weft_rules *rules,
                weft_reorderer *reorderer)
{
    plan->spans.count = plan->pages.count = plan->steps.count = 0;
    plan->vertex_count = plan->index_count = 0;
    plan->reordered = false;

    const weft_commands *commands = &queue->commands;
    if (!commands->count)
        return true;
    if (rules->optimizations & WEFT_OPTIMIZE_REORDER && commands->count > 2) {
        if (!weft_reorder(reorderer, queue, rules))
            return false;
        commands = &reorderer->result;
        plan->reordered = reorderer->moved;
    }
    batcher b = {.plan = plan,
                 .queue = queue,
                 .rules = rules,
                 .end = commands->items + commands->count,
                 .forced = WEFT_REASON_FIRST};
    for (const weft_command *command = commands->items; command < b.end;) {
        if (!add_command(&b, command++))
            return false;
        if (b.has_cached_slots)
            command = add_cached_runs(&b, command);
    }
    return flush(&b);
}

void weft_plan_free(weft_plan *plan)
{
    weft_array_free(&plan->spans);
    weft_array_free(&plan->pages);
    weft_array_free(&plan->steps);
}
