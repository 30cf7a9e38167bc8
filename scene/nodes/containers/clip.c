/* The clip node. The shader clips to an upright rectangle, which ends no draw. A mask with no
 * cutoff and the children are each drawn in a scratch texture, and composited as their product. Any
 * other shape uses the stencil buffer: it increments the stencil value where the children may show,
 * draws them where the value is that level, and decrements it afterwards. Within a mask that is
 * being written to the stencil buffer, it does that in a scratch texture. */
#include "clip.h"

#include "mask.h"

typedef struct clip_state {
    bool invert;
    float cutoff; /* 0 makes a mask smooth */
} clip_state;

/* Whether the children show only inside the node's extent. */
static bool is_plain_rect(const weft_scene *scene, uint32_t clip)
{
    return !((const clip_state *)weft_node_kind_state(scene, clip))->invert &&
           !weft_render_group_mask(scene, clip);
}

/* A clip that is being drawn. Its state is copied, since a draw function within the clip may
 * destroy it. */
typedef struct clip_pass {
    weft_scene *scene;
    weft_node clip;
    clip_state state;
    weft_scope scope; /* with the stencil test of the enclosing clip, if any */
} clip_pass;

static bool draw_mask(weft_scene *scene, uint32_t mask, weft_scope scope, weft_clear_op clear)
{
    weft_scope_set_view(&scope, weft_affine_multiply(scope.view, weft_node_local(scene, mask)));
    return weft_render_group_draw(scene, mask, &scope, clear);
}

static bool draw_children(const clip_pass *pass, const weft_scope *scope, weft_clear_op clear)
{
    return !weft_node_lookup(pass->clip) ||
           weft_render_group_draw(pass->scene, weft_node_index(pass->clip), scope, clear);
}

/* Adds `step` to every stencil value that equals `level`. */
static bool step_stencil_level(const clip_pass *pass, uint8_t level, int8_t step)
{
    weft_renderer *renderer = weft_scene_renderer(pass->scene);
    weft_scope scope = pass->scope;
    scope.stencil = (weft_stencil){true, level, step, 0};
    weft_scope_set_view(&scope, WEFT_IDENTITY);
    return weft_renderer_fill_group(renderer, &scope, (weft_clear_op){0},
                                    weft_renderer_material(renderer, (weft_material){0}),
                                    weft_rect_of_size(weft_scope_size(renderer, &scope)));
}

/* Leaves the stencil value one level higher where the children show than around them. An inverted
 * clip raises it everywhere, and then lowers it inside the shape. */
static bool draw_stencil(const clip_pass *pass)
{
    weft_scene *scene = pass->scene;
    uint32_t clip = weft_node_index(pass->clip), mask = weft_render_group_mask(scene, clip);
    weft_scope scope = pass->scope;
    weft_clear_op clear = {.stencil = !scope.stencil.used, .level = pass->state.invert};
    if (pass->state.invert && scope.stencil.used &&
        !step_stencil_level(pass, scope.stencil.level, 1))
        return false;
    scope.stencil = (weft_stencil){true, (uint8_t)(scope.stencil.level + pass->state.invert),
                                   pass->state.invert ? -1 : 1, pass->state.cutoff};
    if (!mask || !weft_render_group_is_drawn(scene, mask))
        return weft_renderer_fill_group(
            weft_scene_renderer(scene), &scope, clear,
            weft_renderer_material(weft_scene_renderer(scene), (weft_material){0}),
            mask ? (weft_rect){0} : weft_extent_of(scene, clip));
    return draw_mask(scene, mask, scope, clear);
}

static bool draw_stenciled(const clip_pass *pass)
{
    weft_scope inner = pass->scope;
    inner.stencil = (weft_stencil){true, .level = (uint8_t)(pass->scope.stencil.level + 1)};
    /* The outermost clip need not restore the stencil, since the next one begins by clearing it. */
    return draw_stencil(pass) && draw_children(pass, &inner, (weft_clear_op){0}) &&
           (!pass->scope.stencil.used || step_stencil_level(pass, inner.stencil.level, -1));
}

