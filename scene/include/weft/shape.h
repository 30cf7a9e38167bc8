/* Shapes: filled and stroked figures with smooth edges. They are triangles of the white texture, so
 * they batch with sprites. */
#ifndef WEFT_SHAPE_H
#define WEFT_SHAPE_H

#include <weft/node.h>

typedef enum weft_figure {
    WEFT_FIGURE_RECT,     /* `size` from the origin rightwards and down, rounded by `radius` */
    WEFT_FIGURE_CIRCLE,   /* `radius` about the origin */
    WEFT_FIGURE_ELLIPSE,  /* `size` about the origin */
    WEFT_FIGURE_ARC,      /* of that circle, from `start_angle` through `sweep` */
    WEFT_FIGURE_PIE,      /* the same, closed through the origin */
    WEFT_FIGURE_POLYLINE, /* through `points`; two make a line */
    WEFT_FIGURE_POLYGON,  /* the same, closed; it may be concave, or cross itself */
    WEFT_FIGURE_SPLINE,   /* a smooth curve through `points`; closed if the last is the first */
    WEFT_FIGURE_BEZIER,   /* `points` are a start, then two controls and an end for each cubic */
    WEFT_FIGURE_PATH      /* `path`, in SVG's syntax; a hole runs the other way round */
} weft_figure;

typedef enum weft_join {
    WEFT_JOIN_MITER, /* bevelled where the point would pass twice the stroke's width */
    WEFT_JOIN_ROUND,
    WEFT_JOIN_BEVEL
} weft_join;

typedef enum weft_cap {
    WEFT_CAP_BUTT,
    WEFT_CAP_ROUND,
    WEFT_CAP_SQUARE
} weft_cap;

typedef struct weft_gradient_stop {
    float offset; /* from 0 to 1, and never less than the one before */
    weft_color color;
} weft_gradient_stop;

/* In the node's space. Beyond its ends, the first and last colours go on. */
typedef struct weft_gradient {
    weft_vec2 from, to;
    float radius; /* above 0 makes it radial about `from` */
    const weft_gradient_stop *stops;
    size_t stop_count; /* 0 for no gradient; at most 64 */
} weft_gradient;

typedef struct weft_shape_desc {
    const char *name;
    weft_vec2 position;

    weft_figure figure;
    weft_vec2 size;
    float radius;
    float start_angle, sweep; /* degrees clockwise; 0 points right */
    const weft_vec2 *points;
    size_t point_count;
    const char *path;

    /* With neither a fill nor a stroke, it is filled in white; an arc, a polyline or a curve is
     * stroked instead. A gradient takes the place of its colour, and a `stroke_width` alone asks
     * for a white stroke. */
    weft_color fill, stroke;
    weft_gradient fill_gradient, stroke_gradient;
    float stroke_width; /* default 1; half lies on each side of the outline */
    weft_join join;
    weft_cap cap;
    bool aliased; /* hard edges, for pixel art and for shapes that must abut */
} weft_shape_desc;

WEFT_API weft_node weft_shape_create(weft_node parent, const weft_shape_desc *desc);

/* Replaces the figure and its paint, and ignores `name` and `position`. It reuses the shape's
 * memory, so it may be called every frame. */
WEFT_API bool weft_shape_set(weft_node shape, const weft_shape_desc *desc);

#endif
