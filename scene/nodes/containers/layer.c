/* The layer node, and the drawing that it shares with the grid node: rendering the descendants into
 * a target unless that is cached, and compositing it into the scene. */
#include "layer.h"

enum {
    MAX_FILTER_SEARCH = 64 /* descendants; this keeps the cost of a cached layer constant */
};

static bool has_size(const weft_scene *scene, uint32_t node)
{
    return weft_extent_of(scene, node).width > 0;
}

static weft_affine to_texels(weft_offscreen_layout layout)
{
    return (weft_affine){layout.resolution.x, 0, 0, layout.resolution.y, layout.padding.x,
                         layout.padding.y};
}

static void enter(const weft_scene *scene, uint32_t node, weft_view_context *view_context)
{
    weft_vec2 padding = {0};
    if (has_size(scene, node)) {
        weft_offscreen_layout layout = weft_layer_layout_of(scene, node, view_context);
        view_context->to_target = to_texels(layout);
        view_context->target_size = layout.texels;
        view_context->density = layout.resolution;
        view_context->is_offscreen = true;
        padding = layout.padding;
    }
    /* Cull against the whole target. A filter or a grid can move into view what an enclosing clip
     * would hide. */
    weft_rect content = {padding.x, padding.y, view_context->target_size.x - 2 * padding.x,
                         view_context->target_size.y - 2 * padding.y};
    view_context->view = weft_view_through(view_context->to_target, content, 0);
}

static bool shows(const weft_scene *scene, uint32_t node, weft_vec2 point)
{
    return !has_size(scene, node) || weft_rect_contains(weft_extent_of(scene, node), point);
}

const weft_render_group_class weft_layer_render_group = {
    .enter = enter, .shows = shows, .stops_tint = true};

static weft_offscreen_target *target_at(const weft_scene *scene, uint32_t node, uint32_t index)
{
    return &((weft_offscreen *)weft_node_kind_state(scene, node))->targets.items[index];
}

/* A layer within another is always rendered with it, so that the outer one records all of its
 * dependencies. */
static bool is_cache_valid(const weft_scene *scene, uint32_t node,
                           const weft_offscreen_target *target)
{
    const weft_renderer *renderer = weft_scene_renderer(scene);
    return has_size(scene, node) && !weft_scene_is_offscreen(scene) &&
           target->last_shown_frame + 1 >= weft_scene_frame_number(scene) &&
           target->snaps == weft_renderer_scope(renderer)->snaps &&
           weft_dependencies_unchanged(renderer, &target->dependencies) &&
           weft_render_group_is_static(scene, node);
}

static bool render_content(weft_scene *scene, uint32_t node, weft_offscreen_target *target)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    if (!weft_offscreen_target_need_texture(renderer, target, 0))
        return false;
    target->snaps = weft_renderer_scope(renderer)->snaps;
    weft_scope scope = {target->textures[0], .snaps = target->snaps};
    if (!weft_offscreen_clip_to_content(renderer, &scope, target->layout, (weft_vec2){0}))
        return false;
    if (has_size(scene, node)) {
        weft_scope_set_view(&scope, to_texels(target->layout));
        return weft_render_group_draw_offscreen(scene, node, &scope);
    }
    weft_scope_set_view(&scope,
                        weft_snap_view(scene, weft_render_group_view(scene, node).to_target));
    return weft_render_group_draw(scene, node, &scope, (weft_clear_op){.colors = true});
}

static bool render_to_target(weft_scene *scene, weft_node handle, uint32_t index)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    uint32_t node = weft_node_index(handle);
    uint32_t first_command = weft_renderer_writer(renderer)->queue->commands.count;
    weft_dependencies_clear(renderer, &target_at(scene, node, index)->dependencies);
    bool ok = render_content(scene, node, target_at(scene, node, index));
    if (!ok || !weft_node_lookup(handle)) /* a draw function within it may have destroyed it */
        return ok;

    weft_offscreen_target *target = target_at(scene, node, index);
    bool is_cacheable = has_size(scene, node) && !weft_scene_is_offscreen(scene);
    return weft_filters_run(renderer, weft_node_kind_state(scene, node), target) &&
           (!is_cacheable ||
            weft_dependencies_record(renderer, &target->dependencies, first_command));
}

