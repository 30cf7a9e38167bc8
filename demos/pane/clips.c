/* Rectangles and masks: upright, turning, inverted and nested. */
#include "demos.h"

static weft_node add_stripes(weft_node parent)
{
    weft_node stripes = weft_node_create(parent, NULL);
    for (int i = -8; i < 8; i++) {
        weft_color color = i % 2 ? (weft_color){255, 197, 61, 255} : (weft_color){229, 72, 77, 255};
        weft_rect_create(stripes, &(weft_rect_desc){.position = {20 * (float)i, -100},
                                                    .size = {20, 200},
                                                    .color = color});
    }
    weft_node_run(stripes,
                  weft_repeat(WEFT_FOREVER, weft_sequence(weft_move_by((weft_vec2){40, 0}, 1),
                                                          weft_move_by((weft_vec2){-40, 0}, 0))));
    return stripes;
}

static weft_node add_place(weft_engine engine, float x, const char *caption)
{
    weft_node place = weft_node_create(weft_scene_root(engine),
                                       &(weft_node_desc){.name = caption, .position = {x, 160}});
    weft_label_create(
        place, &(weft_label_desc){
                   .text = caption, .position = {0, 130}, .anchor = {0.5f, 0}, .font_size = 20});
    return place;
}

static weft_node add_window(weft_node parent)
{
    weft_node clip =
        weft_clip_create(parent, &(weft_clip_desc){.position = {-70, -70}, .size = {140, 140}});
    return weft_node_create(clip, &(weft_node_desc){.position = {70, 70}});
}

static weft_node add_star_mask(weft_node parent, bool invert)
{
    weft_node clip = weft_clip_create(parent, &(weft_clip_desc){.invert = invert});
    weft_shape_desc star = {.figure = WEFT_FIGURE_PATH,
                            .path = "M0-90 22-30 86-28 36 12 53 73 0 38-53 73-36 12-86-28-22-30Z"};
    weft_node_run(weft_shape_create(weft_clip_mask(clip), &star),
                  weft_repeat(WEFT_FOREVER, weft_rotate_by(360, 8)));
    return clip;
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node turning = weft_node_create(add_place(engine, 360, "turned"), NULL);
    weft_node_run(turning, weft_repeat(WEFT_FOREVER, weft_rotate_by(360, 8)));
    return add_stripes(add_window(add_place(engine, 130, "rectangle"))).id &&
           add_stripes(add_window(turning)).id &&
           add_stripes(add_star_mask(add_place(engine, 600, "mask"), false)).id &&
           add_stripes(add_star_mask(add_window(add_place(engine, 830, "nested, inverted")), true))
               .id;
}

const demo demo_clips = {"clips", "rectangles and masks: turned, inverted and nested", 960, 360, 0,
                         build};
