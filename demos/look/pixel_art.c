/* Turned sprites, particles and a gliding camera, with each setting for pixel art in turn. */
#include "demos.h"

static const weft_vec2 size = {180, 100};

static bool configure(weft_node caption, weft_pixel_art setting)
{
    static const char *const names[] = {"off", "nearest", "design grid"};
    *(weft_pixel_art *)weft_node_user_data(weft_node_parent(caption)) = setting;
    return weft_label_printf(caption, "pixel_art: %s", names[setting]) &&
           weft_screen_configure(weft_node_engine(caption),
                                 &(weft_screen_desc){size, .pixel_art = setting});
}

static void configure_next(weft_node caption, void *setting)
{
    configure(caption, (*(weft_pixel_art *)setting + 1) % 3);
}

static void slide_camera(weft_node node, float x, void *context)
{
    (void)context;
    weft_camera_set_center(weft_scene_camera(weft_node_engine(node)), (weft_vec2){x, size.y / 2});
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node root = weft_scene_root(engine);
    weft_sprite_create(root, &(weft_sprite_desc){.position = {56, 46}, .image = "rpg/house.png"});
    weft_particles_create(root, &(weft_particles_desc){.position = {134, 80},
                                                       .prewarm = 2,
                                                       .rate = 14,
                                                       .life = {1.5f, 0.4f},
                                                       .size = {6, 2},
                                                       .color = {255, 190, 80, 255},
                                                       .angle = {-90, 25},
                                                       .speed = {34, 8}});
    weft_node king = weft_sprite_create(root, &(weft_sprite_desc){.position = {134, 40},
                                                                  .atlas = "rpg/king.aseprite",
                                                                  .animation = "wobble"});
    weft_node_run(king, weft_repeat(WEFT_FOREVER, weft_rotate_by(360, 8)));
    weft_action glide = weft_tween_with(slide_camera, NULL, 84, 96, 3);
    weft_node_run(king, weft_repeat(WEFT_FOREVER, weft_there_and_back(glide)));

    weft_node holder = weft_node_create(
        weft_hud_create(root, NULL), &(weft_node_desc){.user_data_size = sizeof(weft_pixel_art)});
    weft_node caption = weft_label_create(
        holder, &(weft_label_desc){.position = {90, 90}, .font_size = 6, .anchor = {0.5f, 0}});
    return caption.id && configure(caption, WEFT_PIXEL_ART_DESIGN_GRID) &&
           weft_node_every(caption, 3, configure_next, weft_node_user_data(holder)).id;
}

const demo demo_pixel_art = {
    "pixel-art", "drawing on the design's own grid, under a gliding camera", 720, 400, 0, build};
