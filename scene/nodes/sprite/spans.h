/* One axis of a laid-out sprite, as spans that each map a stretch of the picture to a stretch of
 * the sprite: a border, the middle or its tiles, and another border. */
#ifndef SCENE_NODES_SPRITE_SPANS_H
#define SCENE_NODES_SPRITE_SPANS_H

#include <weft/base.h>

typedef struct weft_range {
    float low, high;
} weft_range;

typedef struct weft_sprite_span {
    weft_range from; /* in the untrimmed picture; may be a single line of it */
    weft_range to;
} weft_sprite_span;

typedef struct weft_axis {
    float picture, size;
    float borders[2];
    bool tiled;
    float tile_offset;
    bool wraps;        /* the texture repeats by itself */
    bool is_smoothed;  /* by a linear filter */
    weft_range kept;   /* of the picture, by its packer */
    weft_range window; /* of the sprite, by its progress */
} weft_axis;

/* A float, since it may be vast. */
float weft_axis_span_count(const weft_axis *axis);

/* False if nothing of that span shows. */
bool weft_axis_span(const weft_axis *axis, uint32_t index, weft_sprite_span *span);

/* The point of `to` that corresponds to a point of `from`. Exact at the ends. */
float weft_range_map(float point, weft_range from, weft_range to);

#endif
