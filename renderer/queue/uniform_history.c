/* Takes snapshots and instances of shaders whose values are set while a frame is being queued. */
#include "uniform_history.h"

#include "encoder.h"

static uint32_t shader_of(const weft_renderer *renderer, const weft_command *command)
{
    return command->material ? weft_material_at(&renderer->materials, command->material)->key.shader
                             : 0;
}

static uint32_t value_count(const weft_renderer *renderer, uint32_t shader)
{
    return (uint32_t)(weft_shader_at(renderer, shader)->values_size / sizeof(weft_uniform_value));
}

/* A child of the shader that lasts at least until the frame ends, or 0. */
static uint32_t add_child_for_frame(weft_renderer *renderer, uint32_t shader)
{
    weft_encoder *encoder = renderer->encoder;
    uint32_t child = weft_array_make_room(&encoder->frame_references, 1)
                         ? weft_shader_add_child(renderer, shader)
                         : 0;
    if (child)
        encoder->frame_references.items[encoder->frame_references.count++] =
            (weft_frame_reference){weft_shader_release, child};
    return child;
}

/* Whether a command has been queued since the frame began, and since the shader's last snapshot. */
static bool needs_snapshot(const weft_renderer *renderer, uint32_t shader, weft_queue_position now)
{
    uint32_t latest = weft_shader_at(renderer, shader)->latest_snapshot;
    weft_queue_position then = {0};
    if (latest)
        then = renderer->encoder->uniforms.snapshots.items[latest - 1].position;
    return !weft_same_bytes(&then, &now, sizeof now);
}

static bool take_snapshot(weft_renderer *renderer, uint32_t shader)
{
    weft_uniform_history *history = &renderer->encoder->uniforms;
    weft_queue *queue = renderer->encoder->frame_queue;
    weft_queue_position now = {queue->quads.count, queue->meshes.count, queue->runs.count,
                               queue->specials.count};
    uint32_t count = value_count(renderer, shader);
    if (!needs_snapshot(renderer, shader, now))
        return true;
    if (!weft_array_make_room(&history->snapshots, 1) ||
        !weft_array_make_room(&history->values, count))
        return false;
    uint32_t copy = add_child_for_frame(renderer, shader);
    if (!copy)
        return false;
    weft_shader_at(renderer, copy)->is_snapshot = true;
    history->snapshots.items[history->snapshots.count++] =
        (weft_snapshot){copy, history->values.count, now};
    weft_shader_entry *entry = weft_shader_at(renderer, shader);
    memcpy(history->values.items + history->values.count, entry->values, entry->values_size);
    history->values.count += count;
    entry->latest_snapshot = history->snapshots.count;

    weft_command *last = queue->commands.count ? weft_array_last(&queue->commands) : NULL;
    if (last && last->flags == WEFT_COMMAND_RUN && shader_of(renderer, last) == shader)
        last->flags |= WEFT_COMMAND_CLOSED;
    return true;
}

static void forget_overrides(weft_uniform_history *history)
{
    history->overrides.count = history->instance = 0;
}

static bool add_override(weft_uniform_history *history, uint32_t source, weft_override added)
{
    if (history->source != source)
        forget_overrides(history);
    history->source = source;
    history->instance = 0;
    for (uint32_t i = 0; i < history->overrides.count; i++) {
        if (weft_same_bytes(&history->overrides.items[i], &added, sizeof added))
            return true;
    }
    return weft_array_push(&history->overrides, added);
}

bool weft_uniform_history_record(weft_renderer *renderer, uint32_t shader, uint32_t offset,
                                 uint32_t count, bool changes)
{
    weft_encoder *encoder = renderer->encoder;
    /* The reference keeps another shader from taking this one's index. */
    if (encoder->writer.is_retained &&
        !(weft_renderer_retain_for_frame(renderer, weft_shader_release, &renderer->shaders.pool,
                                         shader) &&
          add_override(&encoder->uniforms, encoder->writer.source,
                       (weft_override){shader, offset, count})))
        return false;
    return !changes || take_snapshot(renderer, shader);
}

static uint32_t add_instance(weft_renderer *renderer, uint32_t shader)
{
    const weft_uniform_history *history = &renderer->encoder->uniforms;
    uint32_t count = value_count(renderer, shader);
    weft_uniform_value *values = weft_allocate(count, sizeof *values);
    bool *overrides = values ? weft_allocate(count, sizeof *overrides) : NULL;
    uint32_t instance = overrides ? add_child_for_frame(renderer, shader) : 0;
    if (!instance) {
        weft_free(values);
        weft_free(overrides);
        return 0;
    }
    memcpy(values, weft_shader_at(renderer, shader)->values, count * sizeof *values);
    for (uint32_t i = 0; i < history->overrides.count; i++) {
        weft_override range = history->overrides.items[i];
        for (uint32_t n = 0; range.shader == shader && n < range.count; n++)
            overrides[range.offset + n] = true;
    }
    weft_shader_at(renderer, instance)->values = values;
    weft_shader_at(renderer, instance)->overrides = overrides;
    return instance;
}

