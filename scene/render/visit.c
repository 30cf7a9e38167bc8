/* The drawing half of a visit: each camera draws the world's lists, and each render group in it
 * draws its own. The overlays come last. */
#include "visit.h"

#include "emit.h"
#include "node_failure.h"
#include "overlay.h"

static bool is_plain(const weft_scene *scene)
{
    return scene->renderer->level == WEFT_BATCHING_PLAIN;
}

/* False for a group that is hidden or culled, or that a draw function has just made. */
static bool was_updated(const weft_scene *scene, uint32_t group)
{
    if (is_plain(scene))
        return !group || weft_plain_has_group(scene, group);
    return weft_node_has_flag(scene, group, WEFT_NODE_CONTAINER) &&
           weft_container_of(scene, group)->updated_pass == scene->pass;
}

/* The lists are in order of global z already, so the queue is given none to sort. */
static bool draw_container(weft_scene *scene, const weft_container *container)
{
    scene->render->drawing.layers = container->layers;
    return weft_emit_segment(scene, &container->by_global_z[WEFT_BEHIND]) &&
           weft_emit_list(scene, &container->lists[WEFT_BEHIND]) &&
           weft_emit_list(scene, &container->lists[WEFT_IN_FRONT]) &&
           weft_emit_segment(scene, &container->by_global_z[WEFT_IN_FRONT]);
}

/* In the renderer's scope. */
static bool draw_contents(weft_scene *scene, uint32_t group)
{
    weft_renderer *renderer = scene->renderer;
    const weft_scope *scope = &renderer->encoder->scope;
    if (!was_updated(scene, group))
        return true;
    weft_geometry_writer outer_writer = renderer->encoder->writer;
    weft_pass outer_pass = scene->render->drawing;
    renderer->encoder->writer.has_global_z = true;
    renderer->encoder->writer.global_z = 0;
    renderer->encoder->writer.can_defer = renderer->level == WEFT_BATCHING_FULL;
    renderer->encoder->writer.group_depth = renderer->encoder->group_depth;
    scene->render->drawing.view =
        weft_view_through(scope->view, weft_scope_pixels(renderer, scope), 2 * scope->margin);
    scene->render->drawing.antialias_margin = WEFT_ANTIALIAS_MARGIN * weft_snap_margin(scope->view);
    bool ok = is_plain(scene) ? weft_plain_draw(scene, group)
                              : draw_container(scene, weft_container_of(scene, group));
    renderer->encoder->writer = outer_writer;
    scene->render->drawing = outer_pass;
    return ok;
}

static bool draw_group(weft_scene *scene, uint32_t group, const weft_scope *scope,
                       weft_clear_op clear)
{
    if (!weft_renderer_open_group(scene->renderer, scope, clear, 0))
        return false;
    bool ok = draw_contents(scene, group);
    return weft_renderer_close_group(scene->renderer) && ok;
}

bool weft_render_group_draw(weft_scene *scene, uint32_t group, const weft_scope *scope,
                            weft_clear_op clear)
{
    weft_scope inner = *scope;
    if (!weft_node_has_flag(scene, group, WEFT_ROW_ENDS_SPACE))
        weft_scope_set_view(&inner, scene->renderer->encoder->scope.view);
    return draw_group(scene, group, &inner, clear);
}

/* Only the queue's sort by global z needs a group. */
bool weft_render_group_draw_in_place(weft_scene *scene, uint32_t group)
{
    weft_scope scope = scene->renderer->encoder->scope;
    return is_plain(scene) ? draw_group(scene, group, &scope, (weft_clear_op){0})
                           : draw_contents(scene, group);
}

bool weft_render_group_is_clipped_by_shader(const weft_scene *scene, uint32_t node)
{
    weft_affine view = scene->renderer->encoder->scope.view;
    return weft_node_has_flag(scene, node, WEFT_ROW_CLIPS) &&
           weft_linear_is_upright((weft_node_linear){view.a, view.b, view.c, view.d}) &&
           weft_node_is_upright(scene, node);
}

