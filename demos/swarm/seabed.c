/* The floor of the sea, its corals, and the ring of lights around the arena. */
#include "screens.h"
#include "vectors.h"

enum {
    MARGIN = 1300, /* seen from the arena's edge */
    CORALS = 200,
    LIGHTS = 400
};

static void add_corals(weft_node seabed, float reach)
{
    static const char *const corals[] = {"coral_0", "coral_1", "coral_2"};
    weft_sheet art = swarm_art(weft_node_engine(seabed));
    weft_random dice = {7};
    for (int i = 0; i < CORALS; i++) {
        weft_sprite_desc desc = {.frame = weft_sheet_frame(art, corals[i % 3])};
        desc.position.x = weft_random_float(&dice, -reach, reach);
        desc.position.y = weft_random_float(&dice, -reach, reach);
        weft_node coral = weft_sprite_create(seabed, &desc);
        weft_node_set_rotation(coral, weft_random_float(&dice, 0, 360));
    }
}

static void add_lights(weft_node seabed, float radius)
{
    weft_sprite_desc light = {.atlas = "swarm/art.atlas",
                              .frame_name = "glow",
                              .size = {90, 90},
                              .color = {50, 90, 255, 255},
                              .blend = WEFT_BLEND_ADD};
    for (int i = 0; i < LIGHTS; i++) {
        light.position = weft_vec2_scale(heading(360 * (float)i / LIGHTS), radius + 40);
        weft_sprite_create(seabed, &light);
    }
}

bool swarm_add_seabed(weft_node parent, float radius)
{
    weft_texture rock = weft_texture_create(
        weft_node_engine(parent),
        &(weft_texture_desc){.path = "swarm/seabed.jpg", .wrap = WEFT_WRAP_REPEAT});
    float side = 2 * (radius + MARGIN);
    weft_node seabed = weft_sprite_create(
        parent, &(weft_sprite_desc){.name = "seabed", .texture = rock, .rect = {0, 0, side, side}});
    if (!seabed.id)
        return false;
    add_corals(seabed, radius + MARGIN / 2.0f);
    add_lights(seabed, radius);
    return true;
}
