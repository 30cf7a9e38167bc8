/* The overlay that shows the frame time and the counts of draws, vertices and indices. */
#include "stats_overlay.h"

#include "debug_font.h"

#include <stdio.h>

enum {
    PADDING = 3,
    SCALE = 2
};

static const double refresh_seconds = 0.25; /* any faster could not be read */

typedef struct stats_overlay {
    bool shown;
    uint32_t buffer;
    uint64_t frames, frames_at_refresh;
    double last_refresh;
} stats_overlay;

static bool add_rect(weft_quad_buffer_entry *buffer, weft_rect rect, weft_color color)
{
    const weft_geometry_writer writer = weft_writer_make(NULL, NULL);
    weft_quad quad = weft_quad_of_rect(rect, color);
    weft_packed_quad packed = weft_writer_pack_quad(&writer, &quad);
    return weft_quad_buffer_append(buffer, &packed);
}

static bool add_stroke(weft_rect stroke, void *buffer)
{
    stroke.x += PADDING;
    stroke.y += PADDING;
    return add_rect(buffer, stroke, WEFT_WHITE);
}

static bool write_text(weft_quad_buffer_entry *buffer, const char *text)
{
    weft_vec2 size = weft_debug_font_measure(text);
    buffer->count = 0;
    return add_rect(buffer, (weft_rect){0, 0, size.x + 2 * PADDING, size.y + 2},
                    (weft_color){0, 0, 0, 200}) &&
           weft_debug_font_strokes(text, add_stroke, buffer);
}

static bool refresh(weft_scene *scene, stats_overlay *overlay)
{
    double now = weft_clock();
    /* The first two frames both refresh, since the first has no figures to show yet. */
    if (++overlay->frames == 1)
        overlay->last_refresh = now;
    if (overlay->frames > 2 && now - overlay->last_refresh < refresh_seconds)
        return true;
    double frame_seconds =
        (now - overlay->last_refresh) / (double)(overlay->frames - overlay->frames_at_refresh);
    overlay->last_refresh = now;
    overlay->frames_at_refresh = overlay->frames;

    const weft_stats *stats = &scene->renderer->record.stats;
    char text[128];
    (void)snprintf(text, sizeof text, "frame %.1f ms\ndraws %zu\nvertices %zu\nindices %zu",
                   frame_seconds * 1000, stats->draw_calls, stats->vertices, stats->indices);
    weft_quad_buffer_entry *buffer = weft_quad_buffer_at(scene->renderer, overlay->buffer);
    buffer->unrecorded = true;
    return write_text(buffer, text);
}

bool weft_submit_screen_quads(weft_scene *scene, uint32_t buffer, float scale)
{
    weft_renderer *renderer = scene->renderer;
    uint32_t material = weft_renderer_material(renderer, (weft_material){0});
    if (!material || !weft_renderer_add_sort_barrier(renderer))
        return false;
    weft_scope saved = renderer->encoder->scope;
    renderer->encoder->scope.view = WEFT_IDENTITY;
    bool ok = weft_quad_buffer_submit(renderer, buffer, 0, UINT32_MAX, material,
                                      (weft_affine){scale, 0, 0, scale, 0, 0}, 0);
    renderer->encoder->scope = saved;
    return ok;
}

static bool draw(weft_scene *scene, void *state)
{
    stats_overlay *overlay = state;
    if (!overlay->shown)
        return true;
    if (!overlay->buffer)
        overlay->buffer = weft_quad_buffer_add(scene->renderer);
    return overlay->buffer && refresh(scene, overlay) &&
           weft_submit_screen_quads(scene, overlay->buffer, SCALE);
}

static const weft_feature overlay_feature = {WEFT_FEATURE_OVERLAY, sizeof(stats_overlay),
                                             .after_visit = draw};

bool weft_director_set_overlay(weft_engine engine, bool shown)
{
    weft_scene *scene = weft_scene_of(engine);
    stats_overlay *overlay = scene ? weft_feature_need(scene, &overlay_feature) : NULL;
    if (overlay && overlay->shown != shown)
        *overlay = (stats_overlay){shown, .buffer = overlay->buffer};
    return overlay != NULL;
}

bool weft_director_overlay(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    const stats_overlay *overlay = scene ? weft_feature_state(scene, &overlay_feature) : NULL;
    return overlay && overlay->shown;
}
