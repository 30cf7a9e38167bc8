/* Loads a map. Its backdrops are Tiled's image layers, which scroll by their parallax factors, and
 * its properties choose the weather and the music. */
#include "game.h"

#include <string.h>

typedef struct weather {
    const char *name;
    float rate; /* for each screen of the map */
    weft_color color;
    weft_spread angle, speed;
} weather;

static const weather weathers[] = {
    {"petals", 4, {255, 207, 216, 255}, {150, 15}, {22, 8}},
    {"spores", 9, {130, 255, 225, 255}, {270, 40}, {7, 4}},
    {"snow", 40, {255, 255, 255, 255}, {115, 12}, {32, 12}},
    {"fireflies", 7, {255, 217, 90, 255}, {270, 90}, {6, 3}},
};

static void add_weather(weft_node map, const weather *kind)
{
    weft_vec2 size = weft_tilemap_details(map)->size, half = {size.x / 2, size.y / 2};
    weft_particles_create(map, &(weft_particles_desc){.frame_name = "mote",
                                                      .seed = 5,
                                                      .position = half,
                                                      .area = half,
                                                      .rate = kind->rate * size.x / SCREEN_WIDTH,
                                                      .life = {4, 1},
                                                      .prewarm = 4,
                                                      .size = {1.6f, 0.6f},
                                                      .constant_size = true,
                                                      .color = kind->color,
                                                      .angle = kind->angle,
                                                      .speed = kind->speed});
}

weft_node wick_add_scenery(wick_game *game, weft_node scene, const char *path)
{
    weft_node map = weft_tilemap_create(
        scene, &(weft_tilemap_desc){.name = "map", .file = path, .filter = WEFT_FILTER_NEAREST});
    if (!map.id)
        return map;

    weft_properties properties = weft_tilemap_properties(map);
    const char *forecast = weft_property_text(properties, "weather", "");
    for (size_t i = 0; i < sizeof weathers / sizeof *weathers; i++) {
        if (strcmp(forecast, weathers[i].name) == 0)
            add_weather(map, &weathers[i]);
    }
    wick_play_music(game, weft_property_text(properties, "music", "platformer/dusk.ogg"));

    weft_vec2 size = weft_tilemap_details(map)->size;
    weft_camera_set_bounds(weft_scene_camera(game->engine), (weft_rect){0, 0, size.x, size.y});
    return map;
}
