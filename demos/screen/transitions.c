/* Scenes that replace one another, through each transition in turn. */
#include "demos.h"

static const struct card {
    const char *caption;
    weft_stage_desc arrival;
    weft_color color;
} cards[] = {
    {"broke up", {.transition = WEFT_TRANSITION_GRID, .seconds = 1}, {62, 99, 221, 255}},
    {"slid", {.transition = WEFT_TRANSITION_SLIDE_LEFT}, {229, 72, 77, 255}},
    {"cross-faded", {.transition = WEFT_TRANSITION_FADE}, {70, 167, 110, 255}},
    {"faded through black",
     {.transition = WEFT_TRANSITION_FADE, .color = {0, 0, 0, 255}},
     {142, 78, 198, 255}},
};

static bool show(weft_engine engine, int number);

static void show_next(weft_node scene, void *context)
{
    (void)context;
    show(weft_node_engine(scene), (weft_node_z(scene) + 1) % 4);
}

static bool show(weft_engine engine, int number)
{
    weft_node scene = weft_stage_replace(engine, &cards[number].arrival);
    weft_label_create(scene, &(weft_label_desc){.text = cards[number].caption,
                                                .position = {320, 230},
                                                .anchor = {0.5f, 0},
                                                .font_size = 40});
    weft_node_run(
        weft_sprite_create(scene, &(weft_sprite_desc){.image = "hero.png", .position = {320, 150}}),
        weft_repeat(WEFT_FOREVER, weft_rotate_by(360, 3)));
    return weft_scene_set_background(engine, cards[number].color) &&
           weft_node_set_z(scene, number) && weft_node_after(scene, 1.8f, show_next, NULL).id;
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    return weft_screen_configure(engine, &(weft_screen_desc){.size = {640, 360}}) &&
           show(engine, 0);
}

const demo demo_transitions = {"transitions", "scenes that fade, slide and break up", 640, 360, 0,
                               build};
