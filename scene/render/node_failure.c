/* Has a node write its geometry, and takes its commands back out of the queue if it fails. */
#include "node_failure.h"

#include "render_state.h"

/* How far the queue and the stack of groups were filled. */
typedef struct queue_mark {
    uint32_t commands, quads, meshes, vertices, indices, primitives, runs, specials, group_depth;
} queue_mark;

static void roll_back(weft_renderer *renderer, const queue_mark *mark)
{
    weft_queue *queue = renderer->encoder->writer.queue;
    while (renderer->encoder->group_depth > mark->group_depth)
        weft_renderer_close_group(renderer);
    /* A layer node in there counts on an image that will not be drawn, as after a failed frame. */
    renderer->failed_frames += queue->specials.count > mark->specials;
    while (queue->deferred.count && weft_array_last(&queue->deferred)->first >= mark->quads)
        queue->deferred.count--;
    queue->commands.count = mark->commands;
    queue->quads.count = mark->quads;
    queue->meshes.count = mark->meshes;
    queue->vertices.count = mark->vertices;
    queue->indices.count = mark->indices;
    queue->primitives.count = mark->primitives;
    queue->runs.count = mark->runs;
    queue->specials.count = mark->specials;
}

static void set_muted(weft_scene *scene, bool is_muted)
{
    if (scene->render->is_muted != is_muted)
        weft_mute_failures(is_muted);
    scene->render->is_muted = is_muted;
}

weft_node_attempt weft_node_attempt_begin(weft_scene *scene, uint32_t node)
{
    weft_node_attempt attempt = {node, scene->states[node].generation, scene->render->is_muted,
                                 weft_node_has_flag(scene, node, WEFT_NODE_FAILED)};
    set_muted(scene, attempt.has_failed);
    return attempt;
}

bool weft_node_attempt_end(weft_scene *scene, weft_node_attempt attempt, bool has_succeeded)
{
    set_muted(scene, attempt.was_muted);
    if (has_succeeded)
        return true;
    bool is_out_of_memory = weft_last_error().code == WEFT_ERROR_MEMORY;
    if (is_out_of_memory && attempt.has_failed)
        weft_report(WEFT_ERROR_MEMORY, "out of memory while drawing a node");
    /* The user's code may have destroyed it. */
    if (!is_out_of_memory && scene->states[attempt.node].generation == attempt.generation)
        weft_node_put_flags(scene, attempt.node, WEFT_NODE_FAILED, true);
    return !is_out_of_memory;
}

static bool write_row_quad(const weft_scene *scene, uint32_t node,
                           const weft_geometry_writer *writer)
{
    const weft_packed_quad row = weft_row_quad(&scene->table, node);
    weft_quad quad = {.uv = {row.uv[0], row.uv[1], row.uv[2] - row.uv[0], row.uv[3] - row.uv[1]},
                      .color = WEFT_WHITE};
    memcpy(quad.corners, row.corners, sizeof quad.corners);
    return weft_writer_quads(writer, scene->styles[node].material,
                             &(weft_quads_desc){.quads = &quad, .count = 1});
}

/* A layer node gives its decorations to its image by itself. */
static bool write_geometry(weft_scene *scene, uint32_t node)
{
    weft_geometry_writer *writer = &scene->renderer->encoder->writer;
    if (weft_decoration_reach_of(scene, node) == 0 ||
        weft_node_has_flag(scene, node, WEFT_NODE_GROUP))
        return weft_class_of(scene, node)->draw(scene, node, writer);
    const weft_geometry_writer given = *writer;
    const weft_decorations decorations = weft_decorations_of(scene, node);
    const uint32_t first = given.queue->commands.count;
    writer->can_defer = false;
    bool ok = weft_node_is_quad(scene, node)
                  ? write_row_quad(scene, node, writer)
                  : weft_class_of(scene, node)->draw(scene, node, writer);
    writer->can_defer = given.can_defer;
    return ok && weft_writer_add_decorations(scene->renderer, &given, first, decorations);
}

bool weft_node_draw(weft_scene *scene, uint32_t node)
{
    const weft_encoder *encoder = scene->renderer->encoder;
    const weft_queue *queue = encoder->writer.queue;
    const queue_mark mark = {queue->commands.count, queue->quads.count,    queue->meshes.count,
                             queue->vertices.count, queue->indices.count,  queue->primitives.count,
                             queue->runs.count,     queue->specials.count, encoder->group_depth};
    weft_node_attempt attempt = weft_node_attempt_begin(scene, node);
    bool ok = write_geometry(scene, node);
    bool can_go_on = weft_node_attempt_end(scene, attempt, ok);
    if (!ok)
        roll_back(scene->renderer, &mark);
    return can_go_on;
}

static bool samples(const weft_renderer *renderer, const weft_command *command, uint32_t texture)
{
    if (!command->material)
        return false;
    weft_material_key key = weft_material_at(&renderer->materials, command->material)->key;
    uint32_t textures[WEFT_MAX_DRAW_TEXTURES] = {key.texture};
    uint32_t count =
        1 + (key.shader ? weft_shader_textures(renderer, key.shader, textures + 1) : 0);
    while (count && textures[count - 1] != texture)
        count--;
    return count != 0;
}

static bool any_samples(const weft_renderer *renderer, const weft_queue *queue, uint32_t first,
                        uint32_t texture)
{
    for (uint32_t i = first; i < queue->commands.count; i++) {
        if (samples(renderer, &queue->commands.items[i], texture))
            return true;
    }
    return false;
}

/* Returns whether it dropped any. Within a layer node's own target, the texture may be sampled. */
static bool drop_samplers(const weft_renderer *renderer, weft_queue *queue, uint32_t first,
                          uint32_t target)
{
    weft_command *commands = queue->commands.items;
    uint32_t open_groups[WEFT_MAX_GROUP_DEPTH] = {0}, depth = 0, kept = first, current = target;
    for (uint32_t i = first; i < queue->commands.count; i++) {
        weft_command command = commands[i];
        if (current == target && samples(renderer, &command, target))
            continue;
        if (command.kind == WEFT_COMMAND_GROUP_BEGIN || command.kind == WEFT_COMMAND_GROUP_END)
            current = queue->specials.items[command.first].scope.target;
        if (command.kind == WEFT_COMMAND_GROUP_BEGIN) {
            open_groups[depth++] = kept;
        } else if (command.kind == WEFT_COMMAND_GROUP_END) {
            uint32_t begin = open_groups[--depth];
            commands[begin].count = kept - begin;
        }
        commands[kept++] = command;
    }
    bool has_dropped = kept < queue->commands.count;
    queue->commands.count = kept;
    return has_dropped;
}

void weft_drop_target_samplers(weft_scene *scene, uint32_t first)
{
    weft_queue *queue = scene->renderer->encoder->writer.queue;
    const weft_camera_state *camera = scene->render->drawing.camera;
    if (!camera->target || !any_samples(scene->renderer, queue, first, camera->target))
        return;
    weft_queue_resolve_deferred(queue);
    if (!drop_samplers(scene->renderer, queue, first, camera->target) ||
        scene->render->has_reported_sampling)
        return;
    scene->render->has_reported_sampling = true;
    weft_report(WEFT_ERROR_STATE,
                "a camera leaves out a node that shows the camera's own target; put that node on a "
                "layer that the camera does not see");
}
