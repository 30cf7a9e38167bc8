/* A map from Tiled, with animated water and clouds that scroll faster than the ground. The bunny is
 * a child of one layer, so it passes over the flowers and under the treetops, on a course that an
 * object in the map describes. */
#include "demos.h"

#include <weft/tilemap.h>

#include <math.h>

static void hop(weft_node bunny, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    weft_engine engine = weft_node_engine(bunny);
    const weft_map_object *orbit = weft_tilemap_find_object(weft_node_parent(bunny), "orbit");
    float time = (float)weft_director_time(engine);
    float angle = 6.2831853f * time / (float)weft_property_number(orbit->properties, "seconds", 60);
    weft_vec2 place = {orbit->bounds.x + orbit->bounds.width * (1 + sinf(angle)) / 2,
                       orbit->bounds.y + orbit->bounds.height * (1 + cosf(angle)) / 2};
    weft_camera_set_center(weft_scene_camera(engine), place);
    weft_node_set_position(bunny, (weft_vec2){place.x, place.y - 5 * fabsf(sinf(7 * time))});
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node map = weft_tilemap_create(
        weft_scene_root(engine),
        &(weft_tilemap_desc){.file = "island.tmx", .filter = WEFT_FILTER_NEAREST});
    weft_node bunny = weft_sprite_create(weft_node_find(map, "actors"),
                                         &(weft_sprite_desc){.image = "bunny.png"});
    return weft_node_set_scale(bunny, (weft_vec2){0.5f, 0.5f}) &&
           weft_node_set_update(bunny, hop) && weft_camera_set_zoom(weft_scene_camera(engine), 2) &&
           weft_scene_set_background(engine, weft_tilemap_details(map)->background);
}

const demo demo_tilemap = {
    "tilemap", "a map from Tiled, with a sprite between its layers", 960, 540, 0, build};
