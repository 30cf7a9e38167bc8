/* A transition draws a copy of the last frame over the new scene, and fades or slides it away. The
 * old scene need not be kept, so this costs one quad whatever was in it. */
#include "transition.h"

#include "scene/render/grid_mesh.h"

typedef struct transition {
    weft_stage_desc desc;
    float age;
    uint32_t material; /* of the copy; 0 while there is no transition */
} transition;

static void end(weft_scene *scene, void *state)
{
    transition *t = state;
    if (t->material)
        weft_material_release(&scene->renderer->materials, t->material);
    t->material = 0;
    scene->render->slide = (weft_vec2){0};
}

static float eased_progress(const transition *t)
{
    float share = t->age / t->desc.seconds;
    return share * share * (3 - 2 * share);
}

/* The direction of a slide, with the length of the screen. */
static weft_vec2 slide_direction(const weft_scene *scene, weft_transition kind)
{
    weft_rect pixels = weft_screen_layout(scene).pixels;
    return (weft_vec2){kind == WEFT_TRANSITION_SLIDE_LEFT    ? -pixels.width
                       : kind == WEFT_TRANSITION_SLIDE_RIGHT ? pixels.width
                                                             : 0,
                       kind == WEFT_TRANSITION_SLIDE_UP     ? -pixels.height
                       : kind == WEFT_TRANSITION_SLIDE_DOWN ? pixels.height
                                                            : 0};
}

static void advance(weft_scene *scene, void *state, float seconds)
{
    transition *t = state;
    t->age += seconds;
    if (!t->material || t->age >= t->desc.seconds) {
        end(scene, t);
        return;
    }
    weft_vec2 way = slide_direction(scene, t->desc.transition);
    float left = 1 - eased_progress(t);
    scene->render->slide = (weft_vec2){roundf(-way.x * left), roundf(-way.y * left)};
}

static bool draw_fade(weft_renderer *renderer, const transition *t, weft_rect screen)
{
    float progress = eased_progress(t);
    if (!t->desc.color.a) {
        renderer->encoder->writer.tint.a = 1 - progress;
        return weft_writer_rect(&renderer->encoder->writer, t->material, screen);
    }
    if (progress < 0.5f && !weft_writer_rect(&renderer->encoder->writer, t->material, screen))
        return false;
    renderer->encoder->writer.tint =
        weft_tint_multiply(WEFT_NO_TINT, t->desc.color, 1 - fabsf(2 * progress - 1));
    return weft_writer_rect(&renderer->encoder->writer,
                            weft_renderer_material(renderer, (weft_material){0}), screen);
}

static bool draw_copy(weft_scene *scene, const transition *t)
{
    weft_renderer *renderer = scene->renderer;
    weft_rect screen = weft_rect_of_size(weft_scope_size(renderer, &renderer->encoder->scope));
    if (t->desc.transition == WEFT_TRANSITION_FADE)
        return draw_fade(renderer, t, screen);
    if (t->desc.transition == WEFT_TRANSITION_GRID) {
        int rows = (int)weft_clamp(roundf(20 * screen.height / screen.width), 1, 64);
        weft_grid_desc grid = {
            .columns = 20, .rows = rows, .effect = WEFT_GRID_BREAK_UP, .amount = 1};
        return weft_grid_mesh_draw(scene, grid, t->age / t->desc.seconds, t->material, screen);
    }
    weft_vec2 way = slide_direction(scene, t->desc.transition);
    screen.x = scene->render->slide.x + way.x;
    screen.y = scene->render->slide.y + way.y;
    return weft_writer_rect(&renderer->encoder->writer, t->material, screen);
}

static bool draw(weft_scene *scene, void *state)
{
    const transition *t = state;
    weft_scope scope = {0};
    if (!t->material)
        return true;
    weft_scope_set_view(&scope, WEFT_IDENTITY);
    weft_rect pixels = weft_screen_layout(scene).pixels;
    weft_vec2 way = slide_direction(scene, t->desc.transition);
    weft_scope_clip(&scope, pixels);
    /* The copy's letterbox bars do not slide with it. */
    if (way.x != 0 || way.y != 0)
        weft_scope_clip(&scope, (weft_rect){pixels.x + scene->render->slide.x + way.x,
                                            pixels.y + scene->render->slide.y + way.y, pixels.width,
                                            pixels.height});
    if (!weft_renderer_add_sort_barrier(scene->renderer) ||
        !weft_renderer_open_group(scene->renderer, &scope,
                                  (weft_clear_op){way.x != 0 || way.y != 0, .level = 0}, 0))
        return false;
    bool ok = draw_copy(scene, t);
    return weft_renderer_close_group(scene->renderer) &&
           weft_renderer_add_sort_barrier(scene->renderer) && ok;
}

static const weft_feature transition_feature = {
    WEFT_FEATURE_TRANSITION, .state_size = sizeof(transition), .before_update = advance,
    .after_visit = draw, .release = end};

bool weft_check_transition(const weft_stage_desc *desc)
{
    if ((unsigned)desc->transition > WEFT_TRANSITION_GRID)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_TRANSITION_ value",
                         (int)desc->transition);
    return (desc->seconds >= 0 && isfinite(desc->seconds)) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a transition's seconds must be finite and not negative");
}

bool weft_transition_begin(weft_scene *scene, const weft_stage_desc *desc)
{
    weft_renderer *renderer = scene->renderer;
    transition *t = weft_feature_need(scene, &transition_feature);
    if (!t)
        return false;
    end(scene, t);
    /* While a custom command runs, the last frame is already painted over. */
    if (!desc->transition || renderer->stage == WEFT_STAGE_DRAWING)
        return true;
    uint32_t copy = weft_texture_acquire(
        renderer, &(weft_texture_desc){.width = scene->core->width, .height = scene->core->height});
    if (!copy)
        return false;
    weft_texture_label(renderer, copy, "the frame before a transition", NULL);
    weft_texture_mark_render_target(renderer, copy);
    *t = (transition){*desc, .age = 0};
    t->desc.seconds = desc->seconds > 0 ? desc->seconds : 0.5f;
    bool ok = !weft_device_copy_frame(renderer->device, &weft_texture_at(renderer, copy)->gpu) ||
              weft_material_hold(renderer, &t->material, (weft_material_key){.texture = copy});
    weft_texture_release(renderer, copy);
    advance(scene, t, 0);
    return ok;
}

bool weft_stage_is_in_transition(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    const transition *t = scene ? weft_feature_state(scene, &transition_feature) : NULL;
    return t && t->material;
}
