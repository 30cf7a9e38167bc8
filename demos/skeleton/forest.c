/* A forest of skeletons. A creature is 68 meshes with 5,832 indices, so the twelfth takes the batch
 * past 65,535 indices while its vertices still fit. They are all one draw. */
#include "demos.h"

#include <weft/skeleton.h>

#include <math.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    CREATURE_WIDTH = 300
};

static bool plant(weft_node root, weft_vec2 position, float scale, float light, weft_random *dice)
{
    weft_node tree = weft_skeleton_create(
        root, &(weft_skeleton_desc){.file = "treant.json", .position = position});
    weft_skeleton_play_desc sway = {"sway", .loop = true},
                            blink = {"blink", .track = 1, .loop = true};
    sway.start = weft_random_float(dice, 0, 3);
    sway.speed = weft_random_float(dice, 0.8f, 1.25f);
    blink.start = weft_random_float(dice, 0, 4);
    uint8_t green = (uint8_t)(light * weft_random_float(dice, 205, 255));
    weft_color tint = {(uint8_t)(light * 255), green, (uint8_t)(light * 235), 255};
    return tree.id && weft_skeleton_play(tree, &sway) && weft_skeleton_play(tree, &blink) &&
           weft_skeleton_set_flip(tree, weft_random_float(dice, 0, 1) < 0.5f, false) &&
           weft_node_set_scale(tree, (weft_vec2){scale, scale}) && weft_node_set_color(tree, tint);
}

/* In staggered rows from the back, and the more there are, the smaller. */
static bool build(weft_engine engine, int count)
{
    int columns = (int)ceilf(sqrtf(1.3f * (float)count)), rows = (count + columns - 1) / columns;
    float pitch = WIDTH / ((float)columns + 0.7f), scale = fminf(pitch / CREATURE_WIDTH, 1.6f);
    float horizon = 400 * scale,
          depth = (HEIGHT - 30 * scale - horizon) / fmaxf((float)rows - 1, 1);
    weft_random dice = {1};
    bool ok = weft_scene_set_background(engine, (weft_color){38, 62, 66, 255});
    for (int i = 0; ok && i < count; i++) {
        int row = i / columns, column = i % columns;
        weft_vec2 position = {pitch * ((float)column + (row % 2 ? 1.1f : 0.6f)),
                              horizon + depth * (float)row};
        float size = scale * weft_random_float(&dice, 0.88f, 1.02f);
        ok = plant(weft_scene_root(engine), position, size,
                   0.6f + 0.4f * (float)(row + 1) / (float)rows, &dice);
    }
    return ok;
}

const demo demo_forest = {
    "forest", "as many swaying skeletons as you ask for, in few draws", WIDTH, HEIGHT, 12, build};
