/* Hills that scroll at their own speeds for ever, under a HUD that does not. */
#include "demos.h"

enum {
    PERIOD = 480
};

static bool add_hills(weft_node root, float factor, float top, weft_color color)
{
    weft_node hills = weft_parallax_create(
        root, &(weft_parallax_desc){
                  .position = {300 * factor, top}, .factor = {factor, 1}, .period = {PERIOD, 0}});
    weft_shape_desc hill = {
        .figure = WEFT_FIGURE_PATH,
        .fill = color,
        .path = "M-1 60C60 60 80 0 150 0S250 80 310 80 370 40 410 40 440 60 481 60V300H-1Z"};
    for (int i = 0; i < 3; i++) {
        hill.position.x = (float)(i * PERIOD);
        weft_shape_create(hills, &hill);
    }
    return hills.id;
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node root = weft_scene_root(engine);
    bool ok = weft_screen_configure(engine, &(weft_screen_desc){.size = {640, 360}}) &&
              add_hills(root, 0.15f, 100, (weft_color){86, 100, 150, 255}) &&
              add_hills(root, 0.45f, 170, (weft_color){70, 130, 140, 255}) &&
              add_hills(root, 1, 250, (weft_color){70, 167, 110, 255});
    weft_node hero =
        weft_sprite_create(root, &(weft_sprite_desc){.image = "hero.png", .position = {320, 140}});
    weft_label_create(
        weft_hud_create(root, NULL),
        &(weft_label_desc){.text = "A HUD stays put", .position = {440, 16}, .font_size = 22});
    return ok &&
           weft_node_run(hero, weft_repeat(WEFT_FOREVER, weft_move_by((weft_vec2){200, 0}, 1)))
               .id &&
           weft_camera_follow(weft_scene_camera(engine),
                              &(weft_follow_desc){hero, .offset = {0, 40}});
}

const demo demo_parallax = {
    "parallax", "layers that scroll at their own speeds, and a HUD", 640, 360, 0, build};
