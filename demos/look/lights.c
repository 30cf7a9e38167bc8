/* Point lights and a spot light among occluders, on a floor that has a normal map. */
#include "demos.h"

static const weft_vec2 middle = {360, 200};

static bool add_floor(weft_engine engine, weft_node lighting)
{
    enum {
        COLUMNS = 15,
        ROWS = 9,
        COBBLES = 32
    };
    weft_tile tiles[COLUMNS * ROWS];
    for (int i = 0; i < COLUMNS * ROWS; i++)
        tiles[i] = COBBLES;
    weft_texture_set_surface_suffixes(engine, &(weft_surface_suffixes){.normal_map = "_n"});
    weft_node map =
        weft_tilemap_create(lighting, &(weft_tilemap_desc){.filter = WEFT_FILTER_NEAREST,
                                                           .columns = COLUMNS,
                                                           .rows = ROWS,
                                                           .cell_width = 16,
                                                           .cell_height = 16,
                                                           .image = "rpg/tiles.png"});
    return weft_tilemap_add_layer(map, "floor", tiles).id &&
           weft_node_set_scale(map, (weft_vec2){3, 3});
}

static bool add_pillar(weft_node lighting, int number)
{
    const weft_vec2 place = weft_vec2_rotate((weft_vec2){110, 0}, 45 * (float)number);
    weft_node pillar = weft_rect_create(
        lighting, &(weft_rect_desc){.position = {middle.x + 1.6f * place.x, middle.y + place.y},
                                    .size = {26, 26},
                                    .color = {150, 150, 175, 255}});
    return weft_node_set_rotation(pillar, 25 * (float)number) &&
           weft_occluder_create(pillar, &(weft_occluder_desc){.size = {26, 26}}).id;
}

static bool add_orbiting_light(weft_node lighting, int number)
{
    static const weft_color colors[] = {
        {255, 140, 60, 255}, {70, 160, 255, 255}, {120, 255, 140, 255}};
    weft_node arm = weft_node_create(lighting, &(weft_node_desc){.position = middle});
    weft_node light =
        weft_light_create(arm, &(weft_light_desc){.position = {60 + 85 * (float)(number % 3), 0},
                                                  .radius = 260,
                                                  .color = colors[number % 3]});
    weft_node bulb =
        weft_shape_create(light, &(weft_shape_desc){.figure = WEFT_FIGURE_CIRCLE, .radius = 4});
    return weft_node_set_emission(bulb, 1) && weft_node_set_rotation(arm, 137 * (float)number) &&
           weft_node_run(arm,
                         weft_repeat(WEFT_FOREVER, weft_rotate_by(360, 9 + (float)(number % 7))))
               .id;
}

static bool build(weft_engine engine, int count)
{
    weft_node lighting = weft_lighting_create(weft_scene_root(engine),
                                              &(weft_lighting_desc){.ambient = {22, 24, 44, 255}});
    bool ok = add_floor(engine, lighting);
    for (int i = 0; ok && i < 8; i++)
        ok = add_pillar(lighting, i);
    for (int i = 0; ok && i < count; i++)
        ok = add_orbiting_light(lighting, i);
    weft_node spot = weft_light_create(
        lighting, &(weft_light_desc){.position = {20, 20}, .radius = 760, .cone = 22});
    weft_action sweep = weft_ease(WEFT_EASE_IN_OUT_SINE, weft_rotate_by(55, 4));
    return ok && weft_node_set_rotation(spot, 12) &&
           weft_node_run(spot, weft_repeat(WEFT_FOREVER, weft_there_and_back(sweep))).id;
}

const demo demo_lights = {"lights", "lights, soft shadows and a normal map", 720, 400, 3, build};
