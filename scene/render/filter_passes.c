/* Runs a filter chain. Each pass draws one of the render target's textures into another through a
 * shader. */
#include "offscreen.h"

#include "built_in_shader.h"

enum {
    HIGHLIGHTS = 2 /* the texture */
};

static bool set_number(weft_shader shader, const char *name, float value)
{
    return weft_shader_set_uniform(shader, name, &value, 1);
}

static bool set_blur(weft_shader shader, const weft_offscreen_layout *layout, weft_vec2 blur)
{
    float radius = blur.x * layout->resolution.x + blur.y * layout->resolution.y;
    float step = fmaxf(radius / WEFT_MAX_BLUR_TAPS, 1);
    const float stride[] = {blur.x > 0 ? step / layout->texels.x : 0,
                            blur.y > 0 ? step / layout->texels.y : 0};
    return weft_shader_set_uniform(shader, "stride", stride, 2) &&
           set_number(shader, "radius", radius / step);
}

static bool set_grade(weft_renderer *renderer, weft_shader shader,
                      const weft_offscreen_target *target, const weft_filter_pass *pass)
{
    const weft_layer_filter *filter = &pass->filter;
    const weft_vec2 texels = target->layout.texels, padding = target->layout.padding;
    const float grade[] = {exp2f(filter->exposure), 1 + filter->contrast, 1 + filter->saturation,
                           pass->lookup_table ? 1.0f : 0.0f};
    const float vignette[] = {texels.x / (texels.x - 2 * padding.x),
                              texels.y / (texels.y - 2 * padding.y), filter->vignette};
    return set_number(shader, "bloom", filter->bloom) &&
           weft_shader_set_uniform(shader, "grade", grade, 4) &&
           weft_shader_set_uniform(shader, "vignette", vignette, 3) &&
           weft_shader_set_texture_at(renderer, shader, "highlights",
                                      filter->bloom > 0 ? target->textures[HIGHLIGHTS] : 0) &&
           weft_shader_set_texture_at(renderer, shader, "lookup_table", pass->lookup_table);
}

/* Each target has these shaders of its own, so that rendering one does not invalidate another.
 * Returns 0 after a report. */
static uint32_t shader_for_target(weft_renderer *renderer, weft_offscreen_target *target,
                                  uint32_t index, const weft_filter_pass *pass)
{
    uint32_t *shader = &target->passes[index].shader;
    if (*shader && target->passes[index].kind != pass->kind) {
        weft_shader_release(renderer, *shader);
        *shader = 0;
    }
    target->passes[index].kind = pass->kind;
    if (!*shader)
        *shader = weft_built_in_shader(renderer,
                                       pass->kind == WEFT_PASS_GRADE ? "grade.frag" : "blur.frag");
    const weft_shader handle = weft_shader_handle(renderer, *shader);
    const float threshold = pass->kind == WEFT_PASS_BLUR ? 0 : pass->filter.bloom_threshold;
    bool ok = *shader && set_blur(handle, &target->layout, pass->blur) &&
              (pass->kind == WEFT_PASS_GRADE ? set_grade(renderer, handle, target, pass)
                                             : set_number(handle, "threshold", threshold));
    return ok ? *shader : 0;
}

/* A pass writes only as far into the padding as the blurs so far have spread. */
bool weft_filters_run(weft_renderer *renderer, const weft_offscreen *image,
                      weft_offscreen_target *target)
{
    weft_vec2 spread = {0};
    uint32_t current = 0;
    for (uint32_t i = 0; i < image->passes.count; i++) {
        const weft_filter_pass *pass = &image->passes.items[i];
        const uint32_t next = pass->kind == WEFT_PASS_HIGHLIGHTS ? HIGHLIGHTS : !current;
        if (!weft_offscreen_target_need_texture(renderer, target, next))
            return false;
        weft_material_key key = {
            target->textures[current],
            .shader = pass->shader ? pass->shader : shader_for_target(renderer, target, i, pass)};
        weft_scope scope = {.target = target->textures[next]};
        spread = weft_vec2_add(spread, pass->blur);
        if (!key.shader || !weft_material_hold(renderer, &target->passes[i].material, key) ||
            !weft_offscreen_clip_to_content(renderer, &scope, target->layout, spread) ||
            !weft_renderer_fill_group(renderer, &scope, (weft_clear_op){.colors = true},
                                      target->passes[i].material,
                                      weft_rect_of_size(target->layout.texels)))
            return false;
        current = next == HIGHLIGHTS ? current : next;
    }
    target->result = target->textures[current];
    return true;
}