bool weft_render_group_draw_offscreen(weft_scene *scene, uint32_t node, const weft_scope *scope)
{
    weft_node handle = weft_node_handle(scene, node);
    uint32_t volatile_count = scene->render->volatile_count;
    bool was_offscreen = scene->render->drawing.is_offscreen;
    scene->render->drawing.is_offscreen = true;
    bool ok = weft_render_group_draw(scene, node, scope, (weft_clear_op){.colors = true});
    scene->render->drawing.is_offscreen = was_offscreen;
    if (weft_node_lookup(handle))
        weft_branch_of(scene, node)->has_volatile = scene->render->volatile_count != volatile_count;
    return ok;
}

bool weft_scene_is_offscreen(const weft_scene *scene)
{
    return scene->render->drawing.is_offscreen;
}

/* Code that runs after the visit may yet change a texture or a uniform, too late for a repaint. */
bool weft_render_group_is_static(const weft_scene *scene, uint32_t node)
{
    const weft_branch *branch = weft_branch_of(scene, node);
    return weft_renderer_optimizations(scene->renderer) & WEFT_OPTIMIZE_RETENTION &&
           !scene->render->has_late_changes && !scene->render->repaints_all &&
           !branch->has_volatile && branch->changed_pass + 1 < scene->pass;
}

bool weft_render_group_is_drawn(const weft_scene *scene, uint32_t node)
{
    return was_updated(scene, node) && weft_camera_sees(scene, scene->render->drawing.camera, node);
}

uint32_t weft_render_group_mask(const weft_scene *scene, uint32_t node)
{
    return weft_mask_of(scene, node);
}

