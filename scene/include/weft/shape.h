/* Shapes: filled and stroked figures with anti-aliased edges. They are drawn as triangles with a
 * white texture, so they batch with sprites. */
#ifndef WEFT_SHAPE_H
#define WEFT_SHAPE_H

#include <weft/node.h>

typedef enum weft_figure {
    WEFT_FIGURE_RECT,     /* `size`, with its top left at the origin; rounded by `radius` */
    WEFT_FIGURE_CIRCLE,   /* `radius`, centred on the origin */
    WEFT_FIGURE_ELLIPSE,  /* `size`, centred on the origin */
    WEFT_FIGURE_ARC,      /* part of a circle, from `start_angle` through `sweep` */
    WEFT_FIGURE_PIE,      /* an arc that is closed through the origin */
    WEFT_FIGURE_POLYLINE, /* through `points`; two make a line */
    WEFT_FIGURE_POLYGON,  /* a closed polyline; it may be concave, or cross itself */
    WEFT_FIGURE_SPLINE,   /* a smooth curve through `points`; closed if the last is the first */
    WEFT_FIGURE_BEZIER,   /* `points` are a start, then two controls and an end for each cubic */
    WEFT_FIGURE_PATH      /* `path`, in SVG's syntax; a hole winds the opposite way */
} weft_figure;

typedef enum weft_join {
    WEFT_JOIN_MITER, /* bevelled where the tip would exceed twice the stroke's width */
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

/* A gradient, in the node's space. Its first and last colours continue beyond its ends. */
typedef struct weft_gradient {
    weft_vec2 from, to;
    float radius; /* if above 0, the gradient is radial and centred on `from` */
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

    /* With neither a fill nor a stroke, a shape is filled in white, except that an arc, a polyline
     * or a curve is stroked. A gradient replaces the matching colour, and a `stroke_width` alone
     * gives a white stroke. */
    weft_color fill, stroke;
    weft_gradient fill_gradient, stroke_gradient;
    float stroke_width; /* in the node's units, centred on the outline; default 1 */
    weft_join join;
    weft_cap cap;
    bool aliased; /* hard edges, for pixel art and for shapes that must abut */
} weft_shape_desc;

WEFT_API weft_node weft_shape_create(weft_node parent, const weft_shape_desc *desc);

/* Replaces the figure and its paint, and ignores `name` and `position`. It reuses the shape's
 * memory, so you may call it in every frame. */
WEFT_API bool weft_shape_set(weft_node shape, const weft_shape_desc *desc);

#endif
