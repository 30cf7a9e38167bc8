/* Immediate drawing is done with nodes that the user does not see. Each parent and z that is drawn
 * at has a canvas, which is an internal child of that parent. A canvas's children are its steps: a
 * run of quads, a shape or a label. The n-th step of a frame reuses the node of the last frame's if
 * it is of the same kind, so text that does not change is not laid out again. Steps and canvases
 * that a frame has not used are removed before it is drawn. */
#ifndef SCENE_NODES_IMMEDIATE_CANVAS_H
#define SCENE_NODES_IMMEDIATE_CANVAS_H

#include "scene/director/feature.h"

typedef enum weft_step_kind {
    WEFT_STEP_QUADS,
    WEFT_STEP_SHAPE,
    WEFT_STEP_LABEL
} weft_step_kind;

typedef struct weft_canvas_step {
    weft_node node; /* none until the caller has made it */
    weft_step_kind kind;
} weft_canvas_step;

typedef struct weft_canvas {
    weft_node parent, node;
    int z;
    bool is_fixed;  /* it is drawn by fixed updates */
    uint64_t epoch; /* the frame or the fixed step that `used` counts for */
    WEFT_ARRAY(weft_canvas_step) steps;
    uint32_t used;
    struct weft_quad_list *open_quads; /* of the last used step, if known; or else NULL */
} weft_canvas;

/* The address holds until the next call. NULL after a report. */
weft_canvas *weft_canvas_at(weft_scene *scene, weft_node parent, int z);

/* Begins a step. NULL after a report. */
weft_canvas_step *weft_canvas_next_step(weft_scene *scene, weft_canvas *canvas,
                                        weft_step_kind kind);

#endif
