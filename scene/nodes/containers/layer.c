/* The layer node, and the render target that it shares with the grid node: rendering the
 * descendants into it, caching it, and compositing it into the scene. */
#include "layer.h"

#include "engine/io/image.h"

static bool has_size(const weft_scene *scene, uint32_t node)
{
    return weft_extent_of(scene, node).width > 0;
}

/* In texels per unit. */
static float resolution_of(const weft_scene *scene, uint32_t node)
{
    const weft_layer_target *target = weft_node_kind_state(scene, node);
    return target->resolution > 0 && has_size(scene, node) ? target->resolution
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
    /* Cull against the whole target. A filter or a grid can move into view what an enclosing clip
     * would hide. */
    view_context->view =
        weft_view_through(view_context->to_target, weft_rect_of_size(view_context->target_size), 0);
}

static bool shows(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    return !has_size(scene, node) || weft_rect_contains(weft_extent_of(scene, node), point);
}

const weft_render_group_class weft_layer_render_group = {
    .enter = enter, .shows = shows, .stops_tint = true};

/* Replaces the texture unless it has this size already. After a failure the old one is kept. */
static bool resize_texture(weft_renderer *renderer, uint32_t *texture, weft_vec2 size)
{
    weft_vec2 current = *texture ? weft_texture_size_of(renderer, *texture) : (weft_vec2){0};
    if (current.x == size.x && current.y == size.y)
        return true;
    const float max_side = 1e9f;
    uint32_t resized = weft_texture_acquire(
        renderer, &(weft_texture_desc){.width = (int)fminf(size.x, max_side),
                                       .height = (int)fminf(size.y, max_side)});
    if (resized && *texture)
        weft_texture_release(renderer, *texture);
    *texture = resized ? resized : *texture;
    return resized != 0;
}

/* A layer within another is always rendered with it, so that the outer one records all of its
 * dependencies. */
static bool is_cache_valid(const weft_scene *scene, uint32_t node, const weft_scope *scope)
{
    const weft_layer_target *target = weft_node_kind_state(scene, node);
    const weft_scope *cached = &target->cached_scope;
    return has_size(scene, node) && !weft_scene_is_offscreen(scene) &&
           target->last_shown_frame + 1 >= weft_scene_frame_number(scene) &&
           cached->target == scope->target && cached->view.a == scope->view.a &&
           cached->snaps == scope->snaps &&
           weft_dependencies_unchanged(weft_scene_renderer(scene), &target->dependencies) &&
           weft_render_group_is_static(scene, node);
}

static bool render_to_target(weft_scene *scene, weft_node handle, const weft_scope *scope,
                             bool is_offscreen)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    uint32_t node = weft_node_index(handle);
    uint32_t first_command = weft_renderer_writer(renderer)->queue->commands.count;
    bool was_offscreen = weft_scene_is_offscreen(scene);
    weft_layer_target *target = weft_node_kind_state(scene, node);
    weft_dependencies_clear(renderer, &target->dependencies);
    bool ok = is_offscreen
                  ? weft_render_group_draw_offscreen(scene, node, scope)
                  : weft_render_group_draw(scene, node, scope, (weft_clear_op){.colors = true});
    if (!ok || !weft_node_lookup(handle)) /* a draw function within it may have destroyed it */
        return ok;

    target = weft_node_kind_state(scene, node);
    target->cached_scope = *scope;
    if (target->passes.count &&
        !resize_texture(renderer, &target->textures[1], weft_scope_size(renderer, scope)))
        return false;
    if (!weft_filters_run(scene, target, resolution_of(scene, node)))
        return false;
    bool is_cacheable = has_size(scene, node) && !was_offscreen;
    return !is_cacheable ||
           weft_dependencies_record(renderer, &target->dependencies, first_command);
}

/* Without a size, the result is aligned to the pixels of the enclosing target, whatever the node's
 * transform. */
