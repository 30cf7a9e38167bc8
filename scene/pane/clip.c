/* Clips. An upright rectangle is a scissor. Anything else raises the stencil a level where the
 * children may show, and lowers it again after them. */
#include "panes.h"

#include "pick.h"
#include "visit/emit.h"

typedef struct clip_state {
    bool invert;
    float cutoff;
} clip_state;

static weft_rect area_of(const weft_scene *scene, uint32_t clip)
{
    const weft_node_pose *pose = &scene->poses[clip];
    return (weft_rect){pose->origin.x, pose->origin.y, pose->size.x, pose->size.y};
}

static bool stays_within_area(const weft_scene *scene, uint32_t clip)
{
    return !((const clip_state *)weft_node_kind_state(scene, clip))->invert &&
           !weft_mask_of(scene, clip);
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
    weft_renderer *renderer = c->scene->renderer;
    weft_scope scope = c->scope;
    scope.stencil = (weft_stencil){true, level, step, 0};
    weft_scope_set_view(&scope, WEFT_IDENTITY);
    return weft_pane_fill_in(renderer, &scope, (weft_clearing){0},
                             weft_renderer_material(renderer, (weft_material){0}),
                             weft_rect_of_size(weft_scope_size(renderer, &scope)));
}

/* Leaves the pixels where the children show one level above those around. */
static bool draw_stencil(const clipping *c)
{
    weft_scene *scene = c->scene;
    uint32_t clip = weft_node_index(c->clip), mask = weft_mask_of(scene, clip);
    weft_scope scope = c->scope;
    weft_clearing clear = {.stencil = !scope.stencil.used, .level = c->state.invert};
    if (c->state.invert && scope.stencil.used && !step_everywhere(c, scope.stencil.level, 1))
        return false;
    scope.stencil = (weft_stencil){true, (uint8_t)(scope.stencil.level + c->state.invert),
                                   c->state.invert ? -1 : 1, c->state.cutoff};
    if (!mask || weft_is_left_out(scene, mask))
        return weft_pane_fill_in(scene->renderer, &scope, clear,
                                 weft_renderer_material(scene->renderer, (weft_material){0}),
                                 mask ? (weft_rect){0} : area_of(scene, clip));
    weft_scope_set_view(&scope, weft_affine_multiply(scope.view, weft_node_local(scene, mask)));
    return weft_visit_pane(scene, mask, &scope, clear);
}

bool weft_clip_draw(weft_scene *scene, uint32_t clip)
{
    weft_sight sight = weft_visit_sight(scene, clip);
    clipping c = {scene, weft_node_handle(scene, clip),
                  *(clip_state *)weft_node_kind_state(scene, clip), weft_pane_scope(scene, &sight)};
    weft_affine view = c.scope.view;
    if (stays_within_area(scene, clip)) {
        weft_scope_clip(&c.scope, area_of(scene, clip));
        if ((view.b == 0 && view.c == 0) || (view.a == 0 && view.d == 0))
            return weft_visit_pane(scene, clip, &c.scope, (weft_clearing){0});
    }
    if (c.scope.stencil.step)
        return weft_fail(WEFT_ERROR_STATE, "a mask cannot hold another mask or a turned clip; put "
                                           "that in a layer node within the mask");
    weft_scope within = c.scope;
    within.stencil = (weft_stencil){true, .level = (uint8_t)(c.scope.stencil.level + 1)};
    /* The outermost need not tidy up: the next begins by clearing. */
    return draw_stencil(&c) &&
           (!weft_node_lookup(c.clip) ||
            weft_visit_pane(scene, clip, &within, (weft_clearing){0})) &&
           (!c.scope.stencil.used || step_everywhere(&c, within.stencil.level, -1));
}

static void enter(const weft_scene *scene, uint32_t clip, weft_sight *sight)
{
    if (stays_within_area(scene, clip))
        sight->view = f32x4_max(sight->view, weft_box_of_rect(WEFT_IDENTITY, area_of(scene, clip)));
}

/* By the outlines of its nodes, since their texels are on the GPU. */
static bool mask_covers(const weft_scene *scene, uint32_t clip, uint32_t mask, weft_vec2 point)
{
    for (uint32_t node = mask; node;) {
        bool is_shown = !weft_node_is(scene, node, WEFT_NODE_HIDDEN);
        weft_affine inverse;
        if (is_shown && weft_try_invert(weft_node_within(scene, node, clip), &inverse) &&
            weft_node_contains(scene, node, weft_affine_apply(inverse, point)))
            return true;
        node = weft_tree_next(scene, node, mask, is_shown);
    }
    return false;
}

static bool shows(const weft_scene *scene, uint32_t clip, weft_vec2 point)
{
    const clip_state *state = weft_node_kind_state(scene, clip);
    uint32_t mask = weft_mask_of(scene, clip);
    return state->invert != (mask ? mask_covers(scene, clip, mask, point)
                                  : weft_rect_holds(area_of(scene, clip), point));
}

static void enter_mask(const weft_scene *scene, uint32_t mask, weft_sight *sight)
{
    (void)scene, (void)mask, (void)sight;
}

static bool shows_nothing(const weft_scene *scene, uint32_t mask, weft_vec2 point)
{
    (void)scene, (void)mask, (void)point;
    return false;
}

const weft_pane_class weft_clip_pane = {enter, shows, false};
static const weft_node_class clip_class = {"clip", .draw = weft_clip_draw, .pane = &weft_clip_pane};
static const weft_node_class mask_class = {
    "mask", .pane = &(const weft_pane_class){enter_mask, shows_nothing, true}};

uint32_t weft_clip_add(weft_scene *scene, uint32_t parent, const weft_node_class *class,
                       const weft_clip_desc *desc)
{
    weft_node_birth birth = {class, WEFT_PANE_FLAGS, desc->name, desc->position,
                             .state_size = sizeof(clip_state)};
    uint32_t clip = weft_node_add(scene, parent, &birth);
    if (clip) {
        *(clip_state *)weft_node_kind_state(scene, clip) =
            (clip_state){desc->invert, desc->cutoff > 0 ? desc->cutoff : 0.5f};
        weft_node_flag(scene, clip, WEFT_NODE_UNBOUNDED, desc->invert);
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
    if (!weft_mask_of(scene, index)) {
        uint32_t mask = weft_node_add(scene, index, &(weft_node_birth){&mask_class, .name = NULL});
        weft_list_within(scene, index)->mask = weft_node_handle(scene, mask);
        weft_node_flag(scene, index, WEFT_NODE_UNBOUNDED, true);
        weft_node_touch(scene, index);
    }
    return weft_list_within(scene, index)->mask;
}
