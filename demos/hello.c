/* One turning sprite. */
#include "demos.h"

static void turn(weft_node hero, float seconds, void *user_data)
{
    (void)user_data;
    weft_node_set_rotation(hero, weft_node_rotation(hero) + 90 * seconds);
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_sprite_desc hero = {.name = "hero", .image = "hero.png", .position = {320, 180}};
    return weft_node_set_update(weft_sprite_create(weft_scene_root(engine), &hero), turn);
}

const demo demo_hello = {"hello", "one turning sprite", 640, 360, 0, build};
