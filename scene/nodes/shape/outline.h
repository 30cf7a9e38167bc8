/* Every figure as lines and cubic curves, and those as straight edges at some scale. */
#ifndef SCENE_NODES_SHAPE_OUTLINE_H
#define SCENE_NODES_SHAPE_OUTLINE_H

#include "engine/base/array.h"
#include "engine/math/vec2.h"

#include <weft/shape.h>

enum {
    WEFT_MAX_OUTLINE_STEPS = 1 << 20,
    WEFT_MAX_FILLED_STEPS = 1 << 14
};

#define WEFT_MAX_SHAPE_REACH 1e9f

/* How far a straight edge may stray from the curve that it stands for, in pixels. */
#define WEFT_FLATNESS 0.07f

typedef enum weft_verb {
    WEFT_VERB_MOVE,
    WEFT_VERB_LINE,
    WEFT_VERB_CURVE,
    WEFT_VERB_CLOSE /* a move follows, if anything does */
} weft_verb;

typedef struct weft_outline_step {
    weft_verb verb;
    weft_vec2 to, controls[2]; /* but for a curve, the controls equal `to` */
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

/* Part of the ellipse that `ellipse` makes of the unit circle. The outline is at its start. */
bool weft_outline_arc(weft_outline *outline, weft_affine ellipse, float start, float sweep);

/* Around its points and controls. */
weft_box weft_outline_box(const weft_outline *outline);

/* `scale` is pixels to a unit. Curves are made coarser where they would pass `budget` points. */
bool weft_outline_flatten(const weft_outline *outline, float scale, uint32_t budget,
                          weft_contours *contours);

/* figures.c and svg_path.c. Both append. */
bool weft_outline_of_figure(weft_outline *outline, const weft_shape_desc *desc);
bool weft_outline_of_svg(weft_outline *outline, const char *path);

#endif
