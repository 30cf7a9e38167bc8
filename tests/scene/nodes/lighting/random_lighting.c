/* Lighting nodes for the random scene. Each starts with sprites, lights and occluders, and later
 * gains children of any kind. */
#include "tests/scene/render/random_scene.h"

static weft_light_desc any_light(random_scene *s)
{
    weft_light_desc desc = {.position = random_pair(s, -10, 30)};
    desc.radius = 5 + (float)random_pick(s, 40);
    desc.color = random_color(s);
    desc.cone = random_pick(s, 4) ? 0 : 70;
    desc.directional = random_pick(s, 6) == 0;
    desc.shadows = (weft_shadows)random_pick(s, 3);
    desc.texture = random_pick(s, 5) ? (weft_texture){0} : s->textures[1];
    return desc;
}

static weft_node make_lighting(random_scene *s, weft_node parent)
{
    weft_node lighting =
        weft_lighting_create(parent, &(weft_lighting_desc){.ambient = random_color(s)});
    for (uint32_t i = 1 + random_pick(s, 3); lighting.id && i > 0; i--) {
        const weft_light_desc light = any_light(s);
        weft_light_create(lighting, &light);
        weft_sprite_desc sprite = {.texture = s->textures[random_pick(s, RANDOM_TEXTURES)],
                                   .size = {24, 24}};
        sprite.position = random_pair(s, -4, 24);
        weft_occluder_create(weft_sprite_create(lighting, &sprite),
                             &(weft_occluder_desc){.size = {4, 5}});
    }
    return lighting;
}

static void change_lighting(random_scene *s, weft_node lighting)
{
    const uint32_t what = random_pick(s, 4);
    const weft_light_desc desc = any_light(s);
    weft_node child = weft_node_first_child(lighting);
    for (uint32_t i = random_pick(s, 4); child.id && i > 0; i--)
        child = weft_node_next_sibling(child);
    if (!child.id)
        weft_lighting_set_ambient(lighting, desc.color);
    else if (what == 0)
        weft_node_destroy(child);
    else if (what == 1 && strcmp(weft_node_type(child), "light") == 0)
        weft_light_set(child, &desc);
    else
        weft_node_set_position(child, desc.position);
}

const random_kind random_lighting = {"lighting", make_lighting, change_lighting, false};