/* The nearest filter if a descendant has it, so that pixel art stays crisp. This reads the tree and
 * not the commands, because those depend on what the batching level culls. */
static weft_filter filter_of_content(const weft_scene *scene, uint32_t layer)
{
    uint32_t node = weft_tree_next(scene, layer, layer, true);
    for (int i = 0; node && i < MAX_FILTER_SEARCH; i++) {
        bool is_shown = !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN);
        if (is_shown &&
            (weft_material_key_of(scene, node).filter == WEFT_FILTER_NEAREST ||
             weft_material_is_nearest(weft_scene_renderer(scene), weft_material_of(scene, node))))
            return WEFT_FILTER_NEAREST;
        node = weft_tree_next(scene, node, layer, is_shown);
    }
    return WEFT_FILTER_DEFAULT;
}

static bool composite_with_decorations(weft_scene *scene, uint32_t node,
                                       weft_composite_fn composite, const weft_padded_image *image)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    const weft_geometry_writer writer = *weft_renderer_writer(renderer);
    const weft_decorations decorations = weft_decorations_of(scene, node);
    const uint32_t first = writer.queue->commands.count;
    return composite(scene, node, image) &&
           (weft_decorations_reach(decorations) == 0 ||
            weft_writer_add_decorations(renderer, &writer, first, decorations));
}

/* Without a size, the result is aligned to the pixels of the enclosing target, whatever the node's
 * transform. */
static bool composite_result(weft_scene *scene, uint32_t node, weft_composite_fn composite,
                             weft_offscreen_target *target)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    const weft_offscreen *layer = weft_node_kind_state(scene, node);
    weft_material_key key = weft_material_key_of(scene, node);
    key.texture = target->result;
    if (key.filter == WEFT_FILTER_DEFAULT && layer->spread == 0)
        key.filter = filter_of_content(scene, node);
    target->last_shown_frame = weft_scene_frame_number(scene);
    if (!weft_material_hold(renderer, &target->material, key))
        return false;

    weft_offscreen_layout layout = target->layout;
    weft_rect area = {-layout.padding.x / layout.resolution.x,
                      -layout.padding.y / layout.resolution.y,
                      layout.texels.x / layout.resolution.x, layout.texels.y / layout.resolution.y};
    weft_rect extent = weft_extent_of(scene, node);
    if (has_size(scene, node))
        return composite_with_decorations(
            scene, node, composite,
            &(weft_padded_image){
                target->material, area, {extent.width, extent.height}, layer->spread});
    weft_scope scope = *weft_renderer_scope(renderer);
    weft_scope_set_view(&scope, to_texels(layout));
    if (!weft_renderer_open_group(renderer, &scope, (weft_clear_op){0}, 0))
        return false;
    bool ok = composite_with_decorations(
        scene, node, composite,
        &(weft_padded_image){target->material, area, {area.width, area.height}, 0});
    return weft_renderer_close_group(renderer) && ok;
}

bool weft_layer_draw(weft_scene *scene, uint32_t node, weft_composite_fn composite)
{
    const weft_renderer *renderer = weft_scene_renderer(scene);
    weft_node handle = weft_node_handle(scene, node);
    weft_view_context view_context = weft_view_context_drawing(scene, node);
    weft_offscreen_layout layout = {
        view_context.density, .texels = weft_scope_size(renderer, weft_renderer_scope(renderer))};
    if (has_size(scene, node))
        layout = weft_layer_layout_of(scene, node, &view_context);
    uint32_t index;
    return weft_offscreen_need_target(scene, weft_node_kind_state(scene, node), layout, &index) &&
           (is_cache_valid(scene, node, target_at(scene, node, index)) ||
            render_to_target(scene, handle, index)) &&
           (!weft_node_lookup(handle) ||
            composite_result(scene, node, composite, target_at(scene, node, index)));
}

