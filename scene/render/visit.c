/* The drawing half of a visit: each camera draws the world's list, and each render group in it
 * draws its own. The overlays come last. */
#include "visit.h"

#include "emit.h"
#include "node_failure.h"
#include "overlay.h"

/* The queue is left to sort by global z. */
static bool draw_pending(weft_scene *scene, const weft_draw_list *list)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < list->pending.count; i++) {
        uint32_t node = list->pending.items[i];
        scene->renderer->encoder->writer.global_z = scene->links[node].global_z;
        ok = weft_node_is_skipped(scene, node) || weft_emit_node(scene, node);
    }
    return ok;
}

/* The list is in order of global z already, so the queue is given none to sort. */
static bool draw_segments(weft_scene *scene, const weft_draw_list *list)
{
    bool ok = true, is_on_layers = list->group->layers & scene->render->drawing.camera->layers;
    scene->renderer->culled += is_on_layers ? list->culled_count : 0;
    for (uint32_t i = 0; ok && i < list->segments.count; i++) {
        weft_segment *segment = list->segments.items[i];
        if (!is_on_layers)
            ok = weft_emit_layered(scene, segment);
        else if (segment->retained)
            ok = weft_emit_retained(scene, segment);
        else if (weft_segment_is_uniform(scene, segment))
            ok = weft_emit_uniform(scene, segment);
        else
            ok = weft_emit_streamed(scene, segment);
    }
    return ok;
}

/* In the renderer's scope. */
static bool draw_list(weft_scene *scene, const weft_draw_list *list)
{
    weft_renderer *renderer = scene->renderer;
    const weft_scope *scope = &renderer->encoder->scope;
    weft_geometry_writer outer_writer = renderer->encoder->writer;
    weft_pass outer_pass = scene->render->drawing;
    renderer->encoder->writer.has_global_z = true;
    renderer->encoder->writer.global_z = 0;
    renderer->encoder->writer.can_defer = renderer->level == WEFT_BATCHING_FULL;
    renderer->encoder->writer.group_depth = renderer->encoder->group_depth;
    scene->render->drawing.view =
        weft_view_through(scope->view, weft_scope_pixels(renderer, scope), 2 * scope->margin);
    scene->render->drawing.antialias_margin = WEFT_ANTIALIAS_MARGIN * weft_snap_margin(scope->view);
    bool ok = renderer->level == WEFT_BATCHING_PLAIN ? draw_pending(scene, list)
                                                     : draw_segments(scene, list);
    renderer->encoder->writer = outer_writer;
    scene->render->drawing = outer_pass;
    return ok;
}

static bool draw_group(weft_scene *scene, const weft_draw_list *list, const weft_scope *scope,
                       weft_clear_op clear)
{
    if (!weft_renderer_open_group(scene->renderer, scope, clear, 0))
        return false;
    bool ok = !list || draw_list(scene, list);
    return weft_renderer_close_group(scene->renderer) && ok;
}

bool weft_render_group_draw(weft_scene *scene, uint32_t group, const weft_scope *scope,
                            weft_clear_op clear)
{
    return draw_group(scene, weft_list_within(scene, group), scope, clear);
}

bool weft_render_group_draw_offscreen(weft_scene *scene, uint32_t node, const weft_scope *scope)
{
    bool was_offscreen = scene->render->drawing.is_offscreen;
    scene->render->drawing.is_offscreen = true;
    bool ok = weft_render_group_draw(scene, node, scope, (weft_clear_op){.colors = true});
    scene->render->drawing.is_offscreen = was_offscreen;
    return ok;
}

bool weft_scene_is_offscreen(const weft_scene *scene)
{
    return scene->render->drawing.is_offscreen;
}

/* Code that runs after the visit may yet change a texture or a uniform, too late for a repaint. */
bool weft_render_group_is_static(const weft_scene *scene, uint32_t node)
{
    return weft_renderer_optimizations(scene->renderer) & WEFT_OPTIMIZE_RETENTION &&
           !scene->render->has_late_changes &&
           weft_list_is_static(scene, weft_list_within(scene, node));
}

bool weft_node_is_drawn(const weft_scene *scene, uint32_t node)
{
    return !weft_node_is_skipped(scene, node);
}

uint32_t weft_render_group_mask(const weft_scene *scene, uint32_t node)
{
    return weft_mask_of(scene, node);
}

void weft_render_group_set_mask(weft_scene *scene, uint32_t node, uint32_t mask)
{
    weft_branch_of(scene, node)->group->mask = weft_node_handle(scene, mask);
}

weft_scope weft_render_group_scope(const weft_scene *scene, const weft_view_context *view_context)
{
    weft_scope scope = scene->renderer->encoder->scope;
    weft_scope_set_view(&scope, weft_snap_view(scene, view_context->to_target));
    return scope;
}

