/* Text as a feature of the scene. Before a frame it rebuilds the atlas and every label if the
 * screen's density has changed, or if the atlas may be mostly glyphs that are no longer used. */
#include "text.h"

enum {
    SMALL_ATLAS = 1 << 22 /* texels that are not worth reclaiming */
};

weft_text_state *weft_text_state_of(weft_scene *scene)
{
    weft_text_state *state = scene ? weft_feature_need(scene, &weft_text_feature) : NULL;
    if (!state || state->built_in)
        return state;
    state->scene = scene;
    state->fonts = weft_scene_pool(scene, "font", sizeof(weft_font_entry));
    state->atlas.renderer = weft_scene_renderer(scene);
    state->density = weft_scene_density(scene);
    state->built_in = weft_stroke_face_create(WEFT_REGULAR_WEIGHT);
    weft_layout_init();
    return state->built_in ? state : NULL;
}

/* After a failure the rest of the labels are blank, and the next frame tries again. */
static bool rebuild_all(weft_scene *scene, weft_text_state *state)
{
    bool ok = true;
    weft_atlas_clear(&state->atlas);
    state->density = weft_scene_density(scene);
    for (uint32_t node = 0; (node = weft_next_of_class(scene, &weft_label_class, node));) {
        weft_label *label = weft_node_kind_state(scene, node);
        weft_label_drop_runs(label);
        weft_node_invalidate(scene, node);
        ok = ok && weft_label_rebuild(label, weft_label_content_of(label));
    }
    state->texels_in_use = state->atlas.texels;
    state->has_blank_labels = !ok;
    return ok;
}

static bool before_visit(weft_scene *scene, void *context)
{
    weft_text_state *state = context;
    bool is_wasteful = state->atlas.texels > SMALL_ATLAS + state->texels_in_use * 3 / 2;
    return (state->density == weft_scene_density(scene) && !is_wasteful &&
            !state->has_blank_labels) ||
           rebuild_all(scene, state);
}

static void release(weft_scene *scene, void *context)
{
    (void)scene;
    weft_text_state *state = context;
    weft_fonts_free(state);
    weft_atlas_clear(&state->atlas);
    weft_layout_free(&state->layout);
    weft_array_free(&state->geometry.quads);
    weft_array_free(&state->geometry.runs);
    weft_array_free(&state->bytes);
    weft_array_free(&state->colors);
}

const weft_feature weft_text_feature = {
    WEFT_FEATURE_TEXT,
    .state_size = sizeof(weft_text_state),
    .before_visit = before_visit,
    .release = release,
};
