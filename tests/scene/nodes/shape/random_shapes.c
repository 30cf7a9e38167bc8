/* Shapes and laid-out sprites in the random scene. */
#include <weft/shape.h>

#include "tests/scene/render/random_scene.h"

static weft_gradient any_gradient(random_scene *s, weft_gradient_stop stops[3])
{
    weft_gradient gradient = {.from = random_pair(s, -10, 0), .stops = stops};
    gradient.to = random_pair(s, 1, 10);
    gradient.radius = random_pick(s, 2) ? 0 : 12;
    gradient.stop_count = random_pick(s, 3) ? 0 : 2 + random_pick(s, 2);
    for (int i = 0; i < 3; i++)
        stops[i] = (weft_gradient_stop){0.4f * (float)i, random_color(s)};
    return gradient;
}

/* Gives `shape` a random figure, or creates a shape if it is none. */
static weft_node randomize_shape(random_scene *s, weft_node parent, weft_node shape)
{
    weft_vec2 points[7];
    weft_gradient_stop stops[2][3];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = random_pair(s, -12, 12);
    weft_shape_desc desc = {.figure = (weft_figure)random_pick(s, WEFT_FIGURE_PATH + 1)};
    desc.size = random_pair(s, 0, 24);
    desc.radius = (float)random_pick(s, 12);
    desc.sweep = random_pair(s, -400, 400).x;
    desc.points = points;
    desc.point_count = desc.figure >= WEFT_FIGURE_POLYLINE ? COUNT_OF(points) : 0;
    desc.path = desc.point_count ? "M-9-9H9V9H-9zM-5 0a5 5 0 1 0 10 0z" : NULL;
    desc.fill = random_pick(s, 3) ? random_color(s) : CLEAR;
    desc.stroke = random_pick(s, 2) ? random_color(s) : CLEAR;
    desc.fill_gradient = any_gradient(s, stops[0]);
    desc.stroke_gradient = any_gradient(s, stops[1]);
    desc.stroke_width = 0.7f * (float)random_pick(s, 8);
    desc.join = (weft_join)random_pick(s, 3);
    desc.cap = (weft_cap)random_pick(s, 3);
    desc.aliased = random_pick(s, 8) == 0;
    if (!shape.id)
        return weft_shape_create(parent, &desc);
    assert_true(weft_shape_set(shape, &desc));
    return shape;
}

/* Half of the time, scales the shape by from 1/64 to 8 along each axis, and may skew it. It takes a
 * copy of the seed, so that the rest of the scene does not depend on it. */
static void stretch(uint32_t seed, weft_node shape)
{
    if (!shape.id || random_below(&seed, 2))
        return;
    weft_vec2 scale, skew = {0};
    scale.x = exp2f(random_between(&seed, -6, 3));
    scale.y = exp2f(random_between(&seed, -6, 3));
    if (random_below(&seed, 2)) {
        skew.x = random_between(&seed, -75, 75);
        skew.y = random_between(&seed, -75, 75);
    }
    assert_true(weft_node_set_scale(shape, scale) && weft_node_set_skew(shape, skew));
}

static weft_node make_shape(random_scene *s, weft_node parent)
{
    weft_node shape = randomize_shape(s, parent, (weft_node){0});
    stretch(s->seed, shape);
    return shape;
}

static void change_shape(random_scene *s, weft_node shape)
{
    randomize_shape(s, (weft_node){0}, shape);
    stretch(s->seed, shape);
}

const random_kind random_shape = {"shape", make_shape, change_shape, false};

static weft_node make_sprite(random_scene *s, weft_node parent)
{
    weft_sprite_desc desc = {.frame = weft_sheet_frame_at(s->sheet, random_pick(s, RANDOM_FRAMES))};
    desc.size = random_pair(s, 1, 24);
    desc.insets = random_pick(s, 3) ? (weft_insets){1, 2, 2, 1} : (weft_insets){0};
    desc.tiled = random_pick(s, 3) == 0;
    desc.reveal = random_pick(s, 2) ? WEFT_REVEAL_ALL : (weft_reveal)random_pick(s, 7);
    desc.progress = random_pair(s, 0, 1).x;
    return weft_sprite_create(parent, &desc);
}

static void change_sprite(random_scene *s, weft_node sprite)
{
    uint32_t what = random_pick(s, 12);
    weft_vec2 pair = random_pair(s, 0, 24);
    if (what < 2)
        assert_true(weft_sprite_set_size(sprite, pair));
    else if (what == 2)
        assert_true(weft_sprite_set_progress(sprite, pair.x / 20));
    else if (what == 3)
        assert_true(weft_sprite_set_tile_offset(sprite, pair));
    else if (what == 4)
        assert_true(weft_sprite_set_insets(sprite, (weft_insets){.left = floorf(pair.x / 12)}));
}

const random_kind random_laid_out_sprite = {"sprite", make_sprite, change_sprite, false};
