/* A frame as text for diff. It holds no address, GL name or time, and a command's lines do not
 * depend on its position in a buffer. Nine significant digits distinguish any two floats. */
#include "inspector.h"

#include "engine/io/document.h"

enum {
    INDICES_PER_LINE = 24
};

typedef struct dump_context {
    weft_string_builder *text;
    const weft_scene *scene;
    const weft_traced_draw *draw;
} dump_context;

void weft_dump_begin(weft_string_builder *text, const weft_scene *scene)
{
    const weft_begin_desc *begin = &scene->renderer->begin;
    weft_color c = begin->background;
    weft_string_printf(text, "frame %dx%d batching %s background ", scene->core->width,
                       scene->core->height, weft_batching_name(scene->renderer->level));
    if (begin->keep)
        weft_string_printf(text, "kept\n");
    else
        weft_string_printf(text, "#%02x%02x%02x%02x\n", c.r, c.g, c.b, c.a);
}

static void print_scope(weft_string_builder *text, const weft_scene *scene, const weft_scope *scope)
{
    if (scope->target) {
        weft_string_printf(text, "  target ");
        weft_write_texture(text, scene->renderer, scope->target);
        weft_string_printf(text, "\n");
    }
    if (scope->clipped)
        weft_string_printf(text, "  clip %d %d %d %d\n", scope->clip[0], scope->clip[1],
                           scope->clip[2], scope->clip[3]);
}

void weft_dump_operation(weft_string_builder *text, const weft_scene *scene, const char *kind,
                         uint32_t source, const weft_scope *scope)
{
    weft_string_printf(text, "%s node ", kind);
    weft_write_source(text, scene, source);
    weft_string_printf(text, "\n");
    print_scope(text, scene, scope);
}

/* Adding zero turns -0 into 0. */
static double without_negative_zero(float number)
{
    return (double)number + 0.0;
}

static void print_uniforms(weft_string_builder *text, const weft_draw_call *call)
{
    for (uint32_t i = 0; call->program && i < call->program->uniforms.count; i++) {
        const weft_uniform *uniform = &call->program->uniforms.items[i];
        if (uniform->is_texture)
            continue;
        weft_string_printf(text, "  uniform %s", uniform->name);
        for (uint32_t n = 0; n < uniform->components * uniform->elements; n++)
            weft_string_printf(text, " %.9g",
                               without_negative_zero(call->values[uniform->offset + n].number));
        weft_string_printf(text, "\n");
    }
}

static void print_masking(weft_string_builder *text, const weft_scope *scope)
{
    weft_stencil stencil = scope->stencil;
    if (stencil.used && stencil.step)
        weft_string_printf(text, "  stencil %d step %d cutoff %.9g\n", stencil.level, stencil.step,
                           (double)stencil.cutoff);
    else if (stencil.used)
        weft_string_printf(text, "  stencil %d\n", stencil.level);
    if (scope->snaps)
        weft_string_printf(text, "  snap\n");
}

static void print_texture(weft_string_builder *text, const weft_renderer *renderer,
                          const weft_traced_command *command)
{
    static const char *const wraps[] = {"", ",repeat", ",mirror"};
    unsigned sampler = command->binding % (1u << WEFT_SAMPLER_BITS);
    weft_string_printf(text, "    texture %s%s%s ",
                       sampler & WEFT_SAMPLER_NEAREST ? "nearest" : "linear",
                       sampler & WEFT_SAMPLER_MIPMAPS ? ",mipmaps" : "",
                       wraps[sampler >> WEFT_SAMPLER_WRAP_SHIFT]);
    if (weft_binding_texture(command->binding) == renderer->white_texture)
        weft_string_printf(text, "white");
    else
        weft_write_texture(text, renderer, weft_binding_texture(command->binding));
    weft_string_printf(text, "%s\n", command->is_additive ? " add" : "");
}

static void print_state(weft_string_builder *text, const weft_scene *scene,
                        const weft_traced_draw *draw)
{
    weft_affine m = draw->scope.view;
    print_scope(text, scene, &draw->scope);
    print_masking(text, &draw->scope);
    weft_string_printf(text, "  view %.9g %.9g %.9g %.9g %.9g %.9g\n  blend ",
                       without_negative_zero(m.a), without_negative_zero(m.b),
                       without_negative_zero(m.c), without_negative_zero(m.d),
                       without_negative_zero(m.tx), without_negative_zero(m.ty));
    weft_write_blend(text, draw->call.blend);
    if (draw->info.passes > 1)
        weft_string_printf(text, " passes %u", draw->info.passes);
    weft_string_printf(text, "\n");
    print_uniforms(text, &draw->call);
}

static void print_geometry(weft_string_builder *text, const weft_traced_draw *draw,
                           const weft_traced_command *command)
{
    for (uint32_t i = 0; i < command->vertex_count && !draw->overruns; i++) {
        const weft_traced_vertex *v = &draw->vertices.items[command->first_vertex + i];
        weft_string_printf(text, "    vertex %u xy %.9g %.9g uv %.9g %.9g #%02x%02x%02x%02x", i,
                           without_negative_zero(v->x), without_negative_zero(v->y),
                           without_negative_zero(v->u), without_negative_zero(v->v), v->color.r,
                           v->color.g, v->color.b, v->color.a);
        if (v->dark.r || v->dark.g || v->dark.b)
            weft_string_printf(text, " dark #%02x%02x%02x", v->dark.r, v->dark.g, v->dark.b);
        weft_string_printf(text, "\n");
    }
    int base = (int)(draw->base_vertex + command->first_vertex);
    uint32_t end = command->first_index + command->index_count;
    end = end < draw->indices.count ? end : draw->indices.count;
    for (uint32_t i = command->first_index, column = 0; i < end; i++) {
        weft_string_printf(text, column ? " %d" : "    indices %d", draw->indices.items[i] - base);
        column = i + 1 == end ? 0 : (column + 1) % INDICES_PER_LINE;
        if (!column)
            weft_string_printf(text, "\n");
    }
}

static bool print_draw(void *context)
{
    const dump_context *d = context;
    const weft_traced_draw *draw = d->draw;
    weft_submission gl = weft_device_submission(d->scene->renderer->device);
    weft_string_printf(d->text, "draw %u reason %s %s\n  gl count %d offset %zu first_vertex %u\n",
                       d->scene->renderer->record.draws.count, weft_reason_name(draw->info.reason),
                       draw->info.retained ? "retained" : "streamed", gl.count, gl.offset,
                       draw->call.first_vertex);
    print_state(d->text, d->scene, draw);
    for (uint32_t i = 0; i < draw->commands.count; i++) {
        const weft_traced_command *command = &draw->commands.items[i];
        weft_string_printf(d->text, "  %s material %08x vertices %u indices %u node ",
                           command->continued ? "continued" : "command", command->material_id,
                           command->vertex_count, command->index_count);
        weft_write_source(d->text, d->scene, command->source);
        weft_string_printf(d->text, "\n");
        print_texture(d->text, d->scene->renderer, command);
        print_geometry(d->text, draw, command);
    }
    return true;
}

void weft_dump_draw(weft_string_builder *text, const weft_scene *scene,
                    const weft_traced_draw *draw)
{
    text->failed |= !weft_with_c_locale(print_draw, &(dump_context){text, scene, draw});
}
