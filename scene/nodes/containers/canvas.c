/* Painting a render group's descendants into a texture, or finding that they are there already. */
#include "canvas.h"

#include "engine/io/image.h"

static bool has_size(const weft_scene *scene, uint32_t node)
{
    return weft_extent_of(scene, node).width > 0;
}

static float resolution_of(const weft_scene *scene, uint32_t node)
{
    const weft_canvas *canvas = weft_node_kind_state(scene, node);
    return canvas->resolution > 0 && has_size(scene, node) ? canvas->resolution
                                                           : weft_scene_density(scene);
}

static void enter(const weft_scene *scene, uint32_t node, weft_view_context *view_context)
{
    if (has_size(scene, node)) {
        float resolution = resolution_of(scene, node);
        weft_rect extent = weft_extent_of(scene, node);
        view_context->to_target = (weft_affine){resolution, 0, 0, resolution, 0, 0};
        view_context->target_size = (weft_vec2){fmaxf(ceilf(extent.width * resolution), 1),
                                                fmaxf(ceilf(extent.height * resolution), 1)};
        view_context->is_offscreen = true;
    }
    /* Filters and grids carry into view what a clip around it would hide. */
    view_context->view =
        weft_view_through(view_context->to_target, weft_rect_of_size(view_context->target_size), 0);
}

static bool shows(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    return !has_size(scene, node) || weft_rect_contains(weft_extent_of(scene, node), point);
}

const weft_render_group_class weft_canvas_render_group = {enter, shows, true};

static bool fit_texture(weft_renderer *renderer, uint32_t *texture, weft_vec2 size)
{
    weft_vec2 held = *texture ? weft_texture_size_of(renderer, *texture) : (weft_vec2){0};
    if (held.x == size.x && held.y == size.y)
        return true;
    const float far = 1e9f;
    uint32_t fitting =
        weft_texture_acquire(renderer, &(weft_texture_desc){.width = (int)fminf(size.x, far),
                                                            .height = (int)fminf(size.y, far)});
    if (fitting && *texture)
        weft_texture_release(renderer, *texture);
    *texture = fitting ? fitting : *texture;
    return fitting != 0;
}

/* A layer within another is always painted with it, so that the outer knows all its inputs. */
static bool is_up_to_date(const weft_scene *scene, uint32_t node, const weft_scope *scope)
{
    const weft_canvas *canvas = weft_node_kind_state(scene, node);
    const weft_scope *last = &canvas->painted_with;
    return has_size(scene, node) && !weft_scene_is_offscreen(scene) &&
           canvas->shown_in + 1 >= weft_scene_frame_number(scene) &&
           last->target == scope->target && last->view.a == scope->view.a &&
           last->snaps == scope->snaps &&
           weft_dependencies_unchanged(weft_scene_renderer(scene), &canvas->inputs) &&
           weft_render_group_is_static(scene, node);
}

static bool paint(weft_scene *scene, weft_node handle, const weft_scope *scope, bool is_offscreen)
{
    uint32_t node = weft_node_index(handle),
             first = weft_renderer_writer(weft_scene_renderer(scene))->queue->commands.count;
    bool was_offscreen = weft_scene_is_offscreen(scene);
    weft_dependencies_clear(weft_scene_renderer(scene),
                            &((weft_canvas *)weft_node_kind_state(scene, node))->inputs);
    bool ok = is_offscreen
                  ? weft_render_group_draw_offscreen(scene, node, scope)
                  : weft_render_group_draw(scene, node, scope, (weft_clear_op){.colors = true});
    if (!ok || !weft_node_lookup(handle)) /* a draw function within it may have destroyed it */
        return ok;
    weft_canvas *canvas = weft_node_kind_state(scene, node);
    canvas->painted_with = *scope;
    return (!canvas->passes.count ||
            fit_texture(weft_scene_renderer(scene), &canvas->textures[1],
                        weft_scope_size(weft_scene_renderer(scene), scope))) &&
           weft_filters_run(scene, canvas, resolution_of(scene, node)) &&
           (!has_size(scene, node) || was_offscreen ||
            weft_dependencies_record(weft_scene_renderer(scene), &canvas->inputs, first));
}

