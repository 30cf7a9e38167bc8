/* Runs one block of docs/recipes.md in a small scene, and says whether it changed the picture. The
 * argument is the folder of the assets. */
#include "surroundings.h"

#include <stdio.h>

weft_engine engine;
weft_node root, hero, message, map, ground;
int health = 3;

int example(void);

static weft_image photograph(void)
{
    return weft_director_step(engine, 0.1f) ? weft_renderer_read_pixels(engine) : (weft_image){0};
}

int main(int argc, char **argv)
{
    engine = weft_engine_create(&(weft_engine_desc){.width = 320, .height = 180, .headless = true});
    if (argc != 2 || !weft_assets_set_folder(engine, argv[1]))
        return 2;
    root = weft_scene_root(engine);
    map = weft_tilemap_create(root,
                              &(weft_tilemap_desc){.file = "rpg/world.ldtk", .level = "village"});
    ground = weft_node_find(map, "ground");
    hero = weft_sprite_create(
        root, &(weft_sprite_desc){.position = {160, 90}, .image = "rpg/hero.aseprite"});
    message = weft_label_create(root, NULL);
    const weft_image before = photograph();
    example();
    const weft_image after = photograph();
    if (before.pixels && after.pixels)
        puts(memcmp(before.pixels, after.pixels, sizeof(weft_color) * 320 * 180) ? "changed"
                                                                                 : "same");
    weft_image_destroy(before);
    weft_image_destroy(after);
    return !weft_engine_destroy(engine);
}
