/* An outline describes any figure as lines and cubic curves. Flattening it at a given scale
 * produces contours, which have only straight edges. */
#ifndef SCENE_NODES_SHAPE_OUTLINE_H
#define SCENE_NODES_SHAPE_OUTLINE_H

#include "engine/base/array.h"
#include "engine/math/vec2.h"

#include <weft/shape.h>

enum {
    WEFT_MAX_OUTLINE_STEPS = 1 << 20,
    WEFT_MAX_FILLED_STEPS = 1 << 14
};

#define WEFT_MAX_SHAPE_COORDINATE 1e9f

/* The greatest distance between a curve and the edges that approximate it, in pixels. */
#define WEFT_FLATNESS 0.07f

typedef enum weft_verb {
    WEFT_VERB_MOVE,
    WEFT_VERB_LINE,
    WEFT_VERB_CURVE,
    WEFT_VERB_CLOSE /* the next step, if there is one, is a move */
} weft_verb;

typedef struct weft_outline_step {
    weft_verb verb;
    weft_vec2 to, controls[2]; /* except in a curve, the controls equal `to` */
} weft_outline_step;

typedef WEFT_ARRAY(weft_outline_step) weft_outline;

typedef struct weft_contour {
    uint32_t first, count;
    bool closed;
} weft_contour;

/* No point of a contour repeats the one before it. */
typedef struct weft_contours {
    WEFT_ARRAY(weft_vec2) points;
    WEFT_ARRAY(weft_contour) list;
} weft_contours;

bool weft_outline_add(weft_outline *outline, weft_verb verb, weft_vec2 to);
bool weft_outline_curve(weft_outline *outline, weft_vec2 first, weft_vec2 second, weft_vec2 to);

/* Appends an arc of the unit circle, transformed by `ellipse`. Angles are in degrees. The outline
 * must already end at the start of the arc. */
bool weft_outline_arc(weft_outline *outline, weft_affine ellipse, float start, float sweep);

/* Returns the box around the outline's points and control points. */
weft_box weft_outline_box(const weft_outline *outline);

/* `scale` is in pixels per unit. Curves are flattened more coarsely if they would otherwise exceed
 * `budget` points. */
bool weft_outline_flatten(const weft_outline *outline, float scale, uint32_t budget,
                          weft_contours *contours);

/* These are in figures.c and svg_path.c. Both append to the outline. */
bool weft_outline_of_figure(weft_outline *outline, const weft_shape_desc *desc);
bool weft_outline_of_svg(weft_outline *outline, const char *path);

#endif
