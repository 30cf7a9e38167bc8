/* What the tests of time share. */
#ifndef WEFT_TEST_TIMING_H
#define WEFT_TEST_TIMING_H

#include "support.h"

#include <weft/actions.h>
#include <weft/clock.h>

#define XY(x, y) ((weft_vec2){x, y})

static inline weft_node add_group(weft_node parent)
{
    return weft_node_create(parent, NULL);
}

static inline void pass(float seconds)
{
    assert_true(weft_director_update(engine, seconds));
}

static inline void pass_in_steps(float seconds, int steps)
{
    for (int i = 0; i < steps; i++)
        pass(seconds / (float)steps);
}

static inline float x_of(weft_node node)
{
    return weft_node_position(node).x;
}

static inline float y_of(weft_node node)
{
    return weft_node_position(node).y;
}

static inline void count_call(weft_node node, void *count)
{
    (void)node;
    ++*(int *)count;
}

/* Updates, and draws. */
static inline void step(float seconds)
{
    assert_true(weft_director_step(engine, seconds));
}

/* The first column of this colour in a row of the last frame, or -1. */
static inline int column_of(weft_color color, int row)
{
    weft_image image = picture();
    for (int x = 0; x < image.width; x++) {
        if (!memcmp(&image.pixels[row * image.width + x], &color, sizeof color))
            return x;
    }
    return -1;
}

#endif
