/* Keeps each label's quads right for the way in which the cameras see it.
 *
 * A label at rest is rasterised at exactly the scale at which it is drawn. While that scale keeps
 * changing, it makes do with a raster that is up to twice too fine, and steps between powers of
 * two, whose glyphs the atlas still has from the last time. All of this is decided before the visit
 * for every label, in view or not, so the atlas is the same at every batching level. */
#include "text.h"

#define REST_SECONDS 0.25    /* without a change, after which a scale is taken to be final */
#define MAX_STRETCH 1.1f     /* by which a raster may be magnified while its scale changes */
#define MAX_WHOLE_ZOOM 8.0f  /* up to here, a whole factor is exact even in an animation */
#define MIN_ZOOM (1 / 16.0f) /* beyond these two, rasters stay as they are */
#define MAX_ZOOM 1024.0f

static weft_label_view *view_at(weft_label *label, uint32_t index)
{
    return index ? &label->other_views.items[index - 1] : &label->view;
}

weft_label_view *weft_label_drawing_view(weft_label *label)
{
    for (uint32_t i = 0; i < label->other_views.count; i++) {
        if (label->other_views.items[i].cameras >> weft_drawing_camera_index(label->state->scene) &
            1)
            return &label->other_views.items[i];
    }
    return &label->view;
}

static void clear_view(const weft_label *label, weft_label_view *view)
{
    weft_glyph_quads_clear(&view->geometry, weft_scene_renderer(label->state->scene));
    view->built = (weft_raster_desc){0};
    view->has_geometry = false;
}

void weft_label_clear_views(weft_label *label)
{
    for (uint32_t i = 0; i <= label->other_views.count; i++)
        clear_view(label, view_at(label, i));
}

static void free_view(const weft_label *label, weft_label_view *view)
{
    clear_view(label, view);
    weft_glyph_quads_free(&view->geometry);
}

void weft_label_free_views(weft_label *label)
{
    for (uint32_t i = 0; i <= label->other_views.count; i++)
        free_view(label, view_at(label, i));
    weft_array_free(&label->other_views);
}

/* Building */

static weft_raster_desc raster_for(const weft_label *label, const weft_label_view *view)
{
    const weft_text_state *state = label->state;
    const weft_glyph_quads *base = &label->geometry;
    weft_color color = state->labels.items[label->list_index].inputs.color;
    weft_raster_desc raster = {view->density, .scale = view->density};
    weft_filter filter = WEFT_FILTER_DEFAULT;
    if (base->has_page_glyphs && base->has_atlas_glyphs)
        filter = (weft_filter)weft_material_key_of(state->scene, label->node).filter;
    /* Pixel art keeps its texels under a zoom, and so does its outline. */
    bool is_pixel_art = (filter ? filter : base->filter) == WEFT_FILTER_NEAREST;
    if (base->has_atlas_glyphs && label->style.resolution == 0 && !is_pixel_art)
        raster.scale = view->raster_scale;
    if (base->has_effects && (base->has_translucent_parts || !color.a)) {
        raster.flat_color = (weft_color){color.r, color.g, color.b, 255};
        raster.filter = filter;
    } else {
        raster.flattens_shadow = base->has_uneven_shadow;
    }
    return raster;
}

static bool build_geometry(weft_label *label, weft_label_view *view, weft_raster_desc raster)
{
    weft_text_state *state = label->state;
    const weft_text_attributes *colors = weft_label_content_of(label).colors;
    if (!(label->paragraphs.count ? weft_long_label_lay_out_window(label, &colors)
                                  : weft_label_layout(label) != NULL) ||
        !weft_glyph_quads_build(&state->geometry, &state->layout, colors, &state->raster, raster))
        return false;
    if (!state->geometry.is_abandoned && !weft_glyph_quads_copy(&view->geometry, &state->geometry))
        return false;
    view->has_geometry = !state->geometry.is_abandoned;
    return true;
}

static bool build_view(weft_label *label, weft_label_view *view, weft_raster_desc raster)
{
    weft_text_state *state = label->state;
    clear_view(label, view);
    if (raster.density != state->density || raster.scale != raster.density || raster.flat_color.a ||
        raster.flattens_shadow) {
        weft_node_attempt attempt = weft_node_attempt_begin(state->scene, label->node);
        if (!weft_node_attempt_end(state->scene, attempt, build_geometry(label, view, raster)))
            return false;
    }
    view->built = raster;
    return true;
}

/* The extent always holds the plain quads, so that a zoom does not change what can be picked.
 * Retained geometry serves every camera, so a label that they see differently is streamed. */
static void notify_of_change(weft_label *label)
{
    weft_box bounds = label->geometry.bounds;
    bool depends_on_view = label->geometry.grid > 0;
    for (uint32_t i = 0; i <= label->other_views.count; i++) {
        const weft_label_view *view = view_at(label, i);
        bounds = view->has_geometry ? weft_box_union(bounds, view->geometry.bounds) : bounds;
        depends_on_view |= view->has_geometry;
    }
    weft_node_set_flags(label->state->scene, label->node, WEFT_NODE_VOLATILE,
                        depends_on_view && label->other_views.count);
    weft_node_set_extent(label->state->scene, label->node, weft_box_rect(bounds));
}

