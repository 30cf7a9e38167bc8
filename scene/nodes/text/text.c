/* Text as a feature of the scene. Before a frame it updates the labels' views. It also rebuilds the
 * atlas and every label if the screen's density has changed, or if the atlas may be mostly glyphs
 * that are no longer used. */
#include "text.h"

enum {
    SMALL_ATLAS = 1 << 22, /* texels that are not worth reclaiming */
    /* Texels that magnified and flattened labels may add to the atlas, and the size at which they
     * stop in any case, which leaves room below its limit for plain quads. */
    VIEW_BUDGET = 1 << 24,
    MAX_BUDGET = 3 << 24,
    MIN_EM_PIXELS = 32 /* the least to which magnified glyphs are limited to meet that budget */
};

static void set_budget(weft_text_state *state, size_t texels_in_use)
{
    size_t budget = texels_in_use + VIEW_BUDGET;
    state->raster.budget = budget < MAX_BUDGET ? budget : MAX_BUDGET;
    state->raster.is_over_budget = false;
}

weft_text_state *weft_text_state_of(weft_scene *scene)
{
    weft_text_state *state = scene ? weft_feature_need(scene, &weft_text_feature) : NULL;
    if (!state || state->built_in)
        return state;
    state->scene = scene;
    state->fonts = weft_scene_pool(scene, "font", sizeof(weft_font_entry));
    state->raster.atlas.renderer = weft_scene_renderer(scene);
    state->raster.max_em_pixels = WEFT_MAX_EM_PIXELS;
    set_budget(state, 0);
    state->density = weft_scene_density(scene);
    state->built_in = weft_stroke_face_create(WEFT_REGULAR_WEIGHT);
    weft_layout_init();
    return state->built_in ? state : NULL;
}

static float area_of_labels(const weft_text_state *state)
{
    float area = 0;
    for (uint32_t i = 0; i < state->labels.count; i++) {
        const weft_label *label = weft_node_kind_state(state->scene, state->labels.items[i].node);
        area += label->size.x * label->size.y;
    }
    return area;
}

/* A label that cannot be built stays blank. Once memory has run out, so do the rest. */
static bool rebuild_labels(weft_scene *scene, weft_text_state *state)
{
    bool ok = true, are_all_built = true;
    weft_atlas_clear(&state->raster.atlas);
    for (uint32_t i = 0; i < state->labels.count; i++) {
        weft_label_entry *entry = &state->labels.items[i];
        weft_label *label = weft_node_kind_state(scene, entry->node);
        entry->inputs = (weft_raster_inputs){0};
        state->inputs_digest = 0;
        weft_label_clear_views(label);
        weft_glyph_quads_clear(&label->geometry, weft_scene_renderer(scene));
        weft_node_invalidate(scene, entry->node);
        if (!ok)
            continue;
        weft_node_attempt attempt = weft_node_attempt_begin(scene, entry->node);
        bool is_built = weft_label_rebuild(label, weft_label_content_of(label));
        ok = weft_node_attempt_end(scene, attempt, is_built);
        are_all_built &= is_built;
    }
    state->overfull_area = are_all_built ? 0 : area_of_labels(state);
    set_budget(state, weft_atlas_size(&state->raster.atlas));
    return ok && weft_labels_update_views(state) && weft_long_labels_update(state);
}

/* If the labels do not fit the budget, all are magnified less. */
bool weft_text_rebuild_all(weft_scene *scene, weft_text_state *state)
{
    weft_text_raster *raster = &state->raster;
    state->density = weft_scene_density(scene);
    state->crowd_size = 0;
    raster->max_em_pixels = WEFT_MAX_EM_PIXELS;
    bool ok = rebuild_labels(scene, state);
    while (ok && raster->is_over_budget && raster->max_em_pixels > MIN_EM_PIXELS) {
        raster->max_em_pixels /= 2;
        state->crowd_size = state->labels.count;
        ok = rebuild_labels(scene, state);
    }
    state->texels_in_use = weft_atlas_size(&raster->atlas);
    state->has_blank_labels = !ok;
    set_budget(state, state->texels_in_use * 3 / 2);
    return ok;
}

/* Labels that were left out get another try once there is much less text to share the atlas with.
 */
static bool needs_rebuild(const weft_scene *scene, const weft_text_state *state)
{
    return state->density != weft_scene_density(scene) || state->has_blank_labels ||
           weft_atlas_size(&state->raster.atlas) > SMALL_ATLAS + state->texels_in_use * 3 / 2 ||
           2 * state->labels.count < state->crowd_size ||
           (state->overfull_area > 0 && area_of_labels(state) < state->overfull_area * 3 / 4);
}

static bool before_visit(weft_scene *scene, void *context)
{
    weft_text_state *state = context;
    if (!needs_rebuild(scene, state) &&
        !(weft_labels_update_views(state) && weft_long_labels_update(state)))
        return false;
    return !needs_rebuild(scene, state) || weft_text_rebuild_all(scene, state);
}

static void after_update(weft_scene *scene, void *context, float seconds)
{
    (void)scene;
    ((weft_text_state *)context)->time += (double)seconds;
}

static void release(weft_scene *scene, void *context)
{
    (void)scene;
    weft_text_state *state = context;
    weft_fonts_free(state);
    weft_atlas_clear(&state->raster.atlas);
    weft_flattener_free(&state->raster.flattener);
    weft_array_free(&state->labels);
    weft_array_free(&state->long_labels);
    weft_layout_free(&state->layout);
    weft_glyph_quads_free(&state->geometry);
    weft_array_free(&state->bytes);
    weft_array_free(&state->colors);
}

const weft_feature weft_text_feature = {
    WEFT_FEATURE_TEXT,
    .state_size = sizeof(weft_text_state),
    .after_update = after_update,
    .before_visit = before_visit,
    .release = release,
};
