/* Checks a traced draw against the commands that it claims to be made of. */
#include "trace.h"

#include "engine/base/failure.h"

#include <stdarg.h>
#include <stdio.h>

WEFT_REPORTER(3)
static bool set_error(weft_validation_error *error, uint32_t source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    error->source = source;
    return false;
}

static bool check_counts(const weft_traced_draw *draw, weft_validation_error *error)
{
    uint32_t source = draw->info.source, commands = 0, vertices = 0;
    int64_t indices = 0;
    for (uint32_t i = 0; i < draw->commands.count; i++) {
        const weft_traced_command *command = &draw->commands.items[i];
        if (command->index_count % 3)
            return set_error(error, command->source, "%u indices do not make whole triangles",
                             command->index_count);
        /* An index count that is too low is attributed to the first command that it cuts off. */
        if (indices <= draw->call.index_count)
            source = command->source;
        commands += !command->continued;
        vertices += command->vertex_count;
        indices += command->index_count;
    }
    if (indices != draw->call.index_count)
        return set_error(error, source, "the draw counts %d indices, but its commands hold %lld",
                         draw->call.index_count, (long long)indices);
    source = draw->info.source;
    if (commands != draw->info.commands || vertices != draw->info.vertices)
        return set_error(error, source,
                         "the draw counts %u commands of %u vertices, but holds %u of %u",
                         draw->info.commands, draw->info.vertices, commands, vertices);
    if (draw->first_index != draw->call.first_index)
        return set_error(error, source, "the draw starts at index %u, but its commands at %u",
                         draw->call.first_index, draw->first_index);
    if (draw->base_vertex + draw->vertices.count > WEFT_PAGE_VERTICES)
        return set_error(error, source,
                         "the draw reaches vertex %u, past what 16-bit indices can name",
                         draw->base_vertex + draw->vertices.count - 1);
    return !draw->overruns || set_error(error, source, "the draw passes the end of its buffer");
}

static bool check_command(const weft_traced_draw *draw, const weft_traced_command *command,
                          weft_validation_error *error)
{
    int base = (int)(draw->base_vertex + command->first_vertex);
    for (uint32_t i = 0; i < command->index_count; i++) {
        int index = draw->indices.items[command->first_index + i] - base;
        if (index < 0 || index >= (int)command->vertex_count)
            return set_error(error, command->source, "index %u is %d, out of range for %u vertices",
                             i, index, command->vertex_count);
    }
    for (uint32_t i = 0; i < command->vertex_count; i++) {
        const weft_traced_vertex *v = &draw->vertices.items[command->first_vertex + i];
        weft_vec2 pixel = weft_affine_apply(draw->scope.view, (weft_vec2){v->x, v->y});
        if (!isfinite(pixel.x) || !isfinite(pixel.y))
            return set_error(
                error, command->source,
                "vertex %u is not finite; look for a huge scale or position on the way "
                "to the root",
                i);
        if (!isfinite(v->u) || !isfinite(v->v))
            return set_error(error, command->source, "the uv of vertex %u is not finite", i);
    }
    return true;
}

bool weft_validate_draw(const weft_traced_draw *draw, weft_validation_error *error)
{
    bool ok = check_counts(draw, error);
    for (uint32_t i = 0; ok && i < draw->commands.count; i++)
        ok = check_command(draw, &draw->commands.items[i], error);
    return ok;
}
