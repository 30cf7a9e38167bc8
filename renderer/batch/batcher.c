/* Merges consecutive commands into draws, and records why each draw had to begin. */
#include "batcher.h"

enum {
    /* Fewer entries than this are streamed if a streamed command is next to them. */
    MIN_PULLED_ENTRIES = 1024
};

#define JOINS ((weft_reason)-1)

typedef struct batcher {
    weft_plan *plan;
    const weft_queue *queue;
    const weft_rules *rules;
    const weft_command *begin, *end;
    weft_page page;
    weft_route route;   /* of the command that is being added */
    weft_step draw;     /* open while it has indices */
    weft_reason forced; /* why the next command cannot join the open draw, or JOINS */
    uint32_t material;  /* the canonical material of the last command */
} batcher;

/* How much a span adds to its page, and to the record of its draw. */
typedef struct span_size {
    uint32_t padded_vertices, vertices, indices, commands;
} span_size;

static bool close_draw(batcher *b)
{
    b->draw.span_count = b->plan->spans.count - b->draw.first_span;
    bool ok = !b->draw.index_count || weft_array_push(&b->plan->steps, b->draw);
    b->draw.index_count = 0;
    return ok;
}

static bool flush(batcher *b)
{
    weft_plan *plan = b->plan;
    b->page.span_count = plan->spans.count - b->page.first_span;
    if (!close_draw(b) || (b->page.span_count && !weft_array_push(&plan->pages, b->page)))
        return false;
    plan->totals[b->page.route].vertex_count += b->page.vertex_count;
    plan->totals[b->page.route].index_count += b->page.has_meshes ? b->page.index_count : 0;
    b->page = (weft_page){.first_span = plan->spans.count,
                          .first_vertex = plan->totals[b->route].vertex_count,
                          .first_index = plan->totals[b->route].index_count,
                          .route = b->route};
    return true;
}

static void note_texture(batcher *b, uint32_t material)
{
    weft_step *draw = &b->draw;
    uint32_t texture = b->rules->materials[material].key.texture, i = 0;
    while (i < draw->texture_count && draw->textures[i] != texture)
        i++;
    if (i == draw->texture_count && i < WEFT_MAX_DRAW_TEXTURES)
        draw->textures[draw->texture_count++] = texture;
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
        .reason = blocked ? WEFT_REASON_OVERLAP : reason,
        .source = weft_queue_source(b->queue, command),
        .blocker = blocked ? command->blocker : 0,
        .blend = weft_rules_blend(b->rules, material),
        .texture_count = 1,
        .textures = {material->key.texture},
        .page = b->plan->pages.count,
        .first_index = b->page.index_count,
        .first_span = b->plan->spans.count,
    };
    b->material = material->canonical;
    return true;
}

static weft_reason reason_between(const batcher *b, const weft_material_entry *next)
{
    const weft_material_entry *last = &b->rules->materials[b->material];
    if (last->program != next->program)
        return WEFT_REASON_PROGRAM;
    bool shares_textures =
        last->is_in_atlas && next->is_in_atlas && b->rules->optimizations & WEFT_OPTIMIZE_TEXTURES;
    if (last->binding != next->binding && !shares_textures)
        return WEFT_REASON_TEXTURE;
    return b->draw.blend != weft_rules_blend(b->rules, next) ? WEFT_REASON_BLEND
                                                             : WEFT_REASON_UNIFORMS;
}

/* Adds the command's material to the open draw, or returns why it cannot. */
static weft_reason try_to_join(batcher *b, const weft_command *command)
{
    const weft_material_entry *material = &b->rules->materials[command->material];
    if (material->canonical == b->material)
        return JOINS;
    if (!weft_rules_can_share(b->rules, &b->rules->materials[b->material], material))
        return reason_between(b, material);
    b->material = material->canonical;
    note_texture(b, command->material);
    return JOINS;
}

/* Finds a draw for the command, in a page with room for so many vertices and indices. */
static bool find_draw(batcher *b, const weft_command *command, uint32_t vertices, uint32_t indices)
{
    weft_reason reason = b->forced, limit = JOINS;
    b->forced = JOINS;
    if (b->page.vertex_count + vertices > WEFT_PAGE_VERTICES)
        limit = WEFT_REASON_VERTEX_LIMIT;
    else if (b->page.index_count + indices > WEFT_PAGE_INDICES)
        limit = WEFT_REASON_INDEX_LIMIT;
    if (reason == JOINS)
        reason = limit != JOINS ? limit : try_to_join(b, command);
    if (reason == JOINS && b->route != b->page.route)
        reason = WEFT_REASON_RETAINED;
    return ((limit == JOINS && b->route == b->page.route) || flush(b)) &&
           (reason == JOINS || open_draw(b, command, reason));
}

static bool add_span(batcher *b, const weft_command *span, span_size size)
{
    b->page.vertex_count += size.padded_vertices;
    b->page.index_count += size.indices;
    b->draw.vertex_count += size.vertices;
    b->draw.index_count += (GLsizei)size.indices;
    b->draw.command_count += size.commands;
    return weft_array_push(&b->plan->spans, *span);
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

/* In a span of a run. Blank entries are none. */
static uint32_t count_commands(const batcher *b, const weft_command *span)
{
    const weft_entry_run *run =
        span->kind == WEFT_COMMAND_ENTRIES ? &b->queue->runs.items[span->first] : NULL;
    if (!run || run->command_count == run->count || span->count == run->count)
        return run && span->count == run->count ? run->command_count : span->count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < span->count; i++)
        count += run->entries[span->offset + i] != 0;
    return count;
}