weft_view_context weft_render_group_view(const weft_scene *scene, uint32_t node)
{
    const weft_renderer *renderer = scene->renderer;
    weft_affine to_target =
        weft_affine_multiply(renderer->encoder->scope.view, renderer->encoder->writer.transform);
    weft_view_context view_context = {scene->render->drawing.camera,
                                      to_target,
                                      to_target,
                                      weft_scope_size(renderer, &renderer->encoder->scope),
                                      WEFT_INFINITE_BOX,
                                      .is_offscreen = scene->render->drawing.is_offscreen};
    weft_class_of(scene, node)->render_group->enter(scene, node, &view_context);
    return view_context;
}

static weft_scope camera_scope(const weft_scene *scene, const weft_camera_state *camera,
                               weft_affine view)
{
    weft_scope scope = {camera->target, .snaps = scene->renderer->snaps};
    weft_rect pixels = weft_camera_pixels(scene, camera);
    weft_rect whole = weft_rect_of_size(weft_scope_size(scene->renderer, &scope));
    weft_scope_set_view(&scope, WEFT_IDENTITY);
    if (!weft_same_bytes(&pixels, &whole, sizeof pixels))
        weft_scope_clip(&scope, pixels);
    weft_scope_set_view(&scope, view);
    return scope;
}

static bool draw_camera(weft_scene *scene, const weft_camera_state *camera)
{
    weft_scope scope = camera_scope(scene, camera, weft_camera_to_pixels(scene, camera));
    weft_clear_op clear = {camera->target ? !camera->keeps_target : camera->background.a != 0,
                           .color = camera->background};
    scene->render->drawing = (weft_pass){camera, .is_offscreen = false};
    const weft_draw_list *world = scene->groups.items[0]->list;
    /* The frame began in the scope that the usual camera wants. */
    if (camera->handle.id == scene->render->cameras.items[0].handle.id && !scope.clipped &&
        !clear.colors)
        return weft_renderer_add_sort_barrier(scene->renderer) && draw_list(scene, world) &&
               weft_renderer_add_sort_barrier(scene->renderer);
    uint32_t first = scene->renderer->encoder->writer.queue->commands.count;
    bool ok = draw_group(scene, world, &scope, clear);
    weft_drop_target_samplers(scene, first);
    return ok;
}

static bool draw_overlays(weft_scene *scene)
{
    const weft_camera_state *camera = &scene->render->screen_camera;
    bool ok = true;
    for (uint32_t i = 1; ok && i < scene->groups.count; i++) {
        const weft_render_group *group = scene->groups.items[i];
        if (group->is_destroyed || weft_class_of(scene, group->node) != &weft_overlay_class ||
            weft_node_has_flag(scene, group->node, WEFT_NODE_INVISIBLE))
            continue;
        weft_affine view = weft_view_context_within(scene, camera, group->node).to_target;
        weft_scope scope = camera_scope(scene, camera, weft_snap_view(scene, view));
        scene->render->drawing = (weft_pass){camera, .is_offscreen = false};
        ok = draw_group(scene, group->list, &scope, (weft_clear_op){0});
    }
    return ok;
}

static bool paint_bars(weft_scene *scene)
{
    weft_rect pixels = weft_screen_layout(scene).pixels;
    weft_scope scope = {.view = WEFT_IDENTITY};
    if (scene->render->keeps_framebuffer ||
        (pixels.width >= (float)scene->core->width && pixels.height >= (float)scene->core->height))
        return true;
    weft_color bars = scene->render->screen.bars;
    bars.a = 255;
    if (!draw_group(scene, NULL, &scope, (weft_clear_op){true, .color = bars}))
        return false;
    weft_scope_clip(&scope, pixels);
    return draw_group(scene, NULL, &scope,
                      (weft_clear_op){true, .color = scene->render->background});
}

/* Cameras with targets come first, so that the screen shows what they drew in this frame. */
static bool draw_cameras(weft_scene *scene)
{
    bool ok = paint_bars(scene);
    for (int on_screen = 0; on_screen < 2; on_screen++) {
        for (uint32_t i = 0; ok && i < scene->render->cameras.count; i++) {
            /* A copy, since a callback may destroy it. */
            const weft_camera_state camera = scene->render->cameras.items[i];
            ok = (camera.target == 0) != on_screen || !camera.layers || draw_camera(scene, &camera);
        }
    }
    ok = ok && draw_overlays(scene);
    scene->render->drawing.camera = NULL;
    return ok;
}

bool weft_visit(weft_scene *scene)
{
    weft_lists_apply_removals(scene);
    scene->pass++;
    scene->departure_count = 0;
    bool ok = weft_lists_update(scene) && draw_cameras(scene);
    scene->must_rebuild |= !ok;
    scene->stamp++;
    scene->render->visited_generation = scene->core->slot->last_generation;
    return weft_renderer_add_sort_barrier(scene->renderer) && ok;
}