/* The same view and scissor, in a texture that has no stencil state yet. */
static weft_scope scratch_scope(weft_scope scope, uint32_t texture)
{
    scope.target = texture;
    scope.stencil = (weft_stencil){0};
    return scope;
}

static bool composite_scratch(const clip_pass *pass, const weft_scratch *scratch)
{
    weft_renderer *renderer = weft_scene_renderer(pass->scene);
    weft_scope scope = pass->scope;
    weft_scope_set_view(&scope, WEFT_IDENTITY);
    return weft_renderer_fill_group(renderer, &scope, (weft_clear_op){0}, scratch->material,
                                    weft_rect_of_size(weft_scope_size(renderer, &scope)));
}

static bool draw_stenciled_in_scratch(const clip_pass *pass)
{
    weft_renderer *renderer = weft_scene_renderer(pass->scene);
    uint32_t outer_mask = weft_mask_around(pass->scene, weft_node_index(pass->clip));
    if (!outer_mask) /* a draw function has just moved the clip out of it */
        return true;
    weft_scratch scratch;
    if (!weft_scratch_acquire(pass->scene, outer_mask, WEFT_SCRATCH_WHOLE, &scratch))
        return false;
    clip_pass inner = *pass;
    inner.scope = scratch_scope(pass->scope, scratch.content);
    return weft_renderer_open_group(renderer, &inner.scope, (weft_clear_op){.colors = true}, 0) &&
           weft_renderer_close_group(renderer) && draw_stenciled(&inner) &&
           composite_scratch(pass, &scratch);
}

/* Narrows the scissor to the pixels that the mask can touch. Returns whether any are left. */
static bool clip_to_mask(clip_pass *pass, uint32_t mask)
{
    const weft_renderer *renderer = weft_scene_renderer(pass->scene);
    weft_affine view = pass->scope.view;
    weft_box whole = weft_box_of_rect(WEFT_IDENTITY, weft_scope_pixels(renderer, &pass->scope));
    weft_rect pixels = weft_box_rect(f32x4_max(weft_mask_pixels(pass->scene, mask, view), whole));
    if (pixels.width <= 0 || pixels.height <= 0)
        return false;
    weft_scope_set_view(&pass->scope, WEFT_IDENTITY);
    weft_scope_clip(&pass->scope, pixels);
    weft_scope_set_view(&pass->scope, view);
    return true;
}

static bool draw_smoothly_masked(clip_pass *pass, uint32_t mask)
{
    const weft_clear_op clear = {.colors = true};
    bool invert = pass->state.invert;
    if (!weft_render_group_is_drawn(pass->scene, mask))
        return !invert || draw_children(pass, &pass->scope, (weft_clear_op){0});
    if (!invert && !clip_to_mask(pass, mask))
        return true;
    weft_scratch scratch;
    if (!weft_scratch_acquire(pass->scene, mask,
                              invert ? WEFT_SCRATCH_OUTSIDE_MASK : WEFT_SCRATCH_INSIDE_MASK,
                              &scratch))
        return false;
    weft_scope content = scratch_scope(pass->scope, scratch.content);
    return draw_mask(pass->scene, mask, scratch_scope(pass->scope, scratch.mask), clear) &&
           (!weft_node_lookup(pass->clip) ||
            (draw_children(pass, &content, clear) && composite_scratch(pass, &scratch)));
}

bool weft_clip_draw(weft_scene *scene, uint32_t clip, const weft_geometry_writer *writer)
{
    (void)writer;
    if (weft_render_group_is_clipped_by_shader(scene, clip))
        return weft_render_group_draw_in_place(scene, clip);
    weft_view_context view_context = weft_render_group_view(scene, clip);
    clip_pass pass = {scene, weft_node_handle(scene, clip),
                      *(clip_state *)weft_node_kind_state(scene, clip),
                      weft_render_group_scope(scene, &view_context)};
    weft_affine view = pass.scope.view;
    if (is_plain_rect(scene, clip)) {
        weft_scope_clip(&pass.scope, weft_extent_of(scene, clip));
        if ((view.b == 0 && view.c == 0) || (view.a == 0 && view.d == 0))
            return weft_render_group_draw(scene, clip, &pass.scope, (weft_clear_op){0});
    }
    uint32_t mask = weft_render_group_mask(scene, clip);
    if (mask && pass.state.cutoff == 0)
        return draw_smoothly_masked(&pass, mask);
    return pass.scope.stencil.step ? draw_stenciled_in_scratch(&pass) : draw_stenciled(&pass);
}

