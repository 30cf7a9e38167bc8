/* The lighting node, and the state that all those of a scene share. */
#include "lighting.h"

static bool begin_frame(weft_scene *scene, void *state)
{
    weft_lighting_state *lighting = state;
    while (lighting->views.count > lighting->views_used)
        weft_lit_view_free(weft_scene_renderer(scene),
                           lighting->views.items[--lighting->views.count]);
    lighting->views_used = lighting->next_row = 0;
    lighting->reach = lighting->next_reach;
    return true;
}

static void release(weft_scene *scene, void *state)
{
    weft_lighting_state *lighting = state;
    lighting->views_used = 0;
    begin_frame(scene, lighting);
    weft_array_free(&lighting->views);
    weft_array_free(&lighting->rows);
    weft_array_free(&lighting->nodes);
    weft_array_free(&lighting->by_texture);
    weft_array_free(&lighting->spare_pairs);
}

const weft_feature weft_lighting_feature = {WEFT_FEATURE_LIGHTING, sizeof(weft_lighting_state),
                                            .before_visit = begin_frame, .release = release};

float weft_shadow_margin(const weft_lighting_state *lighting, weft_box view)
{
    const weft_rect area = weft_box_rect(view);
    return weft_clamp(weft_max(area.width, area.height), 0, lighting->reach);
}

/* The rest of the margin is for rounding, and for the rays beside a pixel that soften its shadow.
 */
static void enter(const weft_scene *scene, uint32_t node, weft_view_context *view_context)
{
    (void)node;
    float margin =
        weft_shadow_margin(weft_feature_state(scene, &weft_lighting_feature), view_context->view);
    view_context->view = f32x4_sub(view_context->view, f32x4_splat(1.25f * margin));
}

/* NULL after a report. */
static weft_lit_view *next_view(weft_lighting_state *lighting)
{
    if (lighting->views_used == lighting->views.count) {
        weft_lit_view *added =
            weft_array_make_room(&lighting->views, 1) ? weft_allocate(1, sizeof *added) : NULL;
        if (!added)
            return NULL;
        lighting->views.items[lighting->views.count++] = added;
    }
    return lighting->views.items[lighting->views_used++];
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    (void)writer;
    weft_renderer *renderer = weft_scene_renderer(scene);
    weft_lighting_state *lighting = weft_feature_state(scene, &weft_lighting_feature);
    const weft_node handle = weft_node_handle(scene, node);
    const weft_view_context view_context = weft_render_group_view(scene, node);
    const weft_scope scope = weft_render_group_scope(scene, &view_context);
    const weft_box box = weft_view_through(scope.view, weft_scope_pixels(renderer, &scope), 0);
    if (!isnormal(weft_box_area(box)) || !isnormal(weft_mean_scale(scope.view)))
        return true;
    weft_lit_view *view = next_view(lighting), *outer = lighting->drawing;
    if (!view ||
        !weft_lit_view_fit_texture(renderer, &view->g_buffer, weft_scope_size(renderer, &scope),
                                   true, "the G-buffer"))
        return false;
    view->node = node;
    view->box = box;
    view->lights.count = view->occluders.count = 0;

    weft_scope g_buffer = scope;
    g_buffer.target = view->g_buffer;
    g_buffer.stencil = (weft_stencil){0};
    lighting->drawing = view;
    bool ok = weft_render_group_draw(scene, node, &g_buffer, (weft_clear_op){.colors = true});
    lighting->drawing = outer;
    /* A draw function within it may have destroyed it. */
    return ok && (!weft_node_lookup(handle) ||
                  weft_lit_view_shade(scene, view, &scope, weft_lighting_ambient(handle)));
}

static const weft_node_class lighting_class = {
    "lighting", .draw = draw, .render_group = &(const weft_render_group_class){.enter = enter}};

bool weft_node_is_lit(const weft_scene *scene, uint32_t node)
{
    if (!weft_feature_state(scene, &weft_lighting_feature))
        return false;
    uint32_t owner = weft_group_pass_owner(scene, node);
    return owner && weft_class_of(scene, owner) == &lighting_class;
}

weft_lit_view *weft_lit_view_of(const weft_scene *scene, uint32_t node)
{
    const weft_lighting_state *lighting = weft_feature_state(scene, &weft_lighting_feature);
    weft_lit_view *view = lighting ? lighting->drawing : NULL;
    return view && view->node == weft_group_pass_owner(scene, node) ? view : NULL;
}

weft_node weft_lighting_create(weft_node parent, const weft_lighting_desc *desc)
{
    desc = desc ? desc : &(const weft_lighting_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_feature_need(scene, &weft_lighting_feature))
        return (weft_node){0};
    weft_node_init init = {&lighting_class, WEFT_RENDER_GROUP_FLAGS, desc->name, desc->position,
                           .state_size = sizeof desc->ambient};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (node)
        *(weft_color *)weft_node_kind_state(scene, node) = desc->ambient;
    return weft_node_handle(scene, node);
}

bool weft_lighting_set_ambient(weft_node lighting, weft_color ambient)
{
    weft_scene *scene = weft_node_scene_as(lighting, &lighting_class);
    weft_color *kept = scene ? weft_node_kind_state(scene, weft_node_index(lighting)) : NULL;
    if (kept && !weft_same_bytes(kept, &ambient, sizeof ambient)) {
        *kept = ambient;
        weft_node_invalidate(scene, weft_node_index(lighting));
    }
    return kept != NULL;
}

weft_color weft_lighting_ambient(weft_node lighting)
{
    const weft_scene *scene = weft_node_scene_as(lighting, &lighting_class);
    return scene ? *(weft_color *)weft_node_kind_state(scene, weft_node_index(lighting))
                 : (weft_color){0};
}