/* Without a size, the picture lies on the target's own pixels. */
static bool show_result(weft_scene *scene, uint32_t node, weft_show_fn show, weft_vec2 texels)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    weft_canvas *canvas = weft_node_kind_state(scene, node);
    weft_material_key key = weft_material_key_of(scene, node);
    float resolution = resolution_of(scene, node);
    weft_rect area = {0, 0, texels.x / resolution, texels.y / resolution};
    key.texture = canvas->textures[canvas->passes.count % 2];
    canvas->shown_in = weft_scene_frame_number(scene);
    if (!weft_material_hold(renderer, &canvas->material, key))
        return false;
    if (has_size(scene, node))
        return show(scene, node, canvas->material, area);
    weft_scope scope = *weft_renderer_scope(renderer);
    weft_scope_set_view(&scope, (weft_affine){resolution, 0, 0, resolution, 0, 0});
    if (!weft_renderer_open_group(renderer, &scope, (weft_clear_op){0}, 0))
        return false;
    bool ok = show(scene, node, canvas->material, area);
    return weft_renderer_close_group(renderer) && ok;
}

bool weft_canvas_draw(weft_scene *scene, uint32_t node, weft_show_fn show)
{
    weft_canvas *canvas = weft_node_kind_state(scene, node);
    weft_node handle = weft_node_handle(scene, node);
    weft_view_context view_context = weft_render_group_view(scene, node);
    if (!fit_texture(weft_scene_renderer(scene), &canvas->textures[0], view_context.target_size))
        return false;
    weft_scope scope = {canvas->textures[0],
                        .snaps = weft_renderer_scope(weft_scene_renderer(scene))->snaps};
    weft_scope_set_view(&scope, weft_snap_view(scene, view_context.to_target));
    return (is_up_to_date(scene, node, &scope) ||
            paint(scene, handle, &scope, view_context.is_offscreen)) &&
           (!weft_node_lookup(handle) || show_result(scene, node, show, view_context.target_size));
}

void weft_canvas_release(weft_scene *scene, uint32_t node)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    weft_canvas *canvas = weft_node_kind_state(scene, node);
    weft_filters_drop(renderer, canvas, 0);
    weft_array_free(&canvas->passes);
    weft_dependencies_free(renderer, &canvas->inputs);
    weft_material_drop(renderer, &canvas->material);
    for (int i = 0; i < 2 && canvas->textures[i]; i++)
        weft_texture_release(renderer, canvas->textures[i]);
}

uint32_t weft_canvas_add(weft_scene *scene, weft_node parent, const weft_node_init *init,
                         weft_vec2 size, float resolution)
{
    if (!weft_check_rect(weft_rect_of_size(size), "a layer") ||
        !weft_check_finite(&resolution, 1, "a resolution"))
        return 0;
    float density = resolution > 0 ? resolution : weft_scene_density(scene);
    if ((size.x > 0) != (size.y > 0) || resolution < 0 ||
        fmaxf(size.x, size.y) * density > WEFT_MAX_IMAGE_SIDE) {
        weft_report(WEFT_ERROR_ARGUMENT,
                    "a layer must be from 1 to %d texels a side, or have no size, but is %g x %g",
                    WEFT_MAX_IMAGE_SIDE, (double)(size.x * density), (double)(size.y * density));
        return 0;
    }
    uint32_t node = weft_node_add(scene, weft_node_index(parent), init);
    if (node) {
        ((weft_canvas *)weft_node_kind_state(scene, node))->resolution = resolution;
        weft_node_set_extent(scene, node, weft_rect_of_size(size));
    }
    return node;
}