static void enter(const weft_scene *scene, uint32_t clip, weft_view_context *view_context)
{
    if (is_plain_rect(scene, clip))
        view_context->view = f32x4_max(
            view_context->view, weft_box_of_rect(WEFT_IDENTITY, weft_extent_of(scene, clip)));
}

static bool shows(const weft_scene *scene, uint32_t clip, weft_vec2 point)
{
    const clip_state *state = weft_node_kind_state(scene, clip);
    uint32_t mask = weft_render_group_mask(scene, clip);
    return state->invert != (mask ? weft_mask_covers(scene, mask, point)
                                  : weft_rect_contains(weft_extent_of(scene, clip), point));
}

const weft_render_group_class weft_clip_render_group = {
    .enter = enter, .shows = shows, .keeps_view = true};
static const weft_node_class clip_class = {"clip", .draw = weft_clip_draw,
                                           .render_group = &weft_clip_render_group};

uint32_t weft_clip_add(weft_scene *scene, uint32_t parent, const weft_node_class *class,
                       const weft_clip_desc *desc)
{
    weft_node_init init = {class, WEFT_RENDER_GROUP_FLAGS, desc->name, desc->position,
                           .state_size = sizeof(clip_state)};
    uint32_t clip = weft_node_add(scene, parent, &init);
    if (clip) {
        *(clip_state *)weft_node_kind_state(scene, clip) = (clip_state){desc->invert, desc->cutoff};
        weft_node_set_flags(scene, clip, WEFT_NODE_UNBOUNDED, desc->invert);
        weft_node_set_clipping(scene, clip, !desc->invert);
        weft_node_set_extent(scene, clip, weft_rect_of_size(desc->size));
    }
    return clip;
}

weft_node weft_clip_create(weft_node parent, const weft_clip_desc *desc)
{
    desc = desc ? desc : &(const weft_clip_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_check_rect(weft_rect_of_size(desc->size), "a clip") ||
        !((desc->cutoff >= 0 && desc->cutoff <= 1) ||
          weft_fail(WEFT_ERROR_ARGUMENT, "a cutoff is an alpha from 0 to 1, not %g",
                    (double)desc->cutoff)))
        return (weft_node){0};
    return weft_node_handle(scene,
                            weft_clip_add(scene, weft_node_index(parent), &clip_class, desc));
}

bool weft_clip_set_size(weft_node clip, weft_vec2 size)
{
    weft_scene *scene = weft_node_scene_as(clip, &clip_class);
    if (!scene || !weft_check_rect(weft_rect_of_size(size), "a clip"))
        return false;
    weft_node_set_extent(scene, weft_node_index(clip), weft_rect_of_size(size));
    return true;
}

weft_vec2 weft_clip_size(weft_node clip)
{
    const weft_scene *scene = weft_node_scene_as(clip, &clip_class);
    if (!scene)
        return (weft_vec2){0};
    weft_rect extent = weft_extent_of(scene, weft_node_index(clip));
    return (weft_vec2){extent.width, extent.height};
}

weft_node weft_clip_mask(weft_node clip)
{
    weft_scene *scene = weft_node_scene_as(clip, &clip_class);
    uint32_t index = weft_node_index(clip);
    if (!scene)
        return (weft_node){0};
    if (!weft_render_group_mask(scene, index)) {
        uint32_t mask = weft_mask_add(scene, index);
        weft_render_group_set_mask(scene, index, mask);
        weft_node_set_flags(scene, index, WEFT_NODE_UNBOUNDED, true);
        weft_node_set_clipping(scene, index, false);
    }
    return weft_node_handle(scene, weft_render_group_mask(scene, index));
}
