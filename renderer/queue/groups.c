/* Scopes, and the groups of commands that are drawn in them. */
#include "encoder.h"

#include "engine/base/failure.h"

const weft_scope *weft_renderer_scope(const weft_renderer *renderer)
{
    return &renderer->encoder->scope;
}

weft_geometry_writer *weft_renderer_writer(weft_renderer *renderer)
{
    return &renderer->encoder->writer;
}

void weft_scope_set_view(weft_scope *scope, weft_affine view)
{
    const float snapping_factor = 10; /* widens the margin to cover half a pixel of snapping */
    scope->view = view;
    scope->margin = weft_snap_margin(view) * (scope->snaps ? snapping_factor : 1);
}

weft_vec2 weft_scope_size(const weft_renderer *renderer, const weft_scope *scope)
{
    return scope->target ? weft_texture_size_of(renderer, scope->target)
                         : (weft_vec2){(float)renderer->core->width, (float)renderer->core->height};
}

weft_rect weft_scope_pixels(const weft_renderer *renderer, const weft_scope *scope)
{
    weft_vec2 size = weft_scope_size(renderer, scope);
    const int *clip = scope->clip;
    weft_box box = weft_box_make(0, 0, size.x, size.y);
    if (scope->clipped)
        box = f32x4_max(
            box, weft_box_make((float)clip[0], (float)clip[1], (float)clip[2], (float)clip[3]));
    return weft_box_rect(box);
}

/* A pixel is inside the clip if its centre is. */
static int pixel_edge(float edge, int low, int high)
{
    return (int)fmaxf((float)low, fminf(ceilf(edge - 0.5f), (float)high));
}

void weft_scope_clip(weft_scope *scope, weft_rect clip)
{
    const int far = 1 << 20;
    if (!scope->clipped)
        memcpy(scope->clip, (const int[]){-far, -far, far, far}, sizeof scope->clip);
    scope->clipped = true;
    float sides[4];
    f32x4_store(sides, weft_box_of_rect(scope->view, clip));
    int *pixels = scope->clip;
    pixels[0] = pixel_edge(sides[0], pixels[0], pixels[2]);
    pixels[1] = pixel_edge(sides[1], pixels[1], pixels[3]);
    pixels[2] = pixel_edge(-sides[2], pixels[0], pixels[2]);
    pixels[3] = pixel_edge(-sides[3], pixels[1], pixels[3]);
}

bool weft_renderer_open_group(weft_renderer *renderer, const weft_scope *scope, weft_clear_op clear,
                              float global_z)
{
    if (renderer->encoder->group_depth == WEFT_MAX_GROUP_DEPTH)
        return weft_fail(WEFT_ERROR_LIMIT, "groups nest only %d deep", WEFT_MAX_GROUP_DEPTH);
    if (scope->target != renderer->encoder->scope.target) {
        if (!weft_renderer_retain_for_frame(renderer, weft_texture_release, &renderer->textures,
                                            scope->target) ||
            !weft_texture_mark_render_target(renderer, scope->target))
            return false;
    }
    weft_geometry_writer *writer = &renderer->encoder->writer;
    weft_special special = {writer->source, *scope, renderer->encoder->camera, .clear = clear};
    weft_open_group group = {writer->queue->commands.count, renderer->encoder->scope, *writer};
    if (!weft_queue_add_special(writer->queue,
                                weft_writer_command(writer, WEFT_COMMAND_GROUP_BEGIN, 0, global_z),
                                &special))
        return false;
    renderer->encoder->groups[renderer->encoder->group_depth++] = group;
    renderer->encoder->scope = special.scope;
    writer->transform = WEFT_IDENTITY;
    writer->has_global_z = false;
    return true;
}

bool weft_renderer_fill_group(weft_renderer *renderer, const weft_scope *scope, weft_clear_op clear,
                              uint32_t material, weft_rect area)
{
    if (!weft_renderer_open_group(renderer, scope, clear, 0))
        return false;
    renderer->encoder->writer.tint = WEFT_NO_TINT;
    renderer->encoder->writer.primitive_flags = WEFT_PRIMITIVE_NO_EFFECTS;
    bool ok = weft_writer_rect(&renderer->encoder->writer, material, area);
    return weft_renderer_close_group(renderer) && ok;
}

static bool make_scope(weft_renderer *renderer, const weft_group_desc *desc, weft_scope *scope)
{
    weft_affine view = desc->view;
    if (!weft_resolve_affine(&view) || !weft_check_rect(desc->clip, "a clip"))
        return false;
    if (desc->target.id) {
        *scope = (weft_scope){.target = weft_pool_resolve(&renderer->textures, desc->target.id)};
        if (!scope->target)
            return false;
    } else {
        *scope = renderer->encoder->scope;
        view = weft_affine_multiply(
            scope->view, weft_affine_multiply(renderer->encoder->writer.transform, view));
    }
    weft_scope_set_view(scope, view);
    if (desc->clipped)
        weft_scope_clip(scope, desc->clip);
    return true;
}

bool weft_draw_begin_group(weft_engine engine, const weft_group_desc *desc)
{
    desc = desc ? desc : &(const weft_group_desc){0};
    weft_renderer *renderer = weft_renderer_for_command(engine, desc->global_z, true);
    weft_scope scope;
    return renderer && make_scope(renderer, desc, &scope) &&
           weft_renderer_open_group(renderer, &scope,
                                    (weft_clear_op){desc->clear, .color = desc->clear_color},
                                    desc->global_z);
}

bool weft_renderer_close_group(weft_renderer *renderer)
{
    weft_open_group group = renderer->encoder->groups[--renderer->encoder->group_depth];
    weft_queue *queue = renderer->encoder->writer.queue;
    renderer->encoder->scope = group.outer_scope;
    renderer->encoder->writer = group.outer_writer;

    weft_special special = {renderer->encoder->writer.source, renderer->encoder->scope,
                            .camera =
                                renderer->encoder->group_depth ? renderer->encoder->camera : 0};
    if (weft_queue_sort(queue, group.command + 1, &renderer->encoder->sorter) &&
        weft_queue_add_special(queue, (weft_command){.kind = WEFT_COMMAND_GROUP_END}, &special)) {
        queue->commands.items[group.command].count = queue->commands.count - group.command - 1;
        return true;
    }
    queue->commands.count = group.command; /* a group with no end cannot be drawn */
    return false;
}

bool weft_draw_end_group(weft_engine engine)
{
    weft_renderer *renderer = weft_renderer_for_command(engine, 0, true);
    if (renderer && renderer->encoder->group_depth == renderer->encoder->writer.group_depth)
        return weft_fail(WEFT_ERROR_STATE, "there is no group to end");
    return renderer && weft_renderer_close_group(renderer);
}

bool weft_renderer_copy_target(weft_renderer *renderer, uint32_t texture)
{
    const weft_scope scope = renderer->encoder->scope;
    if (!weft_renderer_retain_for_frame(renderer, weft_texture_release, &renderer->textures,
                                        texture) ||
        !weft_texture_mark_render_target(renderer, texture))
        return false;
    return weft_renderer_open_group(renderer, &scope, (weft_clear_op){.copy_to = texture}, 0) &&
           weft_renderer_close_group(renderer);
}

bool weft_renderer_end_groups(weft_renderer *renderer, uint32_t depth)
{
    if (renderer->encoder->group_depth == depth)
        return true;
    while (renderer->encoder->group_depth > depth)
        weft_renderer_close_group(renderer);
    return weft_fail(WEFT_ERROR_STATE, "a group was left open; call weft_draw_end_group()");
}