bool weft_label_build_views(weft_label *label, bool has_changed)
{
    weft_label_entry *entry = &label->state->labels.items[label->list_index];
    bool ok = true;
    for (uint32_t i = 0; ok && entry->inputs.scale > 0 && i <= label->other_views.count; i++) {
        weft_label_view *view = view_at(label, i);
        weft_raster_desc raster = raster_for(label, view);
        if (!weft_same_bytes(&raster, &view->built, sizeof raster)) {
            ok = build_view(label, view, raster);
            has_changed = true;
        }
    }
    if (has_changed)
        notify_of_change(label);
    entry->needs_update |= !ok;
    if (!ok)
        label->state->inputs_digest = 0;
    return ok;
}

/* Choosing a scale */

static float limit_scale(float scale, float density)
{
    float zoom = weft_clamp(scale / density, MIN_ZOOM, MAX_ZOOM);
    return weft_scales_agree(zoom, roundf(zoom)) ? density * roundf(zoom)
           : zoom == scale / density             ? scale
                                                 : density * zoom;
}

static void choose_exact_scale(weft_label_view *view, const weft_camera_scale *seen)
{
    bool is_limited = !weft_scales_agree(view->scale, seen->scale * view->node_scale);
    if (!weft_scales_agree(view->raster_scale, view->scale) || view->scale == view->density)
        view->raster_scale = view->scale;
    view->is_aligned = !is_limited;
}

static void choose_passing_scale(weft_label_view *view)
{
    if (view->scale <= view->raster_scale * MAX_STRETCH && view->scale >= view->raster_scale / 2)
        return;
    int exponent;
    (void)frexpf(view->scale / view->density / MAX_STRETCH, &exponent);
    view->raster_scale = ldexpf(view->density, exponent);
    view->is_aligned = false;
}

/* A scale that jumps after a rest is most likely set and not animated, so it is exact at once. */
static bool is_final(const weft_label_view *view, float scale)
{
    float zoom = scale / view->density;
    return (zoom <= MAX_WHOLE_ZOOM && weft_scales_agree(zoom, roundf(zoom))) ||
           (!view->is_settling &&
            (scale > view->scale * MAX_STRETCH || view->scale > scale * MAX_STRETCH));
}

static void follow_scale(weft_label_view *view, const weft_camera_scale *seen, float node_scale,
                         double time)
{
    float scale = limit_scale(seen->scale * node_scale, seen->density);
    bool is_new = view->density != seen->density, is_exact = is_new;
    bool has_changed = !weft_scales_agree(scale, view->scale);
    view->cameras = seen->cameras;
    view->density = seen->density;
    if (is_new || has_changed || !weft_scales_agree(node_scale, view->node_scale)) {
        is_exact |= has_changed && is_final(view, scale);
        view->scale = scale;
        view->node_scale = node_scale;
        view->is_settling = !is_new;
        view->rest_time = time + REST_SECONDS;
    } else if (view->is_settling && time >= view->rest_time) {
        view->is_settling = false;
        is_exact = true;
    }
    if (is_exact)
        choose_exact_scale(view, seen);
    else
        choose_passing_scale(view);
}

static bool set_view_count(weft_label *label, uint32_t count)
{
    if (!weft_array_reserve(&label->other_views, count - 1))
        return false;
    while (label->other_views.count >= count)
        free_view(label, &label->other_views.items[--label->other_views.count]);
    while (label->other_views.count + 1 < count)
        label->other_views.items[label->other_views.count++] = (weft_label_view){0};
    return true;
}

static bool update_label(weft_text_state *state, weft_label_entry *entry, weft_raster_inputs inputs,
                         const weft_camera_scales *scales)
{
    weft_label *label = weft_node_kind_state(state->scene, entry->node);
    bool is_shown = inputs.scale > 0;
    bool has_changed = is_shown && scales->count != label->other_views.count + 1;
    if (has_changed && !set_view_count(label, scales->count))
        return false;
    entry->inputs = inputs;
    entry->needs_update = false;
    for (uint32_t i = 0; is_shown && i < scales->count; i++) {
        weft_label_view *view = view_at(label, i);
        bool was_aligned = view->is_aligned;
        uint32_t cameras = view->cameras;
        follow_scale(view, &scales->items[i], inputs.scale, state->time);
        has_changed |= was_aligned != view->is_aligned && label->geometry.grid > 0;
        has_changed |= cameras != view->cameras && scales->count > 1;
        entry->needs_update |= view->is_settling;
    }
    return weft_label_build_views(label, has_changed);
}

bool weft_labels_update_views(weft_text_state *state)
{
    uint64_t digest = weft_raster_inputs_digest(state->scene, state->labels.count);
    if (digest && digest == state->inputs_digest)
        return true;
    state->inputs_digest = 0;
    weft_magnification_cache cache = {0};
    for (uint32_t i = 0; i < state->labels.count; i++) {
        weft_label_entry *entry = &state->labels.items[i];
        weft_raster_inputs inputs = weft_raster_inputs_of(state->scene, entry->node, &cache);
        if ((entry->needs_update || !weft_same_bytes(&inputs, &entry->inputs, sizeof inputs)) &&
            !update_label(state, entry, inputs, &cache.scales))
            return false;
        digest = entry->needs_update ? 0 : digest;
    }
    state->inputs_digest = digest;
    return true;
}
