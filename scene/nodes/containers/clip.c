/* Clips. An upright rectangle is a scissor. Anything else raises the stencil a level where the
 * children may show, and lowers it again after them. */
#include "clip.h"

#include "scene/render/pick.h"

typedef struct clip_state {
    bool invert;
    float cutoff;
} clip_state;

static bool stays_within_area(const weft_scene *scene, uint32_t clip)
{
    return !((const clip_state *)weft_node_kind_state(scene, clip))->invert &&
           !weft_render_group_mask(scene, clip);
}

/* A clip being drawn. It is a copy, since a draw function within the clip may destroy it. */
typedef struct clipping {
    weft_scene *scene;
    weft_node clip;
    clip_state state;
    weft_scope scope; /* with the stencil as it was found */
} clipping;

static bool step_everywhere(const clipping *c, uint8_t level, int8_t step)
{
    weft_renderer *renderer = weft_scene_renderer(c->scene);
    weft_scope scope = c->scope;
    scope.stencil = (weft_stencil){true, level, step, 0};
    weft_scope_set_view(&scope, WEFT_IDENTITY);
    return weft_renderer_fill_group(renderer, &scope, (weft_clear_op){0},
                                    weft_renderer_material(renderer, (weft_material){0}),
                                    weft_rect_of_size(weft_scope_size(renderer, &scope)));
}

/* Leaves the pixels where the children show one level above those around. */
static bool draw_stencil(const clipping *c)
{
    weft_scene *scene = c->scene;
    uint32_t clip = weft_node_index(c->clip), mask = weft_render_group_mask(scene, clip);
    weft_scope scope = c->scope;
    weft_clear_op clear = {.stencil = !scope.stencil.used, .level = c->state.invert};
    if (c->state.invert && scope.stencil.used && !step_everywhere(c, scope.stencil.level, 1))
        return false;
    scope.stencil = (weft_stencil){true, (uint8_t)(scope.stencil.level + c->state.invert),
                                   c->state.invert ? -1 : 1, c->state.cutoff};
    if (!mask || !weft_node_is_drawn(scene, mask))
        return weft_renderer_fill_group(
            weft_scene_renderer(scene), &scope, clear,
            weft_renderer_material(weft_scene_renderer(scene), (weft_material){0}),
            mask ? (weft_rect){0} : weft_extent_of(scene, clip));
    weft_scope_set_view(&scope, weft_affine_multiply(scope.view, weft_node_local(scene, mask)));
    return weft_render_group_draw(scene, mask, &scope, clear);
}

bool weft_clip_draw(weft_scene *scene, uint32_t clip, const weft_geometry_writer *writer)
{
    (void)writer;
    weft_view_context view_context = weft_render_group_view(scene, clip);
    clipping c = {scene, weft_node_handle(scene, clip),
                  *(clip_state *)weft_node_kind_state(scene, clip),
                  weft_render_group_scope(scene, &view_context)};
    weft_affine view = c.scope.view;
    if (stays_within_area(scene, clip)) {
        weft_scope_clip(&c.scope, weft_extent_of(scene, clip));
        if ((view.b == 0 && view.c == 0) || (view.a == 0 && view.d == 0))
            return weft_render_group_draw(scene, clip, &c.scope, (weft_clear_op){0});
    }
    if (c.scope.stencil.step)
        return weft_fail(WEFT_ERROR_STATE, "a mask cannot hold another mask or a turned clip; put "
                                           "that in a layer node within the mask");
    weft_scope within = c.scope;
    within.stencil = (weft_stencil){true, .level = (uint8_t)(c.scope.stencil.level + 1)};
    /* The outermost need not tidy up: the next begins by clearing. */
    return draw_stencil(&c) &&
           (!weft_node_lookup(c.clip) ||
            weft_render_group_draw(scene, clip, &within, (weft_clear_op){0})) &&
           (!c.scope.stencil.used || step_everywhere(&c, within.stencil.level, -1));
}

static void enter(const weft_scene *scene, uint32_t clip, weft_view_context *view_context)
{
    if (stays_within_area(scene, clip))
        view_context->view = f32x4_max(
            view_context->view, weft_box_of_rect(WEFT_IDENTITY, weft_extent_of(scene, clip)));
}