/* Quads, or entries that are each one command, may be divided between pages. */
static bool add_quads(batcher *b, weft_command rest)
{
    bool is_run = rest.flags & WEFT_COMMAND_RUN;
    while (find_draw(b, &rest, 4, 6)) {
        weft_command span = rest;
        span.count = is_run && b->rules->plain ? 1 : min_u32(rest.count, room_for_quads(b));
        uint32_t commands =
            is_run ? count_commands(b, &span) : !(span.flags & WEFT_COMMAND_CONTINUED);
        if (!add_span(b, &span,
                      (span_size){4 * span.count, 4 * span.count, 6 * span.count, commands}))
            return false;
        *(rest.kind == WEFT_COMMAND_ENTRIES ? &rest.offset : &rest.first) += span.count;
        rest.count -= span.count;
        if (!rest.count)
            return true;
        rest.flags |= is_run ? 0 : WEFT_COMMAND_CONTINUED;
        if (is_run && b->rules->plain)
            b->forced = WEFT_REASON_PLAIN;
    }
    return false;
}

static bool add_whole(batcher *b, const weft_command *command, span_size size, bool has_meshes)
{
    if (!find_draw(b, command, size.padded_vertices, size.indices))
        return false;
    b->page.has_meshes |= has_meshes;
    return add_span(b, command, size);
}

static bool add_mesh(batcher *b, const weft_command *command)
{
    const weft_mesh *mesh = &b->queue->meshes.items[command->first];
    span_size size = {mesh->vertex_count, mesh->vertex_count, mesh->index_count,
                      !(command->flags & WEFT_COMMAND_CONTINUED)};
    return add_whole(b, command, size, true);
}

static bool is_streamed(const batcher *b, const weft_command *command)
{
    return command >= b->begin && command < b->end && command->kind < WEFT_COMMAND_ENTRIES;
}

/* The route of the consecutive runs of entries from `first` on. Streaming them reads the node
 * table, so it must be as it was uploaded. */
static weft_route choose_route(const batcher *b, const weft_command *first)
{
    const weft_command *command = first;
    uint32_t entries = 0;
    for (; command < b->end && command->kind == WEFT_COMMAND_ENTRIES; command++) {
        entries += command->count;
        if (entries >= MIN_PULLED_ENTRIES)
            return WEFT_ROUTE_PULLED;
    }
    bool has_neighbour = (first > b->begin && is_streamed(b, first - 1)) || is_streamed(b, command);
    return has_neighbour && !weft_table_is_dirty(b->queue->nodes) ? WEFT_ROUTE_STREAMED
                                                                  : WEFT_ROUTE_PULLED;
}

static bool add_entries(batcher *b, const weft_command *command)
{
    const weft_entry_run *run = &b->queue->runs.items[command->first];
    span_size size = {4 * run->count, run->vertex_count, run->index_count, run->command_count};
    if (command == b->begin || command[-1].kind != WEFT_COMMAND_ENTRIES)
        b->route = choose_route(b, command);
    /* A long run is not divided, so that it keeps its pages as other runs grow and shrink. */
    bool is_divisible = command->flags & WEFT_COMMAND_RUN && command->count < WEFT_PAGE_QUADS;
    if (!(is_divisible ? add_quads(b, *command) : add_whole(b, command, size, run->has_meshes)))
        return false;
    for (uint32_t i = 1; i < run->material_count; i++)
        note_texture(b, run->materials[i]);
    return true;
}

static bool add_geometry(batcher *b, const weft_command *command)
{
    if (command->kind == WEFT_COMMAND_ENTRIES)
        return add_entries(b, command);
    b->route = WEFT_ROUTE_STREAMED;
    return command->kind == WEFT_COMMAND_QUADS ? add_quads(b, *command) : add_mesh(b, command);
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
    if (!add_geometry(b, command))
        return false;
    if (alone)
        b->forced = why_alone;
    return true;
}

bool weft_batch(weft_plan *plan, const weft_queue *queue, const weft_rules *rules,
                weft_reorderer *reorderer)
{
    plan->spans.count = plan->pages.count = plan->steps.count = 0;
    memset(plan->totals, 0, sizeof plan->totals);

    const weft_commands *commands = &queue->commands;
    if (!commands->count)
        return true;
    if (rules->optimizations & WEFT_OPTIMIZE_REORDER && weft_reorder_may_help(queue, rules)) {
        if (!weft_reorder(reorderer, queue, rules))
            return false;
        commands = &reorderer->result;
    }
    batcher b = {.plan = plan,
                 .queue = queue,
                 .rules = rules,
                 .begin = commands->items,
                 .end = commands->items + commands->count,
                 .forced = WEFT_REASON_FIRST};
    for (const weft_command *command = b.begin; command < b.end; command++) {
        if (!add_command(&b, command))
            return false;
    }
    return flush(&b);
}

void weft_plan_free(weft_plan *plan)
{
    weft_array_free(&plan->spans);
    weft_array_free(&plan->pages);
    weft_array_free(&plan->steps);
}
