/* A 128 x 192 sheet is cut into sixteen 32 x 48 sprites. They share a material, so they take one
 * draw, with or without a batch node. */
#include "demos.h"

static bool scatter(weft_node parent, int count)
{
    weft_random dice = {12};
    for (int i = 0; i < count; i++) {
        int column = i % 4, row = i / 4 % 4;
        weft_sprite_desc desc = {.image = "walker.png",
                                 .rect = {32 * (float)column, 48 * (float)row, 32, 48}};
        desc.position.x = (float)(int)weft_random_float(&dice, 16, 640 - 16);
        desc.position.y = (float)(int)weft_random_float(&dice, 24, 1136 - 24);
        if (!weft_sprite_create(parent, &desc).id)
            return false;
    }
    return true;
}

static bool build(weft_engine engine, int count)
{
    return scatter(weft_scene_root(engine), count);
}

static bool build_batch(weft_engine engine, int count)
{
    weft_batch_desc batch = {.name = "batch", .image = "walker.png"};
    return scatter(weft_batch_create(weft_scene_root(engine), &batch), count);
}

const demo demo_sheet = {"sheet", "sprites cut from one sheet take one draw", 640, 1136, 16, build};

const demo demo_sheet_batch = {"sheet-batch", "the same, in a sprite batch node", 640, 1136, 16,
                               build_batch};