bool weft_uniform_history_instance(weft_renderer *renderer, uint32_t *shader)
{
    weft_uniform_history *history = &renderer->encoder->uniforms;
    bool is_overridden = false;
    for (uint32_t i = 0; i < history->overrides.count; i++)
        is_overridden |= history->overrides.items[i].shader == *shader;
    if (!is_overridden || history->source != renderer->encoder->writer.source)
        return true;
    if (!history->instance || weft_shader_at(renderer, history->instance)->parent != *shader)
        history->instance = add_instance(renderer, *shader);
    *shader = history->instance;
    return history->instance != 0;
}

static bool precedes(const weft_command *command, weft_queue_position position)
{
    if (weft_command_is_special(command))
        return command->first < position.specials;
    if (command->kind == WEFT_COMMAND_ENTRIES)
        return command->first < position.runs;
    return command->first <
           (command->kind == WEFT_COMMAND_QUADS ? position.quads : position.meshes);
}

/* Whether the shader's values changed after the command was queued. */
static bool changed_after(const weft_renderer *renderer, uint32_t shader,
                          const weft_command *command)
{
    uint32_t latest = shader ? weft_shader_at(renderer, shader)->latest_snapshot : 0;
    return latest &&
           precedes(command, renderer->encoder->uniforms.snapshots.items[latest - 1].position);
}

/* A binary search for the shader's first snapshot that the command precedes. */
static uint32_t find_snapshot(const weft_renderer *renderer, uint32_t shader,
                              const weft_command *command)
{
    const weft_uniform_history *history = &renderer->encoder->uniforms;
    uint32_t low = 0, high = history->by_shader.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        weft_sort_pair pair = history->by_shader.items[middle];
        if (pair.key > shader || (pair.key == shader &&
                                  precedes(command, history->snapshots.items[pair.value].position)))
            high = middle;
        else
            low = middle + 1;
    }
    return history->snapshots.items[history->by_shader.items[low].value].shader;
}

static bool apply_to(weft_renderer *renderer, weft_command *command)
{
    if (!changed_after(renderer, shader_of(renderer, command), command))
        return true;
    weft_material_key key = weft_material_at(&renderer->materials, command->material)->key;
    key.shader = find_snapshot(renderer, key.shader, command);
    command->flags &= (uint8_t)~WEFT_COMMAND_CLOSED;
    command->material = weft_material_intern(renderer, key);
    return command->material != 0;
}

bool weft_uniform_history_apply(weft_renderer *renderer)
{
    weft_uniform_history *history = &renderer->encoder->uniforms;
    uint32_t count = history->snapshots.count;
    if (!count)
        return true;
    /* The values move no more. Releasing a snapshot reads them, so this comes before any failure.
     */
    for (uint32_t i = 0; i < count; i++)
        weft_shader_at(renderer, history->snapshots.items[i].shader)->values =
            history->values.items + history->snapshots.items[i].first_value;
    if (!weft_array_reserve(&history->by_shader, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        history->by_shader.items[i] = (weft_sort_pair){
            weft_shader_at(renderer, history->snapshots.items[i].shader)->parent, i};
    history->by_shader.count = count;
    bool ok = weft_sort(&history->by_shader, &history->scratch);
    weft_commands *commands = &renderer->encoder->frame_queue->commands;
    for (uint32_t i = 0; ok && i < commands->count; i++)
        ok = apply_to(renderer, &commands->items[i]);
    return ok;
}

void weft_uniform_history_clear(weft_renderer *renderer)
{
    weft_uniform_history *history = &renderer->encoder->uniforms;
    for (uint32_t i = 0; i < history->snapshots.count; i++) {
        uint32_t parent = weft_shader_at(renderer, history->snapshots.items[i].shader)->parent;
        weft_shader_at(renderer, parent)->latest_snapshot = 0;
    }
    history->snapshots.count = history->values.count = 0;
    forget_overrides(history);
}

void weft_uniform_history_free(weft_uniform_history *history)
{
    weft_array_free(&history->snapshots);
    weft_array_free(&history->values);
    weft_array_free(&history->by_shader);
    weft_array_free(&history->scratch);
    weft_array_free(&history->overrides);
}