void weft_render_group_set_mask(weft_scene *scene, uint32_t node, uint32_t mask)
{
    weft_branch_of(scene, node)->mask = weft_node_handle(scene, mask);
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
    const weft_pass *pass = &scene->render->drawing;
    weft_affine to_pixels = pass->picture && !pass->is_offscreen
                                ? weft_affine_multiply(pass->picture->to_pixels, to_target)
                                : to_target;
    weft_view_context view_context = {
        pass->camera,      to_pixels,
        to_target,         weft_scope_size(renderer, &renderer->encoder->scope),
        WEFT_INFINITE_BOX, .is_offscreen = pass->is_offscreen};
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

bool weft_render_group_draw_over_picture(weft_scene *scene, uint32_t node, bool *is_waiting)
{
    *is_waiting = scene->render->drawing.picture && !scene->render->drawing.is_offscreen;
    return !*is_waiting ||
           weft_array_push(&scene->render->waiting_huds, weft_node_handle(scene, node));
}

/* In the camera's pixels, through the node's own view. */
static bool draw_on_screen(weft_scene *scene, const weft_camera_state *camera, uint32_t node)
{
    weft_affine view = weft_view_context_within(scene, camera, node).to_target;
    weft_scope scope = camera_scope(scene, camera, weft_snap_view(scene, view));
    scene->render->drawing = (weft_pass){camera, .is_offscreen = false};
    return draw_group(scene, node, &scope, (weft_clear_op){0});
}

static bool draw_through_picture(weft_scene *scene, const weft_camera_state *camera,
                                 const weft_picture *picture, weft_clear_op clear)
{
    weft_render_state *render = scene->render;
    weft_scope scope;
    scene->render->drawing.picture = picture;
    render->waiting_huds.count = 0;
    bool ok =
        weft_picture_begin(scene, camera, picture, &scope) &&
        draw_group(scene, 0, &scope,
                   (weft_clear_op){true, .color = clear.colors ? clear.color : (weft_color){0}}) &&
        weft_picture_composite(scene, camera, picture, camera_scope(scene, camera, WEFT_IDENTITY),
                               clear.colors);
    scene->render->drawing.picture = NULL;
    for (uint32_t i = 0; ok && i < render->waiting_huds.count; i++) {
        weft_node hud = render->waiting_huds.items[i];
        ok = !weft_node_lookup(hud) || draw_on_screen(scene, camera, weft_node_index(hud));
    }
    return ok;
}

static bool draw_camera(weft_scene *scene, const weft_camera_state *camera)
{
    const weft_picture picture = weft_camera_picture(scene, camera);
    const bool is_main = camera->handle.id == scene->render->cameras.items[0].handle.id;
    weft_scope scope = camera_scope(scene, camera, weft_camera_to_pixels(scene, camera));
    weft_clear_op clear = {camera->target ? !camera->keeps_target : camera->background.a != 0,
                           .color = camera->background};
    scene->render->drawing = (weft_pass){camera, .is_offscreen = false};
    if (picture.is_offscreen && is_main && !clear.colors)
        clear =
            (weft_clear_op){!scene->render->keeps_framebuffer, .color = scene->render->background};
    /* The frame began in the scope that the usual camera wants. */
    if (is_main && !picture.is_offscreen && !scope.clipped && !clear.colors)
        return weft_renderer_add_sort_barrier(scene->renderer) && draw_contents(scene, 0) &&
               weft_renderer_add_sort_barrier(scene->renderer);
    uint32_t first = scene->renderer->encoder->writer.queue->commands.count;
    bool ok = picture.is_offscreen ? draw_through_picture(scene, camera, &picture, clear)
                                   : draw_group(scene, 0, &scope, clear);
    weft_drop_target_samplers(scene, first);
    return ok;
}

static bool draw_overlays(weft_scene *scene)
{
    const weft_camera_state *camera = &scene->render->screen_camera;
    bool ok = true;
    for (uint32_t i = 0; ok && i < scene->spaces.count; i++) {
        uint32_t node = weft_node_index(scene->spaces.items[i]);
        if (weft_node_lookup(scene->spaces.items[i]) &&
            weft_class_of(scene, node) == &weft_overlay_class && was_updated(scene, node))
            ok = draw_on_screen(scene, camera, node);
    }
    return ok;
}

static bool fill(weft_renderer *renderer, const weft_scope *scope, weft_color color)
{
    return weft_renderer_open_group(renderer, scope, (weft_clear_op){true, .color = color}, 0) &&
           weft_renderer_close_group(renderer);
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
    if (!fill(scene->renderer, &scope, bars))
        return false;
    weft_scope_clip(&scope, pixels);
    return fill(scene->renderer, &scope, scene->render->background);
}

/* Cameras with targets come first, so that the screen shows what they drew in this frame. */
static bool draw_cameras(weft_scene *scene)
{
    bool ok = paint_bars(scene);
    for (int on_screen = 0; on_screen < 2; on_screen++) {
        for (uint32_t i = 0; ok && i < scene->render->cameras.count; i++) {
            /* A copy, since a callback may destroy it. */
            const weft_camera_state camera = scene->render->cameras.items[i];
            scene->renderer->encoder->camera = i;
            ok = (camera.target == 0) != on_screen || !camera.layers || draw_camera(scene, &camera);
        }
    }
    scene->renderer->encoder->camera = WEFT_OVERLAY_CAMERA;
    ok = ok && draw_overlays(scene);
    scene->renderer->encoder->camera = 0;
    scene->render->drawing.camera = NULL;
    return ok;
}

static bool update(weft_scene *scene)
{
    bool is_oversized = weft_graph_is_oversized(scene);
    if (is_oversized || (is_plain(scene) && weft_node_has_flag(scene, 0, WEFT_NODE_CONTAINER)))
        weft_lists_clear(scene);
    if (is_oversized)
        weft_graph_trim(scene);
    if (is_oversized || !is_plain(scene))
        weft_array_free(&scene->render->plain_nodes);
    weft_scene_sweep_spaces(scene);
    weft_retained_collect(scene->renderer);
    return is_plain(scene) ? weft_plain_walk(scene) : weft_lists_update(scene);
}

bool weft_visit(weft_scene *scene)
{
    weft_renderer *renderer = scene->renderer;
    scene->pass++;
    scene->departure_count = 0;
    scene->render->visited_generation = scene->core->slot->last_generation;
    scene->render->has_edits = false;
    bool ok = update(scene) &&
              weft_table_upload(&scene->table, renderer->device, &renderer->uploaded_bytes);
    scene->render->has_queued_lists = true;
    ok = ok && draw_cameras(scene);
    return weft_renderer_add_sort_barrier(renderer) && ok;
}

void weft_visit_end(weft_scene *scene)
{
    scene->render->has_queued_lists = false;
    weft_lists_collect(scene);
}
