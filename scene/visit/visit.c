/* The course of a visit: each camera draws the world's list, and each pane in it draws its own. */
#include "visit.h"

#include "emit.h"

/* The queue is left to sort by global z. */
static bool draw_plainly(weft_scene *scene, const weft_draw_list *list)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < list->arrivals.count; i++) {
        uint32_t node = list->arrivals.items[i];
        scene->renderer->pen.global_z = scene->links[node].global_z;
        ok = weft_is_left_out(scene, node) || weft_emit_node(scene, node);
    }
    return ok;
}

/* The list is in order of global z already, so the queue is given none to sort. */
static bool draw_segments(weft_scene *scene, const weft_draw_list *list)
{
    bool ok = true, is_on_layers = list->layers & scene->drawing.camera->layers;
    scene->renderer->culled += is_on_layers ? list->parked_count : 0;
    for (uint32_t i = 0; ok && i < list->segments.count; i++) {
        weft_segment *segment = list->segments.items[i];
        if (!is_on_layers)
            ok = weft_emit_layered(scene, segment);
        else if (segment->retained)
            ok = weft_emit_retained(scene, segment);
        else if (weft_is_crowd(scene, segment))
            ok = weft_emit_crowd(scene, segment);
        else
            ok = weft_emit_streamed(scene, segment);
    }
    return ok;
}

/* In the renderer's scope. */
static bool draw_list(weft_scene *scene, const weft_draw_list *list)
{
    weft_renderer *renderer = scene->renderer;
    const weft_scope *scope = &renderer->scope;
    weft_pen outer_pen = renderer->pen;
    weft_pass outer_pass = scene->drawing;
    renderer->pen.has_global_z = true;
    renderer->pen.global_z = 0;
    renderer->pen.group_depth = renderer->group_depth;
    scene->drawing.view =
        weft_view_through(scope->view, weft_scope_pixels(renderer, scope), 2 * scope->margin);
    scene->drawing.fringe = WEFT_FRINGE * weft_snap_margin(scope->view);
    bool ok = renderer->level == WEFT_BATCHING_PLAIN ? draw_plainly(scene, list)
                                                     : draw_segments(scene, list);
    renderer->pen = outer_pen;
    scene->drawing = outer_pass;
    return ok;
}

static bool draw_group(weft_scene *scene, const weft_draw_list *list, const weft_scope *scope,
                       weft_clearing clear)
{
    if (!weft_renderer_open_group(scene->renderer, scope, clear, 0))
        return false;
    bool ok = !list || draw_list(scene, list);
    return weft_renderer_close_group(scene->renderer) && ok;
}

bool weft_visit_pane(weft_scene *scene, uint32_t pane, const weft_scope *scope, weft_clearing clear)
{
    return draw_group(scene, weft_list_within(scene, pane), scope, clear);
}

weft_sight weft_visit_sight(const weft_scene *scene, uint32_t pane)
{
    const weft_renderer *renderer = scene->renderer;
    weft_affine to_target = weft_affine_multiply(renderer->scope.view, renderer->pen.transform);
    weft_sight sight = {scene->drawing.camera,
                        to_target,
                        to_target,
                        weft_scope_size(renderer, &renderer->scope),
                        WEFT_WHOLE_PLANE,
                        .is_offscreen = scene->drawing.is_offscreen};
    weft_class_of(scene, pane)->pane->enter(scene, pane, &sight);
    return sight;
}

static bool draw_camera(weft_scene *scene, const weft_camera_state *camera)
{
    weft_scope scope = {camera->target, .snaps = scene->renderer->snaps};
    weft_rect pixels = weft_camera_pixels(scene, camera);
    weft_rect whole = weft_rect_of_size(weft_scope_size(scene->renderer, &scope));
    weft_scope_set_view(&scope, WEFT_IDENTITY);
    if (!weft_same_bytes(&pixels, &whole, sizeof pixels))
        weft_scope_clip(&scope, pixels);
    weft_scope_set_view(&scope, weft_camera_to_pixels(scene, camera));
    weft_clearing clear = {camera->target ? !camera->keeps_target : camera->background.a != 0,
                           .color = camera->background};
    scene->drawing = (weft_pass){camera, .is_offscreen = false};
    const weft_draw_list *world = scene->lists.items[0];
    /* The frame began in the scope that the usual camera wants. */
    if (camera->handle.id == scene->cameras.items[0].handle.id && !scope.clipped && !clear.colors)
        return weft_renderer_seal(scene->renderer) && draw_list(scene, world) &&
               weft_renderer_seal(scene->renderer);
    return draw_group(scene, world, &scope, clear);
}

static bool paint_bars(weft_scene *scene)
{
    weft_rect pixels = weft_screen_layout(scene).pixels;
    weft_scope scope = {.view = WEFT_IDENTITY};
    if (scene->keeps_framebuffer ||
        (pixels.width >= (float)scene->core->width && pixels.height >= (float)scene->core->height))
        return true;
    weft_color bars = scene->screen.bars;
    bars.a = 255;
    if (!draw_group(scene, NULL, &scope, (weft_clearing){true, .color = bars}))
        return false;
    weft_scope_clip(&scope, pixels);
    return draw_group(scene, NULL, &scope, (weft_clearing){true, .color = scene->background});
}

/* Those with targets come first, so that the screen shows this frame's pictures. */
static bool draw_cameras(weft_scene *scene)
{
    bool ok = paint_bars(scene);
    for (int on_screen = 0; on_screen < 2; on_screen++) {
        for (uint32_t i = 0; ok && i < scene->cameras.count; i++) {
            /* A copy, since a callback may destroy it. */
            const weft_camera_state camera = scene->cameras.items[i];
            ok = (camera.target == 0) != on_screen || !camera.layers || draw_camera(scene, &camera);
        }
    }
    scene->drawing.camera = NULL;
    return ok;
}

bool weft_visit(weft_scene *scene)
{
    scene->pass++;
    bool ok = weft_lists_update(scene) && draw_cameras(scene);
    scene->must_rebuild |= !ok;
    scene->stamp++;
    scene->visited_generation = scene->core->slot->last_generation;
    return weft_renderer_seal(scene->renderer) && ok;
}
