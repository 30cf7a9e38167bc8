/* Loads a map. Its backdrops are Tiled's image layers, which scroll by their parallax factors, and
 * its properties choose the weather and the music. */
#include "game.h"

#include <string.h>

/* Each rate is for one screen of the map. */
static const weft_particles_desc weathers[] = {
    {
        .name = "petals",
        .frame_name = "mote",
        .rate = 4,
        .life = {5, 1},
        .size = {2},
        .constant_size = true,
        .color = {255, 207, 216, 255},
        .angle = {150, 15},
        .speed = {22, 8},
        .spin = {0, 180},
    },
    {
        .name = "spores",
        .frame_name = "mote",
        .rate = 9,
        .life = {4, 1},
        .size = {1.5f, 0.5f},
        .constant_size = true,
        .color = {130, 255, 225, 255},
        .angle = {270, 40},
        .speed = {7, 4},
        .blend = WEFT_BLEND_ADD,
    },
    {
        .name = "snow",
        .frame_name = "mote",
        .rate = 40,
        .life = {4, 1},
        .size = {1.6f, 0.6f},
        .constant_size = true,
        .angle = {115, 12},
        .speed = {32, 12},
    },
    {
        .name = "fireflies",
        .frame_name = "mote",
        .rate = 9,
        .life = {3, 1},
        .size = {1.5f, 0.5f},
        .constant_size = true,
        .color = {255, 217, 90, 255},
        .angle = {270, 90},
        .speed = {6, 3},
        .blend = WEFT_BLEND_ADD,
    },
};

static void add_weather(weft_node map, weft_particles_desc weather)
{
    weft_vec2 size = weft_tilemap_describe(map)->size;
    weather.position = weather.area = (weft_vec2){size.x / 2, size.y / 2};
    weather.rate *= size.x / SCREEN_WIDTH;
    weather.prewarm = weather.life.value;
    weft_particles_create(map, &weather);
}

weft_node wick_add_scenery(wick_game *game, weft_node scene, const char *path)
{
    weft_node map = weft_tilemap_create(
        scene, &(weft_tilemap_desc){.name = "map", .file = path, .filter = WEFT_FILTER_NEAREST});
    if (!map.id)
        return map;

    weft_properties properties = weft_tilemap_properties(map);
    const char *weather = weft_property_text(properties, "weather", "");
    for (size_t i = 0; i < sizeof weathers / sizeof *weathers; i++) {
        if (strcmp(weather, weathers[i].name) == 0)
            add_weather(map, weathers[i]);
    }
    wick_play_music(game, weft_property_text(properties, "music", "platformer/dusk.ogg"));

    weft_vec2 size = weft_tilemap_describe(map)->size;
    weft_camera_set_bounds(weft_scene_camera(game->engine), (weft_rect){0, 0, size.x, size.y});
    return map;
}
