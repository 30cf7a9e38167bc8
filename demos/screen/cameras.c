/* Split screen over one wood that is sorted by y, and a mini-map that alone sees the markers. */
#include "demos.h"

enum {
    WORLD = 1,
    MARKERS = 2
};

static const weft_rect wood_area = {0, 0, 1200, 1200};

static bool add_walker(weft_camera camera, weft_node wood, weft_vec2 start, float way,
                       weft_color color)
{
    weft_node walker =
        weft_sprite_create(wood, &(weft_sprite_desc){.image = "hero.png", .position = start});
    weft_node marker = weft_shape_create(
        walker, &(weft_shape_desc){.figure = WEFT_FIGURE_CIRCLE, .radius = 100, .fill = color});
    return weft_node_set_scale(walker, (weft_vec2){0.5f, 0.5f}) &&
           weft_sprite_set_anchor(walker, (weft_vec2){0.5f, 1}) &&
           weft_node_set_layers(marker, MARKERS) && weft_node_set_global_z(marker, 1) &&
           weft_node_run(walker,
                         weft_repeat(WEFT_FOREVER,
                                     weft_sequence(weft_move_by((weft_vec2){way, way / 2}, 6),
                                                   weft_move_by((weft_vec2){-way, -way / 2}, 6))))
               .id &&
           weft_camera_set_bounds(camera, wood_area) &&
           weft_camera_follow(camera, &(weft_follow_desc){walker, .lag = 0.3f});
}

static bool build(weft_engine engine, int count)
{
    weft_node root = weft_scene_root(engine);
    weft_rect_create(root, &(weft_rect_desc){.size = {1200, 1200}, .color = {140, 190, 110, 255}});
    weft_node wood = weft_node_create(root, NULL);
    weft_random dice = {7};
    for (int i = 0; i < count; i++) {
        weft_sprite_desc tree = {.image = "tree.png",
                                 .position.x = weft_random_float(&dice, 0, 1200)};
        tree.position.y = weft_random_float(&dice, 0, 1200);
        weft_sprite_set_anchor(weft_sprite_create(wood, &tree), (weft_vec2){0.5f, 1});
    }
    weft_camera left = weft_scene_camera(engine);
    weft_camera right =
        weft_camera_create(engine, &(weft_camera_desc){.viewport = {482, 0, 478, 540}});
    weft_camera map = weft_camera_create(
        engine, &(weft_camera_desc){
                    {396, 364, 168, 168}, WORLD | MARKERS, .background = {58, 68, 102, 255}});
    return weft_screen_configure(engine, &(weft_screen_desc){.size = {960, 540}}) &&
           weft_node_set_sorting_by_y(wood, true) &&
           weft_camera_set_viewport(left, (weft_rect){0, 0, 478, 540}) &&
           weft_camera_set_center(map, (weft_vec2){600, 600}) &&
           weft_camera_set_zoom(map, 160.0f / 1200) &&
           add_walker(left, wood, (weft_vec2){200, 300}, 700, (weft_color){229, 72, 77, 255}) &&
           add_walker(right, wood, (weft_vec2){1000, 1000}, -700, (weft_color){62, 99, 221, 255});
}

const demo demo_cameras = {"cameras", "split screen, a mini-map, and sorting by y", 960, 540, 500,
                           build};