static bool composite_result(weft_scene *scene, uint32_t node, weft_composite_fn composite,
                             weft_vec2 texels)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    weft_layer_target *target = weft_node_kind_state(scene, node);
    weft_material_key key = weft_material_key_of(scene, node);
    float resolution = resolution_of(scene, node);
    weft_rect area = {0, 0, texels.x / resolution, texels.y / resolution};
    key.texture = target->textures[target->passes.count % 2];
    target->last_shown_frame = weft_scene_frame_number(scene);
    if (!weft_material_hold(renderer, &target->material, key))
        return false;
    if (has_size(scene, node))
        return composite(scene, node, target->material, area);
    weft_scope scope = *weft_renderer_scope(renderer);
    weft_scope_set_view(&scope, (weft_affine){resolution, 0, 0, resolution, 0, 0});
    if (!weft_renderer_open_group(renderer, &scope, (weft_clear_op){0}, 0))
        return false;
    bool ok = composite(scene, node, target->material, area);
    return weft_renderer_close_group(renderer) && ok;
}

bool weft_layer_draw(weft_scene *scene, uint32_t node, weft_composite_fn composite)
{
    weft_layer_target *target = weft_node_kind_state(scene, node);
    weft_node handle = weft_node_handle(scene, node);
    weft_view_context view_context = weft_render_group_view(scene, node);
    if (!resize_texture(weft_scene_renderer(scene), &target->textures[0], view_context.target_size))
        return false;
    weft_scope scope = {target->textures[0],
                        .snaps = weft_renderer_scope(weft_scene_renderer(scene))->snaps};
    weft_scope_set_view(&scope, weft_snap_view(scene, view_context.to_target));
    return (is_cache_valid(scene, node, &scope) ||
            render_to_target(scene, handle, &scope, view_context.is_offscreen)) &&
           (!weft_node_lookup(handle) ||
            composite_result(scene, node, composite, view_context.target_size));
}

void weft_layer_release(weft_scene *scene, uint32_t node)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    weft_layer_target *target = weft_node_kind_state(scene, node);
    weft_filters_truncate(renderer, target, 0);
    weft_array_free(&target->passes);
    weft_dependencies_free(renderer, &target->dependencies);
    weft_material_drop(renderer, &target->material);
    for (int i = 0; i < 2 && target->textures[i]; i++)
        weft_texture_release(renderer, target->textures[i]);
}

uint32_t weft_layer_add(weft_scene *scene, weft_node parent, const weft_node_init *init,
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
        ((weft_layer_target *)weft_node_kind_state(scene, node))->resolution = resolution;
        weft_node_set_extent(scene, node, weft_rect_of_size(size));
    }
    return node;
}

/* The layer node */

static bool composite_quad(weft_scene *scene, uint32_t layer, uint32_t material, weft_rect area)
{
    /* The texture's size is rounded up, so it can exceed the extent by less than one texel. */
    weft_rect extent = weft_extent_of(scene, layer);
    weft_quad quad = weft_quad_of_rect(extent.width > 0 ? extent : area, WEFT_WHITE);
    quad.uv = (weft_rect){0, 0, quad.corners[3].x / area.width, quad.corners[3].y / area.height};
    return weft_writer_quads(weft_renderer_writer(weft_scene_renderer(scene)), material,
                             &(weft_quads_desc){.quads = &quad, .count = 1});
}

static bool draw(weft_scene *scene, uint32_t layer, const weft_geometry_writer *writer)
{
    (void)writer;
    return weft_layer_draw(scene, layer, composite_quad);
}

static const weft_node_class layer_class = {"layer", .draw = draw, .release = weft_layer_release,
                                            .render_group = &weft_layer_render_group};

weft_node weft_layer_create(weft_node parent, const weft_layer_desc *desc)
{
    desc = desc ? desc : &(const weft_layer_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_node_init init = {&layer_class,
                           desc->size.x > 0 ? WEFT_RENDER_GROUP_FLAGS & ~WEFT_NODE_UNBOUNDED
                                            : WEFT_RENDER_GROUP_FLAGS,
                           desc->name, desc->position, .state_size = sizeof(weft_layer_target)};
    return scene ? weft_node_handle(
                       scene, weft_layer_add(scene, parent, &init, desc->size, desc->resolution))
                 : (weft_node){0};
}
