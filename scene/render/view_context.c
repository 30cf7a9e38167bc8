/* Carries a camera's view down the tree. */
#include "view_context.h"

#include "render_group.h"
#include "render_state.h"

weft_box weft_view_through(weft_affine to_pixels, weft_rect pixels, float margin)
{
    weft_affine inverse;
    if (pixels.width <= 0 || pixels.height <= 0)
        return WEFT_EMPTY_BOX;
    if (!isfinite(margin) || !weft_try_invert(to_pixels, &inverse))
        return WEFT_INFINITE_BOX;
    weft_box view = weft_box_pad(weft_box_of_rect(inverse, pixels), margin);
    return weft_box_contains(WEFT_INFINITE_BOX, view) ? view : WEFT_INFINITE_BOX;
}

/* What anti-aliasing, snapping and rounding can bring into view. */
static float widening(weft_affine to_pixels)
{
    return weft_snap_margin(to_pixels) * (WEFT_ANTIALIAS_MARGIN + 32);
}

weft_box weft_view_within_clip(weft_box view, weft_node_linear to_pixels, weft_rect clip)
{
    weft_affine m = {to_pixels.a, to_pixels.b, to_pixels.c, to_pixels.d, 0, 0};
    return f32x4_max(view, weft_view_through(WEFT_IDENTITY, clip, widening(m)));
}

bool weft_camera_sees(const weft_scene *scene, const weft_camera_state *camera, uint32_t node)
{
    for (; node; node = weft_parent_of(scene, node)) {
        const weft_node_extras *extras = weft_extras_of(scene, node);
        if (extras && extras->layers)
            return extras->layers & camera->layers;
    }
    return camera->layers & 1;
}

void weft_view_context_step(weft_view_context *view_context, weft_affine placement)
{
    view_context->to_pixels = weft_affine_multiply(view_context->to_pixels, placement);
    view_context->to_target = weft_affine_multiply(view_context->to_target, placement);
    view_context->view = weft_view_through(placement, weft_box_rect(view_context->view), 0);
}

/* Into the space of a node that lies directly within the view context's render group. */
static void descend(const weft_scene *scene, weft_view_context *view_context, uint32_t node)
{
    weft_view_context_step(view_context,
                           weft_node_to_ancestor(scene, node, weft_group_around(scene, node)));
    view_context->is_excluded |= !weft_camera_sees(scene, view_context->camera, node);
}

static void widen(weft_view_context *view_context)
{
    view_context->view = weft_view_through(WEFT_IDENTITY, weft_box_rect(view_context->view),
                                           widening(view_context->to_target));
}

weft_view_context weft_view_context_within(const weft_scene *scene, const weft_camera_state *camera,
                                           uint32_t group)
{
    uint32_t groups[WEFT_MAX_RENDER_GROUP_DEPTH], depth = 0;
    for (; group; group = weft_group_around(scene, group))
        groups[depth++] = group;
    const weft_picture picture = weft_camera_picture(scene, camera);
    weft_view_context view_context = {camera,
                                      weft_camera_to_pixels(scene, camera),
                                      picture.view,
                                      picture.size,
                                      .view = weft_view_through(picture.view, picture.area, 0),
                                      .density = picture.density};
    widen(&view_context);
    while (depth--) {
        descend(scene, &view_context, groups[depth]);
        weft_class_of(scene, groups[depth])
            ->render_group->enter(scene, groups[depth], &view_context);
        widen(&view_context);
    }
    return view_context;
}

weft_view_context weft_view_context_of(const weft_scene *scene, const weft_camera_state *camera,
                                       uint32_t node)
{
    weft_view_context view_context =
        weft_view_context_within(scene, camera, weft_group_around(scene, node));
    descend(scene, &view_context, node);
    return view_context;
}

weft_view_context weft_view_context_drawing(const weft_scene *scene, uint32_t node)
{
    return weft_view_context_of(scene, scene->render->drawing.camera, node);
}

/* What lies just out of view may have a decoration that does not. */
static weft_box with_decorations(const weft_scene *scene, uint32_t node, weft_box view)
{
    return f32x4_sub(view, f32x4_splat(weft_decoration_reach_of(scene, node)));
}

weft_views weft_node_views(const weft_scene *scene, uint32_t node)
{
    weft_views views = {WEFT_EMPTY_BOX, 0};
    for (uint32_t i = 0; i < scene->render->cameras.count; i++) {
        weft_view_context view_context =
            weft_view_context_of(scene, &scene->render->cameras.items[i], node);
        weft_affine inverse;
        if (view_context.is_excluded || !weft_try_invert(view_context.to_target, &inverse))
            continue;
        views.box = weft_box_union(views.box, with_decorations(scene, node, view_context.view));
        views.largest_area = weft_max(views.largest_area, weft_box_area(view_context.view));
    }
    return views;
}

weft_box weft_writer_view(const weft_scene *scene, const weft_geometry_writer *writer)
{
    weft_affine to_view = writer->transform;
    if (writer->primitive_flags & WEFT_PRIMITIVE_LOCAL)
        to_view = weft_affine_multiply(weft_node_to_view_space(scene, writer->source), to_view);
    return with_decorations(
        scene, writer->source,
        weft_view_through(to_view, weft_box_rect(scene->render->drawing.view), 0));
}

weft_vec2 weft_node_parallax_shift(const weft_scene *scene, uint32_t node, weft_vec2 factor,
                                   weft_vec2 origin)
{
    weft_affine inverse;
    if (!weft_try_invert(weft_node_world(scene, node), &inverse))
        return (weft_vec2){0};
    weft_vec2 center =
        weft_affine_apply(inverse, weft_camera_focus(scene, &scene->render->cameras.items[0]));
    return (weft_vec2){(center.x - origin.x) * (1 - factor.x),
                       (center.y - origin.y) * (1 - factor.y)};
}