void weft_layer_release(weft_scene *scene, uint32_t node)
{
    weft_offscreen_free(weft_scene_renderer(scene), weft_node_kind_state(scene, node));
}

bool weft_layer_set_filters(weft_node layer, const weft_layer_filter *filters, size_t count)
{
    weft_scene *scene = weft_node_scene(layer);
    uint32_t node = weft_node_index(layer);
    if (!scene)
        return false;
    if (weft_class_of(scene, node)->render_group != &weft_layer_render_group)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "filters belong to a layer or a grid, but this is a %s; put it in a layer",
                         weft_node_type_name(scene, node));
    weft_offscreen *image = weft_node_kind_state(scene, node);
    bool ok = weft_filters_set(weft_scene_renderer(scene), image, filters, count);
    /* A blur spreads past the extent, which must stay the node's size for picking. From now on the
     * node culls itself. */
    if (image->spread > 0)
        weft_node_set_flags(scene, node, WEFT_NODE_UNBOUNDED, true);
    weft_node_invalidate(scene, node);
    return ok;
}

uint32_t weft_layer_add(weft_scene *scene, weft_node parent, const weft_node_init *init,
                        weft_vec2 size, float resolution)
{
    if (!weft_check_rect(weft_rect_of_size(size), "a layer") ||
        !weft_check_finite(&resolution, 1, "a resolution"))
        return 0;
    if ((size.x > 0) != (size.y > 0) || fmaxf(size.x, size.y) > 1e9f) {
        weft_report(WEFT_ERROR_ARGUMENT,
                    "a layer must have no size, or sides above 0 and up to 1e9, but is %g x %g",
                    (double)size.x, (double)size.y);
        return 0;
    }
    if (resolution < 0) {
        weft_report(WEFT_ERROR_ARGUMENT, "a resolution cannot be negative, but is %g",
                    (double)resolution);
        return 0;
    }
    uint32_t node = weft_node_add(scene, weft_node_index(parent), init);
    if (node) {
        ((weft_offscreen *)weft_node_kind_state(scene, node))->resolution = resolution;
        weft_node_set_extent(scene, node, weft_rect_of_size(size));
    }
    return node;
}

/* The layer node */

static weft_rect with_margin(float width, float height, float margin)
{
    return (weft_rect){-margin, -margin, width + 2 * margin, height + 2 * margin};
}

static bool composite_quad(weft_scene *scene, uint32_t layer, const weft_padded_image *image)
{
    (void)layer;
    weft_rect shown = with_margin(image->size.x, image->size.y, image->margin), area = image->area;
    weft_quad quad = weft_quad_of_rect(shown, WEFT_WHITE);
    quad.uv = (weft_rect){(shown.x - area.x) / area.width, (shown.y - area.y) / area.height,
                          shown.width / area.width, shown.height / area.height};
    return weft_writer_quads(weft_renderer_writer(weft_scene_renderer(scene)), image->material,
                             &(weft_quads_desc){.quads = &quad, .count = 1});
}

static bool is_in_view(const weft_scene *scene, uint32_t layer, const weft_geometry_writer *writer)
{
    const weft_offscreen *state = weft_node_kind_state(scene, layer);
    weft_rect extent = weft_extent_of(scene, layer);
    weft_rect shown = with_margin(extent.width, extent.height, state->spread);
    return !has_size(scene, layer) ||
           weft_box_overlaps(weft_box_of_rect(WEFT_IDENTITY, shown),
                             weft_box_query(weft_writer_view(scene, writer)));
}

static bool draw(weft_scene *scene, uint32_t layer, const weft_geometry_writer *writer)
{
    return !is_in_view(scene, layer, writer) || weft_layer_draw(scene, layer, composite_quad);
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
                           desc->name, desc->position, .state_size = sizeof(weft_offscreen)};
    return scene ? weft_node_handle(
                       scene, weft_layer_add(scene, parent, &init, desc->size, desc->resolution))
                 : (weft_node){0};
}
