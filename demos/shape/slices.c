/* One picture of 24 x 24 as a panel, a tiled floor, a bar and a dial. */
#include "../demos.h"

#include <math.h>

/* From 0 to 1 and back. */
static float tide(weft_node node)
{
    return 0.5f + 0.5f * sinf((float)weft_director_time(weft_node_engine(node)) + 0.5f);
}

static void breathe(weft_node sprite, float seconds, void *user_data)
{
    (void)seconds;
    (void)user_data;
    weft_sprite_set_size(sprite, (weft_vec2){60 + 220 * tide(sprite), 40 + 110 * tide(sprite)});
}

static void scroll(weft_node sprite, float seconds, void *user_data)
{
    (void)seconds;
    (void)user_data;
    weft_sprite_set_tile_offset(sprite, (weft_vec2){roundf(120 * tide(sprite)), 0});
}

static void fill(weft_node sprite, float seconds, void *user_data)
{
    (void)seconds;
    (void)user_data;
    weft_sprite_set_progress(sprite, tide(sprite));
}

static bool add(weft_engine engine, weft_sprite_desc desc, weft_update_fn update)
{
    desc.image = "plaque.png";
    return weft_node_set_update(weft_sprite_create(weft_scene_root(engine), &desc), update);
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    const weft_insets borders = {8, 8, 8, 8};
    return weft_scene_set_background(engine, (weft_color){24, 28, 44, 255}) &&
           add(engine, (weft_sprite_desc){.position = {165, 100}, .insets = borders, .tiled = true},
               breathe) &&
           add(engine, (weft_sprite_desc){.position = {475, 100}, .size = {280, 144}}, scroll) &&
           add(engine,
               (weft_sprite_desc){
                   .position = {220, 270}, .size = {380, 24}, .insets = borders, .tiled = true},
               fill) &&
           add(engine,
               (weft_sprite_desc){.position = {530, 270},
                                  .size = {120, 120},
                                  .insets = borders,
                                  .tiled = true,
                                  .reveal = WEFT_REVEAL_CLOCKWISE},
               fill);
}

const demo demo_slices = {"slices", "nine-slice, tiled and progress sprites", 640, 360, 0, build};
