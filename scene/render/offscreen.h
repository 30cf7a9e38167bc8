/* An image that is drawn offscreen and then filtered: that of a layer node, or a camera's picture.
 * It has a render target for each layout in which it is being shown. The passes of its filter chain
 * ping-pong between a target's first two textures, and a bloom blurs its highlights in the third.
 */
#ifndef SCENE_RENDER_OFFSCREEN_H
#define SCENE_RENDER_OFFSCREEN_H

#include "renderer/queue/dependencies.h"
#include "renderer/queue/groups.h"
#include "scene/graph/node_kind.h"

#include <weft/layer.h>

enum {
    WEFT_MAX_FILTERS = 8,
    WEFT_MAX_FILTER_PASSES = 6 * WEFT_MAX_FILTERS,
    WEFT_MAX_BLUR_TAPS = 96, /* on each side; a wider blur skips texels */
    WEFT_OFFSCREEN_TEXTURES = 3
};

/* One draw of a texture through a shader. A blur takes two passes, and so does a bloom. */
typedef struct weft_filter_pass {
    enum weft_filter_kind {
        /* The uniforms of these depend on the target, which has their shaders. */
        WEFT_PASS_BLUR,
        WEFT_PASS_HIGHLIGHTS, /* blurs them along x, into the third texture */
        WEFT_PASS_GRADE,      /* finishes any bloom, grades the colours and adds a vignette */

        WEFT_PASS_COLOR_MATRIX,
        WEFT_PASS_USER_SHADER
    } kind;
    uint32_t shader;
    weft_vec2 blur;           /* the radius, along one axis only */
    weft_layer_filter filter; /* that it is a part of; only its numbers are valid */
    uint32_t lookup_table;    /* a texture, or 0 */
} weft_filter_pass;

/* How the image's space maps to texels. It has only floats, so it can be compared as bytes. */
typedef struct weft_offscreen_layout {
    weft_vec2 resolution; /* in texels per unit */
    weft_vec2 padding;    /* whole texels on each side of the content, for blurs to spread into */
    weft_vec2 texels;     /* including the padding */
} weft_offscreen_layout;

typedef struct weft_offscreen_target {
    weft_offscreen_layout layout;
    uint32_t textures[WEFT_OFFSCREEN_TEXTURES];
    uint32_t result;   /* the one of them that the chain has left its result in */
    uint32_t material; /* composites that */
    uint32_t shader;   /* of that material, if it has one of its own */
    struct {
        uint32_t material, shader;
        enum weft_filter_kind kind; /* of the shader */
    } passes[WEFT_MAX_FILTER_PASSES];

    /* These decide whether the textures' contents can be reused. */
    uint64_t last_shown_frame; /* by weft_scene_frame_number() */
    bool snaps;
    weft_dependencies dependencies;
} weft_offscreen_target;

/* All zeros is empty. */
typedef struct weft_offscreen {
    float resolution; /* of a layer node, in texels per unit; 0 follows the scale at which it is
                         seen */
    float spread;     /* the sum of the blurs' and the blooms' radii */
    WEFT_ARRAY(weft_filter_pass) passes;
    WEFT_ARRAY(weft_offscreen_target) targets;
} weft_offscreen;

/* offscreen_target.c */

/* The index of the target that has this layout, which is added if there is none. Frees the other
 * targets that were not shown in this frame or the last. Returns false after a report. */
bool weft_offscreen_need_target(weft_scene *scene, weft_offscreen *image,
                                weft_offscreen_layout layout, uint32_t *index);

/* Creates one of the target's textures, unless it exists. */
bool weft_offscreen_target_need_texture(weft_renderer *renderer, weft_offscreen_target *target,
                                        uint32_t which);

/* Clears the padding of the scope's target, and narrows its scissor to the content and `spread`
 * units around it. The scope's view becomes the identity. */
bool weft_offscreen_clip_to_content(weft_renderer *renderer, weft_scope *scope,
                                    weft_offscreen_layout layout, weft_vec2 spread);

/* Forgets what the target was rendered with, so that it is rendered again. */
void weft_offscreen_target_invalidate(weft_renderer *renderer, weft_offscreen_target *target);

/* Frees its targets, and keeps its chain. */
void weft_offscreen_drop_targets(weft_renderer *renderer, weft_offscreen *image);

/* filter_chain.c */

bool weft_filters_set(weft_renderer *renderer, weft_offscreen *image,
                      const weft_layer_filter *filters, size_t count);

/* Frees the chain and the targets. */
void weft_offscreen_free(weft_renderer *renderer, weft_offscreen *image);

/* filter_passes.c */

/* Filters the target's first texture, and sets its `result`. */
bool weft_filters_run(weft_renderer *renderer, const weft_offscreen *image,
                      weft_offscreen_target *target);

#endif
