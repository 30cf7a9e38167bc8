/* Trees and animals are added in no useful order, as plain sprites of three textures. Weft finds
 * the few that are in view and keeps them on the GPU, so most frames upload nothing. */
#include "demos.h"

#include <math.h>

static void wander(weft_engine engine, void *context)
{
    (void)context;
    float angle = (float)weft_director_time(engine) / 8;
    weft_camera_set_center(weft_scene_camera(engine),
                           (weft_vec2){2000 * sinf(angle), 1000 * sinf(2 * angle)});
}

static bool build(weft_engine engine, int count)
{
    weft_node root = weft_scene_root(engine);
    float reach = 25 * sqrtf((float)count);
    weft_random dice = {7};
    for (int i = 0; i < count; i++) {
        weft_sprite_desc desc = {.image = i % 8 ? "tree.png" : i % 16 ? "bunny.png" : "walker.png"};
        if (i % 16 == 0)
            desc.rect = (weft_rect){0, 0, 32, 48};
        desc.position.x = weft_random_float(&dice, -reach, reach);
        desc.position.y = weft_random_float(&dice, -reach, reach);
        weft_node sprite = weft_sprite_create(root, &desc);
        if (!weft_sprite_set_anchor(sprite, (weft_vec2){0.5f, 1}) ||
            !weft_node_set_z(sprite, (int)desc.position.y))
            return false;
    }
    return weft_scene_set_background(engine, (weft_color){141, 196, 110, 255}) &&
           weft_director_add_listener(engine, WEFT_EVENT_AFTER_UPDATE, wander, NULL);
}

const demo demo_world = {
    "world", "a camera over a large forest that needs no managing", 1280, 720, 200000, build};