/* By the outlines of its nodes, since their texels are on the GPU. */
static bool mask_covers(const weft_scene *scene, uint32_t clip, uint32_t mask, weft_vec2 point)
{
    for (uint32_t node = mask; node;) {
        bool is_shown = !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN);
        weft_affine inverse;
        if (is_shown && weft_try_invert(weft_node_to_ancestor(scene, node, clip), &inverse) &&
            weft_node_contains(scene, node, weft_affine_apply(inverse, point)))
            return true;
        node = weft_tree_next(scene, node, mask, is_shown);
    }
    return false;
}

static bool shows(const weft_scene *scene, uint32_t clip, weft_vec2 point)
{
    const clip_state *state = weft_node_kind_state(scene, clip);
    uint32_t mask = weft_render_group_mask(scene, clip);
    return state->invert != (mask ? mask_covers(scene, clip, mask, point)
                                  : weft_rect_contains(weft_extent_of(scene, clip), point));
}

static void enter_mask(const weft_scene *scene, uint32_t mask, weft_view_context *view_context)
{
    (void)scene, (void)mask, (void)view_context;
}

static bool shows_nothing(const weft_scene *scene, uint32_t mask, weft_vec2 point)
{
    (void)scene, (void)mask, (void)point;
    return false;
}

const weft_render_group_class weft_clip_render_group = {enter, shows, false};
static const weft_node_class clip_class = {"clip", .draw = weft_clip_draw,
                                           .render_group = &weft_clip_render_group};
static const weft_node_class mask_class = {
    "mask", .render_group = &(const weft_render_group_class){enter_mask, shows_nothing, true}};

uint32_t weft_clip_add(weft_scene *scene, uint32_t parent, const weft_node_class *class,
                       const weft_clip_desc *desc)
{
    weft_node_init init = {class, WEFT_RENDER_GROUP_FLAGS, desc->name, desc->position,
                           .state_size = sizeof(clip_state)};
    uint32_t clip = weft_node_add(scene, parent, &init);
    if (clip) {
        *(clip_state *)weft_node_kind_state(scene, clip) =
            (clip_state){desc->invert, desc->cutoff > 0 ? desc->cutoff : 0.5f};
        weft_node_set_flags(scene, clip, WEFT_NODE_UNBOUNDED, desc->invert);
        weft_node_set_extent(scene, clip, weft_rect_of_size(desc->size));
    }
    return clip;
}

weft_node weft_clip_create(weft_node parent, const weft_clip_desc *desc)
{
    weft_clip_desc whole = desc ? *desc : (weft_clip_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_check_rect(weft_rect_of_size(whole.size), "a clip") ||
        !((whole.cutoff >= 0 && whole.cutoff <= 1) ||
          weft_fail(WEFT_ERROR_ARGUMENT, "a cutoff is an alpha from 0 to 1, not %g",
                    (double)whole.cutoff)))
        return (weft_node){0};
    return weft_node_handle(scene,
                            weft_clip_add(scene, weft_node_index(parent), &clip_class, &whole));
}

bool weft_clip_set_size(weft_node clip, weft_vec2 size)
{
    weft_scene *scene = weft_node_scene_as(clip, &clip_class);
    if (!scene || !weft_check_rect(weft_rect_of_size(size), "a clip"))
        return false;
    weft_node_set_extent(scene, weft_node_index(clip), weft_rect_of_size(size));
    return true;
}

weft_node weft_clip_mask(weft_node clip)
{
    weft_scene *scene = weft_node_scene_as(clip, &clip_class);
    uint32_t index = weft_node_index(clip);
    if (!scene)
        return (weft_node){0};
    if (!weft_render_group_mask(scene, index)) {
        uint32_t mask = weft_node_add(scene, index, &(weft_node_init){&mask_class, .name = NULL});
        weft_render_group_set_mask(scene, index, mask);
        weft_node_set_flags(scene, index, WEFT_NODE_UNBOUNDED, true);
        weft_node_invalidate(scene, index);
    }
    return weft_node_handle(scene, weft_render_group_mask(scene, index));
}
